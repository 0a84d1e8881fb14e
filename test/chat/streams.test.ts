import { Bot, newAdmin, Person } from '../support/cast';
import { startServer } from '../support/server';
import { EventStream } from '../support/stream';
import { eventually, times } from '../support/wait';

let ada: Person, echo: Bot, dm: string;

async function sayAll(texts: string[]) {
  for (const text of texts) await ada.say(dm, text);
}

/** The texts before a last message that is sent now, which shows that nothing else is on its way. */
async function textsOf(stream: EventStream) {
  const { id } = await ada.say(dm, 'the end');
  await stream.frame(({ message_id }) => message_id === id);
  return stream.frames.slice(0, -1).map(({ text }) => text);
}

beforeEach(async () => {
  ada = await newAdmin();
  echo = await ada.createBot('Echo');
  dm = await ada.openDm(echo);
});

describe("a bot's stream", () => {
  test('a HEAD request, as from an uptime monitor, leaves the backlog alone', async () => {
    await ada.say(dm, 'waiting');
    const { status } = await fetch(`${echo.server.url}/api/v1/bot/stream`, {
      method: 'HEAD',
      headers: echo.headers,
    });
    expect([status, await textsOf(await echo.stream('/bot/stream'))]).toEqual([200, ['waiting']]);
  });

  test('its headers come at once, and each frame is one data line', async () => {
    const stream = await echo.stream('/bot/stream');
    expect(stream.response.headers).toMatchObject({
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache',
      connection: 'keep-alive',
      'x-accel-buffering': 'no',
    });
    const text = 'one\n\ndata: two\r\nevent: three';
    await ada.say(dm, text);

    expect(await textsOf(stream)).toEqual([text]);
    expect(stream.raw).toMatch(/^(data: \{[^\r\n]*\}\n\n){2}$/);
  });

  test("it carries others' new DM messages alone, whatever the bot subscribes to", async () => {
    await ada.patch(`/bots/${echo.id}/integration`, { eventTypes: ['MESSAGE_UPDATED'] });
    const stream = await echo.stream('/bot/stream');
    await ada.say(await ada.createChannel('team', [echo]), 'in a channel');
    await echo.say(dm, 'its own');
    const { id } = await ada.say(dm, 'hers');
    await ada.patch(`/messages/${id}`, { text: 'edited' });

    expect(await textsOf(stream)).toEqual(['hers']);
    expect((await echo.newEvents()).map(({ type }) => type)).toEqual(['MESSAGE_UPDATED']);
  });

  test('the backlog is the newest fifty, once; a cursor replays everything after it', async () => {
    const first = await echo.stream('/bot/stream');
    await ada.say(dm, 'seen');
    const { cursor } = await first.frame(() => true);
    // A new token ends the stream at once, whereas the server may be late to notice a closed socket.
    const { token } = await ada.post(`/bots/${echo.id}/token`);
    echo = new Bot(ada.server, echo.id, token);
    const missed = times(55, String);
    await sayAll(missed);

    expect(await textsOf(await echo.stream('/bot/stream'))).toEqual(missed.slice(5));
    expect(await textsOf(await echo.stream('/bot/stream'))).toEqual([]);
    expect(await textsOf(await echo.stream(`/bot/stream?cursor=${cursor}`))).toEqual([
      ...missed,
      'the end',
      'the end',
    ]);
    expect(await textsOf(await echo.stream('/bot/stream', { 'last-event-id': cursor }))).toHaveLength(58);
  });

  test('the backlog is a day long, and polling does not use it up', async () => {
    await sayAll(['yesterday', 'today']);
    await ada.server.sql(
      "UPDATE bot_events SET created_at = now() - interval '25 hours' WHERE bot_id = $1 AND seq = 1",
      [echo.id],
    );
    await echo.newEvents();
    await echo.newEvents();

    expect(await textsOf(await echo.stream('/bot/stream'))).toEqual(['today']);
  });

  test('a second connection replaces the first, but a refused one does not', async () => {
    const first = await echo.stream('/bot/stream');
    expect(await echo.refusal('GET', '/bot/stream?cursor=stale')).toBe('400 invalid_request');
    expect(await textsOf(first)).toEqual([]);

    const second = await echo.stream('/bot/stream');
    await first.ended();
    expect(await textsOf(second)).toEqual([]);
    expect(first.frames).toHaveLength(1);
  });

  test('a new token ends it with nothing newer', async () => {
    const old = await echo.stream('/bot/stream');
    const { token } = await ada.post(`/bots/${echo.id}/token`);
    await ada.say(dm, 'after the leak');

    await old.ended();
    expect(old.frames).toEqual([]);
    expect(await textsOf(await new Bot(ada.server, echo.id, token).stream('/bot/stream'))).toEqual([
      'after the leak',
    ]);
  });
});

