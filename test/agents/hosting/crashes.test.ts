import { newAdmin, Person } from '../../support/cast';
import { endLeases, HostedBot, hostedBot, pause, runOf, untilLeased } from '../../support/hosting';
import { holdRow } from '../../support/locks';
import { ScriptedModel, useModel } from '../../support/models';
import { OwnServer, startServer } from '../../support/server';
import { CountingToolServer } from '../../support/tool-server';
import { endOf, writeCase } from '../../support/trials';
import { eventually, times } from '../../support/wait';

let first: OwnServer, ada: Person, model: ScriptedModel, tools: CountingToolServer;

beforeAll(async () => {
  first = await startServer({ ALLOW_PRIVATE_SERVICES: 'all' });
  ada = await newAdmin(first);
  model = await useModel(ada);
  tools = await CountingToolServer.of(ada);
});

const on = (server: OwnServer) => new Person(server, ada.id, ada.email, ada.key, ada.organisationId);
const isDown = ({ url }: OwnServer) =>
  fetch(`${url}/healthz`).then(
    () => false,
    () => true,
  );
const callsOf = (point: string) => tools.calls.filter(({ input }) => input.point === point).length;

test('kill -9 at each point of an answer leaves one answer, and never two calls', async () => {
  const answered = new Set<string>();
  let hasCrashed = false;
  const beforeRecord = pause();
  const [slowResult, heldResult] = [pause(), pause()];
  tools.tools.deploy.run = async ({ point }) => {
    await { 'during the call': slowResult.until, 'storing the result': heldResult.until }[point as string];
    return 'Deployed.';
  };
  // Each point has a bot of its own, named after it, so that one crash strikes them all.
  model.always(({ body: { messages } }) => {
    const point = /^You are (.*?),/.exec(messages[0].content as string)![1];
    const hasResult = messages.at(-1)!.role === 'tool';
    answered.add(`${point}${hasResult ? ' again' : ''}`);
    if (!hasCrashed && point === 'before the first token') return { breaks: 'hang' };
    if (!hasCrashed && (point === 'in mid-stream' || hasResult)) return { text: 'Half an', breaks: 'hang' };
    if (hasResult) return `Told: ${messages.at(-1)!.content}`;
    return {
      toolCalls: [{ name: tools.functionName('deploy'), input: { point } }],
      until: point === 'before the record' ? beforeRecord.until : undefined,
    };
  });

  const points = [
    'before the start',
    'before the first token',
    'in mid-stream',
    'before the record',
    'awaiting approval',
    'during the call',
    'storing the result',
    'after the result',
  ];
  const bots: Record<string, HostedBot> = {};
  const triggers: Record<string, { id: string }> = {};
  for (const point of points) {
    bots[point] = await hostedBot(ada, { name: point });
    await tools.give(ada, bots[point].id, {
      deploy: point === 'awaiting approval' ? 'ask_every_time' : 'always_allow',
    });
  }
  for (const point of points.slice(1)) triggers[point] = await ada.say(bots[point].dm, 'Deploy');
  await eventually(
    () => answered.size === 8 && callsOf('during the call') + callsOf('storing the result') === 2,
  );
  const approval = await eventually(async () => (await ada.list('/approvals'))[0]);
  await runOf(ada, bots['in mid-stream'], triggers['in mid-stream'], ({ status }) => status === 'writing');

  const tried = await hostedBot(ada, { name: 'before the first token' });
  await writeCase(ada, tried, 'Deploy in a trial', { calls: ['deploy'] });
  await tools.give(ada, tried.id, { deploy: 'always_allow' });
  const trial = await ada.post(`/bots/${tried.id}/trials`, {});
  await eventually(() => model.requests.some(({ lastText }) => lastText.endsWith('in a trial')));

  // Each of the loop's writes begins by locking its bot, so holding that lock stops a run just before one.
  const locks = [];
  for (const point of ['before the start', 'before the record', 'storing the result'])
    locks.push(await holdRow(first, 'bots', bots[point].id));
  triggers['before the start'] = await ada.say(bots['before the start'].dm, 'Deploy');
  beforeRecord.resume();
  heldResult.resume();
  for (const lock of locks) await lock.waitedForBy(1);
  await first.stop('SIGKILL');
  hasCrashed = true;
  for (const lock of locks) await lock.release();
  slowResult.resume();

  await endLeases(ada);
  await Promise.all([first.start(), first.addNode()]);
  await ada.post(`/approvals/${approval.id}/decision`, { decision: 'approve' });
  expect((await endOf(ada, tried, trial)).results).toMatchObject([{ passed: true }]);
  for (const point of points) {
    const run = await runOf(ada, bots[point], triggers[point]);
    const isLost = point === 'during the call' || point === 'storing the result';
    const answers = (await ada.messages(bots[point].dm)).filter(
      ({ author, card }) => author.type === 'bot' && card?.type !== 'approval',
    );
    expect({
      point,
      calls: callsOf(point),
      status: run.status,
      answers,
      steps: await ada.list(`/agent-runs/${run.id}/steps`),
    }).toMatchObject({
      point,
      calls: 1,
      status: 'completed',
      answers: [{ text: expect.stringMatching(isLost ? /^Told: .*result was lost/ : /^Told: Deployed\.$/) }],
      steps: [{ status: isLost ? 'unknown' : 'completed' }],
    });
  }
});

