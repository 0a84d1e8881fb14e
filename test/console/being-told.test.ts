import { startRun, updateRun } from '../support/agents';
import { newAdmin } from '../support/cast';
import { eventually } from '../support/wait';
import { accessibilityFaults, choose, confirm, dialog, link, openAs, see } from './support/browser';

/** A browser without a screen shows no notifications and never loses the focus, so the page is told of both. */
const LOOK_AWAY = `
  window.shown = [];
  window.Notification = class {
    static permission = 'granted';
    static requestPermission = async () => 'granted';
    constructor(title, { body }) { shown.push([title, body]); }
  };
  document.hasFocus = () => false;`;

test('a mention shows in the browser, the tab and the inbox, where unasked runs are one line', async () => {
  const ada = await newAdmin();
  const [bob, bot] = [await ada.addPerson('Bob'), await ada.createBot('Scout')];
  const ops = await ada.createChannel('ops', [bob]);
  const elsewhere = await bob.createChannel('elsewhere', [bot]);
  await ada.patch(`/bots/${bot.id}`, { notifyOnFinish: true });
  for (let count = 0; count < 3; count++)
    await updateRun(bot, await startRun(bot, elsewhere), {
      status: 'completed',
      sequence: 2,
      public_text: 'Done',
    });
  const page = await openAs(ada, '/inbox');
  await see(page, '+2 more');

  await page.evaluate(LOOK_AWAY);
  await choose(page, /^Account:/, 'Notifications');
  await dialog(page).getByLabel('Show notifications in this browser').check();
  await dialog(page).getByLabel('Approvals').uncheck();
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm(page, 'Save');
  expect((await ada.get('/me/preferences')).email).toEqual({ approvals: false, tasks: true, mentions: true });

  await bob.say(ops, 'Look, @Ada');
  await eventually(async () => {
    expect(await page.evaluate('shown')).toEqual([['Bob mentioned you in #ops.', 'Look, @Ada']]);
    expect(await page.title()).toBe('(1) Inbox · Botyard');
    return true;
  });
  await link(page, /Bob mentioned you/).click();
  await page.waitForURL(`**/chat/${ops}*`);
});
