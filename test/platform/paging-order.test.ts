import { randomUUID } from 'node:crypto';
import { idsOf, newAdmin, Person } from '../support/cast';
import { Server, startServer } from '../support/server';
import { eventually } from '../support/wait';

type Add = () => Promise<unknown>;
type List = [path: string, addLate: Add, addMeanwhile: Add];

let server: Server, ada: Person, alan: Person;

beforeAll(async () => {
  server = await startServer();
  await server.sql(`CREATE SEQUENCE inserts;
    CREATE FUNCTION delay_first() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN IF nextval('inserts') = 1 THEN PERFORM pg_sleep(1); END IF; RETURN NULL; END $$`);
});

beforeEach(async () => {
  ada = await newAdmin(server);
  alan = await ada.addPerson('Alan', 'admin');
});

const byBoth = (path: string, add: (person: Person) => Promise<unknown>): List => [
  path,
  () => add(ada),
  () => add(alan),
];
const addMachine = () => ada.post('/machines', { name: 'Laptop' });

const LISTS: Record<string, () => List | Promise<List>> = {
  users: () =>
    byBoth('/users', (by) => by.post('/users', { email: `${randomUUID()}@example.com`, name: 'A' })),
  api_keys: () => byBoth('/api-keys', (by) => by.withKey('read')),
  bots: () => byBoth('/admin/bots', (by) => by.createBot()),
  conversations: () => byBoth('/conversations', (by) => by.createChannel('news')),
  machines: () => byBoth('/machines', addMachine),
  template_shares: async () => {
    const { id } = await ada.createBot();
    return byBoth('/bot-templates', () => ada.post(`/bots/${id}/template-shares`));
  },
};

test.each(Object.keys(LISTS))('in %s, a row that commits late never lands behind a reader', async (table) => {
  const [path, addLate, addMeanwhile] = await LISTS[table]();
  const before = await ada.list(path);
  await server.sql(`ALTER SEQUENCE inserts RESTART;
    CREATE TRIGGER delay AFTER INSERT ON ${table} FOR EACH ROW EXECUTE FUNCTION delay_first()`);

  const late = addLate();
  await eventually(async () => (await server.sql('SELECT is_called FROM inserts'))[0].is_called);
  await addMeanwhile();
  const seen = idsOf(await ada.list(path));
  await late;

  const all = idsOf(await ada.list(path));
  expect(all).toHaveLength(before.length + 2);
  expect(all.slice(0, seen.length)).toEqual(seen);
});

test('a new row comes last, also after one from a node whose clock is ahead', async () => {
  const inAnHour = (Date.now() + 3_600_000).toString(16).padStart(12, '0');
  const aheadId = `${inAnHour.slice(0, 8)}-${inAnHour.slice(8)}-7fff-bfff-ffffffffffff`;
  await server.sql('UPDATE machines SET id = $1 WHERE id = $2', [aheadId, (await addMachine()).id]);
  const added = idsOf([await addMachine(), await addMachine()]);
  expect(idsOf(await ada.list('/machines', 1))).toEqual([aheadId, ...added]);

  const channel = await alan.createChannel('team');
  await server.sql(`UPDATE members SET joined_at = joined_at + '1 hour' WHERE conversation_id = $1`, [
    channel,
  ]);
  await ada.post(`/conversations/${channel}/members`, { userId: ada.id });
  expect(idsOf(await ada.list(`/conversations/${channel}/members`, 1))).toEqual([alan.id, ada.id]);
});
