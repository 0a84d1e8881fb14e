import { randomUUID } from 'node:crypto';
import { newAdmin } from '../support/cast';
import { sharedServer } from '../support/server';

// The calls that Botseon's and PartyFlow's references teach for Node, made with nothing but fetch.

const call = (credential: string, path: string, init: RequestInit = {}) =>
  fetch(`${sharedServer.url}/api/v1${path}`, {
    ...init,
    headers: { Authorization: `Bearer ${credential}`, 'Content-Type': 'application/json', ...init.headers },
  });

test('fetch makes a bot from a template', async () => {
  const response = await call((await newAdmin()).key, '/bots', {
    method: 'POST',
    headers: { 'idempotency-key': randomUUID() },
    body: JSON.stringify({ from: 'template', templateId: 'inbox-triage', name: 'Mailroom' }),
  });

  expect(response.status).toBe(201);
  expect(await response.json()).toMatchObject({
    id: expect.any(String),
    name: 'Mailroom',
    visibility: 'owner',
  });
});

test('fetch checks a token, joins with a JSON type but no body, and writes', async () => {
  const ada = await newAdmin();
  const [{ token }, channel] = [await ada.createBot('Lunch'), await ada.createChannel('kitchen')];

  expect(await (await call(token, '/bot/me')).json()).toMatchObject({
    bot: { display_name: 'Lunch', is_active: true },
  });
  expect(await (await call(token, `/bot/conversations/${channel}/join`, { method: 'POST' })).json()).toEqual({
    ok: true,
  });
  const body = JSON.stringify({ conversation_id: channel, content: 'Soup is ready' });
  const sent = await (await call(token, '/bot/messages', { method: 'POST', body })).json();

  const [newest] = await ada.messages(channel);
  expect([sent, newest.text]).toEqual([{ ok: true, message_id: newest.id }, 'Soup is ready']);
});

test('fetch reads the stream by splitting at blank lines and cutting off "data: "', async () => {
  const ada = await newAdmin();
  const lunch = await ada.createBot('Lunch');
  const dm = (await lunch.post('/bot/dm', { user_id: ada.id })).conversation_id;
  await ada.say(dm, 'Пока ты спал');
  const { body } = await call(lunch.token, '/bot/stream');
  await ada.say(dm, 'And now');

  let received = '';
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    received += text;
    if (received.split('\n\n').length > 2) break;
  }
  const frames = received.split('\n\n', 2).map((frame) => JSON.parse(frame.replace(/^data: /, '')));
  expect(frames).toMatchObject(
    ['Пока ты спал', 'And now'].map((text) => ({ event: 'message.new', author_id: ada.id, text })),
  );
});
