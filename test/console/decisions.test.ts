import { Locator } from 'playwright-core';
import { newAdmin } from '../support/cast';
import { button, dialog, gone, openAs, see } from './support/browser';

async function centreOf(control: Locator) {
  await control.click({ trial: true });
  const { x, y, width, height } = (await control.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

/** Clicks Approve on the card titled `watched` in the frame after the card titled `arriving` is drawn. */
const clickOnArrival = (arriving: string, watched: string) => `new Promise((resolve) => {
  const card = (title) => [...document.querySelectorAll('.work-card')].find((each) => each.textContent.includes(title));
  new MutationObserver((_, observer) => {
    if (!card(${JSON.stringify(arriving)})) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(card(${JSON.stringify(watched)}).querySelector('.button.primary').click()));
  }).observe(document.body, { subtree: true, childList: true });
})`;

async function asking() {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const dm = await ada.openDm(bot);
  const ask = (title: string) => bot.post('/bot/approvals', { conversation_id: dm, title });
  const approved = async () => (await ada.list('/approvals?status=approved')).map(({ title }) => title);
  return { ada, bot, dm, ask, approved };
}

test('a double click approves one request, and a held Enter confirms nothing', async () => {
  const { ada, bot, ask, approved } = await asking();
  await ask('Older');
  await ask('Newer');
  const page = await openAs(ada, '/inbox');
  const first = page.getByRole('group', { name: 'Newer' });

  await page.mouse.click(...(await centreOf(button(first, 'Approve'))));
  await gone(first);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, 'Approve').click({ trial: true });
  expect(await approved()).toEqual(['Newer']);

  await page.goto(`/integrations/bots/${bot.id}/runs`);
  await button(page, 'Set cap').click({ trial: true });
  await button(page, 'Set cap').focus();
  await page.keyboard.down('Enter');
  await button(dialog(page), 'Save cap').click({ trial: true });
  const saves: string[] = [];
  page.on('request', (request) => request.method() === 'PATCH' && saves.push(request.url()));
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await button(dialog(page), 'Cancel').click();
  expect(saves).toEqual([]);
});

test.each(['inbox', 'chat'])(
  'in the %s, a button that has just appeared or moved refuses, and says so',
  async (place) => {
    const { ada, dm, ask, approved } = await asking();
    for (const title of ['One', 'Two', 'Three', 'Four', 'Five']) await ask(title);
    const page = await openAs(ada, place === 'inbox' ? '/inbox' : `/chat/${dm}`);
    const approve = (title: string) => button(page.getByRole('group', { name: title }), 'Approve');

    for (const [arriving, pressed] of [
      ['Six', 'Five'],
      ['Seven', 'Seven'],
    ] as const) {
      await approve('Five').click({ trial: true });
      await Promise.all([page.evaluate(clickOnArrival(arriving, pressed)), ask(arriving)]);
      await see(page, 'had just appeared or moved');
    }

    await approve('Six').click();
    await gone(approve('Six'));
    expect(await approved()).toEqual(['Six']);
  },
);
