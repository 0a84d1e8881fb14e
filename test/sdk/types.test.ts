import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { node, ROOT, scratchFolder } from '../support/process';

const PRELUDE = `
import type { EventData } from ${JSON.stringify(join(ROOT, 'sdk/src/wire/events.js'))};
`;

/** What the compiler says against these lines. */
async function complaints(lines: string[]) {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true }));
  const source = PRELUDE + lines.join('\n');
  writeFileSync(join(folder, 'check.mts'), source);
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023'];
  const tsc = node(
    [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, 'check.mts'],
    {},
    { cwd: folder },
  );
  if ((await tsc.exited) === 0) return '';
  const quote = (_place: string, line: string) => source.split('\n')[Number(line) - 1].slice(0, 100);
  return `Refused:\n${tsc.stdout.replace(/^check\.mts\((\d+),\d+\)/gm, quote)}${tsc.stderr}`;
}

// The document holds an event's data as a string, so these types are checked against real events.
test("the SDK's event types fit an event of every kind", async () => {
  const ada = await newAdmin();
  const eventTypes = [
    'MESSAGE_CREATED',
    'MESSAGE_UPDATED',
    'MESSAGE_DELETED',
    'REACTION_ADDED',
    'REACTION_REMOVED',
    'MEMBER_JOINED',
    'MEMBER_LEFT',
  ];
  const [bot, bob] = [await ada.createBot('Bot', { eventTypes }), await ada.addPerson('Bob')];
  const channel = await ada.createChannel('team', [bot, bob]);
  const place = { conversation_id: channel };
  await bob.delete(`/conversations/${channel}/members/${bob.id}`);

  const message = `/messages/${(await ada.say(channel, 'Hello')).id}`;
  await ada.patch(message, { text: 'Hi' });
  await ada.put(`${message}/reactions/👍`);
  await ada.delete(`${message}/reactions/👍`);
  await ada.delete(message);

  await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'go', description: 'Go' }] });
  await ada.post(`/conversations/${channel}/commands`, { command: 'go' });
  const blocks = [{ type: 'actions', elements: [{ type: 'button', action_id: 'go', label: 'Go' }] }];
  const button = await bot.say(channel, 'Go?', { metadata_json: JSON.stringify({ version: 1, blocks }) });
  await ada.post(`/messages/${button}/interactions`, { actionId: 'go' });

  const { execution_task: task } = await bot.post('/bot/execution_tasks', { ...place, title: 'Task' });
  await ada.post(`/tasks/${task.widget_id}/review`, { decision: 'close', sequence: task.sequence });
  const { agent_run: run } = await bot.post('/bot/agent_runs', { ...place, idempotency_key: 'run' });
  await ada.post(`/agent-runs/${run.id}/stop`);
  const { approval } = await bot.post('/bot/approvals', { ...place, title: 'May I?' });
  await ada.post(`/approvals/${approval.id}/decision`, { decision: 'deny' });

  const yearly = { name: 'Review', prompt: 'Sum up.', cron: '0 9 1 7 *', timeZone: 'UTC' };
  const routine = await ada.post(`/bots/${bot.id}/routines`, { ...yearly, conversationId: channel });
  await ada.post(`/bots/${bot.id}/routines/${routine.id}/run`);

  const samples = Object.fromEntries((await bot.newEvents()).map(({ type, data }) => [type, data]));
  expect(await complaints([`const samples: EventData = ${JSON.stringify(samples, null, 1)};`])).toBe('');
});
