import { startRun } from '../support/agents';
import { newAdmin } from '../support/cast';
import { tally } from '../support/client';
import { holdRow } from '../support/locks';
import { sharedServer } from '../support/server';
import { times } from '../support/wait';

test('a conversation that is held up delays only its own sends, from bots and from people', async () => {
  const ada = await newAdmin();
  const echo = await ada.createBot();
  const [stuck, free] = [await ada.createChannel('stuck', [echo]), await ada.createChannel('free', [echo])];
  const sendThirty = (channel: string) =>
    Promise.all(
      times(15, (index) => [
        echo.request(
          'POST',
          '/bot/messages',
          { conversation_id: channel, content: 'Hi' },
          { 'idempotency-key': `${channel}:${index}` },
        ),
        ada.request('POST', `/conversations/${channel}/messages`, { text: 'Hi' }),
      ]).flat(),
    );

  const lock = await holdRow(sharedServer, 'conversations', stuck);
  const held = sendThirty(stuck);
  expect(tally(await sendThirty(free))).toEqual({ 200: 15, 201: 15 });
  await lock.release();
  expect(tally(await held)).toEqual({ 200: 15, 201: 15 });
  expect((await ada.messages(stuck)).filter(({ text }) => text === 'Hi')).toHaveLength(30);
});

test('a Stop does not deadlock with the off switch, a new owner, a delete or offboarding', async () => {
  const server = sharedServer;
  const ada = await newAdmin(server);
  for (const ending of ['off', 'off and handed over', 'deleted', 'offboarded']) {
    const bob = await ada.addPerson('Bob');
    const agent = await bob.createBot('Agent');
    const channel = await ada.createChannel('ops', [agent]);
    const run = await startRun(agent, channel);
    const question = { conversation_id: channel, title: 'Go on?', agent_run_id: run.id };
    const { approval } = await agent.post('/bot/approvals', question);
    const end = {
      off: () => ada.status('PATCH', `/admin/bots/${agent.id}`, { isActive: false }),
      'off and handed over': () =>
        ada.status('PATCH', `/admin/bots/${agent.id}`, { isActive: false, ownerUserId: ada.id }),
      deleted: () => bob.status('DELETE', `/bots/${agent.id}`),
      offboarded: () => ada.status('PATCH', `/users/${bob.id}`, { isActive: false }),
    }[ending]!;

    // The Stop is first in line for the conversation, and will want the approval next.
    const lock = await holdRow(server, 'conversations', channel);
    const stopped = ada.status('POST', `/agent-runs/${run.id}/stop`);
    await lock.waitedForBy(1);
    const ended = end();
    await lock.waitedForBy(2);
    const lockable = await server.sql('SELECT FROM approvals WHERE id = $1 FOR UPDATE SKIP LOCKED', [
      approval.id,
    ]);
    await lock.release();

    expect([ending, lockable.length, await stopped, await ended]).toEqual([ending, 1, 200, 200]);
    expect(await ada.get(`/approvals/${approval.id}`)).toMatchObject({ status: 'expired' });
  }
});

test.each([
  [{ role: 'member' }, 403],
  [{ isActive: false }, 401],
])(
  'of two administrators who send each other %j at once, with a third present, one is refused',
  async (patch, status) => {
    const ada = await newAdmin();
    const [bob, cleo] = [await ada.addPerson('Bob', 'admin'), await ada.addPerson('Cleo', 'admin')];
    const lock = await holdRow(sharedServer, 'organisations', ada.organisationId);
    const answers = Promise.all([
      bob.request('PATCH', `/users/${cleo.id}`, patch),
      cleo.request('PATCH', `/users/${bob.id}`, patch),
    ]);
    await lock.waitedForBy(2);
    await lock.release();
    expect(tally(await answers)).toEqual({ 200: 1, [status]: 1 });
  },
);
