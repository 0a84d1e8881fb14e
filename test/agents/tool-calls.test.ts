import { newAdmin, Person } from '../support/cast';
import { askHosted, HostedBot, hostedBot, runOf } from '../support/hosting';
import { ScriptedModel, useModel } from '../support/models';
import { Server, startServer } from '../support/server';
import { CountingToolServer } from '../support/tool-server';
import { eventually } from '../support/wait';

const SECRET = 'a-secret-of-the-tracker';

let ada: Person, bot: HostedBot, model: ScriptedModel, tools: CountingToolServer;

async function setUp(server?: Server) {
  ada = await newAdmin(server);
  model = await useModel(ada);
  const more = {
    odd: { run: () => `a\0b\ud800 ${SECRET}` },
    slow: { inputSchema: { properties: { text: { type: 'string', pattern: '^(a+)+$' } } } },
  };
  tools = await CountingToolServer.of(ada, more, { headers: { authorization: `Bearer ${SECRET}` } });
  bot = await hostedBot(ada);
  await tools.give(
    ada,
    bot.id,
    Object.fromEntries(Object.keys(tools.tools).map((name) => [name, 'always_allow'])),
  );
}

/** Has the scripted model call one tool, and gives the step. */
async function stepOf(name: string, input: object = {}) {
  model.next({ toolCalls: [{ name: name in tools.tools ? tools.functionName(name) : name, input }] });
  return (await ada.list(`/agent-runs/${(await askHosted(ada, bot, 'Go')).id}/steps`))[0];
}

beforeEach(() => setUp());

test('a session is kept, and opened again once forgotten, with no call made twice', async () => {
  await stepOf('deploy');
  await stepOf('deploy');
  tools.forgetSessions();
  expect(await stepOf('deploy')).toMatchObject({ status: 'completed', output: 'Deployed.' });
  const [first, ...rest] = tools.calls.map(({ sessionId }) => sessionId);
  expect(rest.map((sessionId) => sessionId === first)).toEqual([true, false]);
});

test('a call whose result is lost, too large or too late is unknown, and is not repeated', async () => {
  await setUp(await startServer({ ALLOW_PRIVATE_SERVICES: 'all', TOOL_TIMEOUT_SECONDS: '5' }));
  const unknown = (cause: RegExp) => ({ status: 'unknown', output: expect.stringMatching(cause) });
  expect(await stepOf('long', { length: 5 * 2 ** 20 })).toMatchObject(unknown(/4 MiB/));
  expect(await stepOf('hang')).toMatchObject(unknown(/5 seconds/));
  const cutOff = stepOf('hang');
  await tools.call(2);
  tools.goDown();
  expect(await cutOff).toMatchObject(unknown(/closed the connection/));
  expect(tools.calls).toHaveLength(3);
});

test('a result is storable and holds no secret, and a schema that never finishes is left to its server', async () => {
  expect((await stepOf('odd')).output).toBe('ab\ufffd [secret]');
  expect(await stepOf('slow', { text: `${'a'.repeat(60)}!` })).toMatchObject({ status: 'completed' });
});

test('a bot with knowledge searches it unasked, unless its owner says never', async () => {
  await ada.post(`/bots/${bot.id}/knowledge`, { name: 'Handbook', text: 'Refunds take nine days.' });
  expect((await stepOf('search_knowledge', { query: 'refunds' })).output).toMatch(/Handbook.*nine days/);
  await ada.put(`/bots/${bot.id}/tools`, {
    tools: [{ serverId: 'builtin', name: 'search_knowledge', policy: 'never_allow' }],
  });
  expect(await stepOf('search_knowledge', { query: 'refunds' })).toMatchObject({ status: 'denied' });
});

test("an administrators' server asks the owner for anyone else, and is lost with the owner's role", async () => {
  await ada.patch(`/admin/tool-servers/${tools.id}`, { availableTo: 'admins' });
  await tools.give(ada, bot.id, { deploy: 'always_allow' }, 'requester');
  expect(await stepOf('deploy')).toMatchObject({ status: 'completed' });

  const bob = await ada.addPerson('Bob');
  const dm = (await bob.post('/conversations', { type: 'dm', botId: bot.id })).id;
  model.next({ toolCalls: [{ name: tools.functionName('deploy') }] });
  await runOf(ada, bot, await bob.say(dm, 'Deploy'), ({ status }) => status === 'waiting_for_user', bob);
  const [{ id }] = await ada.list('/approvals?status=pending');
  expect(await bob.status('POST', `/approvals/${id}/decision`, { decision: 'approve' })).toBe(403);

  await (await ada.addPerson('Cleo', 'admin')).patch(`/users/${ada.id}`, { role: 'member' });
  expect(await stepOf('deploy')).toMatchObject({ status: 'denied' });
  expect(tools.calls).toHaveLength(1);
});

test("a hosted bot answers a routine's prompt", async () => {
  const path = `/bots/${bot.id}/routines`;
  const { id } = await ada.post(path, {
    name: 'Leap day',
    prompt: 'Celebrate.',
    conversationId: bot.dm,
    cron: '0 9 29 2 *',
    timeZone: 'UTC',
  });
  model.next('Hooray.');
  await ada.post(`${path}/${id}/run`);
  await eventually(async () => (await ada.messages(bot.dm))[0]?.text === 'Hooray.');
  expect(model.requests[0].body.messages.at(-1).content).toContain('Celebrate.');
});
