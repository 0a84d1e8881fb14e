import { join } from 'node:path';
import { Page } from 'playwright-core';
import { alertsChannel } from '../support/alerts';
import { newAdmin } from '../support/cast';
import { eventually, times } from '../support/wait';
import {
  accessibilityFaults,
  actOn,
  button,
  confirm,
  DESKTOP,
  dialog,
  field,
  gone,
  message,
  openAs,
  PHONE,
  see,
  send,
  toasted,
} from './support/browser';

/** Checks the screen as it is, and again at a phone's width. */
async function inspect(page: Page, name: string) {
  expect(await accessibilityFaults(page)).toEqual([]);
  for (const { viewport } of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    const boxes = page.locator('html, .page-scroll');
    expect(await boxes.evaluateAll((all) => all.some((box) => box.scrollWidth > box.clientWidth))).toBe(
      false,
    );
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${viewport.width}.png`) });
  }
}

const showsLinked = (page: Page, text: string) =>
  eventually(async () => {
    const { y } = (await page.locator('[data-linked]', { hasText: text }).boundingBox())!;
    return y > 0 && y < DESKTOP.viewport.height - 100;
  });

test('a search marks its matches, is filtered, and leads to a message far back or in a thread', async () => {
  const ada = await newAdmin();
  const [plans, news] = [await ada.createChannel('plans'), await ada.createChannel('news')];
  const chatter = (word: string) => Promise.all(times(70, (index) => ada.say(plans, `${word} ${index}`)));
  await chatter('Earlier');
  const old = await ada.say(plans, 'Отчеты <img src=x onerror=alert(1)> готовы');
  await chatter('Later');
  await ada.say(plans, 'The newest');
  const root = await ada.say(news, 'Monday');
  const reply = await ada.say(news, 'Где отчёт?', { parentMessageId: root.id });
  await eventually(async () => (await ada.list('/search/messages?q=отчет')).length === 2);

  const page = await openAs(ada, `/chat/${news}`, { permissions: ['clipboard-read', 'clipboard-write'] });
  await see(page, 'Monday');
  await page.keyboard.press('Control+Shift+F');
  await field(page, 'Words').and(page.locator(':focus')).fill('отчёт');
  await page.keyboard.press('Enter');
  await see(page, '<img src=x onerror=alert(1)>');
  expect(await page.locator('mark').allTextContents()).toEqual(['отчёт', 'Отчеты']);
  await inspect(page, 'search');
  await field(page, 'In').selectOption('#plans');
  await gone(page.getByText('in a thread'));
  await page.reload();
  await page.getByRole('link', { name: /Отчеты/ }).click();

  await showsLinked(page, 'Отчеты');
  expect(await message(page, 'The newest').count()).toBe(0);
  await inspect(page, 'far-back');
  await actOn(message(page, 'Отчеты'), 'Copy link');
  await toasted(page, 'Link copied');
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(`${ada.server.url}/messages/${old.id}`);
  await button(page, 'Show newer messages').click();
  await see(page, 'The newest');

  await page.goto(`/messages/${old.id}`);
  await showsLinked(page, 'Отчеты');
  await send(page, 'Back to now');
  await message(page, 'Back to now').waitFor();
  await page.goto(`/messages/${reply.id}`);
  await showsLinked(page, 'Где отчёт?');
  expect(page.url()).toContain(root.id);
  await page.goto('/messages/cut-short');
  await see(page, /no such message/i);
});

test('an owner makes an incoming webhook', async () => {
  const { ada, bot, posted } = await alertsChannel();
  const page = await openAs(ada, `/integrations/bots/${bot.id}`);
  await page.getByRole('link', { name: 'Incoming webhooks' }).click();
  await button(page, 'Create webhook').click();
  await field(page, 'Name').fill('Grafana');
  await button(dialog(page), 'Create').click();
  const url = await page.getByRole('group', { name: 'URL' }).locator('code').innerText();
  await confirm(page, 'Done');
  await inspect(page, 'incoming-webhooks');
  await fetch(url, { method: 'POST', body: '{"text":"Hello"}' });
  expect(await posted()).toMatchObject([{ text: 'Hello' }]);
});
