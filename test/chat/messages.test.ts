import { ALL_EVENTS, Bot, newAdmin, Person } from '../support/cast';
import { tally } from '../support/client';
import { times } from '../support/wait';

let ada: Person, bob: Person, echo: Bot, channel: string;

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  echo = await ada.createBot('Echo', { eventTypes: ALL_EVENTS });
  channel = await ada.createChannel('team', [bob, echo]);
});

test('a person and a bot hold a conversation in a DM', async () => {
  const dm = await ada.openDm(echo);
  const [adaStream, echoStream] = [await ada.stream('/stream'), await echo.stream('/bot/stream')];
  const question = await ada.say(dm, 'Привет 👋');

  const data = {
    message_id: question.id,
    conversation_id: dm,
    conversation_type: 'dm',
    thread_id: '',
    parent_message_id: '',
    author_id: ada.id,
    author_name: 'Ada',
    author_type: 'user',
    text: 'Привет 👋',
    msg_index: 1,
    sent_at: question.createdAt,
    mentions: [],
    attachments: [],
    conversation_context: {
      conversation_id: dm,
      type: 'chat',
      scope: 'dm',
      is_direct: true,
      is_public: false,
    },
  };
  expect(await echo.newEvents()).toEqual([{ type: 'MESSAGE_CREATED', id: expect.any(String), data }]);
  expect(await echoStream.frame(() => true)).toEqual({
    event: 'message.new',
    ...data,
    cursor: expect.any(String),
  });

  const answerId = await echo.say(dm, 'Hello', { display_name: 'Someone else' });
  expect(await adaStream.frame(({ message }) => message?.id === answerId)).toMatchObject({
    event: 'message.new',
    message: {
      text: 'Hello',
      msgIndex: 2,
      displayName: 'Someone else',
      author: { id: echo.id, type: 'bot', name: 'Echo' },
    },
  });
  expect(await echo.newEvents()).toEqual([]);
  expect(await ada.get(`/conversations/${dm}`)).toMatchObject({ unreadCount: 1, peer: { id: echo.id } });
  expect(await ada.put(`/conversations/${dm}/read`, { msgIndex: 2 })).toMatchObject({ unreadCount: 0 });
});

test("a root's count follows replies that arrive together and are deleted twice, and its thread pages whole", async () => {
  const roots = [await ada.say(channel, 'first'), await ada.say(channel, 'second')];
  const replies = await Promise.all(
    times(9, (index) => bob.say(channel, 'reply', { parentMessageId: roots[index < 6 ? 0 : 1].id })),
  );
  await Promise.all([0, 0, 1].map((index) => bob.delete(`/messages/${replies[index].id}`)));
  const path = `/conversations/${channel}/messages`;
  const [second, first] = await ada.list(`${path}?topLevel=true`);
  expect([first.replyCount, second.replyCount]).toEqual([4, 3]);
  for (const limit of [1, 2, 3, 4, 5]) {
    const thread = await ada.list(`${path}?threadId=${second.id}`, limit);
    expect(thread.map(({ text }) => text)).toEqual(['reply', 'reply', 'reply', 'second']);
  }
  expect(await ada.list(`${path}?threadId=${second.id}&topLevel=true`)).toEqual([second]);
});

test('a reply to a reply goes to the root, and a root elsewhere is refused', async () => {
  const root = await ada.say(channel, 'root');
  const reply = await echo.say(channel, 'one', { thread_id: root.id });
  await bob.say(channel, 'two', { parentMessageId: reply });
  await ada.say(channel, 'outside');

  const thread = await echo.history(channel, `thread_id=${root.id}`);
  expect(thread.map((message) => [message.text, message.parent_message_id])).toEqual([
    ['two', root.id],
    ['one', root.id],
    ['root', null],
  ]);
  expect((await ada.get(`/messages/${root.id}`)).replyCount).toBe(2);
  expect(await ada.list(`/conversations/${channel}/messages?threadId=${root.id}`, 2)).toHaveLength(3);

  const elsewhere = await ada.createChannel('other', [echo]);
  const stray = { conversation_id: elsewhere, content: 'x', parent_message_id: root.id };
  expect((await echo.request('POST', '/bot/messages', stray)).body).toEqual({
    code: 'invalid_request',
    error: 'parent_message_id must be a message in this conversation.',
  });
});

