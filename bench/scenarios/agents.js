import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cast, say } from '../support/cast.js';
import { makeMany, median, megabytes, round } from '../support/load.js';

const { startScriptedModel } = createRequire(import.meta.url)('../../dist/src/testing/index.cjs');

const WAITING_RUNS = 1000;
const WORKING_RUNS = 200;
const PATCHES_PER_SECOND = 7;
const TOKENS_PER_SECOND = 30;

/** A hosted bot on the scripted model, in channels of its own. */
async function hostedBot({ admin }, model, channelCount) {
  const provider = await admin('POST', '/admin/model-providers', { name: 'Scripted', baseUrl: model.url });
  await admin('PUT', '/admin/model-tiers/balanced', {
    providerId: provider.id,
    model: model.name,
    inputPrice: 1,
    outputPrice: 1,
  });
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

async function listAll(admin, path) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await admin('GET', `${path}limit=100${cursor && `&cursor=${cursor}`}`);
    items.push(...page.data);
    cursor = page.nextCursor;
  }
  return items;
}

async function untilRuns(admin, botId, count, isWanted) {
  for (let tries = 0; tries < 300; tries++) {
    const runs = (await listAll(admin, `/bots/${botId}/runs?`)).filter(isWanted);
    if (runs.length >= count) return runs;
    await sleep(1000);
  }
  throw new Error('The runs did not get there.');
}

/** Gives the function that times ordinary sends, one at a time, for some seconds. */
async function sendTimer(cast) {
  const [bot] = await cast.bots(1);
  const [channel] = await cast.channels(1, () => [bot]);
  return async (seconds) => {
    const times = [];
    for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(20)) {
      const start = performance.now();
      await say(bot, channel, times.length);
      times.push(performance.now() - start);
    }
    return median(times);
  };
}

/** What 1,000 runs that wait for an approval add, over a server that has just done the same work and ended it. */
export async function waitingRuns(server) {
  const cast = new Cast(server);
  const model = await startScriptedModel({
    toolCalls: [{ name: 'attach_file', input: { fileName: 'a.txt', content: 'A' } }],
  });
  const bot = await hostedBot(cast, model, 50);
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

/** 200 hosted answers streaming at once, with a person watching. */
export async function hostedAnswers(server, seconds) {
  const cast = new Cast(server);
  const timeSends = await sendTimer(cast);
  const model = await startScriptedModel({
    text: 'token '.repeat(3 * seconds * TOKENS_PER_SECOND),
    delayMs: 1000 / TOKENS_PER_SECOND,
  });
  const bot = await hostedBot(cast, model, WORKING_RUNS);
  const idleMs = await timeSends(2).then(() => timeSends(2));
  const watcher = (await cast.admin.openStream('/stream')).resume();

  await makeMany(WORKING_RUNS, bot.ask);
  await untilRuns(cast.admin, bot.id, WORKING_RUNS, ({ status }) => status === 'writing');
  const busyMs = await timeSends(seconds);
  const runs = await untilRuns(cast.admin, bot.id, WORKING_RUNS, ({ status }) => status === 'completed');
  const slowestMs = Math.max(...runs.map((run) => Date.parse(run.completedAt) - Date.parse(run.startedAt)));
  watcher.destroy();
  await model.stop();
  return {
    '200 answers, slowest against its script': round(slowestMs / (3 * seconds * 1000)),
    '200 answers, a send against idle': round(busyMs / idleMs),
    '200 answers, peak resident MB': megabytes(server.peakBytes()),
  };
}

/** 200 runs of outside bots, each patched seven times a second with growing text, with a person watching. */
export async function progress(server, seconds) {
  const cast = new Cast(server);
  const timeSends = await sendTimer(cast);
  const bots = await cast.bots(WORKING_RUNS);
  const channels = await cast.channels(WORKING_RUNS, (index) => [bots[index]]);
  const runs = await makeMany(WORKING_RUNS, (index) =>
    bots[index].call('POST', '/bot/agent_runs', {
      conversation_id: channels[index],
      idempotency_key: 'bench',
    }),
  );
  const idleMs = await timeSends(2).then(() => timeSends(2));
  const watcher = (await cast.admin.openStream('/stream')).resume();

  let served = 0;
  const keepPatching = async ({ agent_run: run }, index) => {
    const start = await sleep((index * 1000) / PATCHES_PER_SECOND / WORKING_RUNS).then(() =>
      performance.now(),
    );
    for (let n = 1; performance.now() - start < seconds * 1000; n++, served++) {
      await bots[index].call('PATCH', `/bot/agent_runs/${run.id}`, {
        status: 'writing',
        sequence: n + 1,
        public_text: 'a few more words '.repeat(n),
      });
      await sleep(Math.max(0, start + (n * 1000) / PATCHES_PER_SECOND - performance.now()));
    }
  };
  const [busyMs] = await Promise.all([timeSends(seconds), ...runs.map(keepPatching)]);
  watcher.destroy();
  return {
    '200 runs, % of patches served': Math.round(
      (100 * served) / (WORKING_RUNS * PATCHES_PER_SECOND * seconds),
    ),
    '200 runs, a send against idle': round(busyMs / idleMs),
  };
}
