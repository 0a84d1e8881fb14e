import { readFileSync } from 'node:fs';
import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { nextEvent } from './support/bots';
import {
  button,
  choose,
  composer,
  confirm,
  dialog,
  field,
  gone,
  link,
  message,
  openAs,
  savedBy,
  see,
  send,
  toasted,
} from './support/browser';

test('a task is rejected with a comment, reworked, and accepted from the inbox', async () => {
  const ada = await newAdmin();
  const agent = await ada.createBot('Reporter');
  await startExample('task-agent', agent, { STEP_MS: '50' });
  const page = await openAs(ada, `/chat/${await ada.openDm(agent)}`);
  const card = page.getByRole('group', { name: 'Sum up the quarter' });

  await send(page, 'Sum up the quarter');
  await button(card, 'Reject').click();
  await field(page, 'What should change?').fill('Add the figures for March');
  await button(dialog(page), 'Reject').click();
  await see(card, 'The report is reworked');
  const report = await savedBy(page, () => button(card, /^Download report.md/).click());
  expect(readFileSync(await report.path(), 'utf8')).toContain('Add the figures for March');

  await link(page, 'Inbox 1 waiting').click();
  await see(page, 'Waiting for you');
  await button(card, 'Accept').click();
  await see(page, 'Nothing is waiting for you');
  await link(page, /^Reporter Bot/).click();
  await see(card, 'Accepted by Ada');
  expect(await ada.list('/tasks')).toMatchObject([{ status: 'accepted', reviewedByUserId: ada.id }]);
});

test('a working run shows its status, and Stop ends it', async () => {
  const ada = await newAdmin();
  await ada.patch('/bot-settings', { agentRuns: { statusLocale: 'en' } });
  const agent = await ada.createBot('Reporter');
  await startExample('task-agent', agent, { STEP_MS: '600000' });
  const page = await openAs(ada, `/chat/${await ada.openDm(agent)}`);

  await send(page, 'Take your time');
  await see(page.getByRole('group', { name: 'Run status' }), /context/i);
  await button(page, 'Stop').click();

  await see(page.getByRole('group', { name: 'Take your time' }), 'Cancelled');
  await gone(button(page, 'Stop'));
  expect(await ada.list(`/bots/${agent.id}/runs`)).toMatchObject([{ status: 'cancelled' }]);
});

test('a command is registered and picked, its button opens a modal, and the message is updated', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Shipper');
  await startExample('deploy-bot', bot);
  const page = await openAs(ada, `/integrations/bots/${bot.id}/commands`);
  await button(page, 'Add command').click();
  await field(page, 'Name').fill('/Deploy');
  await field(page, 'Description').fill('Deploy a service');
  await confirm(page, 'Save command');
  await button(page, 'Open chat').click();

  await send(page, '/launch api');
  await toasted(page, 'No bot here has /launch');
  await composer(page).fill('/de');
  await page.getByRole('option', { name: 'Deploy a service' }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('api');
  await page.keyboard.press('Enter');
  await button(message(page, 'Deploy api?'), 'Deploy').click();
  await field(page, 'Environment').selectOption('staging');
  await field(page, 'Note').fill('After lunch');
  await confirm(page, 'Deploy');

  await see(message(page, 'Deployed api to staging.'), 'After lunch');
  expect(await button(page, 'Deploy').count()).toBe(0);
});

test('only an approver gets the buttons, and everyone sees the decision', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const bot = await ada.createBot();
  const channel = await ada.createChannel('ops', [grace, bot]);
  const adas = await openAs(ada, `/chat/${channel}`);
  const graces = await openAs(grace, `/chat/${channel}`, { admin: ada });
  const ask = (title: string) =>
    bot.post('/bot/approvals', { conversation_id: channel, title, approver_ids: [grace.id] });

  await ask('Drop the old table');
  await see(adas, 'Waiting for Grace');
  expect(await button(adas, 'Approve').count()).toBe(0);
  await button(graces, 'Deny').click();
  await field(graces, 'Reason').fill('Back it up first');
  await button(dialog(graces), 'Deny').click();
  await see(adas, 'Denied by Grace: Back it up first');
  expect(await nextEvent(bot, 'APPROVAL_DECIDED')).toMatchObject({
    status: 'denied',
    comment: 'Back it up first',
  });

  await ask('Back up, then drop');
  await button(graces.getByRole('group', { name: 'Back up, then drop' }), 'Approve').click();
  await see(adas, 'Approved by Grace');
});

test('a task is closed with a reason, which its bot is told', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const dm = await ada.openDm(bot);
  await bot.post('/bot/execution_tasks', { conversation_id: dm, title: 'Tidy the wiki' });
  const page = await openAs(ada, `/chat/${dm}`);

  await choose(page, 'Task options', 'Close task');
  await field(page, 'Reason').fill('The wiki is gone');
  await button(dialog(page), 'Close task').click();

  await see(page, 'Closed by Ada: The wiki is gone');
  expect(await nextEvent(bot, 'TASK_REVIEWED')).toMatchObject({
    status: 'closed',
    comment: 'The wiki is gone',
  });
});
