import { randomUUID } from 'node:crypto';
import { newAdmin } from '../support/cast';
import { openAs, see } from './support/browser';

test('a program’s steps arrive live and folded, with their texts for the owner alone', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const scout = await ada.createBot('Scout');
  const channel = await ada.createChannel('builds', [grace, scout]);
  const start = { conversation_id: channel, idempotency_key: randomUUID() };
  const run = `/bot/agent_runs/${(await scout.post('/bot/agent_runs', start)).agent_run.id}`;
  const page = await openAs(ada, `/chat/${channel}`);
  await see(page, 'Stop');
  const steps = page.getByRole('group', { name: 'Steps' });

  const read = { title: 'Read the log', input: '<b>build</b> **7**' };
  await scout.put(`${run}/steps/read`, { ...read, status: 'running' });
  await see(steps, '1 step · Read the log');
  expect(await steps.getByRole('listitem').count()).toBe(0);

  await steps.getByText('1 step').click();
  await steps.getByRole('listitem').getByText('Read the log').click();
  await scout.put(`${run}/steps/read`, {
    ...read,
    status: 'failed',
    output: 'No\u202e such\u200b\u2800 log ⚠️',
  });
  await see(steps, '1 step · 1 failed');
  expect(await steps.locator('pre').allInnerTexts()).toEqual([
    '<b>build</b> **7**',
    'NoU+202E suchU+200B U+2800 log ⚠️',
  ]);

  const other = await openAs(grace, `/chat/${channel}`, { admin: ada });
  await other.getByText('1 step').click();
  await other.getByRole('listitem').getByText('Read the log').click();
  expect(await other.content()).not.toContain('**7**');
});
