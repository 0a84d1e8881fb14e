import { newAdmin } from '../support/cast';
import { bearer, Client } from '../support/client';
import {
  button,
  confirm,
  dialog,
  field,
  link,
  loseAnswerTo,
  newPage,
  openAs,
  see,
  toasted,
} from './support/browser';

test('a second try after a lost answer leaves one bot, one key and one template', async () => {
  const ada = await newAdmin();
  const page = await openAs(ada, '/integrations/bots/new');
  const failToCreate = async (path: string, label: string) => {
    await loseAnswerTo(page, path);
    await button(dialog(page), label).click();
    await see(dialog(page), 'cannot be reached');
  };

  await button(page, 'Start from scratch').click();
  await field(page, 'Name').fill('Scout');
  await failToCreate('/bots', 'Create bot');
  await page.reload();
  await button(page, 'Start from scratch').click();
  await button(dialog(page), 'Create bot').dblclick();
  await button(page, 'Done').click();
  expect(await ada.list('/bots')).toMatchObject([{ name: 'Scout' }]);

  await button(page, 'Publish').dblclick();
  await field(page, 'Title').fill('Investigator');
  await button(page, 'Save profile').click();
  await toasted(page, 'Profile saved');
  await button(page, 'Update template').click();
  await confirm(page, 'Update template');
  const shares = (await ada.list('/bot-templates')).filter(({ source }) => source === 'share');
  expect(shares).toMatchObject([{ name: 'Scout', title: 'Investigator' }]);

  const older = await ada.post('/api-keys', { name: 'Pipeline', scope: 'read' });
  await ada.server.sql(`UPDATE api_keys SET expires_at = now() - interval '1 day' WHERE id = $1`, [older.id]);
  await page.goto('/organisation/api-keys');
  await see(page.getByRole('row', { name: /^Pipeline/ }), 'Expired');
  await button(page, 'Create key').click();
  await field(page, 'Name').fill('Pipeline');
  await failToCreate('/api-keys', 'Create key');
  await button(dialog(page), 'Create key').click();
  const key = await dialog(page).getByText(/^byk_/).innerText();
  const keys = (await ada.list('/api-keys')).filter(({ name }) => name === 'Pipeline');
  expect(keys.map(({ prefix }) => prefix)).toEqual([older.prefix, key.slice(0, older.prefix.length)]);
  expect(await new Client(ada.server, bearer(key)).status('GET', '/me')).toBe(200);
});

test('forms keep what was typed, save that alone, and refuse in plain words', async () => {
  const ada = await newAdmin();
  const { id } = await ada.createBot('Scout');
  const page = await openAs(ada, `/integrations/bots/${id}`);

  await field(page, 'Standing rules').fill('Never push to main.');
  await field(page, 'Star').check();
  await link(page, 'Connect').click();
  await field(page, 'Reaction added').check();
  await page.reload();
  await field(page, 'Reaction added').and(page.locator(':checked')).waitFor();
  await ada.patch(`/bots/${id}/integration`, { avatarUrl: 'https://example.com/new.png' });
  await button(page, 'Save settings').click();
  await toasted(page, 'Delivery settings saved');
  expect(await ada.get(`/bots/${id}/integration`)).toMatchObject({
    avatarUrl: 'https://example.com/new.png',
    eventTypes: expect.arrayContaining(['MESSAGE_CREATED', 'REACTION_ADDED']),
  });
  await field(page, 'Avatar URL').fill('ftp://example.com/a.png');
  await button(page, 'Save settings').click();
  await see(page, '“Avatar URL” must be an https URL.');
  await button(page, 'Discard unsaved changes').click();
  expect(await field(page, 'Avatar URL').inputValue()).toBe('https://example.com/new.png');

  await link(page, 'Profile').click();
  await button(page, 'Save profile').click({ trial: true });
  await ada.patch(`/bots/${id}`, { name: 'Ranger' });
  await button(page, 'Save profile').click();
  await toasted(page, 'Profile saved');
  const saved = { name: 'Ranger', description: 'Never push to main.', avatar: { shape: 'star' } };
  expect(await ada.get(`/bots/${id}`)).toMatchObject(saved);
  expect(await field(page, 'Name').inputValue()).toBe('Ranger');

  await link(page, 'Runs and spend').click();
  await button(page, 'Set cap').click();
  await field(page, 'Cap in US dollars').pressSequentially('1,50');
  await confirm(page, 'Save cap');
  expect((await ada.get(`/bots/${id}`)).maxSpendMicroCents).toBe(150_000_000);
});

test('an invite link that could not be checked is not called broken', async () => {
  const ada = await newAdmin();
  const { inviteUrl } = await ada.post(`/users/${ada.id}/invite`);
  const page = await newPage();
  await page.route('**/auth/preview-invite', (route) => route.abort());
  await page.goto(inviteUrl);

  await see(page, 'The link could not be checked');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await see(page, 'Choose the password');
});
