import { openTask, startRun, updateRun } from '../support/agents';
import { ALL_EVENTS, Bot, newAdmin, Person } from '../support/cast';
import { upload } from '../support/files';
import { noTraceOf, rareWord, tracesOf } from '../support/traces';
import { eventually } from '../support/wait';

let ada: Person, bot: Bot, channel: string, word: string;

const keyed = () => ({ 'idempotency-key': rareWord() });
const blocksWith = (value: string) =>
  JSON.stringify({
    version: 1,
    blocks: [{ type: 'actions', elements: [{ type: 'button', action_id: 'go', label: 'Go', value }] }],
  });
const isIndexed = () => eventually(async () => (await tracesOf(word)).includes('search_entries'));

async function writeAs(person: Person) {
  const fileIds = [await upload(person, channel, `${word}.txt`, word)];
  const { id } = await person.post(`/conversations/${channel}/messages`, { text: word, fileIds }, keyed());
  await person.patch(`/messages/${id}`, { text: `${word} again` });
}

async function decideAndReviewAs(person: Person, title: string, more: object = {}) {
  const question = { conversation_id: channel, title, description: title, ...more };
  const { approval } = await bot.post('/bot/approvals', question, keyed());
  await person.post(`/approvals/${approval.id}/decision`, { decision: 'deny', comment: word }, keyed());
  const task = await openTask(bot, channel, { title, description: title });
  const review = { decision: 'close', sequence: task.sequence, comment: word };
  await person.post(`/tasks/${task.widget_id}/review`, review, keyed());
}

/** Puts the word into every kind of message, and so into every place that copies one. */
async function spread() {
  await writeAs(ada);
  const clicked = await bot.say(channel, word, { metadata_json: blocksWith(word) });
  await ada.post(`/messages/${clicked}/interactions`, { actionId: 'go' });
  const run = await startRun(bot, channel);
  await bot.put(`/bot/agent_runs/${run.id}/steps/one`, {
    title: word,
    status: 'completed',
    input: word,
    output: word,
  });
  await updateRun(bot, run, { status: 'writing', sequence: 2, public_text: word });
  await decideAndReviewAs(ada, word);
  await isIndexed();
  expect(await tracesOf(word)).toEqual(
    expect.arrayContaining([
      'agent_runs',
      'approvals',
      'event_payloads',
      'execution_tasks',
      'files',
      'messages',
      'run_steps',
      'a stored file',
    ]),
  );
}

beforeEach(async () => {
  word = rareWord();
  ada = await newAdmin();
  bot = await ada.createBot('Scout', { eventTypes: ALL_EVENTS });
  channel = await ada.createChannel('team', [bot, await ada.createBot('Bystander')]);
});

test('a delete leaves the text in no table and no file', async () => {
  await spread();
  for (const { id, system } of await ada.messages(channel)) if (!system) await ada.delete(`/messages/${id}`);
  await noTraceOf(word);
});

test('retention leaves the text in no table and no file', async () => {
  await spread();
  await ada.server.sql(
    "UPDATE messages SET created_at = created_at - interval '2 days' WHERE conversation_id = $1",
    [channel],
  );
  await ada.patch('/admin/retention', { messageDays: 1 });
  await noTraceOf(word);
});

test("an erasure leaves a person's names, address and words in no table and no file", async () => {
  const bob = await ada.addPerson(`First ${word}`, 'admin');
  await ada.post(`/conversations/${channel}/members`, { userId: bob.id }, keyed());
  await ada.patch(`/users/${bob.id}`, { name: `Second ${word}` });
  await ada.post('/conversations', { type: 'dm', userId: bob.id }, keyed());
  await writeAs(bob);
  await upload(bob, channel, `${word}-unsent.txt`, word);
  await bob.patch(`/conversations/${channel}`, { name: 'renamed' });
  await decideAndReviewAs(bob, 'Go on?', { approver_ids: [bob.id] });
  await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'ask', description: 'Ask' }] });
  const command = await bob.post(`/conversations/${channel}/commands`, { command: 'ask', text: word });
  await bot.post(`/bot/interactions/${command.id}/respond`, { ephemeral_text: word });
  const machine = await bob.post('/machines', { name: word }, keyed());
  const own = await bob.createBot('Own');
  await own.join(channel);
  await own.post('/bot/approvals', { conversation_id: channel, title: 'Run it?', machine_id: machine.id });
  await bob.post('/api-keys', { name: word, scope: 'read' });
  await bob.post('/api-keys', { name: 'For Ada', scope: 'read', userId: ada.id });
  await bob.delete(`/conversations/${channel}/members/${bob.id}`);
  await isIndexed();
  expect(await tracesOf(word)).toEqual(
    expect.arrayContaining(['audit_entries', 'interactions', 'machines', 'notifications', 'users']),
  );

  await ada.patch(`/users/${bob.id}`, { isActive: false });
  await ada.post(`/users/${bob.id}/erase`);
  await noTraceOf(word);
  await noTraceOf(bob.email);
  expect((await ada.list(`/admin/audit-log?targetId=${bob.id}`)).map(({ action }) => action)).toEqual(
    expect.arrayContaining(['user.created', 'user.erased']),
  );
});
