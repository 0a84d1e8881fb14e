import { Locator } from 'playwright-core';
import { actOnTask, openTask, startRun, updateRun } from '../support/agents';
import { newAdmin } from '../support/cast';
import { eventually } from '../support/wait';
import {
  button,
  confirm,
  DESKTOP,
  dialog,
  field,
  gone,
  link,
  openAs,
  PHONE,
  see,
  toasted,
} from './support/browser';

async function centreOf(control: Locator) {
  await control.click({ trial: true });
  const { x, y, width, height } = (await control.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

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

/** Sends a click to whatever stands at a point, as soon as the page shows `text`. No real mouse is that punctual. */
const clickOnArrival = (text: string, [x, y]: readonly number[]) => `
  new MutationObserver((_, observer) => {
    if (![...document.querySelectorAll('.work-card')].some((card) => card.textContent.includes('${text}'))) return;
    observer.disconnect();
    const click = new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 });
    requestAnimationFrame(() => document.elementFromPoint(${x}, ${y}).dispatchEvent(click));
  }).observe(document.body, { subtree: true, childList: true })`;

test.each([
  ['mouse', DESKTOP],
  ['finger', PHONE],
])(
  'a %s does not approve the request that slides under it, and the refusal goes when a press works',
  async (way, device) => {
    const { ada, dm, ask, approved } = await asking();
    await ask('One');
    await ask('Two');
    const page = await openAs(ada, `/chat/${dm}`, device);
    const approve = (title: string) => button(page.getByRole('group', { name: title }), 'Approve');
    await approve('One').waitFor();
    const point = await centreOf(approve('Two'));
    if (way === 'finger') await page.mouse.move(0, 0);
    await page.evaluate(clickOnArrival('Three', point));

    await ask('Three');

    await toasted(page, 'had just appeared or moved');
    await approve('Two').click();
    expect(await page.getByText('had just appeared or moved').count()).toBe(0);
    await gone(approve('Two'));
    expect(await approved()).toEqual(['Two']);
  },
);

test('Enter approves the request that has the focus, though it has just taken the place of another', async () => {
  const { ada, ask, approved } = await asking();
  await ask('Older');
  const { approval } = await ask('Newer');
  const page = await openAs(ada, '/inbox');
  const approve = button(page.getByRole('group', { name: 'Older' }), 'Approve');
  await button(page.getByRole('group', { name: 'Newer' }), 'Approve').waitFor();
  await approve.focus();
  // The button is kept from settling, however slow this machine is.
  await page.evaluate(`{
    const wait = setTimeout;
    window.setTimeout = (act, ms) => (ms === 500 ? 0 : wait(act, ms));
  }`);

  await ada.post(`/approvals/${approval.id}/decision`, { decision: 'deny' });
  await eventually(() => approve.isDisabled());
  await page.keyboard.press('Enter');

  await gone(approve);
  expect(await approved()).toEqual(['Older']);
});

test('a streaming answer moves neither Stop nor the Approve above it, and each takes one press', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Scout');
  const channel = await ada.createChannel('ops', [bot]);
  const root = await ada.say(channel, 'Tidy up, please');
  const inThread = { parent_message_id: root.id };
  const asker = await startRun(bot, channel, inThread);
  await bot.post('/bot/approvals', { conversation_id: channel, agent_run_id: asker.id, title: 'Drop it' });
  const run = await startRun(bot, channel, inThread);
  const page = await openAs(ada, `/chat/${channel}/${root.id}`);
  const [approve, stop] = [button(page, 'Approve'), button(page.getByRole('article').last(), 'Stop')];
  let lines = 0;
  async function stream(count: number) {
    for (const end = lines + count; lines < end;) {
      const public_text = Array.from({ length: ++lines }, (_, line) => `Line ${line + 1}.`).join('\n\n');
      await updateRun(bot, run, {
        status: lines % 2 ? 'writing' : 'using_tool',
        sequence: lines + 1,
        public_text,
      });
    }
    await page.getByText(`Line ${lines}.`).waitFor();
  }
  const pointOf = async (control: Locator) => {
    const { x, y } = (await control.boundingBox())!;
    return [x + 20, y + 10] as const;
  };
  const near = (point: readonly number[]) => point.map((value) => expect.closeTo(value, -0.5));
  await Promise.all([approve.waitFor(), stop.waitFor(), stream(1)]);
  const [approveAt, stopAt] = [await pointOf(approve), await pointOf(stop)];

  for (const count of [1, 5, 24]) {
    await stream(count);
    expect([await pointOf(approve), await pointOf(stop)]).toEqual([near(approveAt), near(stopAt)]);
  }

  await Promise.all([stream(5), page.mouse.click(...approveAt)]);
  await see(page, 'Approved by Ada');
  await gone(button(page, 'Jump to latest'));
  await stream(2);
  expect(await pointOf(stop)).toEqual(near(stopAt));
  const streaming = stream(5).catch(() => {});
  await page.mouse.click(...stopAt);
  await see(page, 'Stopped by Ada');
  await page.close();
  await streaming;
});

test('a dialog says when somebody else was quicker, and the notice no longer waits', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const bot = await ada.createBot('Scout');
  const channel = await ada.createChannel('ops', [grace, bot]);
  const root = await grace.say(channel, 'Tidy up, please');
  const run = await startRun(bot, channel, { parent_message_id: root.id });
  const { approval } = await bot.post('/bot/approvals', {
    conversation_id: channel,
    agent_run_id: run.id,
    title: 'Drop the table',
    approver_ids: [ada.id, grace.id],
  });
  const page = await openAs(ada, '/inbox');
  const thread = `/chat/${channel}/${root.id}`;
  expect(await link(page, 'Open in #ops').getAttribute('href')).toBe(thread);

  await button(page, 'Deny').click();
  await field(page, 'Reason').fill('Back it up first');
  await grace.post(`/approvals/${approval.id}/decision`, { decision: 'approve' });
  await see(dialog(page), 'Grace approved this request in the meantime.');
  await see(page, 'Nothing is waiting for you');
  expect(await field(page, 'Reason').inputValue()).toBe('Back it up first');
  await confirm(page, 'Dismiss');

  await updateRun(bot, run, { status: 'writing', sequence: 2, public_text: 'Half of an answer' });
  await link(page, /^Scout asked for approval. .?Drop the table.? Approved/).click();
  await page.waitForURL(`**${thread}`);
  await see(page.getByRole('group', { name: 'Run status' }), 'Writing');
  await grace.post(`/agent-runs/${run.id}/stop`);
  await see(page, 'Stopped by Grace');
  await see(page, 'Half of an answer');
  expect(await page.locator('body').innerText()).not.toMatch(/\p{Script=Cyrillic}/u);
});

test('a rejection follows a changed result, stays on the card, and does not claim to reach a bot that is off', async () => {
  const { ada, bot, dm } = await asking();
  const task = await openTask(bot, dm);
  const act = (sequence: number, change: object) => actOnTask(bot, task, { sequence, ...change });
  await act(1, { action: 'complete', public_text: 'First result' });
  const page = await openAs(ada, '/inbox');

  await button(page, 'Reject').click();
  await see(dialog(page), 'The bot is told');
  await field(page, 'What should change?').fill('Add March');
  await act(2, { action: 'update', public_text: 'Second result' });
  await see(dialog(page), 'Second result');
  await confirm(page, 'Reject the new result');
  await act(4, { action: 'complete', public_text: 'Third result' });
  await see(page, 'Rejected earlier by Ada: Add March');

  await ada.patch(`/admin/bots/${bot.id}`, { isActive: false });
  await button(page, 'Reject').click();
  await see(dialog(page), 'it is not told');
});
