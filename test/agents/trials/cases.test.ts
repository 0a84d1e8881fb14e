import { newAdmin, Person } from '../../support/cast';
import { HostedBot, hostedBot, runOf } from '../../support/hosting';
import { ScriptedModel, useModel } from '../../support/models';
import { CountingToolServer } from '../../support/tool-server';
import { rareWord, tracesOf } from '../../support/traces';
import { asking, tryBot, writeCase } from '../../support/trials';
import { eventually } from '../../support/wait';

// Ada owns the bot, Bob maintains it, and Cleo only asks it.
let ada: Person, bob: Person, cleo: Person, bot: HostedBot, model: ScriptedModel;
let channel: string, cases: string, word: string;

beforeEach(async () => {
  word = rareWord();
  ada = await newAdmin();
  [bob, cleo, model, bot] = await Promise.all([
    ada.addPerson('Bob'),
    ada.addPerson('Cleo'),
    useModel(ada),
    hostedBot(ada),
  ]);
  await ada.put(`/bots/${bot.id}/maintainers`, { userIds: [bob.id] });
  channel = await ada.createChannel('team', [bob, cleo]);
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });
  cases = `/bots/${bot.id}/cases`;
});

async function ask(asker: Person, where: string, text: string) {
  const request = await asker.say(where, `@Helper ${text}`);
  return { request, run: await runOf(ada, bot, request, undefined, asker) };
}
const dmOf = async (person: Person): Promise<string> =>
  (await person.post('/conversations', { type: 'dm', botId: bot.id })).id;
const caseFrom = (person: Person, run: { id: string }) => person.post(cases, { runId: run.id, expect: {} });

test('a list of large cases comes in small pages, with each case once and in order', async () => {
  const ids: string[] = [];
  for (let count = 0; count < 14; count++)
    ids.push((await writeCase(ada, bot, count < 3 ? 'я'.repeat(190_000) : 'Short')).id);
  const first = await ada.get(`${cases}?limit=100`);
  const second = await ada.get(`${cases}?limit=100&cursor=${first.nextCursor}`);
  const pages = [first, second].map(({ data }) => data.map(({ id }: any) => id));
  expect([...pages, second.nextCursor]).toEqual([ids.slice(0, 3), ids.slice(3), null]);
});

test('those who look after a bot write, change and delete its cases, and the log has none of their words', async () => {
  const made = await writeCase(bob, bot, `  Is it\n${word}?`, { contains: ['yes'] });
  const blank = { contains: [], omits: [], calls: [], neverCalls: [], judge: null };
  expect(made).toMatchObject({
    name: `Is it ${word}?`,
    runId: null,
    expect: { ...blank, contains: ['yes'] },
  });
  const change = { name: 'Better', expect: { ...blank, omits: ['no'] } };
  for (const person of [ada, bob])
    expect(await person.patch(`${cases}/${made.id}`, change)).toEqual({ ...made, ...change });
  const second = await writeCase(ada, bot, 'Second');
  expect((await bob.list(cases, 1)).map(({ id }) => id)).toEqual([made.id, second.id]);
  expect(await tracesOf(word)).toEqual(['bot_cases']);
  for (const path of [cases, `/bots/${bot.id}/trials`]) expect(await cleo.status('GET', path)).toBe(403);
  expect(await cleo.status('POST', `/bots/${bot.id}/trials`, {})).toBe(403);

  await bob.delete(`${cases}/${made.id}`);
  expect(await ada.list(cases)).toEqual([second]);
  const actions = (await ada.list('/admin/audit-log'))
    .map(({ action }) => action)
    .filter((action) => action.includes('case'));
  expect(actions).toEqual(['bot.case_deleted', 'bot.case_created', 'bot.case_updated', 'bot.case_created']);

  for (const [body, problem] of [
    [{}, /conversation or runId is required/],
    [{ conversation: [] }, /must end with a message whose role is user/],
    [{ conversation: asking('Hi'), runId: made.id }, /must be left out when runId is given/],
    [{ conversation: asking('x'.repeat(200_001)) }, /at most 200000 characters/],
  ] as const)
    expect((await ada.request('POST', cases, { ...body, expect: {} })).body.error.message).toMatch(problem);
});

test("a case from a maintainer's DM, and its results, are hidden from the owner and left out of her trials", async () => {
  const { run } = await ask(bob, await dmOf(bob), word);
  expect(await ada.status('POST', cases, { runId: run.id, expect: {} })).toBe(404);
  const { id } = await caseFrom(bob, run);
  const bobs = await tryBot(bob, bot);
  expect(bobs.results[0].answer).toContain(word);

  const hidden = { results: [], passedCases: 0, hiddenCases: 1, costMicroCents: 0 };
  expect(await ada.get(`/bots/${bot.id}/trials/${bobs.id}`)).toMatchObject(hidden);
  expect(await tryBot(ada, bot)).toMatchObject(hidden);
  expect(await ada.list(cases)).toEqual([]);
  for (const method of ['GET', 'DELETE']) expect(await ada.status(method, `${cases}/${id}`)).toBe(404);
  expect(await ada.status('PATCH', `${cases}/${id}`, { name: 'Mine' })).toBe(404);
});

