import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startRun } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { freePort, ROOT } from '../support/process';
import { OwnServer, planServer } from '../support/server';
import { eventually, times } from '../support/wait';

let nodes: OwnServer[], north: OwnServer, south: OwnServer;
let ada: Person, echo: Bot, dm: string;

const LISTENERS = `FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'botyard-listener'`;

beforeAll(async () => {
  north = await planServer();
  south = new OwnServer({ ...north.env, PORT: String(await freePort()) });
  nodes = [north, south, new OwnServer({ ...north.env, PORT: String(await freePort()) })];
  await Promise.all(nodes.map((server) => server.start()));
});

beforeEach(async () => {
  ada = await newAdmin(north);
  echo = await ada.createBot();
  dm = await ada.openDm(echo);
});

afterAll(() => {
  for (const { program } of nodes)
    expect(program.logLines.filter(({ level }) => level === 'error')).toEqual([]);
});

/** A person's stream has no timer behind it, so what it gets from another node came as a signal. */
async function expectSignalsToCross() {
  await eventually(async () => {
    const stream = await ada.on(south).stream('/stream');
    const { id } = await ada.say(dm, 'From the north');
    await eventually(() => stream.hasEnded || stream.frames.length > 0);
    stream.close();
    expect(stream.frames).toContainEqual({ event: 'message.new', message: expect.objectContaining({ id }) });
    return true;
  });
}

test('nodes that start together migrate once and make one organisation', async () => {
  const migrations = readdirSync(join(ROOT, 'dist/migrations')).filter((file) => file.endsWith('.js'));
  expect(await north.sql('SELECT name FROM migrations')).toHaveLength(migrations.length);
  expect(await north.sql(`SELECT FROM organisations WHERE name = 'Botyard'`)).toHaveLength(1);
  expect(nodes.filter(({ program }) => program.stdout.includes('Admin API key'))).toHaveLength(1);
});

test('a write on one node reaches streams and long polls on another', async () => {
  const southEcho = new Bot(south, echo.id, echo.token);
  await southEcho.newEvents();
  const stream = await southEcho.stream('/bot/stream');
  const poll = southEcho.newEvents(30);
  const { id } = await ada.say(dm, 'Hello');
  expect(await poll).toMatchObject([{ data: { message_id: id } }]);
  await stream.frame((frame) => frame.message_id === id);
  await expectSignalsToCross();
});

test('a burst too large for one notification crosses whole', async () => {
  const stream = await ada.on(south).stream('/stream');
  const ids = await Promise.all(times(300, (index) => echo.say(dm, `Message ${index}`)));
  const told = () => stream.frames.filter(({ event }) => event === 'message.new');
  await eventually(() => told().length >= ids.length);
  expect(
    told()
      .map((frame) => frame.message.id)
      .sort(),
  ).toEqual(ids.sort());
});

test("a bot's stream on one node replaces its stream on another", async () => {
  const first = await echo.stream('/bot/stream');
  const second = await echo.on(south).stream('/bot/stream');
  const { id } = await ada.say(dm, 'Who hears this?');
  await second.frame((frame) => frame.message_id === id);
  await first.ended();
  expect(first.frames).toEqual([]);
});

test('a new token ends the old one on every node', async () => {
  const stream = await echo.on(south).stream('/bot/stream');
  const { next_cursor } = await echo.get('/bot/events');
  const poll = echo.on(south).status('GET', `/bot/events?wait=30&cursor=${next_cursor}`);
  await ada.post(`/bots/${echo.id}/token`);
  expect(await echo.on(south).status('GET', '/bot/me')).toBe(401);
  await ada.say(dm, 'Not for the old token');
  expect(await poll).toBe(401);
  await stream.ended();
  expect(stream.frames).toEqual([]);
});

