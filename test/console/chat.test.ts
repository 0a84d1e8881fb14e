import { readFileSync } from 'node:fs';
import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { eventually, times } from '../support/wait';
import {
  actOn,
  button,
  choose,
  composer,
  dialog,
  field,
  gone,
  link,
  message,
  openAs,
  PHONE,
  savedBy,
  see,
  send,
} from './support/browser';

async function team() {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace Hopper');
  const channel = await ada.createChannel('releases', [grace]);
  return { ada, grace, channel };
}

test('two people write, react, edit, reply and delete, and each sees the other live', async () => {
  const { ada, grace, channel } = await team();
  const adas = await openAs(ada, `/chat/${channel}`);
  const graces = await openAs(grace, `/chat/${channel}`, { admin: ada });

  await send(adas, 'Ship **today**');
  expect(await message(graces, 'Ship').locator('strong').innerText()).toBe('today');

  await actOn(message(graces, 'Ship'), 'Add reaction');
  await button(graces, '🚀').click();
  await button(adas, '🚀 1').click();
  await button(graces, '🚀 2').waitFor();

  await composer(adas).press('ArrowUp');
  await field(adas, 'Edit message').fill('Ship tomorrow');
  await adas.keyboard.press('Enter');
  await see(message(graces, 'Ship tomorrow'), '(edited)');

  await actOn(message(graces, 'Ship'), 'Reply in thread');
  await field(graces, 'Reply').fill('Why the delay?');
  await graces.keyboard.press('Enter');
  await link(adas, '1 reply').click();
  await see(adas.getByRole('region', { name: 'Thread' }), 'Why the delay?');
  await adas.keyboard.press('Escape');
  await gone(message(adas, 'Why the delay?'));

  await actOn(message(adas, 'Ship'), 'Delete');
  await button(dialog(adas), 'Delete').click();
  await see(graces, 'This message was deleted.');
  expect(await graces.content()).not.toContain('Ship tomorrow');
});

test('unread counts rise elsewhere and clear on reading, and a draft waits meanwhile', async () => {
  const { ada, grace, channel } = await team();
  const dm = await grace.openDm(ada);
  const page = await openAs(ada, `/chat/${channel}`);
  await composer(page).fill('half a thought');

  await grace.say(dm, 'one');
  await grace.say(dm, 'two');
  await link(page, /Grace Hopper 2 unread/).waitFor();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('grace');
  await page.keyboard.press('Enter');

  await link(page, 'Grace Hopper').waitFor();
  expect((await ada.get(`/conversations/${dm}`)).unreadCount).toBe(0);
  await link(page, 'releases').click();
  expect(await field(page, 'Message #releases').inputValue()).toBe('half a thought');
});

test('a channel is made, a bot is added and mentioned from the picker, and the example bot answers', async () => {
  const ada = await newAdmin();
  const echo = await ada.createBot('Echo Bot');
  await startExample('echo-bot', echo);
  const page = await openAs(ada, '/');

  await button(page, 'New channel').click();
  await page.keyboard.type('#lab');
  await page.keyboard.press('Enter');
  await button(page, 'Add people or bots').click();
  await page.getByRole('option', { name: 'Echo Bot' }).click();
  await see(page, 'Echo Bot joined');
  await gone(dialog(page));
  await field(page, 'Message #lab').pressSequentially('@ec');
  await page.getByRole('option', { name: 'Echo Bot' }).waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.type('marco');
  await page.keyboard.press('Enter');

  await page.getByRole('article', { name: 'Echo Bot (bot)' }).getByText('marco').waitFor();
  expect(await page.locator('.mention').first().innerText()).toBe('@Echo Bot');
});

test('scrolling up loads all of the history, once each, and a new message does not move the reader', async () => {
  const { ada, grace, channel } = await team();
  const texts = times(160, (index) => `line ${index}`);
  for (const text of texts) await grace.say(channel, text);
  const page = await openAs(ada, `/chat/${channel}`);
  const lines = page.getByText(/^line \d+$/);
  await see(page, 'line 159');
  expect(await lines.count()).toBeLessThan(texts.length);

  await eventually(async () => {
    await lines.first().scrollIntoViewIfNeeded();
    return page.getByText('This is the start of the channel').isVisible();
  });
  expect(await lines.allInnerTexts()).toEqual(texts);

  const reading = page.getByText('line 80', { exact: true });
  await reading.scrollIntoViewIfNeeded();
  await button(page, 'Jump to latest').waitFor();
  const before = await reading.boundingBox();
  await grace.say(channel, 'newest');
  await see(page, 'newest');
  expect((await reading.boundingBox())!.y).toBeCloseTo(before!.y, -0.5);

  await button(page, 'Jump to latest').click();
  await gone(button(page, 'Jump to latest'));
});

