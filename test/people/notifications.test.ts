import { notificationsOf, startRun, updateRun } from '../support/agents';
import { newAdmin, Person } from '../support/cast';

async function team() {
  const ada = await newAdmin();
  const [bob, bot] = [await ada.addPerson('Bob'), await ada.createBot('Scout')];
  return { ada, bob, bot, ops: await ada.createChannel('ops', [bob, bot]) };
}

/** Leaves out the notice of the key that every colleague in a test is given. */
const noticesOf = async (person: Person, query = '') =>
  (await person.list(`/notifications${query}`)).filter(({ type }) => type !== 'api_key_created');

const unreadOf = async (person: Person) =>
  (await noticesOf(person, '?unread=true')).map(({ subject }) => subject).reverse();

test('a mention, a DM and a reply in your thread each tell you once, and nothing else does', async () => {
  const { ada, bob, bot, ops } = await team();
  const cleo = await ada.addPerson('Cleo');
  const root = await bob.say(ops, 'A note to myself, @Bob');
  await ada.say(ops, 'For @Scout, and for @Cleo who is not here');
  const mentionId = await bot.say(ops, 'Look, @Bob');
  const reply = await ada.say(ops, 'A reply', { parentMessageId: root.id });
  await bot.say(ops, 'A reply to the reply', { parent_message_id: reply.id });
  await ada.say(ops, 'Both, @Bob', { parentMessageId: root.id });
  await ada.say(await ada.openDm(bob), 'In private, @Bob');

  expect((await noticesOf(bob)).reverse()).toMatchObject([
    { type: 'mention', text: 'Scout mentioned you in #ops.', subject: 'Look, @Bob', messageId: mentionId },
    { type: 'thread_reply', text: 'Ada replied in your thread in #ops.', threadId: root.id },
    { type: 'thread_reply', botId: bot.id, threadId: root.id },
    { type: 'mention', threadId: root.id, resolvedAt: null },
    { type: 'direct_message', text: 'Ada sent you a message.' },
  ]);
  expect([await unreadOf(ada), await unreadOf(cleo)]).toEqual([[], []]);
});

test('reading messages settles the notifications of just those', async () => {
  const { ada, bob, ops } = await team();
  const root = await bob.say(ops, 'Root');
  await ada.say(ops, 'reply', { parentMessageId: root.id });
  const { msgIndex } = await ada.say(ops, '@Bob one');
  await ada.say(ops, '@Bob two');

  await bob.put(`/conversations/${ops}/read`, { msgIndex, topLevel: true });
  expect(await unreadOf(bob)).toEqual(['reply', '@Bob two']);
  await bob.put(`/conversations/${ops}/read`, { msgIndex: msgIndex + 1, threadId: root.id });
  expect(await unreadOf(bob)).toEqual(['@Bob two']);
  await bob.put(`/conversations/${ops}/read`, { msgIndex: msgIndex + 1 });
  expect((await noticesOf(bob)).map(({ resolvedAt }) => resolvedAt)).toEqual(
    Array(3).fill(expect.any(String)),
  );
});

test('a deleted message takes its notification along, and leaving hides the text of the rest', async () => {
  const { ada, bob, ops } = await team();
  await ada.say(ops, '@Bob stays');
  await ada.delete(`/messages/${(await ada.say(ops, '@Bob goes')).id}`);
  expect(await unreadOf(bob)).toEqual(['@Bob stays']);
  await bob.delete(`/conversations/${ops}/members/${bob.id}`);
  expect(await noticesOf(bob)).toMatchObject([{ subject: null, readAt: expect.any(String) }]);
});

test("a run's progress tells nobody, and its end says whether the owner asked for it", async () => {
  const { ada, bob, bot, ops } = await team();
  await ada.patch(`/bots/${bot.id}`, { notifyOnFinish: true });
  for (const asker of [ada, bob]) {
    const ask = await asker.say(ops, 'Go');
    const run = await startRun(bot, ops, { trigger_message_id: ask.id, parent_message_id: ask.id });
    await updateRun(bot, run, { status: 'using_tool', sequence: 2, public_text: 'Wait, @Bob' });
    expect(await unreadOf(bob)).toEqual([]);
    await updateRun(bot, run, { status: 'completed', sequence: 3, public_text: 'Done' });
  }
  expect(await notificationsOf(ada, 'run_finished')).toMatchObject([
    { isUnasked: true },
    { isUnasked: false },
  ]);
});
