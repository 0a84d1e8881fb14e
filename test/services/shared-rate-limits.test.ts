import { Redis } from 'ioredis';
import { newAdmin } from '../support/cast';
import { bearer, Client } from '../support/client';
import { OwnServer, startServer } from '../support/server';
import { Valkey } from '../support/valkey';
import { eventually, times } from '../support/wait';

let valkey: Valkey, north: OwnServer, south: OwnServer;

const readiness = async (server: OwnServer) => (await fetch(`${server.url}/readyz`)).status;
const count = (statuses: number[], wanted: number) => statuses.filter((status) => status === wanted).length;
const onBoth = (client: Client, requests: number, path: string) =>
  Promise.all(times(requests, (index) => client.on(index % 2 ? north : south).status('GET', path)));

beforeAll(async () => {
  valkey = await Valkey.launch();
  north = await startServer({
    REDIS_URL: valkey.url,
    RATE_LIMITS: 'on',
    RATE_LIMIT_API_KEY: '20',
    RATE_LIMIT_FAILED_AUTH: '5',
    RATE_LIMIT_BOT_READS: '3',
  });
  south = await north.addNode();
});

beforeEach(() =>
  eventually(async () => (await readiness(north)) === 200 && (await readiness(south)) === 200),
);

test("two nodes share one key's allowance exactly, and a restart does not refill it", async () => {
  const [ada, eve] = [await newAdmin(north), await newAdmin(north)];
  const statuses = await onBoth(ada, 50, '/me');
  expect([count(statuses, 200), count(statuses, 429)]).toEqual([20, 30]);
  expect(await onBoth(eve, 2, '/me')).toEqual([200, 200]);

  await south.stop();
  await south.start();
  const refused = await ada.on(south).request('GET', '/me');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
});

test('failed authentications add up across nodes, and a valid key keeps working', async () => {
  const statuses = await onBoth(new Client(north, bearer('byk_mistyped')), 12, '/me');
  expect([count(statuses, 401), count(statuses, 429)]).toEqual([5, 7]);
  expect(await onBoth(await newAdmin(north), 2, '/me')).toEqual([200, 200]);
});

test("a bot's full window opens again", async () => {
  const echo = await (await newAdmin(north)).createBot();
  await eventually(async () => (await onBoth(echo, 20, '/bot/me')).includes(429));
  await eventually(async () => (await echo.status('GET', '/bot/me')) === 200);
});

test('while Valkey is down requests get 503 and write nothing, and nodes start and recover', async () => {
  const ada = await newAdmin(north);
  await valkey.stop();
  expect(await ada.status('POST', '/bots', { from: 'profile', name: 'Echo' })).toBe(503);
  await south.stop();
  await south.start();
  expect([await readiness(north), await readiness(south)]).toEqual([503, 503]);
  expect((await fetch(`${south.url}/healthz`)).status).toBe(200);
  expect(await onBoth(ada, 4, '/me')).toEqual([503, 503, 503, 503]);

  await valkey.start();
  await eventually(async () => count(await onBoth(ada, 2, '/me'), 200) === 2);
  expect(await ada.list('/bots')).toEqual([]);
  await eventually(() => south.program.stderr.includes('is back'));
  expect(south.program.logLines.filter(({ level }) => level === 'warn')).toMatchObject([
    { msg: expect.stringContaining('REDIS_URL'), error: expect.stringContaining('ECONNREFUSED') },
  ]);
  expect(south.program.stderr).not.toContain(new URL(valkey.url).password);
});

test('a Valkey that is out of memory makes the node unready, until it takes writes again', async () => {
  const redis = new Redis(valkey.url);
  await redis.config('SET', 'maxmemory', 1);
  const ada = await newAdmin(north);
  expect([await ada.status('GET', '/me'), await readiness(north)]).toEqual([503, 503]);
  await redis.config('SET', 'maxmemory', 0).finally(() => redis.disconnect());
  expect([await readiness(north), await ada.status('GET', '/me')]).toEqual([200, 200]);
});

test('a Valkey that has gone silent counts as down', async () => {
  const ada = await newAdmin(north);
  valkey.program.child.kill('SIGSTOP');
  expect(await ada.status('GET', '/me')).toBe(503);
  await eventually(async () => (await readiness(north)) === 503);
  valkey.program.child.kill('SIGCONT');
  await eventually(async () => (await ada.status('GET', '/me')) === 200);
});
