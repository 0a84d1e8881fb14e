import { newAdmin, Person } from '../support/cast';

const DEFAULTS = {
  network: { locked: true },
  capabilities: { localExecutionCeiling: 'always_allow' },
  agentRuns: { statusLocale: 'ru' },
};

let ada: Person, bob: Person;

const ceiling = (localExecutionCeiling: string) => ({ capabilities: { localExecutionCeiling } });

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
});

test('a read key reads the settings, and only an admin key changes them', async () => {
  const reader = await bob.withKey('read');
  expect(await reader.get('/bot-settings')).toEqual(DEFAULTS);
  for (const person of [bob, await ada.withKey('write')])
    expect(await person.refusal('PATCH', '/bot-settings', ceiling('never_allow'))).toBe('403 forbidden');

  await ada.patch('/bot-settings', ceiling('never_allow'));
  const changed = await ada.patch('/bot-settings', { agentRuns: { statusLocale: 'en' } });
  expect(changed).toEqual({ ...DEFAULTS, ...ceiling('never_allow'), agentRuns: { statusLocale: 'en' } });
  expect(await reader.get('/bot-settings')).toEqual(changed);
  expect(await (await newAdmin()).get('/bot-settings')).toEqual(DEFAULTS);
});

test('the network stays locked, and a request to unlock it writes nothing', async () => {
  expect(await ada.patch('/bot-settings', { network: { locked: true } })).toEqual(DEFAULTS);
  expect(await ada.patch('/bot-settings', DEFAULTS)).toEqual(DEFAULTS);

  const unlock = { ...ceiling('never_allow'), network: { locked: false } };
  expect(await ada.refusal('PATCH', '/bot-settings', unlock)).toBe('400 invalid_request network.locked');
  expect(await ada.get('/bot-settings')).toEqual(DEFAULTS);
});

test.each([
  ['always_allow', ['never_allow', 'ask_every_time', 'always_allow']],
  ['ask_every_time', ['never_allow', 'ask_every_time']],
  ['never_allow', ['never_allow']],
])('under the ceiling %s a machine may be %j', async (limit, allowed) => {
  await ada.patch('/bot-settings', ceiling(limit));
  const { id, localExecution: first } = await bob.post('/machines', { name: 'Laptop' });
  expect(first).toBe(allowed[1] ?? allowed[0]);

  for (const localExecution of ['never_allow', 'ask_every_time', 'always_allow']) {
    for (const [method, path] of [
      ['POST', '/machines'],
      ['PATCH', `/machines/${id}`],
    ]) {
      const { body } = await bob.request(method, path, { name: 'Laptop', localExecution });
      expect(body).toMatchObject(
        allowed.includes(localExecution)
          ? { localExecution, effectiveLocalExecution: localExecution }
          : { error: { code: 'invalid_request', details: [{ field: 'localExecution' }] } },
      );
    }
  }
});

test("a lower ceiling lowers only the effective value, for the owner's bots too", async () => {
  const machine = await bob.post('/machines', { name: 'Laptop', localExecution: 'always_allow' });
  const scout = await bob.createBot();
  await ada.patch('/bot-settings', ceiling('never_allow'));

  expect(await bob.list('/machines')).toEqual([{ ...machine, effectiveLocalExecution: 'never_allow' }]);
  expect((await scout.get('/bot/profile')).profile.machines).toEqual([
    { id: machine.id, name: 'Laptop', effective_local_execution: 'never_allow' },
  ]);
  await bob.patch(`/machines/${machine.id}`, { name: 'Desk' });

  await ada.patch('/bot-settings', ceiling('always_allow'));
  expect(await bob.list('/machines')).toEqual([{ ...machine, name: 'Desk' }]);
  await bob.delete(`/machines/${machine.id}`);
  expect(await bob.list('/machines')).toEqual([]);
});