test('an edit replaces the text and the metadata, and only the author makes one', async () => {
  const metadata = '{ "version":1,  "blocks":[{"type":"divider"}] }';
  const id = await echo.say(channel, 'first', { metadata_json: metadata });
  expect((await echo.history(channel))[0].bot_metadata_json).toBe(metadata);

  expect(await echo.patch(`/bot/messages/${id}`, { content: 'second' })).toEqual({
    ok: true,
    message_id: id,
  });
  const [edited] = await echo.history(channel);
  expect(edited).toMatchObject({ text: 'second', bot_metadata_json: null });
  expect(edited.modified_at > edited.created_at).toBe(true);

  const hers = await ada.say(channel, 'mine');
  expect(await echo.status('PATCH', `/bot/messages/${hers.id}`, { content: 'x' })).toBe(403);
  expect(await bob.status('PATCH', `/messages/${hers.id}`, { text: 'x' })).toBe(403);
  expect(await bob.status('DELETE', `/messages/${hers.id}`)).toBe(403);
});

test('a delete leaves a tombstone and erases the text from kept events', async () => {
  const { id, msgIndex } = await bob.say(channel, 'a secret for @Ada');
  await bob.patch(`/messages/${id}`, { text: 'still a secret' });
  await echo.put(`/bot/messages/${id}/reactions/👀`);
  await ada.delete(`/messages/${id}`);

  expect((await echo.history(channel))[0]).toMatchObject({
    id,
    author_id: bob.id,
    is_deleted: true,
    text: '',
    mentions: [],
    reaction_count: 0,
  });
  const events = await echo.newEvents();
  expect(events.map(({ type }) => type)).toEqual(['MESSAGE_CREATED', 'MESSAGE_UPDATED', 'MESSAGE_DELETED']);
  expect(JSON.stringify(events)).not.toContain('secret');
  expect(events[2].data).toEqual({
    conversation_id: channel,
    user_id: ada.id,
    message_id: id,
    msg_index: msgIndex,
  });
  expect(await bob.status('PATCH', `/messages/${id}`, { text: 'back' })).toBe(404);
});

test('a reaction counts once for each member', async () => {
  const id = await echo.say(channel, 'ship it?');
  await Promise.all(
    [...times(5, () => ada), bob].map((person) => person.put(`/messages/${id}/reactions/👍`)),
  );
  const { reactions } = await bob.delete(`/messages/${id}/reactions/👍`);

  expect(reactions).toEqual([{ emoji: '👍', count: 1, memberIds: [ada.id] }]);
  expect((await echo.history(channel))[0].reaction_count).toBe(1);
  expect((await echo.newEvents()).map(({ type }) => type)).toEqual([
    'REACTION_ADDED',
    'REACTION_ADDED',
    'REACTION_REMOVED',
  ]);
});

test('mentions name members by id or by name in any case', async () => {
  const longer = await ada.addPerson('Bob Иванов');
  const outsider = await ada.addPerson('Outsider');
  await ada.post(`/conversations/${channel}/members`, { userId: longer.id });
  const mentionsIn = async (text: string) => (await ada.say(channel, text)).mentions;

  expect(await mentionsIn(`@ECHO, ask <@${bob.id.toUpperCase()}>`)).toEqual([echo.id, bob.id]);
  expect(await mentionsIn('(@bob иванов)')).toEqual([longer.id]);
  expect(await mentionsIn(`me@bob @bobby @Outsider <@${outsider.id}>`)).toEqual([]);
});

