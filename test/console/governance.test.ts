import { newAdmin } from '../support/cast';
import { bearer, Client } from '../support/client';
import { Receiver, reply } from '../support/receiver';
import { startRun } from './support/bots';
import {
  button,
  choose,
  confirm,
  dialog,
  field,
  gone,
  link,
  newPage,
  openAs,
  see,
  toasted,
} from './support/browser';

test('an administrator invites a member and sets a policy, which the member reads and cannot change', async () => {
  const ada = await newAdmin();
  const adas = await openAs(ada, '/organisation/people');
  await button(adas, 'Invite').click();
  await field(adas, 'Email').fill(`grace.${ada.email}`);
  await field(adas, 'Name').fill('Grace');
  await button(adas, 'Create invite').click();
  const inviteUrl = await adas.getByText(/\/invite#/).innerText();
  await button(adas, 'Done').click();
  await link(adas, 'Policies').click();
  await field(adas, 'Local execution ceiling').selectOption('Ask every time');
  await toasted(adas, 'Policy saved');

  const graces = await newPage();
  await graces.goto(inviteUrl);
  await field(graces, 'Password').fill('a long enough password');
  await button(graces, 'Continue').click();
  await link(graces, 'Organisation').click();
  await link(graces, 'Policies').click();

  await see(graces, 'Only an administrator can change policies.');
  expect(await field(graces, 'Local execution ceiling').inputValue()).toBe('ask_every_time');
  expect(await field(graces, 'Local execution ceiling').isDisabled()).toBe(true);
  expect(await link(graces, /Audit log|All bots/).count()).toBe(0);
  const byHand = await graces.evaluate(async () => {
    const body = JSON.stringify({ capabilities: { localExecutionCeiling: 'always_allow' } });
    return (await fetch('/api/v1/bot-settings', { method: 'PATCH', body })).status;
  });
  expect(byHand).toBe(403);

  await link(graces, 'My machines').click();
  await button(graces, 'Add machine').click();
  await dialog(graces).locator('option:disabled', { hasText: 'Always allow' }).waitFor({ state: 'attached' });
  await field(graces, 'Name').fill('Laptop');
  await button(dialog(graces), 'Add machine').click();
  expect(await field(graces, 'Local execution on Laptop').inputValue()).toBe('ask_every_time');
});

test('an API key is shown once, works, and stops when revoked', async () => {
  const ada = await newAdmin();
  const page = await openAs(ada, '/organisation/api-keys');

  await button(page, 'Create key').click();
  await field(page, 'Name').fill('Pipeline');
  await page.keyboard.press('Enter');
  const key = await dialog(page).getByText(/^byk_/).innerText();
  await button(page, 'Done').click();
  const script = new Client(ada.server, bearer(key));
  expect((await script.get('/me')).scope).toBe('read');

  await button(page, 'Revoke Pipeline').click();
  await button(dialog(page), 'Revoke').click();
  await gone(button(page, 'Revoke Pipeline'));
  expect(await script.status('GET', '/me')).toBe(401);
});

test('an owner edits, shares, publishes and deletes a bot', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const { id } = await ada.createBot();
  const page = await openAs(ada, `/integrations/bots/${id}`);

  await field(page, 'Name').fill('x'.repeat(61));
  await button(page, 'Save profile').click();
  expect(await page.getByRole('alert').innerText()).toBe('“Name” must be at most 60 characters long.');
  expect(await page.getByRole('group', { name: 'Shape' }).getByRole('radio').count()).toBe(8);
  expect(await page.getByRole('group', { name: 'Colour' }).getByRole('radio').count()).toBe(11);
  await field(page, 'Name').fill('Scout');
  await field(page, 'Star').check();
  await field(page, 'Pink').check();
  await field(page, 'Model tier').selectOption('Frontier');
  await button(page, 'Save profile').click();
  await toasted(page, 'Profile saved');
  await field(page, 'Share with the team').click();
  await toasted(page, 'Saved');
  await button(page, 'Publish').click();
  await see(page, 'Published');

  const look = { name: 'Scout', tier: 'frontier', avatar: { shape: 'star', colour: 'pink' } };
  expect(await grace.get(`/bots/${id}`)).toMatchObject(look);
  expect(await grace.list('/bot-templates')).toContainEqual(expect.objectContaining(look));

  await button(page, 'Delete bot').click();
  await button(dialog(page), 'Delete bot').click();
  await see(page, 'No bots yet');
});

test('a webhook is set up, and its failed delivery is retried from the log', async () => {
  const receiver = await Receiver.start(reply(500, undefined, { 'retry-after': '3600' }));
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const page = await openAs(ada, `/integrations/bots/${bot.id}/connect`);

  await page.getByRole('radio', { name: 'Webhook' }).check();
  await field(page, 'Webhook URL').fill(receiver.url);
  await button(page, 'Save settings').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/secret/);
  await button(page, 'New secret').click();
  await button(page, 'Make secret').click();
  await button(page, 'Done').click();
  await button(page, 'Save settings').click();
  await toasted(page, 'Delivery settings saved');

  await ada.say(await ada.openDm(bot), 'knock knock');
  await link(page, 'Deliveries').click();
  await see(page, 'HTTP 500');
  await see(page, 'The receiver answered 500.');
  receiver.respond = reply(200);
  await button(page, 'Retry').click();
  await see(page, 'Delivered');
});

test('spend is charted against the cap, and an administrator switches the bot off, on the record', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Spender');
  await (
    await startRun(bot, await ada.openDm(bot))
  )('completed', { cost_micro_cents: 250_000_000 });
  const page = await openAs(ada, `/integrations/bots/${bot.id}/runs`);

  await button(page, 'Set cap').click();
  await field(page, 'Cap in US dollars').fill('1.1');
  await page.keyboard.press('Enter');
  await page.getByRole('img', { name: '$2.50 of $1.10' }).waitFor();
  await see(page, 'Cap reached');
  expect((await ada.get(`/bots/${bot.id}`)).maxSpendMicroCents).toBe(110_000_000);

  await page.goto('/organisation/bots');
  await choose(page, 'Options for Spender', 'View runs');
  await see(dialog(page), '$2.50');
  await page.keyboard.press('Escape');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Options for Spender');
  await field(page, 'Spender is on').click();
  await confirm(page, 'Switch off');
  expect(await bot.status('GET', '/bot/me')).toBe(401);

  await link(page, 'Audit log').click();
  await field(page, 'Subject').selectOption('Spender');
  await see(page.getByRole('row', { name: /Spender.*Ada/ }), 'active yes → no');
});
