import { Bot, newAdmin } from '../support/cast';
import { useModel } from '../support/models';
import { newestDelivery, Receiver } from '../support/receiver';
import { CountingToolServer } from '../support/tool-server';
import { eventually } from '../support/wait';
import {
  button,
  choose,
  confirm,
  dialog,
  field,
  gone,
  link,
  loseAnswerTo,
  openAs,
  see,
  toasted,
} from './support/browser';

async function finishTask(bot: Bot, conversation_id: string, title: string) {
  const { widget_id } = (await bot.post('/bot/execution_tasks', { conversation_id, title })).execution_task;
  await bot.patch(`/bot/execution_tasks/${widget_id}`, { action: 'complete', sequence: 1 });
}

test('an open inbox and open search results follow edits, deletions, expiry and archiving', async () => {
  const ada = await newAdmin();
  const [grace, bot] = [await ada.addPerson('Grace'), await ada.createBot('Scout')];
  const channel = await ada.createChannel('ops', [grace, bot]);
  const [first, second] = [await grace.say(channel, '@Ada code 1111'), await grace.say(channel, 'code 2222')];
  await bot.post('/bot/approvals', { conversation_id: channel, title: 'Drop the table' });
  await finishTask(bot, channel, 'Count the rows');
  const page = await openAs(ada, '/inbox');

  await see(page, 'code 1111');
  await grace.patch(`/messages/${first.id}`, { text: '@Ada code 3333' });
  await see(page, 'code 3333');
  await grace.delete(`/messages/${first.id}`);
  await gone(page.getByText('code 3333'));

  await ada.patch(`/conversations/${channel}`, { isArchived: true });
  await see(page, 'Nothing is waiting for you');
  await link(page, /Drop the table.? Expired/).waitFor();
  await link(page, /Count the rows.? Archived/).click();
  await see(page, 'It can be reviewed once the channel is unarchived.');
  expect(await button(page, 'Accept').count()).toBe(0);
  await page.goBack();
  await ada.patch(`/conversations/${channel}`, { isArchived: false });
  await button(page, 'Accept').waitFor();

  await eventually(async () => (await ada.list('/search/messages?q=code')).length === 1);
  await Promise.all([page.waitForResponse('**/api/v1/stream'), page.goto('/search?q=code')]);
  await see(page, '2222');
  await grace.patch(`/messages/${second.id}`, { text: 'code 4444' });
  await see(page, '4444');
  await grace.delete(`/messages/${second.id}`);
  await see(page, 'Nothing found');
});

test('a form that was left open changes only what was touched', async () => {
  const ada = await newAdmin();
  const { id } = await ada.post('/bots', { from: 'profile', name: 'Scout' });
  const tools = await CountingToolServer.of(ada, {}, { headers: { 'X-Key': 'secret' } });
  const page = await openAs(ada, `/integrations/bots/${id}/connect`);
  const eventBox = (type: string) => page.locator(`[name=eventTypes][value=${type}]`);

  await eventBox('MEMBER_LEFT').check();
  await eventBox('MESSAGE_CREATED').uncheck();
  await ada.patch(`/bots/${id}/integration`, { subscribe: ['REACTION_ADDED'] });
  const { prefix } = await ada.post(`/bots/${id}/token`);
  await button(page, 'Save settings').click();
  await toasted(page, 'Delivery settings saved');
  expect((await ada.get(`/bots/${id}/integration`)).eventTypes).toEqual(['REACTION_ADDED', 'MEMBER_LEFT']);
  await see(page, prefix);
  await button(page, 'Revoke').click();
  await confirm(page, 'Revoke');
  const working = await ada.post(`/bots/${id}/token`);
  await button(page, 'Generate token').click();
  await toasted(page, 'given a token in the meantime');
  await see(page, working.prefix);

  await link(page, 'Profile').click();
  await page.locator('[name=shape][value=star]').check({ force: true });
  await page.route('**/api/v1/bots?*', (route) => route.abort());
  await ada.patch(`/bots/${id}`, { avatar: { colour: 'lime' } });
  await button(page, 'Save profile').click();
  await eventually(async () => (await ada.get(`/bots/${id}`)).avatar.shape === 'star');
  expect((await ada.get(`/bots/${id}`)).avatar.colour).toBe('lime');
  await page.unrouteAll();

  await tools.give(ada, id, { echo: 'always_allow', deploy: 'always_allow' });
  await tools.setCeilings(ada, { echo: 'ask_every_time' });
  delete tools.tools.deploy;
  await ada.post(`/admin/tool-servers/${tools.id}/refresh`);
  await link(page, 'Tools').click();
  await see(page, 'You chose “Always allow”');
  await field(page, 'Policy for fail').selectOption('Never allow');
  // Its toast is no sign to wait for: the profile's, which the refused read has delayed, may take its place.
  const policies = async () => (await ada.get(`/bots/${id}/tools`)).tools.map(({ policy }: any) => policy);
  await eventually(async () => (await policies()).includes('never_allow'));
  expect(await policies()).toEqual(['always_allow', 'always_allow', 'never_allow']);
  await button(page, 'Remove deploy').click();
  await gone(page.getByRole('heading', { name: 'Not available now' }));

  await page.goto('/organisation/tool-servers');
  await choose(page, /^Options for/, 'Edit');
  expect(await field(page, 'Header').inputValue()).toBe('X-Key');
  await field(page, 'Header').fill('X-Api-Key');
  await confirm(page, 'Save');
  expect(tools.headers.at(-1)).toMatchObject({ 'x-api-key': 'secret' });

  await useModel(ada);
  const [provider] = await ada.list('/admin/model-providers');
  await page.goto('/organisation/models');
  await choose(page, 'Options for Scripted', 'Edit');
  await field(page, 'Name').fill('Renamed');
  const meanwhile = { limitField: 'max_completion_tokens', protocols: ['openai-chat', 'openai-responses'] };
  await ada.patch(`/admin/model-providers/${provider.id}`, meanwhile);
  await confirm(page, 'Save and test');
  expect(await ada.list('/admin/model-providers')).toMatchObject([{ name: 'Renamed', ...meanwhile }]);

  await choose(page, /^Account:/, 'Notifications');
  await field(page, 'Approvals').uncheck();
  await ada.patch('/me/preferences', { email: { tasks: false } });
  await confirm(page, 'Save');
  expect((await ada.get('/me/preferences')).email).toEqual({
    approvals: false,
    tasks: false,
    mentions: true,
  });
});

