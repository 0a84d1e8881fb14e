import { join } from 'node:path';
import { Page } from 'playwright-core';
import { newAdmin } from '../support/cast';
import { hostedBot } from '../support/hosting';
import { useModel } from '../support/models';
import { CountingToolServer } from '../support/tool-server';
import { eventually } from '../support/wait';
import {
  accessibilityFaults,
  button,
  choose,
  confirm,
  DESKTOP,
  dialog,
  field,
  link,
  loseAnswerTo,
  openAs,
  PHONE,
  see,
  sidewaysScrollers,
  toasted,
} from './support/browser';

describe.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('on a %s', (size, options) => {
  async function inspect(page: Page, name: string) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${size}-${name}.png`) });
    expect([...(await sidewaysScrollers(page)), ...(await accessibilityFaults(page))]).toEqual([]);
  }

  test('a local program is shown as one, with the cause of each tool that cannot be used', async () => {
    const ada = await newAdmin();
    const tools = await CountingToolServer.start({ matrix: { inputSchema: { type: 'array' } } });
    const { id } = await ada.post('/admin/tool-servers', { name: 'files', url: tools.url });
    // The shared server has no file of programs.
    await ada.server.sql("UPDATE tool_servers SET is_from_file = true, url = 'program:files' WHERE id = $1", [
      id,
    ]);
    const page = await openAs(ada, '/organisation/tool-servers', options);

    await see(page, 'Local program');
    await see(page.getByRole('row', { name: /matrix/ }), 'must be the JSON Schema of an object');
    await inspect(page, 'local-program');
    await choose(page, 'Options for files', 'Edit');
    await field(page, 'Available to').selectOption('members');
    expect(await dialog(page).getByRole('textbox').count()).toBe(0);
    await confirm(page, 'Save');
    await see(page, '5 tools · Everyone’s bots');
  });

  test('an administrator adds a server and sets ceilings, and gives a bot its tools', async () => {
    const ada = await newAdmin();
    const bot = await ada.createBot();
    const tools = await CountingToolServer.start({ odd: { description: '<b>Bold</b> claims. '.repeat(8) } });
    const given = async () =>
      (await ada.get(`/bots/${bot.id}/tools`)).tools.map(
        ({ name, policy, approver }: any) => `${name} ${policy} ${approver}`,
      );
    const page = await openAs(ada, '/organisation/tool-servers', options);

    await button(page, 'Add server').click();
    await field(page, 'Name').fill('Tracker');
    await field(page, 'URL').fill(tools.url);
    await field(page, 'Header value').fill('Bearer a-long-secret');
    await inspect(page, 'add-tool-server');
    await loseAnswerTo(page, '/admin/tool-servers');
    await button(dialog(page), 'Add server').click();
    await see(dialog(page), 'cannot be reached');
    await confirm(page, 'Add server');
    await field(page, 'Ceiling of echo').selectOption('Always allow');
    await toasted(page, 'Saved');
    await see(page, '<b>Bold</b>');
    await inspect(page, 'tool-servers');
    expect(await ada.list('/admin/tool-servers')).toMatchObject([{ hasHeaders: true }]);

    await page.goto(`/integrations/bots/${bot.id}/tools`);
    await field(page, 'Policy for echo').selectOption('Always allow');
    await field(page, 'Policy for deploy').selectOption('Ask every time');
    await field(page, 'Approver of deploy').selectOption('Ask the requester');
    await eventually(async () => (await given()).includes('deploy ask_every_time requester'));
    expect(await given()).toContain('echo always_allow owner');
    await inspect(page, 'bot-tools');

    tools.tools.echo = { description: 'Does something else now.' };
    await page.goto('/organisation/tool-servers');
    await button(page, 'Refresh').click();
    await see(page, 'something else');
    await page.goto(`/integrations/bots/${bot.id}/tools`);
    await field(page, 'Policy for deploy').selectOption('Not given');
    await toasted(page, 'Saved');
    expect(await field(page, 'Policy for echo').inputValue()).toBe('ask_every_time');
    expect(await given()).toEqual(['echo always_allow owner']);
  });

  test('an owner has a bot answer its alerts, and one of the rota reads the card and approves', async () => {
    const ada = await newAdmin();
    const bob = await ada.addPerson('Bob');
    const host = { properties: { to: { type: 'string', title: 'The host to deploy to' } } };
    const tools = await CountingToolServer.of(ada, { deploy: { inputSchema: host } });
    const bot = await hostedBot(ada);
    const toolCalls = [{ name: tools.functionName('deploy'), input: { to: 'db1' } }];
    (await useModel(ada)).next({ toolCalls }, 'Deployed.');
    const conversationId = await ada.createChannel('alerts');
    await ada.post(`/conversations/${conversationId}/members`, { botId: bot.id });
    const { url } = await ada.post(`/bots/${bot.id}/incoming-webhooks`, { name: 'Pager', conversationId });
    const page = await openAs(ada, `/integrations/bots/${bot.id}/tools`, options);

    await see(page, '“Ask after outside text” is suggested');
    await field(page, 'Policy for deploy').selectOption('Ask after outside text');
    await field(page, 'Approver of deploy').selectOption('Ask people I choose…');
    await dialog(page).getByLabel(/^Bob/).check();
    await confirm(page, 'Save');
    await button(page, 'Change the approvers of deploy').waitFor();
    await inspect(page, 'approvers');
    await link(page, 'Incoming webhooks').click();
    await button(page, 'Prompt of Pager').click();
    await field(page, 'Prompt').fill('Mend it.');
    await inspect(page, 'webhook-prompt');
    await confirm(page, 'Save');

    await fetch(url, { method: 'POST', body: '{"text": "db1 is down"}' });
    await eventually(async () => (await bob.list('/approvals')).length > 0);
    const inbox = await openAs(bob, '/inbox', { ...options, admin: ada });
    for (const text of [
      'The host to deploy to',
      'Asked by Ada',
      'shared account',
      'a post through a webhook',
    ])
      await see(inbox, text);
    await inspect(inbox, 'approval-of-an-alert');
    await button(inbox, 'Approve').click();
    expect((await tools.call(0)).input).toEqual({ to: 'db1' });
  });

  test('an owner schedules a routine without cron, sees its next times, and runs it', async () => {
    const ada = await newAdmin();
    const bot = await ada.createBot();
    const conversationId = await ada.createChannel('plans', [bot]);
    const routines = () => ada.list(`/bots/${bot.id}/routines`);
    const page = await openAs(ada, `/integrations/bots/${bot.id}`, { ...options, timezoneId: 'Asia/Tokyo' });

    await link(page, 'Routines').click();
    await button(page, 'Add routine').click();
    await field(page, 'Name').fill('Summary');
    await field(page, 'Prompt').fill('Sum up the week.');
    await field(page, 'Repeat').selectOption('Every Friday');
    await field(page, 'At').fill('16:30');
    await page.reload();
    await button(page, 'Add routine').click();
    await see(dialog(page), /^Next: (Fri[^·]*16:30( · )?){3}$/);
    await inspect(page, 'add-routine');
    await confirm(page, 'Save routine');
    await see(page, 'Every Friday at 16:30');
    await inspect(page, 'routines');
    expect(await routines()).toMatchObject([{ conversationId, cron: '30 16 * * 5', timeZone: 'Asia/Tokyo' }]);

    await choose(page, 'Options for Summary', 'Run now');
    await toasted(page, 'Sent to the bot');
    expect(await bot.newEvents()).toContainEqual(expect.objectContaining({ type: 'ROUTINE_DUE' }));
    await choose(page, 'Options for Summary', 'Edit');
    await field(page, 'Repeat').selectOption('By a cron expression');
    await field(page, 'Cron expression').fill('0 9 29 2 *');
    await confirm(page, 'Save routine');
    await choose(page, 'Options for Summary', 'Pause');
    await see(page, 'Paused');
    expect(await routines()).toMatchObject([{ cron: '0 9 29 2 *', isActive: false }]);
  });
});
