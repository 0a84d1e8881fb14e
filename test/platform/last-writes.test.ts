// A transaction's COMMIT leaves before its last writes are answered.
import { newAdmin } from '../support/cast';
import { node, ROOT } from '../support/process';
import { OwnServer, startServer } from '../support/server';

let server: OwnServer;

beforeAll(async () => {
  server = await startServer();
});

test('a send whose event PostgreSQL refuses is not answered as sent, and leaves nothing', async () => {
  const ada = await newAdmin(server);
  const [echo, reader] = [await ada.createBot(), await ada.createBot('Reader')];
  const channel = await ada.createChannel('team', [echo, reader]);
  await reader.newEvents();
  await server.sql("ALTER TABLE event_payloads ADD CHECK (data::text NOT LIKE '%refused%')");

  const { status } = await fetch(`${server.url}/api/v1/bot/messages`, {
    method: 'POST',
    headers: echo.headers,
    body: JSON.stringify({ conversation_id: channel, content: 'refused' }),
  });
  expect(status).toBe(500);
  await echo.say(channel, 'taken');
  const [last, before] = await echo.history(channel);
  expect([last.text, before.is_system, last.msg_index - before.msg_index]).toEqual(['taken', true, 1]);
  expect((await reader.newEvents()).map(({ data }) => data.text)).toEqual(['taken']);
});

test('a write that the driver cannot send takes those before it back', async () => {
  await server.sql('CREATE TABLE notes (note json)');
  const script = `const { connect } = await import('./dist/src/platform/database/data-source.js');
    const { Database } = await import('./dist/src/platform/database/database.js');
    const dataSource = await connect(process.argv[1], 1);
    const write = { text: 'INSERT INTO notes VALUES ($1)' };
    await new Database(dataSource).transaction(async (tx) => {
      tx.dispatch(write, [{ number: 1 }]);
      tx.dispatch(write, [{ number: 2n }]);
    }).catch((error) => console.log(error.message));
    await dataSource.destroy();`;
  const program = node(['--input-type=module', '--eval', script, server.databaseUrl], {}, { cwd: ROOT });
  await program.exited;
  expect(program.stdout).toContain('BigInt');
  expect(await server.sql('SELECT FROM notes')).toEqual([]);
});