test('files are uploaded, an image is previewed, and a download gives the same bytes', async () => {
  const { ada, channel } = await team();
  const page = await openAs(ada, `/chat/${channel}`);
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 200 } });

  await page.locator('input[type=file]').setInputFiles([
    { name: 'corner.png', mimeType: 'image/png', buffer: picture },
    { name: 'отчёт.txt', mimeType: 'text/plain', buffer: Buffer.from('all green') },
  ]);
  await button(page, 'Send').click();

  const preview = button(page, 'Enlarge corner.png').locator('img');
  await eventually(async () => (await preview.evaluate((image: any) => image.naturalWidth)) === 300);
  const download = await savedBy(page, () => button(page, /^Download отчёт.txt/).click());
  expect(download.suggestedFilename()).toBe('отчёт.txt');
  expect(readFileSync(await download.path(), 'utf8')).toBe('all green');
});

test('a refused message says why and can be edited', async () => {
  const { ada, channel } = await team();
  const page = await openAs(ada, `/chat/${channel}`);
  const tooLong = 'x'.repeat(16_001);

  await send(page, tooLong);

  expect(await page.getByRole('alert').innerText()).toMatch(/^Not sent\. .*16,?000/);
  await button(page.getByRole('alert'), 'Edit').click();
  expect(await composer(page).inputValue()).toBe(tooLong);
});

test('on a phone the sidebar is a drawer, and a thread takes the screen', async () => {
  const { ada, grace, channel } = await team();
  const root = await grace.say(channel, 'Lunch?');
  await grace.say(channel, 'At noon', { parentMessageId: root.id });
  const page = await openAs(ada, '/inbox', PHONE);

  await button(page, 'Open navigation').tap();
  await link(page, /releases/).tap();
  await gone(page.getByRole('navigation', { name: 'Main' }));
  await link(page, '1 reply').tap();
  await field(page, 'Reply').fill('Yes');
  await button(page, 'Send').tap();
  await button(page, 'Close thread').tap();

  await link(page, '2 replies').waitFor();
  expect((await ada.messages(channel))[0]).toMatchObject({ text: 'Yes', parentMessageId: root.id });
});

test('a person joins a public channel, renames it, removes a member who has it open, and leaves', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const channel = await grace.createChannel('design');
  const graces = await openAs(grace, `/chat/${channel}`, { admin: ada });
  const adas = await openAs(ada, `/chat/${channel}`);

  await button(adas, 'Join channel').click();
  await choose(adas, 'Channel options', 'Rename channel');
  await field(adas, 'Name').fill('brand');
  await adas.keyboard.press('Enter');
  await see(graces, 'Ada renamed the channel to #brand');

  await button(adas, '2 members').click();
  await button(adas, 'Remove Grace').click();
  await see(graces, 'You are not in #brand');
  await button(adas, 'Close').click();
  await choose(adas, 'Channel options', 'Leave channel');
  await button(adas, 'Leave').click();
  await link(adas, 'brand Join').waitFor();
});

test('a flood of messages arrives in order, the page sheds the oldest, and the newest stays in view', async () => {
  const { ada, grace, channel } = await team();
  const page = await openAs(ada, `/chat/${channel}`);
  const texts = times(560, (index) => `line ${index}`);

  for (const text of texts) await grace.say(channel, text);

  await eventually(async () => {
    const shown = await page.getByText(/^line \d+$/).allTextContents();
    expect(shown.length).toBeGreaterThanOrEqual(50);
    expect(shown.length).toBeLessThanOrEqual(500);
    expect(shown).toEqual(texts.slice(-shown.length));
    return true;
  }, 90_000);
  expect((await page.getByText('line 559').boundingBox())!.y).toBeLessThan(
    (await composer(page).boundingBox())!.y,
  );
});

test('the keyboard alone reaches an earlier message and its thread', async () => {
  const { ada, grace, channel } = await team();
  const first = await grace.say(channel, 'first');
  await grace.say(channel, 'second');
  const page = await openAs(ada, `/chat/${channel}`);
  await see(page, 'second');

  for (const key of ['Shift+Tab', 'ArrowUp', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);

  await page.waitForURL(`**/chat/${channel}/${first.id}`);
  await field(page, 'Reply').and(page.locator(':focus')).waitFor();
});
