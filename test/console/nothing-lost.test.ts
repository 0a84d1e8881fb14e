import { readFileSync } from 'node:fs';
import { Page } from 'playwright-core';
import { Bot, newAdmin, Person } from '../support/cast';
import { blocks, nextEvent } from './support/bots';
import {
  actOn,
  button,
  composer,
  dialog,
  field,
  gone,
  link,
  loseAnswerTo,
  message,
  openAs,
  savedBy,
  see,
  send,
  toasted,
} from './support/browser';

const attach = (page: Page, name: string) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(`in ${name}`) });

/** Reads still pass, so that the page can be loaded again. */
const dropWrites = (page: Page) =>
  page
    .context()
    .route('**/api/v1/conversations/**', (route) =>
      route.request().method() === 'POST' ? route.abort() : route.continue(),
    );

async function signInAs(page: Page, admin: Person, person: Person) {
  await page.request.post('/api/v1/auth/accept-invite', {
    data: { token: await admin.invite(person) },
    headers: { origin: admin.server.url },
    failOnStatusCode: true,
  });
}

const written = async (reader: Person, channel: string) =>
  (await reader.messages(channel))
    .filter(({ system }) => !system)
    .map(({ author, text }) => `${author.name}: ${text}`)
    .reverse();

const answer = (bot: Bot, { interaction_id }: any, outcome: object) =>
  bot.post(`/bot/interactions/${interaction_id}/respond`, outcome);

test('drafts, edits and waiting messages outlast a reload, and two windows send each message once, in order', async () => {
  const ada = await newAdmin();
  const [channel] = [await ada.createChannel('ops'), await ada.createChannel('other')];
  const page = await openAs(ada, `/chat/${channel}`);

  await loseAnswerTo(page, `/conversations/${channel}/messages`);
  await send(page, 'arrived');
  await message(page, 'arrived').waitFor();
  expect(await page.locator('.letter').count()).toBe(0);

  await dropWrites(page);
  await attach(page, 'first.txt');
  await send(page, 'one');
  await send(page, 'two');
  await attach(page, 'draft.txt');
  await composer(page).fill('half a thought');
  await actOn(message(page, 'arrived'), 'Edit');
  await field(page, 'Edit message').fill('arrived, and');
  await link(page, 'other').click();
  await link(page, 'ops').click();
  await page.reload();
  await button(page, 'Remove draft.txt').waitFor();
  expect(await field(page, 'Edit message').inputValue()).toBe('arrived, and');
  expect(await composer(page).inputValue()).toBe('half a thought');

  const [second] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate('void open(location.href, "_blank", "noopener")'),
  ]);
  await see(second.getByRole('log'), 'first.txt');
  await page.context().unrouteAll();
  for (const window of [page, second]) await message(window, 'two').waitFor();
  await composer(page).press('Enter');
  await message(page, 'half a thought').waitFor();

  expect(await written(ada, channel)).toEqual([
    'Ada: arrived',
    'Ada: one',
    'Ada: two',
    'Ada: half a thought',
  ]);
  const saved = await savedBy(page, () => button(page, /^Download first.txt/).click());
  expect(readFileSync(await saved.path(), 'utf8')).toBe('in first.txt');
  await button(page, /^Download draft.txt/).waitFor();
  for (const window of [page, second]) await gone(window.locator('.letter'));
});

test('a window whose person has been replaced sends nothing in the new name, and keeps it for their return', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const channel = await ada.createChannel('ops', [grace]);
  const page = await openAs(ada, `/chat/${channel}`);
  await composer(page).fill('my secret');

  await signInAs(page, ada, grace);
  await composer(page).press('Enter');
  await button(page, /^Account: Grace/).waitFor();
  await send(page, 'hello');
  await message(page, 'hello').waitFor();
  expect(await page.content()).not.toContain('my secret');

  await signInAs(page, ada, ada);
  await page.reload();
  await message(page, 'my secret').waitFor();
  expect(await written(ada, channel)).toEqual(['Grace: hello', 'Ada: my secret']);
});

test('commands, presses and modals run once, and their answers and input outlast a reload', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Shipper');
  const [channel] = [await ada.createChannel('ops', [bot]), await ada.createChannel('other')];
  await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'status', description: 'Status' }] });
  await bot.say(
    channel,
    'Ready',
    blocks({ type: 'actions', elements: [{ type: 'button', action_id: 'go', label: 'Go' }] }),
  );
  const page = await openAs(ada, `/chat/${channel}`);
  const received = () =>
    ada.server.sql('SELECT id, type FROM interactions WHERE bot_id = $1 ORDER BY id', [bot.id]);

  await loseAnswerTo(page, `/conversations/${channel}/commands`);
  await send(page, '/status api');
  await toasted(page, 'cannot be reached');
  await composer(page).press('Enter');
  await see(page, 'Waiting for Shipper');
  await send(page, '/status web');
  await page.getByText('Waiting for Shipper').nth(1).waitFor();
  for (const [position, { id }] of (await received()).entries())
    await answer(bot, { interaction_id: id }, { ephemeral_text: `Answer ${position + 1}` });

  await see(page, 'Answer 1');
  await see(page, 'Answer 2');
  await button(page, 'Go').dblclick();
  const press = await nextEvent(bot, 'INTERACTION');
  await composer(page).fill('meanwhile');
  await answer(bot, press, {
    open_modal: { title: 'Ship', fields: [{ name: 'note', label: 'Note', type: 'text' }] },
  });
  await button(page, 'Open form').waitFor();
  await page.keyboard.press('Enter');
  await message(page, 'meanwhile').waitFor();
  await button(page, 'Open form').click();
  await field(page, 'Note').fill('After lunch');
  await page.keyboard.press('Escape');
  await link(page, 'other').click();
  await field(page, 'Message #other').waitFor();
  await page.goBack();
  await dialog(page).waitFor();
  await page.reload();
  await dialog(page).waitFor();
  await page.keyboard.press('Enter');
  expect(await field(page, 'Note').inputValue()).toBe('After lunch');

  await loseAnswerTo(page, '/interactions/*/submit');
  await button(dialog(page), 'Submit').click();
  await see(dialog(page), 'cannot be reached');
  await button(dialog(page), 'Submit').click();
  await gone(dialog(page));
  expect(await nextEvent(bot, 'INTERACTION')).toMatchObject({ values: { note: 'After lunch' } });
  expect((await received()).map(({ type }) => type)).toEqual([
    'command',
    'command',
    'button.click',
    'modal.submit',
  ]);
  await see(page, 'Answer 1');
  await see(page, 'Answer 2');
});
