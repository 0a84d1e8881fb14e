import { randomUUID } from 'node:crypto';
import { RUNS, TASKS } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { Client } from '../support/client';
import { confirm, put } from '../support/files';

let ada: Person, agent: Bot, channel: string, secret: string;

beforeEach(async () => {
  ada = await newAdmin();
  agent = await ada.createBot('Agent');
  channel = await ada.createChannel('ops', [agent]);
  secret = `slip-${randomUUID()}`;
});

/** Makes a keyed request, and gives its answer with the function that repeats it. */
async function keyed(caller: Client, method: string, path: string, body: object) {
  const key = { 'idempotency-key': randomUUID() };
  const repeat = () => caller.request(method, path, body, key);
  const first = await repeat();
  expect(JSON.stringify(first.body)).toContain(secret);
  expect((await repeat()).status).toBe(first.status);
  return { ...first, repeat };
}

async function expectErased(messageId: string, ...requests: Awaited<ReturnType<typeof keyed>>[]) {
  await ada.delete(`/messages/${messageId}`);
  for (const { status, repeat } of requests) {
    const again = await repeat();
    expect([again.status, again.headers.get('idempotent-replayed')]).toEqual([status, 'true']);
    expect(JSON.stringify(again.body)).not.toContain(secret);
  }
  expect(
    await ada.server.sql('SELECT result FROM idempotency_records WHERE strpos(result, $1) > 0', [secret]),
  ).toEqual([]);
}

test('no repeat brings back the text of a deleted approval', async () => {
  const asked = await keyed(agent, 'POST', '/bot/approvals', {
    conversation_id: channel,
    title: secret,
    description: secret,
  });
  const { id, message_id } = asked.body.approval;
  const decided = await keyed(ada, 'POST', `/approvals/${id}/decision`, { decision: 'approve' });
  expect([(await asked.repeat()).body, (await decided.repeat()).body]).toEqual([asked.body, decided.body]);
  expect(await ada.list('/notifications')).toMatchObject([
    { subject: secret, messageId: message_id, resolvedAt: decided.body.decidedAt },
  ]);

  await expectErased(message_id, asked, decided);
  expect(await ada.list('/notifications')).toMatchObject([{ subject: null }]);
});

test('no repeat brings back the text of a deleted message, or the name of its file', async () => {
  const upload = await keyed(ada, 'POST', `/conversations/${channel}/files`, {
    fileName: secret,
    fileSize: 2,
  });
  await put(upload.body.upload.url, 'Hi');
  await confirm(ada, channel, upload.body.file.id);
  const sent = await keyed(ada, 'POST', `/conversations/${channel}/messages`, {
    text: `@Agent ${secret}`,
    fileIds: [upload.body.file.id],
  });
  await ada.patch(`/messages/${sent.body.id}`, { text: 'Edited' });
  expect((await sent.repeat()).body).toEqual(sent.body);

  await expectErased(sent.body.id, upload, sent);
});

test('no repeat brings back the text of a deleted run or task', async () => {
  const run = await keyed(agent, 'POST', RUNS, { conversation_id: channel, content: secret });
  await expectErased(run.body.agent_run.message_id, run);

  const task = await keyed(agent, 'POST', TASKS, { conversation_id: channel, title: secret });
  const id = task.body.execution_task.widget_id;
  const changed = await keyed(agent, 'PATCH', `${TASKS}/${id}`, {
    action: 'update',
    sequence: 1,
    public_text: secret,
  });
  await agent.patch(`${TASKS}/${id}`, {
    action: 'update',
    sequence: 2,
    title: 'Later',
    public_text: 'Later',
  });
  expect((await changed.repeat()).body).toEqual(changed.body);
  await expectErased((await ada.get(`/tasks/${id}`)).threadId, task, changed);
});

test('what is not erased is repeated as it first was, though no record holds its text', async () => {
  const bot = await keyed(ada, 'POST', '/bots', { from: 'profile', name: secret });
  const share = await keyed(ada, 'POST', `/bots/${bot.body.id}/template-shares`, {});
  const machine = await keyed(ada, 'POST', '/machines', { name: secret });
  const opened = await keyed(ada, 'POST', '/conversations', { type: 'channel', name: secret });
  await ada.patch(`/bots/${bot.body.id}`, { name: 'Renamed', tier: 'fast' });
  await ada.delete(`/machines/${machine.body.id}`);
  await ada.patch(`/conversations/${opened.body.id}`, { name: 'renamed' });

  for (const { body, repeat } of [bot, share, machine, opened]) expect((await repeat()).body).toEqual(body);
  expect(
    await ada.server.sql('SELECT result FROM idempotency_records WHERE strpos(result, $1) > 0', [secret]),
  ).toEqual([]);
});
