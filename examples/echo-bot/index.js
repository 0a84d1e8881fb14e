// Repeats what people say, in DMs and wherever it is mentioned. Nothing but fetch is needed.
import { setTimeout as sleep } from 'node:timers/promises';

const base = (process.env.BOTYARD_URL?.trim() || 'http://localhost:3000').replace(/\/+$/, '');
const token = process.env.BOTYARD_TOKEN?.trim();

function quit(reason) {
  console.error(reason);
  process.exit(1);
}

/** Repeats the request while the server is away or busy. A refusal comes back as `{ error }`. */
async function call(path, { headers, ...request } = {}) {
  for (;;) {
    let seconds = 1;
    try {
      const response = await fetch(`${base}/api/v1/bot${path}`, {
        ...request,
        headers: { Authorization: `Bearer ${token}`, ...headers },
      });
      if (response.status === 401) quit((await response.json()).error);
      if (response.status !== 429 && response.status < 500) return await response.json();
      seconds = Number(response.headers.get('Retry-After') ?? 1);
    } catch (error) {
      console.error(`No answer from ${base}: ${error.cause?.code ?? error.cause?.message ?? error.name}`);
    }
    await sleep(seconds * 1000);
  }
}

if (!token) quit("Set BOTYARD_TOKEN to the bot's token (fri_bot_…).");
const { bot, error } = await call('/me');
if (error) quit(error);
console.log(`${bot.display_name} is listening.`);

let cursor = '';
for (;;) {
  const page = await call(`/events?wait=30&cursor=${cursor}`);
  if (page.error) quit(page.error);
  for (const event of page.events.filter((event) => event.event_type === 'MESSAGE_CREATED')) {
    const message = JSON.parse(event.payload_json);
    const isForMe = message.conversation_type === 'dm' || message.mentions.includes(bot.id);
    if (!isForMe || message.author_type !== 'user' || !message.text) continue;
    const answer = await call('/messages', {
      method: 'POST',
      // With this key, an event that is read again after a crash gets no second answer.
      headers: { 'Idempotency-Key': event.event_id },
      body: JSON.stringify({
        conversation_id: message.conversation_id,
        thread_id: message.thread_id,
        content: [...`You said: ${message.text}`].slice(0, 16_000).join(''),
      }),
    });
    if (answer.error) console.error(answer.error);
  }
  cursor = page.next_cursor;
}