describe("a person's stream", () => {
  test('it shows a message being written, edited and deleted, on each of their connections', async () => {
    const streams = [await ada.stream('/stream'), await (await ada.signedIn()).stream('/stream')];
    const shown = (event: string, message: object) =>
      Promise.all(
        streams.map(async (stream) =>
          expect(await stream.frame((frame) => frame.event === event)).toMatchObject({ message }),
        ),
      );

    const id = await echo.say(dm, 'first');
    await shown('message.new', await ada.get(`/messages/${id}`));
    await echo.patch(`/bot/messages/${id}`, { content: 'second' });
    await shown('message.edited', { id, text: 'second' });
    await echo.delete(`/bot/messages/${id}`);
    await shown('message.deleted', { id, text: '', isDeleted: true });
  });

  test('it follows their memberships, and brings their notifications', async () => {
    const bob = await ada.addPerson('Bob');
    const stream = await bob.stream('/stream');
    const channel = await ada.createChannel('team', [bob]);
    await stream.frame(
      ({ event, conversation }) => event === 'conversation.updated' && conversation.id === channel,
    );
    await ada.say(channel, 'while he is in');
    await stream.frame(({ message }) => message?.text === 'while he is in');

    await ada.delete(`/conversations/${channel}/members/${bob.id}`);
    await ada.say(channel, 'private now');
    await ada.say(dm, 'private always');
    const key = await ada.post('/api-keys', { name: 'For Bob', scope: 'read', userId: bob.id });
    await stream.frame(({ notification }) => notification?.targetId === key.id);
    expect(stream.raw).not.toContain('private');
  });

  test('it tells the organisation alone of public channels, and of changes to people and bots', async () => {
    const bob = await ada.addPerson('Bob');
    const stranger = await newAdmin();
    const [stream, outside] = [await bob.stream('/stream'), await stranger.stream('/stream')];
    const secret = await ada.createChannel('secret', [], 'private');
    const open = await ada.createChannel('open');
    await stream.frame(({ conversation }) => conversation?.id === open);
    await ada.patch(`/admin/bots/${echo.id}`, { isActive: false });
    await stream.frame(({ event }) => event === 'directory.updated');
    await stranger.createChannel('own');
    await outside.frame(({ event }) => event === 'conversation.updated');

    const contact = { id: echo.id, status: 'switched_off', ownerName: 'Ada', email: null };
    expect((await ada.get(`/conversations/${dm}`)).peer).toMatchObject(contact);
    expect(await ada.list('/bot-contacts')).toMatchObject([contact]);
    expect(await bob.list('/bot-contacts')).toEqual([]);
    for (const id of [secret, echo.id]) expect(stream.raw).not.toContain(id);
    for (const id of [open, ada.organisationId]) expect(outside.raw).not.toContain(id);
  });

  test('revoking its key ends it, and leaves the others open', async () => {
    const script = await ada.withKey('read');
    const [revoked, kept] = [await script.stream('/stream'), await ada.stream('/stream')];
    await ada.delete(`/api-keys/${(await ada.list('/api-keys')).find(({ scope }) => scope === 'read').id}`);
    await ada.say(dm, 'afterwards');

    await revoked.ended();
    await kept.frame(({ message }) => message?.text === 'afterwards');
    expect(revoked.raw).not.toContain('afterwards');
  });
});

test('an idle stream of either kind is pinged', async () => {
  const admin = await newAdmin(await startServer({ STREAM_PING_SECONDS: '1' }));
  const streams = [await admin.stream('/stream'), await (await admin.createBot()).stream('/bot/stream')];

  await eventually(() => streams.every(({ raw }) => raw.endsWith('\n\n')));
  for (const { raw } of streams) expect(raw).toMatch(/^(:ping\n\n)+$/);
});
