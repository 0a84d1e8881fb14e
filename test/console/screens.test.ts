/** Visits every screen. With SCREENSHOTS set to a folder, it saves a picture of each there. */
import { join } from 'node:path';
import { Page } from 'playwright-core';
import { Bot, newAdmin } from '../support/cast';
import { Receiver, reply } from '../support/receiver';
import { eventually } from '../support/wait';
import { nextEvent } from './support/bots';
import {
  accessibilityFaults,
  button,
  choose,
  composer,
  DESKTOP,
  dialog,
  moveTo,
  newPage,
  openAs,
  PHONE,
  see,
  sidewaysScrollers,
} from './support/browser';
import { addHostedWork } from './support/hosted';
import { busyWorkspace } from './support/workspace';

jest.setTimeout(600_000);

let workspace: Awaited<ReturnType<typeof busyWorkspace>>;
let hosted: Awaited<ReturnType<typeof addHostedWork>>;
beforeAll(async () => {
  workspace = await busyWorkspace();
  hosted = await addHostedWork(workspace.ada);
});

describe.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('%s, light and dark: everything fits and axe finds nothing serious', (size, options) => {
  const faults: string[] = [];
  afterEach(() => expect(faults.splice(0)).toEqual([]));

  async function inspect(page: Page, name: string, landmark: string) {
    await see(page, landmark);
    await eventually(async () => (await page.getByRole('progressbar').count()) === 0);
    const found = await sidewaysScrollers(page);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${size}-${colorScheme}-${name}.png`) });
      // The themes differ in colour alone.
      found.push(
        ...(await accessibilityFaults(page, colorScheme === 'dark' ? ['color-contrast'] : undefined)),
      );
    }
    faults.push(...found.map((fault) => `${name}: ${fault}`));
  }

  async function tour(page: Page, stops: [name: string, path: string, landmark: string][]) {
    for (const [name, path, landmark] of stops) {
      await moveTo(page, path);
      await inspect(page, name, landmark);
    }
  }

  test('signing in, and a new organisation', async () => {
    const ada = await newAdmin();
    const general = await ada.createChannel('general');
    const { inviteUrl } = await ada.post(`/users/${ada.id}/invite`);
    const visitor = await newPage(options);
    await visitor.goto(ada.server.url);
    await inspect(visitor, 'sign-in', 'Sign in to Botyard');
    await visitor.goto(inviteUrl);
    await inspect(visitor, 'invite', 'Welcome to');

    const page = await openAs(ada, '/nowhere', options);
    await inspect(page, 'not-found', 'There is no such page');
    await tour(page, [
      ['empty-channel', `/chat/${general}`, 'Create your first bot'],
      ['empty-inbox', '/inbox', 'Nothing is waiting'],
      ['empty-bots', '/integrations/bots', 'No bots yet'],
      ['empty-models', '/organisation/models', 'No model yet'],
    ]);
  });

  test('chat', async () => {
    const { ada, shipper, general, releases, scoutDm, notes } = workspace;
    const page = await openAs(ada, `/chat/${general}`, options);
    await composer(page).fill('/');
    await inspect(page, 'commands-picker', 'Deploy a service');
    await composer(page).fill('');
    await button(page, 'Deploy').click();
    const fields = [
      {
        name: 'where',
        label: 'Environment',
        type: 'select',
        options: [{ label: 'Staging', value: 'staging' }],
      },
      { name: 'why', label: 'Reason', type: 'textarea' },
      { name: 'tell', label: 'Tell the channel', type: 'checkbox' },
    ];
    const answer = async (outcome: object) =>
      shipper.post(
        `/bot/interactions/${(await nextEvent(shipper, 'INTERACTION')).interaction_id}/respond`,
        outcome,
      );
    await answer({ open_modal: { title: 'Deploy api 2.14.0', fields } });
    await inspect(page, 'modal', 'Environment');
    await button(dialog(page), 'Submit').click();
    await answer({ ephemeral_text: 'Queued. I will tell you when it is live.' });
    await inspect(page, 'blocks', 'Queued.');

    await tour(page, [
      ['thread', `/chat/${general}/${notes.id}`, 'on Thursday'],
      ['direct', `/chat/${scoutDm}`, 'Ci unreachable'],
      ['channel', `/chat/${releases}`, 'Needs review'],
      ['inbox', '/inbox', 'Activity'],
    ]);
    if (size === 'phone') await button(page, 'Open navigation').click();
    await inspect(page, 'navigation', 'Direct messages');
    await page.getByRole('button', { name: 'Jump to…' }).click();
    await inspect(page, 'switcher', 'Create a bot');
  });

  test('bots', async () => {
    const { ada, scout, shipper, triage } = workspace;
    const page = await openAs(ada, '/inbox', options);
    await tour(page, [
      ['bots', '/integrations/bots', 'Shared by colleagues'],
      ['profile', `/integrations/bots/${scout.id}`, 'Standing rules'],
      ['shared-profile', `/integrations/bots/${triage.id}`, 'Only Grace Hopper'],
      ['connect', `/integrations/bots/${scout.id}/connect`, 'Regenerate token'],
      ['commands', `/integrations/bots/${shipper.id}/commands`, '/rollback'],
      ['conversations', `/integrations/bots/${scout.id}/conversations`, 'Direct message with Ada'],
      ['runs', `/integrations/bots/${scout.id}/runs`, 'ci_unreachable'],
      ['gallery', '/integrations/bots/new', 'From your organisation'],
    ]);
    await button(page, 'Start from scratch').click();
    await dialog(page).getByLabel('Name').fill('Doorbell');
    await page.getByRole('radio', { name: /^Your own program/ }).check();
    await inspect(page, 'new-bot', 'Standing rules');
    await button(dialog(page), 'Create bot').click();
    await inspect(page, 'token', 'Connect Doorbell');

    const { id } = (await ada.list('/bots')).at(-1);
    await Receiver.of(ada, { id } as Bot, reply(503));
    await ada.say((await ada.post('/conversations', { type: 'dm', botId: id })).id, 'Anyone in?');
    await page.goto(`/integrations/bots/${id}/deliveries`);
    await inspect(page, 'deliveries', 'HTTP 503');
    await ada.delete(`/bots/${id}`);
  });

  test('models and hosted bots', async () => {
    const page = await openAs(workspace.ada, `/chat/${hosted.clerkDm}`, options);
    await page.getByText('2 steps').click();
    await inspect(page, 'tool-call', 'Needs approval');
    await page.getByRole('listitem').getByText('find_order').click();
    await inspect(page, 'steps', '49.00 and 49.00');
    await tour(page, [
      ['hosted', `/integrations/bots/${hosted.clerk.id}/connect`, 'It answers each direct message'],
      ['usage', '/organisation/usage', 'Newest first'],
      ['models', '/organisation/models', 'Connected'],
    ]);
    await choose(page, 'Options for Balanced', 'Edit');
    await inspect(page, 'tier', 'Cached input price');
    await button(dialog(page), 'Cancel').click();
    await button(page, 'Add provider').click();
    await inspect(page, 'provider', 'Base URL');
  });

  test('organisation', async () => {
    await tour(await openAs(workspace.ada, '/inbox', options), [
      ['people', '/organisation/people', 'Alan Turing'],
      ['api-keys', '/organisation/api-keys', 'Release pipeline'],
      ['machines', '/organisation/machines', 'Work laptop'],
      ['policies', '/organisation/policies', 'Local execution ceiling'],
      ['all-bots', '/organisation/bots', '$12.40'],
      ['audit-log', '/organisation/audit-log', 'Bot updated'],
    ]);
  });
});
