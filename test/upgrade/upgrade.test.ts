import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { actOnTask, updateRun } from '../support/agents';
import { Bot, Person } from '../support/cast';
import { bearer, Client } from '../support/client';
import { confirm, download } from '../support/files';
import { Receiver } from '../support/receiver';
import { OwnServer, planServer } from '../support/server';
import { eventually } from '../support/wait';

/** What record.js stored of a data folder of the release. */
const FOLDER = join(__dirname, '1.0.0');
const stored = (name: string) => readFileSync(join(FOLDER, name), 'utf8');
const facts = JSON.parse(stored('facts.json'));
const ageSeconds = Math.floor((Date.now() - facts.recordedAt) / 1000);

/** Moves every time in the text forward, so that nothing has aged out, and the day's spend is today's. */
function asIfJustRecorded(text: string) {
  const today = new Date().toISOString();
  const later = (time: string) =>
    new Date(Date.parse(`${time.replace(' ', 'T')}Z`) + ageSeconds * 1000).toISOString();
  return text
    .replace(/\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d/g, (time) => later(time).slice(0, 19))
    .replace(/(?<=_unix\\?":)\d{10}/g, (seconds) => String(Number(seconds) + ageSeconds))
    .replace(/(?<=['"])\d{4}-\d\d(-\d\d)?(?=['"])/g, (day) => today.slice(0, day.length));
}

/** Leaves out what is new in each answer: a repeated upload gets a fresh URL, and a call moves its key's last use. */
function lasting(name: string, value: any) {
  // The starter templates have since been reworded.
  if (value?.source === 'starter') return { ...value, description: expect.any(String) };
  if (name === 'upload') return { method: value.method, headers: value.headers };
  return name === 'lastUsedAt' ? undefined : value;
}

const calls = asIfJustRecorded(stored('calls.jsonl'))
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line, lasting));

let server: OwnServer, receiver: Receiver, ada: Person, bob: Person, agent: Bot;

beforeAll(async () => {
  receiver = await Receiver.start();
  receiver.secret = facts.webhookSecret;
  server = await planServer({ SECRET_KEY: stored('secret-key'), WEBHOOK_ALLOW_PRIVATE: 'true' });
  cpSync(join(FOLDER, 'storage'), join(server.dataDir, 'storage'), { recursive: true });
  await server.sql(`${asIfJustRecorded(stored('database.sql')).replaceAll(facts.webhookUrl, receiver.url)}
    RESET ALL;
    UPDATE deliveries SET retry_at = now();
    UPDATE delivery_lanes SET due_at = now()`);
  await server.start();
  [ada, bob] = [facts.adaKey, facts.bobKey].map((key) => new Person(server, '', '', key, ''));
  agent = new Bot(server, facts.agentId, facts.agentToken);
});

/** The release repeated the text of a message that had since been deleted. */
const corrected = (answer: any) =>
  answer?.text === 'A slip'
    ? { ...answer, text: '', isDeleted: true, modifiedAt: expect.any(String) }
    : answer;

// Repeats come first, so that the reads show that they made nothing new.
test.each([...calls.filter(({ key }) => key), ...calls.filter(({ key }) => !key)])(
  '$method $path is answered as the release answered it',
  async ({ as, method, path, body, key, status, replayed, answer }) => {
    const now = await new Client(server, bearer(as)).request(
      method,
      path,
      body,
      key && { 'idempotency-key': key },
    );
    // A cursor now names its event after its number.
    const cursor = answer?.next_cursor && {
      next_cursor: expect.stringContaining(answer.next_cursor.slice(0, -1)),
    };
    expect(now).toMatchObject({ status, body: corrected(cursor ? { ...answer, ...cursor } : answer) });
    if (replayed) expect(now.headers.get('idempotent-replayed')).toBe(replayed);
  },
);

test('a stored idempotency key still refuses another body', async () => {
  for (const route of ['/bots', '/bot/messages', '/bot/approvals', '/bot/execution_tasks']) {
    const { as, body, key } = calls.find(({ path }) => path === route);
    const field = ['name', 'content', 'title'].find((name) => name in body)!;
    const client = new Client(server, { ...bearer(as), 'idempotency-key': key });
    expect(await client.refusal('POST', route, { ...body, [field]: 'Other' })).toBe(
      '409 idempotency_conflict',
    );
  }
});

test('a stored idempotency record gives back no text that was erased', async () => {
  const { id, question, decision } = facts.erasedApproval;
  const key = { 'idempotency-key': 'erased' };
  const answers = [
    await agent.post('/bot/approvals', question, key),
    await bob.post(`/approvals/${id}/decision`, decision, key),
  ];
  expect(answers).toMatchObject([{ approval: { id } }, { id }]);
  expect(JSON.stringify(answers)).not.toContain(question.title);
});

test('passwords, sign-ins and invites work, and a revoked key does not', async () => {
  const visitor = new Client(server, { origin: server.url });
  await visitor.post('/auth/sign-in', facts.bobSignIn);
  await visitor.post('/auth/accept-invite', { token: facts.cleoInvite });
  expect(await visitor.status('GET', '/me', undefined, { cookie: facts.bobCookie })).toBe(200);
  expect(await visitor.status('GET', '/me', undefined, bearer(facts.revokedKey))).toBe(401);
});

test('files keep their bytes, and an upload can still be confirmed', async () => {
  expect((await confirm(bob, facts.channel, facts.unconfirmedFile)).status).toBe(200);
  for (const [id, text] of Object.entries({ ...facts.files, [facts.unconfirmedFile]: 'Draft' }))
    expect((await download(bob, facts.channel, id)).bytes.toString()).toBe(text);
});

test('the stored messages become searchable', async () => {
  const written = (await bob.messages(facts.channel)).filter(
    ({ system, isDeleted }) => !system && !isDeleted,
  );
  expect(written.length).toBeGreaterThan(0);
  const everything = `/search/messages?q=-unwritten&conversationId=${facts.channel}`;
  await eventually(async () => (await bob.list(everything)).length === written.length);
});

test('pending deliveries arrive in order, signed with the stored secret', async () => {
  const deliveries = () => ada.list(`/bots/${facts.hookId}/deliveries`);
  await eventually(async () => (await deliveries()).every(({ state }) => state === 'delivered'));
  expect(await deliveries()).toMatchObject([{ attempts: 2 }, { attempts: 2 }]);
  expect(receiver.texts).toEqual(['First', 'Second']);
  expect(receiver.received.map((request) => receiver.verifies(request))).toEqual([true, true]);
});

test("open work goes on, and the bot's last cursor gives just what is new", async () => {
  const { next_cursor } = calls.find(({ path }) => path.startsWith('/bot/events')).answer;
  await bob.post(`/approvals/${facts.pendingApproval}/decision`, { decision: 'approve' });
  const { events } = await agent.get(`/bot/events?cursor=${next_cursor}`);
  expect(events).toMatchObject([{ event_type: 'APPROVAL_DECIDED' }]);

  const end = { status: 'completed', sequence: 3, public_text: 'Done' };
  expect(await updateRun(agent, { id: facts.workingRun }, end)).toMatchObject(end);
  const { execution_task } = await new Client(server, bearer(facts.taskCapability)).get(
    '/runtime/execution_task',
  );
  expect(await actOnTask(agent, execution_task, { action: 'complete', sequence: 3 })).toMatchObject({
    status: 'completed',
    public_text: 'Nearly done',
  });
  expect(server.program.logLines.filter(({ level }) => level === 'error')).toEqual([]);
});
