import { Locator } from 'playwright-core';
import { actOnTask, openTask, startRun, updateRun } from '../support/agents';
import { newAdmin } from '../support/cast';
import { eventually } from '../support/wait';
import { button, confirm, dialog, field, gone, link, openAs, see } from './support/browser';

async function centreOf(control: Locator) {
  await control.click({ trial: true });
  const { x, y, width, height } = (await control.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

/** Clicks Approve on the card titled `watched` in the frame after the card titled `arriving` is drawn. */
const clickOnArrival = (arriving: string, watched: string) => `{
  const card = (title) => [...document.querySelectorAll('.work-card')].find((each) => each.textContent.includes(title));
  new MutationObserver((_, observer) => {
    if (!card(${JSON.stringify(arriving)})) return;
    observer.disconnect();
    requestAnimationFrame(() => card(${JSON.stringify(watched)}).querySelector('.button.primary').click());
  }).observe(document.body, { subtree: true, childList: true });
}`;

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
    const isSettled = (title = 'Five') => eventually(() => approve(title).isEnabled());

    for (const [arriving, pressed] of [
      ['Six', 'Five'],
      ['Seven', 'Seven'],
    ] as const) {
      await isSettled();
      // Only at the end where cards arrive does one move the others. Elsewhere the browser keeps them in place.
      const block = place === 'inbox' ? 'end' : 'start';
      await approve('Five').evaluate((control, block) => control.scrollIntoView({ block }), block);
      await isSettled();
      await page.evaluate(clickOnArrival(arriving, pressed));
      await ask(arriving);

      await see(page, 'had just appeared or moved');
      await isSettled(arriving);
    }

    await approve('Six').click();
    await gone(approve('Six'));
    expect(await approved()).toEqual(['Six']);
  },
);

test('scrolling that brings a message under the pointer does not count as a move of its buttons', async () => {
  const { ada, dm, ask, approved } = await asking();
  for (const title of ['One', 'Two', 'Three', 'Four', 'Five', 'Six', 'Seven']) await ask(title);
  const page = await openAs(ada, `/chat/${dm}`);
  const approve = button(page.getByRole('group', { name: 'One' }), 'Approve');
  await eventually(
    async () => (await page.getByRole('button', { name: 'Approve', disabled: false }).count()) === 7,
  );

  // All in one frame, so the message mounts its actions before the browser tells of the scrolling.
  await approve.evaluate(async (control: HTMLElement) => {
    control.scrollIntoView();
    control.dispatchEvent(new PointerEvent('pointerover', { bubbles: true }));
    control.focus();
    await new Promise((resolve) =>
      new MutationObserver(resolve).observe(control.closest('article')!, { childList: true }),
    );
    control.click();
  });

  await gone(approve);
  expect(await approved()).toEqual(['One']);
});

test('a press that was refused because its button had moved is taken the second time', async () => {
  const { ada, ask, approved } = await asking();
  await ask('Moved');
  const page = await openAs(ada, '/inbox');
  const approve = button(page, 'Approve');
  await approve.evaluate((control) => {
    const move = () => (control.style.translate = '0 55%');
    control.addEventListener('pointerdown', move, { once: true });
  });

  await approve.click({ position: { x: 20, y: (await approve.boundingBox())!.height - 3 } });

  await see(page, 'had just appeared or moved');
  await gone(approve);
  expect(await approved()).toEqual(['Moved']);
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
  await link(page, /^Scout asked for approval. .?Drop the table.? Settled/).click();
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