test('joins, leaves and renames are written into the history', async () => {
  await ada.patch(`/conversations/${channel}`, { name: 'crew' });
  await bob.delete(`/conversations/${channel}/members/${bob.id}`);

  const [left, renamed, ...joins] = await echo.history(channel);
  expect(left).toMatchObject({
    is_system: true,
    system_type: 'user_left',
    author_id: '',
    author_type: 'system',
    text: '',
  });
  expect(renamed.system_data).toEqual({
    user_id: ada.id,
    user_name: 'Ada',
    target_id: channel,
    target_name: '#crew',
    old_value: 'team',
    new_value: 'crew',
  });
  expect(joins.map(({ system_data }) => system_data.user_name)).toEqual(['Echo', 'Bob']);
  expect(await echo.newEvents()).toMatchObject([
    { type: 'MEMBER_LEFT', data: { member_id: bob.id, member_type: 'user', user_id: bob.id } },
  ]);
});

test('blocks that cannot be drawn are kept and named', async () => {
  const metadata_json = JSON.stringify({
    version: 1,
    blocks: [{ type: 'carousel' }, { type: 'text' }, { type: 'divider' }],
  });
  const { warnings } = await echo.post('/bot/messages', { conversation_id: channel, metadata_json });

  expect(warnings).toEqual([expect.stringContaining('"carousel"'), expect.stringContaining('blocks[1]')]);
  expect((await echo.history(channel))[0].bot_metadata_json).toBe(metadata_json);
  expect(
    await echo.status('POST', '/bot/messages', {
      conversation_id: channel,
      content: '',
      metadata_json: '{}',
    }),
  ).toBe(400);
});

test('the list leaves replies out on request, in a thread too', async () => {
  const root = await ada.say(channel, 'root');
  await bob.say(channel, 'reply', { parentMessageId: root.id });
  const last = await ada.say(channel, 'last');
  const texts = async (query: string) =>
    (await ada.list(`/conversations/${channel}/messages?${query}`)).map(({ text }) => text).filter(Boolean);

  expect(await texts('topLevel=true')).toEqual(['last', 'root']);
  expect(await texts(`topLevel=true&threadId=${root.id}`)).toEqual(['root']);
  const { modifiedAt } = await ada.patch(`/messages/${last.id}`, { text: 'edited' });
  expect(await texts(`updatedSince=${modifiedAt}`)).toEqual(['edited']);
});

test('a bot deletes its own messages and takes its reactions back', async () => {
  const [own, hers] = [await echo.say(channel, 'oops'), await ada.say(channel, 'mine')];
  await echo.put(`/bot/messages/${hers.id}/reactions/👀`);
  await echo.delete(`/bot/messages/${hers.id}/reactions/👀`);

  expect(await echo.delete(`/bot/messages/${own}`)).toEqual({ ok: true, message_id: own });
  expect(await echo.refusal('DELETE', `/bot/messages/${hers.id}`)).toBe('403 forbidden');
  expect((await ada.messages(channel)).slice(0, 2)).toMatchObject([
    { text: 'mine', reactions: [], isDeleted: false },
    { text: '', isDeleted: true, author: { id: echo.id } },
  ]);
});

test('an edit takes no files, and nobody changes a system message', async () => {
  const id = await echo.say(channel, 'plain');
  const edit = { content: 'x', attachments: [{ file_id: id }] };
  expect((await echo.request('PATCH', `/bot/messages/${id}`, edit)).body.error).toMatch(/^attachments /);

  const [, joined] = await ada.messages(channel);
  expect(await ada.refusal('DELETE', `/messages/${joined.id}`)).toBe('403 forbidden');
  expect(await ada.refusal('PATCH', `/messages/${joined.id}`, { text: 'x' })).toBe('403 forbidden');
});

test('a member puts at most twenty reactions on a message', async () => {
  const { id } = await ada.say(channel, 'vote');
  const answers = await Promise.all(times(22, (n) => bob.request('PUT', `/messages/${id}/reactions/:${n}:`)));

  expect(tally(answers)).toEqual({ 200: 20, 409: 2 });
  expect((await echo.history(channel))[0].reaction_count).toBe(20);
});

test('broken JSON is refused with its place, and without its content', async () => {
  const { body } = await echo.request('POST', '/bot/messages', '{"content":"hidden",}');
  expect(body.error).toBe('The request body is not valid JSON at position 20.');
});
