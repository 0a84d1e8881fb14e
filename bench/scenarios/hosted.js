import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cast } from '../support/cast.js';
import { runSql } from '../support/database.js';
import { listAll, makeMany, median, megabytes, p50, round } from '../support/load.js';
import { usePacedModel, useScriptedModel } from '../support/model.js';
import { sendTimer } from '../support/send-timer.js';

const WAITING_RUNS = 1000;
const TOKENS_PER_SECOND = 30;
const ASKS_PER_SECOND = 25;

/** A hosted bot in channels of its own. */
async function hostedBot({ admin }, channelCount) {
  const { id } = await admin('POST', '/bots', { from: 'profile', name: 'Hosted' });
  await admin('PATCH', `/bots/${id}/integration`, { deliveryMode: 'hosted' });
  const channels = await makeMany(channelCount, async (index) => {
    const channel = await admin('POST', '/conversations', { type: 'channel', name: `hosted-${index}` });
    await admin('POST', `/conversations/${channel.id}/members`, { botId: id });
    return channel.id;
  });
  return {
    id,
    ask: (n) =>
      admin('POST', `/conversations/${channels[n % channelCount]}/messages`, { text: '@Hosted go' }),
  };
}

async function untilRuns(admin, botId, count, isWanted) {
  for (let tries = 0; tries < 300; tries++) {
    const runs = (await listAll(admin, `/bots/${botId}/runs?`)).filter(isWanted);
    if (runs.length >= count) return runs;
    await sleep(1000);
  }
  throw new Error('The runs did not get there.');
}

/** What 1,000 runs that wait for an approval add, over a server that has just done the same work and ended it. */
export async function waitingRuns(server) {
  const cast = new Cast(server);
  const model = await useScriptedModel(cast, {
    toolCalls: [{ name: 'attach_file', input: { fileName: 'a.txt', content: 'A' } }],
  });
  const bot = await hostedBot(cast, 50);
  await cast.admin('PUT', `/bots/${bot.id}/tools`, {
    tools: [{ serverId: 'builtin', name: 'attach_file', policy: 'ask_every_time' }],
  });
  const makeWaiting = async () => {
    await makeMany(WAITING_RUNS, bot.ask);
    return untilRuns(cast.admin, bot.id, WAITING_RUNS, ({ status }) => status === 'waiting_for_user');
  };
  const settledBytes = () => sleep(5000).then(server.residentBytes);

  const warmUp = await makeWaiting();
  await makeMany(WAITING_RUNS, (index) => cast.admin('POST', `/agent-runs/${warmUp[index].id}/stop`));
  const before = await settledBytes();
  await makeWaiting();
  const added = (await settledBytes()) - before;
  await model.stop();
  return { '1,000 waiting runs, added resident MB': megabytes(added) };
}

/** `count` hosted answers streaming at once, with a person watching. Each is long enough for all to overlap. */
export async function hostedAnswers(server, seconds, count) {
  const cast = new Cast(server);
  const timeSends = await sendTimer(cast);
  const answerSeconds = count / ASKS_PER_SECOND + 4 * seconds;
  const model = await usePacedModel(cast, answerSeconds, TOKENS_PER_SECOND);
  const bot = await hostedBot(cast, count);
  const idleMs = await timeSends(2).then(() => timeSends(2));
  const watcher = (await cast.admin.openStream('/stream')).resume();

  const began = Date.now();
  await makeMany(count, (n) => sleep((1000 * n) / ASKS_PER_SECOND).then(() => bot.ask(n)), count);
  while ((await runSql(server, 'SELECT FROM agent_runs')).length < count) await sleep(500);
  const lastStartMs = Date.now() - began - (1000 * count) / ASKS_PER_SECOND;
  await sleep(1000);
  const measuredFrom = Date.now();
  const busyMs = await timeSends(seconds);
  const measuredTo = Date.now();
  await sleep(1000 * (answerSeconds - seconds));
  const runs = await untilRuns(cast.admin, bot.id, count, ({ status }) => status === 'completed');
  watcher.destroy();
  await model.stop();

  const spans = runs.map((run) => [Date.parse(run.startedAt), Date.parse(run.completedAt)]);
  return {
    [`${count} answers, open while sends were timed`]: spans.filter(
      ([start, end]) => start < measuredFrom && end > measuredTo,
    ).length,
    [`${count} answers, the last one's wait to start, s`]: round(lastStartMs / 1000),
    [`${count} answers, slowest against its script`]: round(
      Math.max(...spans.map(([start, end]) => end - start)) / (1000 * answerSeconds),
    ),
    [`${count} answers, a send against idle`]: round(busyMs / idleMs),
    [`${count} answers, peak resident MB`]: megabytes(server.peakBytes()),
  };
}

