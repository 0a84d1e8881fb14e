import { newAdmin, Person } from '../support/cast';
import { seedHistory } from '../support/history';
import { startServer } from '../support/server';
import { noTraceOf, rareWord } from '../support/traces';
import { eventually, times } from '../support/wait';

const isErased = (admin: Person, { id }: Person) =>
  eventually(async () => (await admin.list('/users')).find((user) => user.id === id).erasure === 'done');

test('only an administrator erases, only a deactivated person, once and for good', async () => {
  const ada = await newAdmin();
  const [bob, eve] = [await ada.addPerson('Bob'), await ada.addPerson('Eve')];
  const channel = await ada.createChannel('team', [bob]);
  const root = await bob.say(channel, 'Mine');
  await ada.say(channel, 'A reply', { parentMessageId: root.id });
  const path = `/users/${bob.id}`;
  expect(await ada.refusal('POST', `${path}/erase`)).toBe('409 conflict');
  await ada.patch(path, { isActive: false });
  expect(await eve.refusal('POST', `${path}/erase`)).toBe('403 forbidden');
  expect(await (await newAdmin()).refusal('POST', `${path}/erase`)).toBe('404 not_found');

  for (const erased of await Promise.all(times(2, () => ada.post(`${path}/erase`))))
    expect(erased).toMatchObject({
      name: 'Erased person',
      email: `${bob.id}@erased.invalid`,
      isActive: false,
    });
  await isErased(ada, bob);
  expect(await ada.list('/admin/audit-log?action=user.erased')).toHaveLength(1);
  expect(await ada.messages(channel)).toMatchObject([
    { text: 'A reply', isDeleted: false },
    { text: '', isDeleted: true, author: { name: 'Erased person' } },
    { system: { type: 'user_joined', userName: 'Erased person' } },
  ]);
  expect(await ada.refusal('PATCH', path, { isActive: true })).toBe('409 conflict');
  expect(await ada.status('POST', '/users', { email: bob.email, name: 'Bob' })).toBe(201);
});

test('an erasure that a crash cuts short is finished after the restart, however long the history', async () => {
  const server = await startServer();
  const ada = await newAdmin(server);
  const word = rareWord();
  const bob = await ada.addPerson(word);
  const channel = await ada.createChannel('team', [bob]);
  await seedHistory(
    bob,
    channel,
    times(120, () => 0),
  );
  await seedHistory(
    ada,
    channel,
    times(5100, () => 0),
  );
  await server.sql(
    `INSERT INTO event_payloads (id, created_at, type, conversation_id, data)
     SELECT ('00000000-0000-0000-0001-' || lpad(n::text, 12, '0'))::uuid, now(), 'MEMBER_LEFT', $1, '{}' FROM generate_series(1, 2100) n`,
    [channel],
  );
  await (await ada.createBot()).join(channel);
  await bob.say(channel, word);
  const kept = async ({ id }: Person) =>
    (await server.sql('SELECT count(*)::int FROM messages WHERE author_id = $1 AND NOT is_deleted', [id]))[0]
      .count;

  await ada.patch(`/users/${bob.id}`, { isActive: false });
  await ada.post(`/users/${bob.id}/erase`);
  await eventually(async () => (await kept(bob)) < 121);
  await server.stop('SIGKILL');
  expect(await kept(bob)).toBeGreaterThan(0);
  await server.sql('UPDATE work_lanes SET leased_until = now() WHERE leased_until IS NOT NULL');
  await server.start();

  await isErased(ada, bob);
  expect([await kept(bob), await kept(ada)]).toEqual([0, 5100]);
  await noTraceOf(word, server);
});
