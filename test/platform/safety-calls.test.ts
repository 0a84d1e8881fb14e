import { newAdmin } from '../support/cast';
import { startServer } from '../support/server';
import { eventually } from '../support/wait';

test("a member who has used up the organisation's allowance cannot lock out the safety calls", async () => {
  const server = await startServer({ RATE_LIMITS: 'on', RATE_LIMIT_ORGANISATION: '25' });
  const ada = await newAdmin(server);
  const bob = await ada.addPerson('Bob');
  const [own, bobs] = [await ada.createBot(), await bob.createBot()];
  const key = await ada.post('/api-keys', { name: 'Leaked', scope: 'write' });
  await eventually(async () => (await bob.status('GET', '/me')) === 429);

  expect(await ada.status('GET', '/me')).toBe(429);
  expect(await ada.status('PATCH', `/bots/${own.id}`, { name: 'Other', maxSpendMicroCents: 1 })).toBe(429);
  await ada.patch(`/bots/${own.id}`, { maxSpendMicroCents: 1 });
  await ada.patch('/bot-settings', { capabilities: { localExecutionCeiling: 'never_allow' } });
  await ada.patch(`/admin/bots/${bobs.id}`, { isActive: false });
  await ada.delete(`/api-keys/${key.id}`);
  await ada.delete(`/bots/${own.id}/token`);

  // His own safety calls have a limit too, and using that up takes nothing from hers.
  await eventually(async () => (await bob.status('DELETE', `/api-keys/${key.id}`)) === 429);
  await ada.patch(`/users/${bob.id}`, { isActive: false });
  expect([await bob.status('GET', '/me'), await bobs.status('GET', '/bot/me')]).toEqual([401, 401]);
});
