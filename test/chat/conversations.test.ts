import { randomUUID } from 'node:crypto';
import { Bot, idsOf, newAdmin, Person } from '../support/cast';
import { tally } from '../support/client';
import { times } from '../support/wait';

let ada: Person, bob: Person, cleo: Person, echo: Bot;

const membersOf = async (id: string, reader = bob) =>
  idsOf(await reader.list(`/conversations/${id}/members`));

beforeEach(async () => {
  ada = await newAdmin();
  [bob, cleo] = [await ada.addPerson('Bob'), await ada.addPerson('Cleo')];
  echo = await bob.createBot('Echo');
});

describe('channels', () => {
  test('everyone sees a public channel, and reads it after joining', async () => {
    const channel = await bob.createChannel('news');
    await bob.say(channel, 'Hello');
    expect(await cleo.list('/conversations')).toMatchObject([
      { id: channel, isMember: false, unreadCount: 0 },
    ]);
    expect(await cleo.refusal('GET', `/conversations/${channel}/messages`)).toBe('403 forbidden');
    expect(await cleo.refusal('POST', `/conversations/${channel}/messages`, { text: 'Hi' })).toBe(
      '403 forbidden',
    );
    expect(await cleo.refusal('PATCH', `/conversations/${channel}`, { name: 'mine' })).toBe('403 forbidden');
    expect(await cleo.refusal('POST', `/conversations/${channel}/members`, { userId: ada.id })).toBe(
      '403 forbidden',
    );

    const join = () => cleo.request('POST', `/conversations/${channel}/members`, { userId: cleo.id });
    expect(tally(await Promise.all(times(5, join)))).toEqual({ 201: 1, 200: 4 });
    expect(await cleo.messages(channel)).toMatchObject([
      { system: { type: 'user_joined', userId: cleo.id } },
      { text: 'Hello' },
    ]);
  });

  test('a private channel exists only for those whom a member adds', async () => {
    const channel = await bob.createChannel('plans', [], 'private');
    expect(await ada.list('/conversations')).toEqual([]);
    expect(await ada.refusal('POST', `/conversations/${channel}/members`, { userId: ada.id })).toBe(
      '404 not_found',
    );
    expect(await echo.refusal('POST', `/bot/conversations/${channel}/join`)).toBe('403 forbidden');

    await bob.post(`/conversations/${channel}/members`, { userId: cleo.id });
    expect(await cleo.refusal('POST', `/conversations/${channel}/members`, { botId: echo.id })).toBe(
      '404 not_found',
    );
    await bob.post(`/conversations/${channel}/members`, { botId: echo.id });
    expect(await echo.join(channel)).toEqual({ ok: true });

    await cleo.delete(`/conversations/${channel}/members/${cleo.id}`);
    expect(await cleo.refusal('GET', `/conversations/${channel}`)).toBe('404 not_found');
  });

  test('members are listed in the order they joined', async () => {
    const channel = await cleo.createChannel('team', [echo, bob, ada]);
    expect(idsOf(await bob.list(`/conversations/${channel}/members`, 1))).toEqual(
      idsOf([cleo, echo, bob, ada]),
    );
  });

  test("the creator, an administrator or a bot's owner removes; others only leave", async () => {
    const dan = await ada.addPerson('Dan');
    const channel = await cleo.createChannel('team', [ada, bob, dan, echo]);
    const remove = (actor: Person, { id }: { id: string }) =>
      actor.status('DELETE', `/conversations/${channel}/members/${id}`);

    expect([await remove(dan, bob), await remove(dan, echo), await remove(bob, cleo)]).toEqual([
      403, 403, 403,
    ]);
    expect([await remove(bob, echo), await remove(cleo, dan), await remove(ada, cleo)]).toEqual([
      204, 204, 204,
    ]);
    expect(await remove(ada, dan)).toBe(404);
    expect(await membersOf(channel)).toEqual([ada.id, bob.id]);
  });

  test("unread counts others' live messages since joining, and the mark never moves back", async () => {
    const channel = await bob.createChannel('team');
    await bob.say(channel, 'before Cleo');
    await bob.post(`/conversations/${channel}/members`, { userId: cleo.id });
    const first = await bob.say(channel, 'one');
    await cleo.say(channel, 'her own');
    await bob.delete(`/messages/${(await bob.say(channel, 'taken back')).id}`);
    const last = await bob.say(channel, 'two');
    const read = (msgIndex: number) => cleo.put(`/conversations/${channel}/read`, { msgIndex });

    expect((await cleo.get(`/conversations/${channel}`)).unreadCount).toBe(2);
    expect(await read(first.msgIndex)).toMatchObject({ unreadCount: 1 });
    expect(await read(0)).toMatchObject({ unreadCount: 1, lastReadMsgIndex: first.msgIndex });
    expect(await read(1_000_000)).toMatchObject({ unreadCount: 0, lastReadMsgIndex: last.msgIndex });
  });
});