test('after a lost answer, what worked is not called a failure, and a second try is no clash', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Scout');
  const channel = await ada.createChannel('ops', [bot]);
  await bot.post('/bot/approvals', { conversation_id: channel, title: 'Drop the table' });
  await finishTask(bot, channel, 'Count the rows');
  const page = await openAs(ada, '/inbox');
  const failOnce = async (label: string) => {
    await button(dialog(page), label).click();
    await see(dialog(page), 'not known whether this was done');
  };

  await loseAnswerTo(page, '/approvals/*/decision');
  await button(page, 'Approve').click();
  await link(page, /Drop the table.? Approved/).waitFor();
  await loseAnswerTo(page, '/tasks/*/review');
  await button(page, 'Reject').click();
  await confirm(page, 'Reject');
  await link(page, /Count the rows.? Rejected/).waitFor();
  expect(await page.locator('.toast.error').count()).toBe(0);

  await page.goto('/organisation/people');
  await loseAnswerTo(page, '/users');
  await button(page, 'Invite').click();
  await field(page, 'Email').fill(`Cleo-${bot.id}@example.com`);
  await field(page, 'Name').fill('Cleo');
  await failOnce('Create invite');
  await button(dialog(page), 'Create invite').click();
  await see(page, 'Sign-in link for Cleo');
  expect(await ada.list('/users')).toHaveLength(2);

  await page.goto(`/integrations/bots/${bot.id}/commands`);
  await loseAnswerTo(page, '/bots/*/commands', 'PATCH');
  await loseAnswerTo(page, '/bots/*/commands', 'PATCH');
  await button(page, 'Add command').click();
  await field(page, 'Name').fill('deploy');
  await field(page, 'Description').fill('Deploy ');
  await failOnce('Save command');
  await confirm(page, 'Save command');
  expect((await ada.get(`/bots/${bot.id}/commands`)).commands).toHaveLength(1);

  const webhooks = `/bots/${bot.id}/incoming-webhooks`;
  await link(page, 'Incoming webhooks').click();
  await loseAnswerTo(page, webhooks);
  await button(page, 'Create webhook').click();
  await field(page, 'Name').fill('Alerts');
  await failOnce('Create');
  await button(dialog(page), 'Create').click();
  await confirm(page, 'Done');
  expect(await ada.list(webhooks)).toHaveLength(1);
  await loseAnswerTo(page, `${webhooks}/*`, 'DELETE');
  await button(page, 'Delete Alerts').click();
  await confirm(page, 'Delete');
  await see(page, 'No incoming webhooks');
});

test("a bot's state, its deliveries, the audit log and one's own role show as they are", async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace', 'admin');
  const [bot] = [await ada.createBot('Scout'), await grace.createBot('Scout')];
  const [dm, channel] = [await ada.openDm(bot), await ada.createChannel('ops', [bot])];
  const { approval } = await bot.post('/bot/approvals', {
    conversation_id: channel,
    title: 'Drop the table',
  });
  await ada.post(`/approvals/${approval.id}/decision`, { decision: 'approve' });
  await Receiver.of(ada, bot);
  await ada.delete(`/bots/${bot.id}/token`);
  await ada.say(channel, 'Deliver this');
  await newestDelivery(ada, bot, { state: 'delivered' });
  const page = await openAs(ada, `/chat/${dm}`);

  await see(page, 'Its program gets events at its webhook.');
  await ada.delete(`/bots/${bot.id}/conversations/${dm}`);
  await button(page, 'Bring it back').click();
  await gone(page.getByText('was taken out'));

  await page.goto(`/integrations/bots/${bot.id}/deliveries`);
  await page.getByRole('cell', { name: '#ops' }).waitFor();
  await link(page, 'Profile').click();
  await grace.patch(`/admin/bots/${bot.id}`, { isActive: false });
  await see(page, 'An administrator has switched this bot off.');
  await page.goto('/integrations/bots');
  await see(page.locator('.tile'), 'Switched off');

  await page.goto('/organisation/audit-log');
  await field(page, 'Subject').selectOption('Scout (by Ada)');
  await field(page, 'Event').selectOption('Approval approved');
  await page.getByRole('row', { name: 'Approval approved Scout (by Ada) · Drop the table · #ops' }).waitFor();
  await grace.patch(`/users/${ada.id}`, { role: 'member' });
  await see(page, 'For administrators only');
  await gone(link(page, 'Audit log'));
});