/** Gives the function that times a person's message until the answer's first text is on their stream. The model takes no time. */
async function firstTextTimer(cast) {
  let finish;
  const model = await useScriptedModel(cast, ({ body }) =>
    body.messages.at(-1).content.includes('Write a summary')
      ? 'People talked.'
      : { text: 'Certainly', until: new Promise((resolve) => (finish = resolve)) },
  );
  const stream = (await cast.admin.openStream('/stream')).setEncoding('utf8');
  const arrivalOf = async (words) => {
    for await (const [frames] of on(stream, 'data')) if (frames.includes(words)) return performance.now();
  };
  const time = async (ask) => {
    const [start, arrival] = [await sleep(20).then(() => performance.now()), arrivalOf('Certainly')];
    await ask();
    const ms = (await arrival) - start;
    await Promise.all([arrivalOf('completed'), finish()]);
    return ms;
  };
  return { time, stop: () => stream.destroy() && model.stop() };
}

export async function firstText(server) {
  const cast = new Cast(server);
  const timeSends = await sendTimer(cast);
  const bot = await hostedBot(cast, 20);
  const { time, stop } = await firstTextTimer(cast);
  const firstTextMs = await p50((n) => time(() => bot.ask(n)), 200);
  const idleMs = await timeSends(4).then(() => timeSends(2));
  await stop();
  return {
    'first text, p50 ms': firstTextMs,
    'first text, against an idle send': round(firstTextMs / idleMs),
  };
}

const FILL_DM = `
  WITH grown AS (UPDATE conversations SET last_msg_index = last_msg_index + $4 WHERE id = $1 RETURNING last_msg_index)
  INSERT INTO messages (id, created_at, modified_at, conversation_id, msg_index, author_id, author_type, text,
                        mentions, attachments, reaction_count, is_silent, is_deleted)
  SELECT uuidv7(), now(), now(), $1, last_msg_index - $4 + n, (ARRAY[$3, $2]::uuid[])[n % 2 + 1],
         (ARRAY['bot', 'user'])[n % 2 + 1], 'This is message ' || n || repeat(', and it goes on', 10), '{}', '[]', 0, false, false
  FROM grown, generate_series(1, $4) n`;

/** The same in a DM of 10,000 messages, whose older ones the first answer summarises, and in a new DM. */
export async function longDm(server) {
  const cast = new Cast(server);
  const { user } = await cast.admin('GET', '/me');
  const newDm = async () => {
    const { id: botId } = await hostedBot(cast, 0);
    const { id } = await cast.admin('POST', '/conversations', { type: 'dm', botId });
    return { id, botId, ask: () => cast.admin('POST', `/conversations/${id}/messages`, { text: 'Go' }) };
  };
  const [short, long] = [await newDm(), await newDm()];
  await runSql(server, { text: FILL_DM, values: [long.id, user.id, long.botId, 10_000] }, 'ANALYZE');
  const { time, stop } = await firstTextTimer(cast);
  const shortTimes = [];
  const longMs = await p50(async () => {
    await cast.admin('POST', `/conversations/${short.id}/topics`);
    shortTimes.push(await time(short.ask));
    return time(long.ask);
  }, 50);
  await stop();
  return {
    'first text in a long DM, p50 ms': longMs,
    'first text in a long DM, against a new one': round(longMs / median(shortTimes.slice(-50))),
  };
}
