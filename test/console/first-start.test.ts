import { newAdmin } from '../support/cast';
import { startServer } from '../support/server';
import { runInShell } from './support/bots';
import {
  button,
  choose,
  dialog,
  field,
  link,
  message,
  newPage,
  openAs,
  see,
  send,
  toasted,
} from './support/browser';

const PASSWORD = 'correct horse battery';

test('from the link printed at the first start to a bot’s first reply, out and in again', async () => {
  const server = await startServer({ RATE_LIMITS: 'on' });
  await server.program.prints('/invite#');
  const inviteUrl = /http\S+\/invite#\S+/.exec(server.program.stdout)![0];
  const page = await newPage();

  await page.goto(inviteUrl);
  const email = await field(page, 'Email').inputValue();
  await field(page, 'Your name').fill('Ada Lovelace');
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Continue').click();

  await link(page, 'Create your first bot').click();
  await button(page, 'Inbox Triage').click();
  await button(dialog(page), 'Create bot').click();
  const token = await dialog(page)
    .getByText(/^fri_bot_/)
    .innerText();
  runInShell(await dialog(page).locator('pre').innerText());
  await button(dialog(page), 'Open chat').click();
  await send(page, 'Привет');
  await message(page, 'You said: Привет').getByText('Bot', { exact: true }).waitFor();

  await link(page, 'Connection settings').click();
  await button(page, 'Regenerate token').waitFor();
  const kept = await page.evaluate('JSON.stringify([localStorage, sessionStorage, history.state])');
  expect((await page.content()) + kept).not.toContain(token);

  await choose(page, /^Account: Ada Lovelace/, 'Sign out');
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill('not the password');
  await button(page, 'Sign in').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/password/i);
  await field(page, 'Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await button(page, /^Account: Ada Lovelace/).waitFor();

  await page.goto(inviteUrl);
  await see(page, 'This link does not work');
});

test.each([
  ['Python', 'You said: ping'],
  ['curl', 'Hello from curl'],
])('the %s snippet runs as shown, and the token it replaced is dead', async (language, reply) => {
  const ada = await newAdmin();
  const echo = await ada.createBot();
  const page = await openAs(ada, `/integrations/bots/${echo.id}/connect`);

  await button(page, 'Regenerate token').click();
  await button(dialog(page), 'Regenerate').click();
  await page.getByRole('tab', { name: language }).click();
  runInShell(await page.getByRole('tabpanel', { name: language }).locator('pre').innerText());
  await button(dialog(page), 'Open chat').click();
  await send(page, 'ping');

  await message(page, reply).waitFor({ timeout: 90_000 });
  expect(await echo.status('GET', '/bot/me')).toBe(401);
});

test('a link to /enter signs in at once, and leaves its token out of the address', async () => {
  const ada = await newAdmin();
  const { inviteUrl } = await ada.post(`/users/${ada.id}/invite`);
  const page = await newPage();

  await page.goto(inviteUrl.replace('/invite#', '/enter#'));

  await button(page, /^Account: Ada/).waitFor();
  expect(page.url()).not.toContain('#');
});

test('a person who is deactivated with the page open lands on sign-in', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const page = await openAs(grace, `/chat/${await ada.openDm(grace)}`, { admin: ada });

  await ada.patch(`/users/${grace.id}`, { isActive: false });

  await button(page, 'Sign in').waitFor();
  expect(await page.getByRole('navigation').count()).toBe(0);
});

test('the account menu changes the password, and the theme for good', async () => {
  const ada = await newAdmin();
  const page = await newPage();
  await page.goto((await ada.post(`/users/${ada.id}/invite`)).inviteUrl);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Continue').click();

  await choose(page, /^Account/, 'Change password');
  await field(page, 'Current password').fill('not the password');
  await field(page, 'New password').fill('a better password');
  await button(dialog(page), 'Change password').click();
  expect(await page.getByRole('alert').innerText()).toMatch(/password/i);
  await field(page, 'Current password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await toasted(page, 'Password changed');

  await button(page, /^Account/).click();
  await page.getByRole('menuitemradio', { name: 'Dark theme' }).click();
  await page.reload();
  await button(page, /^Account/).click();
  await page.getByRole('menuitemradio', { name: 'Dark theme', checked: true }).waitFor();
  expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(14, 15, 16)');
  await page.getByRole('menuitemradio', { name: 'Light theme' }).click();
  await button(page, /^Account/).click();
  await page.getByRole('menuitemradio', { name: 'Light theme', checked: true }).waitFor();
});
