import { newAdmin } from '../support/cast';
import { sharedServer, startServer } from '../support/server';
import { eventually } from '../support/wait';

test('a database that is closed for upkeep gives 503 in both dialects, until it opens again', async () => {
  const server = await startServer();
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const name = new URL(server.databaseUrl).pathname.slice(1);
  const statuses = async () => [await ada.status('GET', '/me'), await echo.status('GET', '/bot/me')];

  await sharedServer.sql(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await sharedServer.sql('SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1', [
    name,
  ]);
  for (let attempt = 0; attempt < 5; attempt++) expect(await statuses()).toEqual([503, 503]);

  await sharedServer.sql(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  await eventually(async () => (await statuses()).every((status) => status === 200));
});
