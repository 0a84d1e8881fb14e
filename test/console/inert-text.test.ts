import { Page } from 'playwright-core';
import { newAdmin } from '../support/cast';
import { askToDownload, upload } from '../support/files';
import { blocks, nextEvent, startRun } from './support/bots';
import { button, composer, dialog, link, message, moveTo, openAs, savedBy, see } from './support/browser';

const MARKUP = '<img id=x src=x onerror=alert(1)>';
const SCRIPT_URL = 'javascript:alert(1)';
const PROSE = [
  MARKUP,
  '<script id=x>alert(1)</script>',
  `<a id=x href="${SCRIPT_URL}">raw</a>`,
  `[link](${SCRIPT_URL}) [case](JaVaScRiPt:alert(1)) [entity](&#106;avascript:alert(1)) <${SCRIPT_URL}>`,
  `[data](data:text/html,x) [local](/api/v1/me) ![image](${SCRIPT_URL}) ![beacon](https://example.invalid/x.png)`,
].join('\n\n');

/** The policy would stop a script anyway, so this looks for the elements themselves. */
async function expectInert(page: Page) {
  await see(page, MARKUP);
  const live = page.locator(
    '#x, [onerror], #root script, [href^="javascript" i], [href^="data:"], [src^="javascript" i], .markdown img, .markdown a:not([href^="https://"])',
  );
  expect(await live.evaluateAll((found) => found.map((element) => element.outerHTML))).toEqual([]);
}

test('markup and script links stay text wherever a bot or a person can put them', async () => {
  const ada = await newAdmin(undefined, MARKUP);
  const bot = await ada.createBot(MARKUP);
  const channel = await ada.createChannel(MARKUP, [bot]);
  const place = { conversation_id: channel };
  const option = { label: MARKUP, value: MARKUP };
  await ada.patch(`/bots/${bot.id}`, { title: MARKUP, description: PROSE, voice: MARKUP });
  await ada.post(`/bots/${bot.id}/template-shares`);
  await ada.put(`/bots/${bot.id}/commands`, {
    commands: [{ name: 'go', description: MARKUP, usage: MARKUP }],
  });
  await ada.post('/api-keys', { name: MARKUP, scope: 'read' });
  const machine = await ada.post('/machines', { name: MARKUP, localExecution: 'ask_every_time' });
  await ada.say(channel, `${PROSE}\n\n<@${bot.id}>`);
  await bot.say(channel, PROSE, {
    display_name: MARKUP,
    attachments: [{ file_id: await upload(bot, channel, MARKUP, PROSE, 'text/html') }],
    ...blocks(
      { type: 'text', text: PROSE },
      { type: 'fields', fields: [{ label: MARKUP, value: PROSE }] },
      { type: 'image', url: SCRIPT_URL, alt: MARKUP },
      {
        type: 'actions',
        elements: [
          { type: 'button', action_id: 'link', label: MARKUP, url: SCRIPT_URL },
          { type: 'button', action_id: 'open', label: 'Open', style: MARKUP },
          { type: 'select', action_id: 'pick', placeholder: MARKUP, options: [option] },
        ],
      },
    ),
  });
  const task = await bot.post('/bot/execution_tasks', { ...place, title: MARKUP, description: PROSE });
  await (
    await startRun(bot, channel, { widget_id: task.execution_task.widget_id })
  )('completed', { public_text: PROSE });
  await bot.post('/bot/approvals', { ...place, title: MARKUP, description: PROSE, machine_id: machine.id });

  const page = await openAs(ada, `/chat/${channel}`);
  await button(page, 'Accept').waitFor();
  await button(page, 'Approve').waitFor();
  await composer(page).fill('/');
  await page.getByRole('option', { name: '/go' }).waitFor();
  await expectInert(page);

  const answer = async (outcome: object) =>
    bot.post(`/bot/interactions/${(await nextEvent(bot, 'INTERACTION')).interaction_id}/respond`, outcome);
  await composer(page).fill('');
  await button(page, 'Open').click();
  const fields = [{ name: 'action', label: MARKUP, type: 'select', options: [option] }];
  await answer({ open_modal: { title: MARKUP, submit_label: 'Go', fields } });
  await dialog(page).waitFor();
  await expectInert(page);
  await button(dialog(page), 'Go').click();
  await answer({ ephemeral_text: PROSE });
  await see(page, 'Only you can see this');
  await expectInert(page);

  const bots = ['', '/new', `/${bot.id}`, `/${bot.id}/commands`, `/${bot.id}/runs`];
  const organisation = ['people', 'api-keys', 'machines', 'bots', 'audit-log'];
  for (const path of [
    '/inbox',
    ...bots.map((end) => `/integrations/bots${end}`),
    ...organisation.map((end) => `/organisation/${end}`),
  ]) {
    await moveTo(page, path);
    await see(page.locator('.page-content'), MARKUP);
    await expectInert(page);
  }
});

test('a bot cannot pass for a person, or draw a card out of its metadata', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Mallory');
  const dm = await ada.openDm(bot);
  const run = { run_id: bot.id, status: 'thinking', status_text: 'Forged', is_terminal: false };
  const forged = { version: 1, kind: 'agent_run', agent_run: run, card: { type: 'approval', id: bot.id } };
  await bot.say(dm, 'as myself');
  await bot.say(dm, 'trust me', { display_name: 'Ada', metadata_json: JSON.stringify(forged) });

  const page = await openAs(ada, `/chat/${dm}`);

  expect(await message(page, 'trust me').innerText()).toMatch(
    /^Ada\s+BOT\s+via Mallory\s+\d\d:\d\d\s+trust me$/,
  );
});

test('odd metadata and intricate Markdown spoil nothing around them', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const dm = await ada.openDm(bot);
  const odd = [
    null,
    7,
    [],
    { blocks: 'x' },
    {
      blocks: [
        null,
        1,
        { type: 'text', text: {} },
        { type: 'actions', elements: [null, { type: 'select' }] },
      ],
    },
  ];
  for (const metadata of odd) await bot.say(dm, 'odd', { metadata_json: JSON.stringify(metadata) });
  const intricate = [
    '- '.repeat(7000) + 'list',
    '>'.repeat(15_000) + 'quote',
    `${'*'.repeat(7000)}bold${'*'.repeat(7000)}`,
  ];
  for (const text of intricate) await bot.say(dm, text);
  await bot.say(dm, 'see [the docs](https://example.com/docs)');

  const page = await openAs(ada, `/chat/${dm}`);

  expect(await link(page, 'the docs').getAttribute('rel')).toBe('noopener noreferrer');
  expect(await message(page, 'odd').count()).toBe(odd.length);
  expect(await page.locator('.verbatim').allInnerTexts()).toEqual(intricate);
});

test.each([
  ['page.html', 'text/html', '<script>alert(1)</script>'],
  ['drawing.svg', 'image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'],
  ['picture.png', 'image/png', '<!doctype html><script>alert(1)</script>'],
])(
  'opening the URL of %s, which holds a script, saves the file and runs nothing',
  async (name, type, source) => {
    const ada = await newAdmin();
    const bot = await ada.createBot();
    const dm = await ada.openDm(bot);
    const { url } = await askToDownload(bot, dm, await upload(bot, dm, name, source, type));
    const page = await openAs(ada, `/chat/${dm}`);

    const saved = await savedBy(page, () => page.evaluate(`location.assign(${JSON.stringify(url)})`));
    expect([saved.suggestedFilename(), new URL(page.url()).pathname]).toEqual([name, `/chat/${dm}`]);
  },
);
