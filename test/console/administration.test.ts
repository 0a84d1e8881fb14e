import { newAdmin } from '../support/cast';
import { bearer, Client } from '../support/client';
import {
  button,
  choose,
  confirm,
  dialog,
  field,
  gone,
  link,
  openAs,
  PHONE,
  see,
  toasted,
} from './support/browser';

test('an administrator promotes a person, offboards them, and hands their bot to somebody else', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const bot = await grace.createBot('Scout');
  const page = await openAs(ada, '/organisation/people');

  await choose(page, 'Options for Grace', 'Edit name and role');
  await field(page, 'Role').selectOption('Administrator');
  await confirm(page, 'Save');
  expect((await grace.get('/me')).user.role).toBe('admin');
  await choose(page, 'Options for Grace', 'Deactivate');
  await confirm(page, 'Deactivate');
  await see(page, 'Deactivated');
  expect([await grace.status('GET', '/me'), await bot.status('GET', '/bot/me')]).toEqual([401, 401]);

  await link(page, 'All bots').click();
  await field(page, 'Scout is on').click();
  await see(page, 'Give the bot a new owner first');
  await choose(page, 'Options for Scout', 'Change owner');
  await field(page, 'New owner').selectOption(ada.id);
  await confirm(page, 'Change owner');
  await choose(page, 'Options for Scout', 'Set spend cap');
  await field(page, 'Cap in US dollars').fill('12.5');
  await confirm(page, 'Save cap');
  await field(page, 'Scout is on').click();
  await field(page, 'Scout is on').and(page.locator(':checked')).waitFor();

  expect(await ada.list('/admin/bots')).toMatchObject([
    { ownerUserId: ada.id, isActive: true, adminMaxSpendMicroCents: 1_250_000_000 },
  ]);
});

test('a key for another person acts as them, is refused above their role, and is on the record', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const page = await openAs(ada, '/organisation/api-keys');

  await button(page, 'Create key').click();
  await field(page, 'Name').fill('Migration');
  await field(dialog(page), 'Acts as').selectOption(grace.id);
  await field(page, 'Scope').selectOption('admin');
  await button(dialog(page), 'Create key').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/Scope.*role/);
  await field(page, 'Scope').selectOption('write');
  await button(dialog(page), 'Create key').click();
  const key = await dialog(page).getByText(/^byk_/).innerText();
  await button(page, 'Done').click();
  expect((await new Client(ada.server, bearer(key)).get('/me')).user.id).toBe(grace.id);

  await link(page, 'Audit log').click();
  await page.getByRole('row', { name: /^User created/ }).waitFor();
  await field(page, 'Event').selectOption('API key created');
  await gone(page.getByRole('row', { name: /^User created/ }));
  await see(
    page.getByRole('row', { name: /^API key created Migration · byk_.+ · Grace Ada/ }),
    'person Grace',
  );
});

test('a machine is changed, renamed and removed, and the audit log still names it', async () => {
  const ada = await newAdmin();
  await ada.post('/machines', { name: 'Laptop' });
  const page = await openAs(ada, '/organisation/machines');

  await field(page, 'Local execution on Laptop').selectOption('never_allow');
  await toasted(page, 'Saved');
  await choose(page, 'Options for Laptop', 'Rename');
  await field(page, 'Name').fill('Build box');
  await confirm(page, 'Rename');
  expect(await ada.list('/machines')).toMatchObject([{ name: 'Build box', localExecution: 'never_allow' }]);
  await choose(page, 'Options for Build box', 'Remove');
  await confirm(page, 'Remove');
  await see(page, 'No machines yet');

  await link(page, 'Audit log').click();
  await page.getByRole('row', { name: /^Machine deleted Build box · Ada Ada/ }).waitFor();
});

test('an owner revokes a token and withdraws a template', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Scout');
  const share = await ada.post(`/bots/${bot.id}/template-shares`);
  const page = await openAs(ada, `/integrations/bots/${bot.id}/connect`);

  await button(page, 'Revoke').click();
  await confirm(page, 'Revoke');
  await button(page, 'Generate token').waitFor();
  expect(await bot.status('GET', '/bot/me')).toBe(401);

  await page.goto('/integrations/bots/new');
  await choose(page, 'Options for Scout', 'Withdraw template');
  await toasted(page, 'Template withdrawn');
  expect(await ada.list('/bot-templates')).not.toContainEqual(share);
});

test('unsharing offers to take the bot from colleagues, and the log reads in names and dollars', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const bot = await ada.createBot('Scout');
  await ada.patch(`/bots/${bot.id}`, { visibility: 'team', maxSpendMicroCents: 150_000_000 });
  const own = await ada.openDm(bot);
  await ada.createChannel('ops', [grace, bot]);
  await bot.post('/bot/approvals', { conversation_id: await grace.openDm(bot), title: 'A private matter' });
  const page = await openAs(ada, `/integrations/bots/${bot.id}`);

  await field(page, 'Share with the team').click();
  expect(await field(page, 'Direct message with Grace').isChecked()).toBe(true);
  await confirm(page, 'Take out');
  await link(page, 'Conversations').click();
  await button(page, 'Take out of #ops').click();
  await confirm(page, 'Take out');
  expect(await ada.list(`/bots/${bot.id}/conversations`)).toMatchObject([{ id: own }]);

  await ada.patch(`/users/${grace.id}`, { isActive: false });
  await page.goto('/organisation/audit-log');
  await page.getByRole('row', { name: /^User offboarded Grace Ada/ }).waitFor();
  await page.getByRole('row', { name: /^Approval expired Scout/ }).waitFor();
  await see(page, 'cap $1.50');
  expect(await page.getByRole('table').innerText()).not.toMatch(
    /-[\da-f]{12}(?!@)|…[\da-f]{8}|cents|private matter/i,
  );
});

test('revoking a key and deactivating a person show first which other keys end', async () => {
  const ada = await newAdmin();
  const [grace, bob] = [await ada.addPerson('Grace', 'admin'), await ada.addPerson('Bob')];
  const leaked = await ada.withKey('admin', { name: 'Leaked' });
  const spare = await leaked.withKey('read', { name: 'Spare' });
  await leaked.signedIn(grace);
  await leaked.invite(bob);
  const forBob = await grace.withKey('read', { name: 'Reports', userId: bob.id });

  const page = await openAs(ada, '/organisation/api-keys', PHONE);
  await button(page, 'Revoke Leaked').click();
  await see(dialog(page), 'Spare');
  expect(await dialog(page).getByRole('listitem').allTextContents()).toEqual([
    expect.stringMatching(/^Spare byk_.* Ada$/),
    'Bob',
    'Grace',
  ]);
  await confirm(page, 'Revoke');
  await gone(button(page, 'Revoke Spare'));
  expect(await spare.status('GET', '/me')).toBe(401);

  await page.goto('/organisation/people');
  await choose(page, 'Options for Grace', 'Deactivate');
  await see(dialog(page), 'Reports');
  await page.getByLabel('Keep the keys').check();
  await confirm(page, 'Deactivate');
  expect([await grace.status('GET', '/me'), await forBob.status('GET', '/me')]).toEqual([401, 200]);
});