test("a Stop on any node closes the provider's request, and a node that lost its lease writes nothing", async () => {
  const nodes = [ada, on(await first.addNode())];
  const bot = await hostedBot(ada);
  for (const node of nodes) {
    model.next({ text: 'Half an', breaks: 'hang' });
    const run = await runOf(ada, bot, await ada.say(bot.dm, 'Hello'), ({ status }) => status === 'writing');
    await node.post(`/agent-runs/${run.id}/stop`);
    await eventually(() => model.requests.at(-1)!.state === 'hung_up');
  }

  const [stale, fresh] = [pause(), pause()];
  model.next(
    { text: 'From the old holder.', until: stale.until },
    { text: 'From the new holder.', until: fresh.until },
  );
  const before = model.requests.length;
  const trigger = await ada.say(bot.dm, 'Again');
  await runOf(ada, bot, trigger, ({ status }) => status === 'writing');
  const [{ lease_id }] = await first.sql('SELECT lease_id FROM work_lanes WHERE starts_with(key, $1)', [
    bot.id,
  ]);
  await eventually(async () => {
    await first.sql('UPDATE work_lanes SET leased_until = now() WHERE lease_id = $1', [lease_id]);
    return model.requests.length === before + 2;
  });
  stale.resume();
  await eventually(() => model.requests[before].state !== 'open');
  fresh.resume();
  expect((await runOf(ada, bot, trigger)).message.text).toBe('From the new holder.');
});

describe('on a node of its own', () => {
  let node: OwnServer, eve: Person, ownModel: ScriptedModel;

  beforeAll(async () => {
    node = await startServer({ ALLOW_PRIVATE_SERVICES: 'all' });
    eve = await newAdmin(node);
    ownModel = await useModel(eve);
  });

  test('SIGTERM lets the calls under way finish, and starts no more', async () => {
    const held = pause();
    const slow = await CountingToolServer.of(eve, {
      slow: { run: () => held.until.then(() => 'Done slowly.') },
    });
    const [caller, writer] = [await hostedBot(eve), await hostedBot(eve, { name: 'Writer' })];
    await slow.give(eve, caller.id, { slow: 'always_allow', deploy: 'always_allow' });
    ownModel.next(
      { toolCalls: [{ name: slow.functionName('slow') }, { name: slow.functionName('deploy') }] },
      { text: 'All of it.', until: held.until },
    );
    const calling = await eve.say(caller.dm, 'Go');
    await slow.call(0);
    const writing = await eve.say(writer.dm, 'Go');
    await runOf(eve, writer, writing, ({ status }) => status === 'writing');

    const stopped = node.stop('SIGTERM');
    await eventually(() => isDown(node));
    held.resume();
    await stopped;
    expect([slow.calls.length, ownModel.requests.length]).toEqual([1, 2]);

    await node.start();
    const { id } = await runOf(eve, caller, calling);
    expect(await eve.list(`/agent-runs/${id}/steps`)).toMatchObject([
      { output: 'Done slowly.' },
      { output: 'Deployed.' },
    ]);
    expect((await runOf(eve, writer, writing)).message.text).toBe('All of it.');
    expect((await eve.list('/admin/model-calls')).map(({ estimated }) => estimated)).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('SIGTERM leaves the starts that wait for their bot to the next node', async () => {
    ownModel.always('Done.');
    const bot = await hostedBot(eve);
    const channel = await eve.createChannel('queue');
    await eve.post(`/conversations/${channel}/members`, { botId: bot.id });
    const lock = await holdRow(node, 'bots', bot.id);
    const questions = await Promise.all(times(5, () => eve.say(channel, '@Helper go')));
    await untilLeased(eve, bot.id, 5);

    const stopped = node.stop('SIGTERM');
    await eventually(() => isDown(node));
    await lock.release();
    await stopped;
    expect(
      (await node.sql('SELECT FROM hosted_triggers WHERE bot_id = $1', [bot.id])).length,
    ).toBeGreaterThanOrEqual(4);

    await node.start();
    for (const question of questions)
      expect(await runOf(eve, bot, question)).toMatchObject({ status: 'completed' });
  });

  test('runs that were open at two crashes are taken one at a time, and the one open at a third fails', async () => {
    const bots = [await hostedBot(eve), await hostedBot(eve)];
    const before = ownModel.requests.length;
    ownModel.always({ breaks: 'hang' });
    const questions = [await eve.say(bots[0].dm, '0'), await eve.say(bots[1].dm, '1')];
    for (const opened of [2, 4, 5]) {
      await eventually(() => ownModel.requests.length === before + opened);
      await eventually(async () => {
        const waiting = await node.sql('SELECT FROM hosted_runs WHERE NOT is_open');
        return waiting.length === (opened === 5 ? 1 : 0);
      });
      await node.stop('SIGKILL');
      if (opened === 5) ownModel.always('Innocent.');
      await endLeases(eve);
      await node.start();
    }
    const guilty = Number(ownModel.requests[before + 4].lastText.at(-1));
    const runs = await Promise.all(bots.map((bot, index) => runOf(eve, bot, questions[index])));
    expect([runs[guilty].message.text, runs[1 - guilty].message.text]).toEqual([
      expect.stringContaining('interrupted too many times'),
      'Innocent.',
    ]);
  });
});