test('a shared exchange makes a case without the rest of its DM, for as long as it is shared', async () => {
  const dm = await dmOf(cleo);
  await ask(cleo, dm, word);
  const { run } = await ask(cleo, dm, 'how long is leave?');
  const mark = (isShared: boolean) =>
    cleo.put(`/messages/${run.messageId}/feedback`, { rating: 'bad', isShared });
  await mark(true);
  expect((await caseFrom(bob, run)).conversation).toMatchObject([
    { name: 'Cleo', text: '@Helper how long is leave?' },
  ]);
  const statistics = await ada.get(`/bots/${bot.id}/statistics`);
  const trial = await tryBot(ada, bot);
  expect(trial.passedCases).toBe(1);
  expect((await ada.get(`/bots/${bot.id}/statistics`)).byRevision).toEqual(statistics.byRevision);

  await mark(false);
  expect(await bob.list(cases)).toEqual([]);
  expect((await ada.get(`/bots/${bot.id}/trials/${trial.id}`)).results).toEqual([]);
});

test("a case keeps a webhook's prompt, and so is the owner's alone", async () => {
  const hook = { name: 'Alerts', conversationId: channel, prompt: word };
  const { url } = await ada.post(`/bots/${bot.id}/incoming-webhooks`, hook);
  model.next('Seen.');
  await fetch(url, { method: 'POST', body: JSON.stringify({ text: 'The disk is full.' }) });
  const run = await eventually(async () =>
    (await ada.list(`/bots/${bot.id}/runs`)).find(({ isTerminal }) => isTerminal),
  );
  expect(await bob.status('POST', cases, { runId: run.id, expect: {} })).toBe(403);
  expect((await caseFrom(ada, run)).conversation).toMatchObject([
    { text: 'The disk is full.', via: 'webhook' },
    { text: expect.stringContaining(word) },
  ]);
  expect(await bob.list(cases)).toEqual([]);
});

test("results fetched for a colleague reach no maintainer, in the case or through a draft's answer", async () => {
  const tools = await CountingToolServer.of(ada, { salary: { run: () => word } });
  await tools.give(ada, bot.id, { salary: 'always_allow' });
  model.next({ toolCalls: [{ name: tools.functionName('salary') }] }, 'I have looked.');
  const { run } = await ask(cleo, channel, 'look it up');
  const made = await caseFrom(bob, run);
  expect(made).toMatchObject({ toolResults: [], hiddenToolResults: 1 });

  model.always(({ body, lastText }) =>
    body.messages.at(-1)!.role === 'tool'
      ? lastText
      : { toolCalls: [{ name: tools.functionName('salary') }] },
  );
  const [adas, bobs] = [await tryBot(ada, bot), await tryBot(bob, bot)];
  expect(adas.results[0].answer).toBe(word);
  expect(bobs.results[0].calls).toMatchObject([{ answeredBy: 'unrecorded' }]);
  expect(JSON.stringify(bobs)).not.toContain(word);

  await bob.patch(`${cases}/${made.id}`, { toolResults: [{ tool: 'salary', result: 'A made-up sum' }] });
  expect((await tryBot(bob, bot)).results[0].answer).toBe('A made-up sum');
  expect(await bob.get(`/bots/${bot.id}/trials/${adas.id}`)).toMatchObject({ results: [], hiddenCases: 1 });
});

test.each(['the request', 'the answer', 'a message that a tool read', 'the person who asked', 'retention'])(
  'a case and its results are erased with %s',
  async (source) => {
    await ada.put(`/bots/${bot.id}/tools`, {
      tools: [{ serverId: 'builtin', name: 'read_conversation', policy: 'always_allow' }],
    });
    const read = await ada.say(channel, 'The plan is ready.');
    model.next({ toolCalls: [{ name: 'read_conversation' }] }, 'Read.');
    const { request, run } = await ask(cleo, channel, 'sum up');
    await ada.post(cases, { runId: run.id, name: word, expect: {} });
    model.next(word);
    const trial = await tryBot(ada, bot);
    expect(await tracesOf(word)).toEqual(['bot_cases', 'trial_results']);

    if (source === 'the person who asked') {
      await ada.patch(`/users/${cleo.id}`, { isActive: false });
      await ada.post(`/users/${cleo.id}/erase`);
    } else if (source === 'retention') {
      await ada.server.sql(
        "UPDATE messages SET created_at = now() - interval '2 days' WHERE conversation_id = $1",
        [channel],
      );
      await ada.patch('/admin/retention', { messageDays: 1 });
    } else
      await ada.delete(
        `/messages/${{ 'the request': request, 'the answer': run.message }[source]?.id ?? read.id}`,
      );
    await eventually(async () => (await ada.list(cases)).length === 0);
    expect(await tracesOf(word)).toEqual([]);
    expect(await ada.get(`/bots/${bot.id}/trials/${trial.id}`)).toMatchObject({
      status: 'completed',
      results: [],
    });
  },
);

test('what a person edits out of a request leaves its case, and the answers to it in trials', async () => {
  model.next('Noted.');
  const { request, run } = await ask(cleo, channel, `my password is ${word}`);
  const { id, conversation } = await caseFrom(bob, run);
  await bob.patch(`${cases}/${id}`, { conversation });
  expect((await tryBot(bob, bot)).results[0].answer).toContain(word);
  await cleo.patch(`/messages/${request.id}`, { text: 'My password is lost' });
  expect((await tracesOf(word)).filter((table) => /case|trial/.test(table))).toEqual([]);
  expect(await bob.list(cases)).toMatchObject([
    { name: 'My password is lost', conversation: [{ text: 'My password is lost' }] },
  ]);
});