describe("a bot's place", () => {
  test('a 403 on sending is the cue to join, and joining again changes nothing', async () => {
    const channel = await bob.createChannel('team');
    expect(await echo.refusal('POST', '/bot/messages', { conversation_id: channel, content: 'Hi' })).toBe(
      '403 forbidden',
    );
    await Promise.all(times(5, () => echo.join(channel)));
    await echo.say(channel, 'Hi');

    expect((await echo.history(channel)).map(({ system_type }) => system_type)).toEqual([
      null,
      'user_joined',
    ]);
  });

  test("an unknown conversation is 404, another space's 403, and a DM cannot be joined", async () => {
    const foreign = await (await newAdmin()).createChannel('theirs');
    for (const [id, refusal] of [
      [randomUUID(), '404 not_found'],
      [foreign, '403 forbidden'],
    ]) {
      expect(await echo.refusal('POST', `/bot/conversations/${id}/join`)).toBe(refusal);
      expect(await echo.refusal('POST', '/bot/messages', { conversation_id: id, content: 'Hi' })).toBe(
        refusal,
      );
      expect(await echo.refusal('GET', `/channels/${id}/messages`)).toBe(refusal);
    }
    expect(await echo.refusal('POST', `/bot/conversations/${await bob.openDm(echo)}/join`)).toBe(
      '400 invalid_request',
    );
  });

  test('it lists its own conversations and the public channels', async () => {
    const open = await bob.createChannel('open');
    const joined = await bob.createChannel('joined', [echo], 'private');
    await bob.createChannel('hidden', [], 'private');
    const dm = await bob.openDm(echo);

    expect((await echo.get('/bot/me')).bot.channel_ids).toEqual([joined]);
    expect((await echo.get('/bot/conversations')).conversations).toEqual([
      { id: open, type: 'group', scope: 'public', name: 'open', user_id: '', is_member: false },
      { id: joined, type: 'group', scope: 'private', name: 'joined', user_id: '', is_member: true },
      { id: dm, type: 'dm', scope: 'dm', name: '', user_id: bob.id, is_member: true },
    ]);
  });
});

describe('DMs', () => {
  test('a person and a bot who open theirs at once get the same one', async () => {
    const open = async (n: number) =>
      n % 2 ? bob.openDm(echo) : (await echo.post('/bot/dm', { user_id: bob.id })).conversation_id;
    const ids = await Promise.all(times(20, open));

    expect(idsOf(await bob.list('/conversations'))).toEqual([...new Set(ids)]);
    expect(new Set(ids).size).toBe(1);
    expect((await membersOf(ids[0])).sort()).toEqual([bob.id, echo.id].sort());
  });

  test('so do two people, and only one of them has made it', async () => {
    const open = (n: number) =>
      (n % 2 ? bob : cleo).request('POST', '/conversations', { type: 'dm', userId: (n % 2 ? cleo : bob).id });
    const answers = await Promise.all(times(20, open));

    expect(tally(answers)).toEqual({ 201: 1, 200: 19 });
    expect(await cleo.list('/conversations')).toMatchObject([
      { type: 'dm', name: null, peer: { id: bob.id, name: 'Bob' } },
    ]);
  });

  test('a DM keeps its two members and has no name', async () => {
    const dm = await bob.openDm(cleo);
    expect(await bob.status('POST', `/conversations/${dm}/members`, { userId: ada.id })).toBe(400);
    expect(await bob.status('DELETE', `/conversations/${dm}/members/${cleo.id}`)).toBe(400);
    expect(await bob.status('PATCH', `/conversations/${dm}`, { name: 'ours' })).toBe(400);
    expect(await ada.status('GET', `/conversations/${dm}/messages`)).toBe(404);
  });

  test('the other side is an active colleague, or a bot that the person sees', async () => {
    await ada.patch(`/users/${cleo.id}`, { isActive: false });
    for (const id of [cleo.id, randomUUID(), (await newAdmin()).id, echo.id]) {
      expect(await echo.refusal('POST', '/bot/dm', { user_id: id })).toBe('404 not_found');
      expect(await bob.refusal('POST', '/conversations', { type: 'dm', userId: id })).toBe('404 not_found');
    }
    expect(await ada.refusal('POST', '/conversations', { type: 'dm', botId: echo.id })).toBe('404 not_found');
    expect(await bob.refusal('POST', '/conversations', { type: 'dm', userId: bob.id })).toBe(
      '400 invalid_request userId',
    );
    expect(await bob.refusal('POST', '/conversations', { type: 'dm', userId: ada.id, botId: echo.id })).toBe(
      '400 invalid_request botId',
    );
  });
});

test("a rename is audited, without a private channel's names", async () => {
  const admin = await newAdmin();
  const [open, closed] = [
    await admin.createChannel('news'),
    await admin.createChannel('plans', [], 'private'),
  ];
  for (const id of [open, closed, closed]) await admin.patch(`/conversations/${id}`, { name: 'renamed' });
  const entries = await admin.list('/admin/audit-log?action=conversation.renamed');
  expect(entries.map(({ targetId, actorUserId, changes }) => [targetId, actorUserId, changes])).toEqual([
    [closed, admin.id, {}],
    [open, admin.id, { name: { from: 'news', to: 'renamed' } }],
  ]);
});
