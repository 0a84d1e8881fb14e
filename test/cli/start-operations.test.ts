import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { bearer, Client } from '../support/client';
import { MAIN, node } from '../support/process';
import { OwnServer, planServer, sharedServer, startServer } from '../support/server';
import { printedKey } from '../support/site';
import { eventually } from '../support/wait';

const METRICS_TOKEN = 'a-token-for-the-scraper';

const scrape = (url: string, token = METRICS_TOKEN) => fetch(`${url}/metrics`, { headers: bearer(token) });
const metricsOf = async (server: OwnServer) => (await scrape(server.url)).text();

async function holdLock(server: OwnServer, sql: string) {
  const client = new pg.Client(server.databaseUrl);
  await client.connect();
  await client.query(sql);
  atEnd(() => client.end());
  return client;
}

const somebodyWaits = (server: OwnServer) =>
  eventually(async () => {
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    return (await server.sql(waiting)).length > 0;
  });

test('SIGTERM finishes requests, ends streams and long polls, and takes no new connection', async () => {
  const server = await startServer({ METRICS_TOKEN });
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const channel = await ada.createChannel('team');
  await echo.newEvents();
  const streams = [await ada.stream('/stream'), await echo.stream('/bot/stream')];
  const poll = echo.newEvents(30);
  await eventually(async () => (await metricsOf(server)).includes('botyard_waiting_bot_readers 2'));

  const slow = request(`${server.url}/api/v1/conversations/${channel}/messages`, {
    method: 'POST',
    headers: { ...ada.headers, expect: '100-continue' },
  });
  await once(slow, 'continue');
  const exited = server.stop();

  expect(await poll).toEqual([]);
  for (const stream of streams) {
    await stream.ended();
    expect(stream.response.complete).toBe(true);
  }
  await expect(fetch(`${server.url}/readyz`)).rejects.toThrow();
  const [response] = await once(slow.end('{"text":"Just in time"}'), 'response');
  expect([response.statusCode, JSON.parse(await text(response)).text]).toEqual([201, 'Just in time']);
  expect(await exited).toBe(0);
  expect(server.program.logLines.filter(({ level }) => level !== 'info')).toEqual([]);
});

test('a request that never ends does not hold a stop up for good', async () => {
  const server = await startServer();
  const stuck = request(`${server.url}/api/v1/bots`, { method: 'POST', headers: { expect: '100-continue' } });
  await once(stuck, 'continue');
  const cutOff = once(stuck, 'error');
  expect(await server.stop()).toBe(0);
  await cutOff;
});

test("a start that waits for another node's migration can be stopped", async () => {
  const server = await planServer();
  await holdLock(server, 'SELECT pg_advisory_lock(7204001)');
  server.program = node([MAIN], server.env);
  await somebodyWaits(server);
  expect(await server.stop()).toBe(0);
  expect(server.program.stdout).toBe('');
});

test('the log is JSON, with each request under its id, and holds no secret or text', async () => {
  const server = await startServer({ LOG_LEVEL: 'debug', METRICS_TOKEN });
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const dm = await ada.openDm(echo);
  await echo.say(dm, 'a private thought');
  const { secret } = await ada.post(`/bots/${echo.id}/webhook-secret`);
  const token = /#(\S+)/.exec(server.program.stdout)![1];
  await new Client(server).post('/auth/accept-invite', { token, password: 'correct horse battery' });
  await new Client(server, bearer('byk_a-mistyped-key')).request('GET', '/me?signature=in-a-query');
  await fetch(`${server.url}/storage/in-a-path?signature=in-a-query`);
  await scrape(server.url);
  await server.sql(`ALTER TABLE messages ADD CHECK (false) NOT VALID`);
  // Not through the client, which takes any 500 for a fault.
  const failed = await fetch(`${server.url}/api/v1/conversations/${dm}/messages`, {
    method: 'POST',
    headers: ada.headers,
    body: '{"text":"a private thought"}',
  });
  await server.stop();

  const requestId = failed.headers.get('x-request-id');
  expect(server.program.logLines.filter((line) => line.requestId === requestId)).toMatchObject([
    { level: 'error', error: expect.stringContaining('violates check constraint') },
    {
      level: 'info',
      method: 'POST',
      route: expect.stringMatching(/conversations\/:\w+\/messages$/),
      status: 500,
    },
  ]);
  const { password } = new URL(server.databaseUrl);
  const secrets = [ada.key, echo.token, secret, token, password, printedKey(server.program), METRICS_TOKEN];
  const words = ['correct horse', 'a-mistyped-key', 'in-a-query', 'in-a-path', 'a private thought'];
  for (const hidden of [...secrets, ...words, server.env.SECRET_KEY])
    expect(server.program.stderr).not.toContain(hidden);
});

test("a library's warning goes to the log as JSON", async () => {
  const library = `data:text/javascript,process.on('SIGUSR2',()=>process.emitWarning('Old'))`;
  const { program } = await startServer({ NODE_OPTIONS: `--import=${library}` });
  program.child.kill('SIGUSR2');
  await eventually(() => program.stderr.includes('Old'));
  expect(program.logLines).toMatchObject([{ level: 'warn', error: 'Old' }]);
});

test('a log reader that goes away does not end the server', async () => {
  const server = await startServer();
  server.program.child.stderr!.destroy();
  const ada = await newAdmin(server);
  await ada.createChannel('team', [await ada.createBot()]);
  expect(await server.stop()).toBe(0);
});

test('metrics open to their token alone, and name routes but no ids', async () => {
  expect((await scrape(sharedServer.url)).status).toBe(404);
  const server = await startServer({ METRICS_TOKEN });
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  await ada.get(`/bots/${echo.id}`);
  await ada.stream('/stream');

  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  expect((await scrape(server.url, ada.key)).status).toBe(401);
  const metrics = await metricsOf(server);
  expect(metrics).toMatch(/_seconds_count\{method="GET",route="\/api\/v1\/bots\/:\w+",status="200"\} 1\n/);
  expect(metrics).toContain('botyard_person_streams 1\n');
  expect(metrics).toMatch(/^process_resident_memory_bytes \d+$/m);
  expect(metrics).not.toContain(echo.id);
});

test('a node whose database turns it away is alive but not ready, answers 503, and recovers', async () => {
  await sharedServer.sql(`CREATE ROLE tenant LOGIN PASSWORD 'p@ss/word'`);
  await sharedServer.sql('CREATE DATABASE tenant OWNER tenant');
  const { host } = new URL(sharedServer.databaseUrl);
  const server = await startServer({ DATABASE_URL: `postgres://tenant:p%40ss%2Fword@${host}/tenant` });
  const ada = await newAdmin(server);
  const statusOf = async (path: string) => (await fetch(server.url + path)).status;

  await sharedServer.sql('ALTER ROLE tenant CONNECTION LIMIT 0');
  await sharedServer.sql(
    `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = 'tenant'`,
  );
  expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);
  expect(await ada.status('GET', '/me')).toBe(503);
  await sharedServer.sql('ALTER ROLE tenant CONNECTION LIMIT -1 NOLOGIN');
  expect(await statusOf('/readyz')).toBe(503);

  await sharedServer.sql('ALTER ROLE tenant LOGIN');
  expect([await statusOf('/readyz'), await ada.status('GET', '/me')]).toEqual([200, 200]);
});
