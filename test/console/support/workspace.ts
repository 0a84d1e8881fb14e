import { newAdmin } from '../../support/cast';
import { upload } from '../../support/files';
import { blocks, startRun } from './bots';

const DOLLAR = 100_000_000;

/** An organisation in the middle of a working day, with something on every screen. */
export async function busyWorkspace(mailDomain = 'northwind.example') {
  const ada = await newAdmin(undefined, 'Ada Lovelace');
  const grace = await ada.addPerson('Grace Hopper');
  const alan = await ada.addPerson('Alan Turing', 'admin');
  await ada.server.sql(`UPDATE organisations SET name = 'Northwind' WHERE id = $1`, [ada.organisationId]);
  await ada.server.sql(
    `UPDATE users SET email = lower(split_part(name, ' ', 1)) || '@' || $2 WHERE organisation_id = $1`,
    [ada.organisationId, mailDomain],
  );
  await ada.patch('/bot-settings', { agentRuns: { statusLocale: 'en' } });

  async function hire(
    owner: typeof ada,
    name: string,
    title: string,
    shape: string,
    colour: string,
    description: string,
  ) {
    const bot = await owner.createBot(name);
    await owner.patch(`/bots/${bot.id}`, {
      title,
      description,
      avatar: { shape, colour },
      visibility: 'team',
    });
    return bot;
  }
  const scout = await hire(
    ada,
    'Scout',
    'Build investigator',
    'hexagon',
    'violet',
    'Finds out why a build failed and proposes a fix. Never pushes to main.',
  );
  const shipper = await hire(
    ada,
    'Shipper',
    'Release manager',
    'shield',
    'orange',
    'Deploys what has passed its checks, and asks before it touches production.',
  );
  const triage = await hire(
    grace,
    'Inbox Triage',
    'Mail sorter',
    'rounded-square',
    'teal',
    'Sorts new mail by urgency and drafts the routine answers.',
  );
  await ada.patch(`/bots/${scout.id}`, { maxSpendMicroCents: 40 * DOLLAR });
  await ada.put(`/bots/${shipper.id}/commands`, {
    commands: [
      { name: 'deploy', description: 'Deploy a service', usage: '<service> [version]' },
      { name: 'rollback', description: 'Go back to the last release', usage: '<service>' },
    ],
  });
  await grace.post(`/bots/${triage.id}/template-shares`);
  await ada.post('/api-keys', { name: 'Release pipeline', scope: 'write' });
  const machine = await ada.post('/machines', { name: 'Work laptop', localExecution: 'ask_every_time' });

  const general = await ada.createChannel('general', [grace, alan, shipper]);
  const releases = await ada.createChannel('releases', [grace, alan, scout, shipper]);
  await ada.createChannel('incidents', [alan], 'private');
  await grace.createChannel('design');
  await grace.say(await grace.openDm(ada), 'Do you have a minute?');
  const mail = await ada.openDm(triage);
  await triage.say(mail, 'Three urgent mails came in overnight.');
  await triage.say(mail, 'I have drafted an answer to each.');

  const notes = await alan.say(
    general,
    '## This week\n- [x] Move billing to the new queue\n- [ ] Retire `legacy-sync`\n\n| Service | p95 |\n| --- | --- |\n| api | 84 ms |\n| web | 120 ms |\n\n```sh\nnpm run migrate -- --dry-run\n```\n> Details are in [the plan](https://example.com/plan).',
  );
  await grace.say(general, 'Thanks. @Ada Lovelace will you take the second one?', {
    parentMessageId: notes.id,
  });
  await ada.say(general, 'Yes, on Thursday.', { parentMessageId: notes.id });
  await shipper.say(
    general,
    '**api 2.14.0** has passed its checks.',
    blocks(
      {
        type: 'fields',
        fields: [
          { label: 'Commit', value: '`9f3c2ab`' },
          { label: 'Tests', value: '1,204 passed' },
        ],
      },
      {
        type: 'actions',
        elements: [
          { type: 'button', action_id: 'deploy', label: 'Deploy', style: 'primary' },
          {
            type: 'select',
            action_id: 'when',
            placeholder: 'Later…',
            options: [{ label: 'Tonight', value: 'night' }],
          },
          { type: 'button', action_id: 'notes', label: 'Changelog', url: 'https://example.com/changes' },
        ],
      },
    ),
  );

  const ask = await grace.say(releases, '@Scout the nightly build on `main` is red. Can you find out why?');
  for (const person of [ada, alan]) await person.put(`/messages/${ask.id}/reactions/👀`);
  await alan.say(releases, 'It began after the time zone change.', { parentMessageId: ask.id });
  const { widget_id } = (
    await scout.post('/bot/execution_tasks', {
      conversation_id: releases,
      title: 'Find why the nightly build fails',
    })
  ).execution_task;
  await scout.patch(`/bot/execution_tasks/${widget_id}`, {
    action: 'complete',
    sequence: 1,
    public_text:
      '`invoice.test.ts` assumes that a day has 24 hours, and the clocks changed on Sunday. With the fix, **all 1,204 tests pass**.',
  });
  await shipper.post('/bot/approvals', {
    conversation_id: releases,
    title: 'Deploy api 2.14.1 to production',
    machine_id: machine.id,
  });
  await (
    await startRun(scout, releases)
  )('using_tool', { public_text: 'Looking for the same mistake in the other services.' });

  const scoutDm = await ada.openDm(scout);
  const request = await ada.say(scoutDm, 'List our flaky tests, please.');
  const task = await scout.post('/bot/execution_tasks', {
    conversation_id: scoutDm,
    parent_message_id: request.id,
    title: 'List the flaky tests',
    description: 'From the last 30 days of builds.',
  });
  await (
    await startRun(scout, scoutDm, { widget_id: task.execution_task.widget_id })
  )('completed', {
    public_text: 'Four tests failed and then passed with no change.',
    attachments: [
      {
        file_id: await upload(
          scout,
          scoutDm,
          'flaky-tests.csv',
          Buffer.alloc(18_000, 'test,failures\n'),
          'text/csv',
        ),
      },
    ],
    cost_micro_cents: 12.4 * DOLLAR,
  });
  await (
    await startRun(scout, scoutDm)
  )('failed', { error_code: 'ci_unreachable' });

  return { ada, grace, scout, shipper, triage, general, releases, scoutDm, notes };
}