test("a person's revoked key ends their stream on every node", async () => {
  const bob = await ada.addPerson('Bob');
  const channel = await ada.createChannel('team', [bob]);
  const [{ id: keyId }] = await bob.list('/api-keys');
  const stream = await bob.on(south).stream('/stream');
  await ada.delete(`/api-keys/${keyId}`);
  expect(await bob.on(south).status('GET', '/me')).toBe(401);
  await ada.say(channel, 'Not for the old key');
  await stream.ended();
  expect(stream.raw).not.toContain('Not for the old key');
});

describe('what an administrator ends on one node ends on another', () => {
  /** Bob's bot in the middle of its work on the south node. */
  async function bobsAgentAtWork() {
    const bob = await ada.addPerson('Bob');
    const { id, token } = await bob.createBot('Agent');
    const agent = new Bot(south, id, token);
    const channel = await ada.createChannel('ops', [bob, agent]);
    const run = await startRun(agent, channel);
    const { approval } = await agent.post('/bot/approvals', {
      conversation_id: channel,
      title: 'May I?',
      approver_ids: [ada.id],
    });
    const { next_cursor } = await agent.get('/bot/events');
    const stream = await agent.stream('/bot/stream');
    const poll = agent.status('GET', `/bot/events?wait=30&cursor=${next_cursor}`);

    async function expectEnded() {
      expect(
        await agent.status('POST', '/bot/messages', { conversation_id: channel, content: 'Still on' }),
      ).toBe(401);
      await ada.say(channel, 'Said afterwards');
      expect(await poll).toBe(401);
      await stream.ended();
      expect(stream.raw).not.toContain('Said afterwards');
      expect(await ada.on(south).get(`/agent-runs/${run.id}`)).toMatchObject({ status: 'cancelled' });
      expect(await ada.on(south).get(`/approvals/${approval.id}`)).toMatchObject({ status: 'expired' });
    }
    return { bob, agent, expectEnded };
  }

  test('the off switch', async () => {
    const { agent, expectEnded } = await bobsAgentAtWork();
    await ada.patch(`/admin/bots/${agent.id}`, { isActive: false });
    await expectEnded();
    await ada.patch(`/admin/bots/${agent.id}`, { isActive: true });
    expect(await agent.status('GET', '/bot/me')).toBe(200);
  });

  test("offboarding, with the person's key, sign-in, streams and bot", async () => {
    const { bob, expectEnded } = await bobsAgentAtWork();
    const credentials = [bob.on(south), (await ada.signedIn(bob)).on(south)];
    const streams = await Promise.all(credentials.map((client) => client.stream('/stream')));
    expect(streams.map(({ response }) => response.statusCode)).toEqual([200, 200]);

    await ada.patch(`/users/${bob.id}`, { isActive: false });
    for (const client of credentials) expect(await client.status('GET', '/me')).toBe(401);
    await expectEnded();
    for (const stream of streams) {
      await stream.ended();
      expect(stream.raw).not.toContain('Said afterwards');
    }
  });
});

test('one idempotency key, sent to all nodes at once, writes once', async () => {
  const send = (server: OwnServer) =>
    echo
      .on(server)
      .post('/bot/messages', { conversation_id: dm, content: 'Once' }, { 'idempotency-key': 'once' });
  const answers = await Promise.all(times(21, (index) => send(nodes[index % nodes.length])));
  expect(new Set(answers.map((answer) => answer.message_id)).size).toBe(1);
  expect(await echo.history(dm)).toHaveLength(1);
});

test("when the LISTEN connections are cut, bots miss nothing, people's streams close, and signals return", async () => {
  const [botStream, personStream] = [
    await echo.on(south).stream('/bot/stream'),
    await ada.on(south).stream('/stream'),
  ];
  expect(await north.sql(`SELECT pg_terminate_backend(pid, 10000) ${LISTENERS}`)).toHaveLength(nodes.length);
  const { id } = await ada.say(dm, 'Said while nobody listened');
  await botStream.frame((frame) => frame.message_id === id);
  await personStream.ended();

  await eventually(async () => (await north.sql(`SELECT ${LISTENERS}`)).length === nodes.length);
  await expectSignalsToCross();
});
