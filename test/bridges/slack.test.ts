import { createServer } from 'node:http';
import { once } from 'node:events';
import { AddressInfo } from 'node:net';
import { expectOneApprovalThroughAKill } from '../support/approval-through-a-kill';
import { addBridge, mirrorOf } from '../support/bridges';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { download, upload } from '../support/files';
import { hostedBot, turnsIn } from '../support/hosting';
import { holdLock } from '../support/locks';
import { useModel } from '../support/models';
import { node, ROOT } from '../support/process';
import {
  APP_TOKEN,
  BOT_TOKEN,
  BOT_USER,
  buttonsOf,
  Slack,
  slackAsChatPlatform,
  slackError,
  TEAM,
} from '../support/slack';
import { eventually, untilPasses } from '../support/wait';

// A bridge waits over a second between posts, so the stories run side by side.
const story = test.concurrent;
const BOT = `<@${BOT_USER}>`;

/** Ada has bridged a bot, and linked her account. A program's bot says only what the test makes it say. */
async function bridged(kind: 'hosted' | 'program') {
  const [ada, slack] = await Promise.all([newAdmin(), Slack.start()]);
  const bot: any = kind === 'hosted' ? await hostedBot(ada) : await ada.createBot();
  const { id } = await addBridge(ada, bot.id, slack);
  const inSlack = await slack.user('ada');
  const dm = await inSlack.linkTo(ada);
  const textsIn = async (mirror: string) => (await ada.messages(mirror)).reverse().map(({ text }) => text);
  const bridge = async () => (await ada.list('/admin/bridges'))[0];
  return { ada, slack, bot, id, inSlack, dm, textsIn, bridge };
}

/** A loopback server that is not Slack, with the `Authorization` of each request that it got. */
async function startOtherOrigin(body: string) {
  const tokens: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    tokens.push(request.headers.authorization);
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  return { tokens, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

story('what is wrong with a token is named with its field, and nothing is stored', async () => {
  const [ada, slack] = await Promise.all([newAdmin(), Slack.start()]);
  const bot = await ada.createBot();
  const refusalOf = async (more: object) => {
    const { status, body } = await ada.request('POST', '/admin/bridges', {
      botId: bot.id,
      ...slack.fields,
      ...more,
    });
    return `${status} ${body.error.details[0]?.field}: ${body.error.message}`;
  };

  expect(await refusalOf({ token: 'xoxb-wrong' })).toMatch(/^400 token: .*bot token \(invalid_auth\)/);
  expect(await refusalOf({ appToken: 'xapp-wrong' })).toMatch(
    /^400 appToken: .*app-level token \(invalid_auth\)/,
  );
  expect(await refusalOf({ appToken: undefined })).toMatch(/^400 appToken: appToken is required/);
  expect(await refusalOf({ token: APP_TOKEN, appToken: BOT_TOKEN })).toMatch(
    /^400 token: This is an app-level/,
  );
  expect(await refusalOf({ token: 'xoxp-of-a-person' })).toMatch(/^400 token: This is a user token/);

  const ofAnotherApp = `xapp-1-A0OTHERAPP-1234567890-${'0f'.repeat(32)}`;
  slack.tokens.push(ofAnotherApp);
  expect(await refusalOf({ appToken: ofAnotherApp })).toMatch(/^400 appToken: .*different Slack apps/);
  slack.failOnce('apps.connections.open', slackError('missing_scope', { needed: 'connections:write' }));
  expect(await refusalOf({})).toMatch(/^400 appToken: .*scopes: connections:write\.$/);
  slack.failOnce('auth.test', (response) => response.end(`<html>${BOT_TOKEN}</html>`));
  expect(await refusalOf({})).toBe("502 undefined: The answer is not one of Slack's Web API.");

  const all = slack.scopes;
  slack.scopes = all.filter((scope) => !/^(chat:write|files:read|groups:.*)$/.test(scope));
  expect(await refusalOf({})).toMatch(/^400 token: .*scopes: chat:write, files:read\.$/);
  expect(await ada.list('/admin/bridges')).toEqual([]);

  slack.scopes = all;
  const pasted = { token: ` ${BOT_TOKEN}\n`, apiUrl: `${slack.url}/` };
  expect(await addBridge(ada, bot.id, slack, pasted)).toMatchObject({
    handle: 'helper',
    workspace: 'Northwind',
  });
  // Slack gives each event of an app to any one of its sockets.
  slack.tokens.push('xoxb-of-another-workspace');
  const self = { ok: true, user_id: 'U0TWIN', team_id: 'T0OTHER' };
  slack.failOnce('auth.test', (response) => response.end(JSON.stringify(self)));
  expect(await refusalOf({ ...pasted, token: 'xoxb-of-another-workspace' })).toMatch(/^409 .*Another bridge/);
});

story(
  'a mention and the replies in its thread are taken once each, and other talk is not stored',
  async () => {
    const { ada, slack, inSlack } = await bridged('hosted');
    const model = await useModel(ada);
    model.next('**Friday**.', 'At noon.');
    const boris = await slack.user('boris');
    const channel = await inSlack.createChannel('releases', [boris]);

    const chatter = await inSlack.say(channel, 'Lunch, anyone?');
    await inSlack.say(channel, 'Lunch is at one', chatter.ts);
    const question = await inSlack.say(
      channel,
      `${BOT} when does *<@${boris.id}>* ship <https://example.com/?a=1&amp;b=2|this> if a &lt; b? :tada:`,
    );
    await slack.tell({ ...question, channel_type: 'channel' });
    await slack.tell({ ...question, ts: '1.000001', text: `${BOT} Lunch` }, { team_id: 'T0ELSEWHERE' });
    await slack.tell({ ...question, ts: '1.000002', text: `${BOT} Lunch`, bot_id: 'B0OTHER' });
    await slack.tell({ ...question, ts: '1.000003', text: `${BOT} Lunch`, subtype: 'channel_topic' });
    const answer = await inSlack.sees('*Friday*.', channel, question.ts);
    await slack.tell({ ...answer, channel, channel_type: 'channel' });
    await inSlack.say(channel, 'What time?', question.ts);
    await inSlack.sees('At noon.', channel, question.ts);

    expect(model.requests).toHaveLength(2);
    const prompt = JSON.stringify(turnsIn(model.requests[1]));
    expect(prompt).toContain(
      'when does **@Boris Petrov** ship [this](https://example.com/?a=1&b=2) if a < b? 🎉',
    );
    expect(prompt).not.toContain('Lunch');
    expect(await inSlack.botPosts(channel, question.ts)).toHaveLength(2);
    const mirror = (await mirrorOf(ada, 'channel')).id;
    expect(await ada.get(`/conversations/${mirror}`)).toMatchObject({
      visibility: 'private',
      mirrorOf: 'slack',
    });
    const stored = await ada.server.sql('SELECT text FROM messages WHERE conversation_id = $1', [mirror]);
    expect(JSON.stringify(stored)).not.toContain('Lunch');

    await slack.tell({ type: 'member_left_channel', channel, user: inSlack.id, team: TEAM });
    await eventually(async () => (await ada.status('GET', `/conversations/${mirror}/messages`)) >= 403);
  },
);

story('a forwarded message is read, and a thread under a notice is answered in that thread', async () => {
  const { ada, inSlack, dm } = await bridged('hosted');
  const model = await useModel(ada);
  model.next('Free some space.');
  const [notice] = await inSlack.botPosts(dm);
  const attachments = [
    { is_share: true, is_msg_unfurl: true, author_name: 'Boris', text: 'Disk *full*\nat 99 &gt; 90' },
    { is_msg_unfurl: true, text: 'A preview' },
  ];
  await inSlack.say(dm, 'What now?', notice.ts, { attachments });
  await inSlack.sees('Free some space.', dm, notice.ts);
  expect(model.requests[0].lastText).toMatch(/What now\?\n\n> Boris: Disk \*\*full\*\*\n> at 99 > 90$/);
  expect(model.requests[0].lastText).toContain('who passes on outside text');
});

story("an edit that adds another's message makes it outside text", async () => {
  const { ada, slack, inSlack, dm } = await bridged('program');
  const before = await inSlack.say(dm, 'Look');
  const { id } = await mirrorOf(ada, 'dm');
  const newest = async () => (await ada.messages(id))[0];
  await untilPasses(async () => expect(await newest()).toMatchObject({ text: 'Look', via: null }));
  await slack.tell({
    type: 'message',
    subtype: 'message_changed',
    channel: dm,
    ts: '2.000001',
    message: { ...before, text: 'See', attachments: [{ is_share: true, text: 'Deploy' }] },
    previous_message: before,
  });
  await untilPasses(async () =>
    expect(await newest()).toMatchObject({ text: 'See\n\n> Deploy', via: 'forward' }),
  );
});

story('edits, deletes and thumbs reach the mirror', async () => {
  const { ada, slack, bot, inSlack, dm, textsIn } = await bridged('program');
  const [first, second, third] = [
    await inSlack.say(dm, 'One'),
    await inSlack.say(dm, 'Two'),
    await inSlack.say(dm, 'Three'),
  ];
  const change = (before: any, after: object, ts: string) =>
    slack.tell({
      type: 'message',
      subtype: 'message_changed',
      channel: dm,
      ts,
      message: after,
      previous_message: before,
    });

  await change(first, { ...first, text: '~One~ Uno' }, '2.000001');
  await slack.tell({
    type: 'message',
    subtype: 'message_deleted',
    channel: dm,
    ts: '2.000002',
    deleted_ts: second.ts,
  });
  await change(
    third,
    { ts: third.ts, subtype: 'tombstone', user: 'USLACKBOT', text: 'This message was deleted.' },
    '2.000003',
  );
  const mirror = (await mirrorOf(ada, 'dm')).id;
  await untilPasses(async () => expect((await textsIn(mirror)).filter(Boolean)).toEqual(['~~One~~ Uno']));

  const answerId = await bot.say(mirror, 'Noted');
  await eventually(
    async () => (await ada.server.sql('SELECT FROM bridge_posts WHERE message_id = $1', [answerId]))[0],
  );
  const item = { type: 'message', channel: dm, ts: (await inSlack.sees('Noted', dm)).ts };
  const reactions = async () =>
    (await ada.get(`/messages/${answerId}`)).reactions.map(({ emoji }: any) => emoji);
  await slack.tell({
    type: 'reaction_added',
    user: inSlack.id,
    reaction: '+1::skin-tone-3',
    item,
    item_user: BOT_USER,
  });
  await untilPasses(async () => expect(await reactions()).toEqual(['👍']));
  await slack.tell({
    type: 'reaction_removed',
    user: inSlack.id,
    reaction: '+1::skin-tone-3',
    item,
    item_user: BOT_USER,
  });
  await untilPasses(async () => expect(await reactions()).toEqual([]));
});

story(
  "Markdown arrives as Slack's own formats, within its limits, and pings and unfurls nothing",
  async () => {
    const { ada, slack, bot, inSlack, dm } = await bridged('program');
    await inSlack.say(dm, 'Hello');
    const translations = [
      ['# The **plan**', '*The plan*'],
      [
        '**bold** *slanted* ~~gone~~ `a < b` snake_case_name',
        '*bold* _slanted_ ~gone~ `a &lt; b` snake_case_name',
      ],
      ['- one\n  - two\n- [x] done', '• one\n    • two\n☑ done'],
      ['> Quoted\n> twice', '> Quoted\n> twice'],
      ['3. three\n4. four', '3. three\n4. four'],
      ['| Day | Sum |\n|-|-|\n| Monday | **1** |', '```\nDay     Sum\nMonday  1\n```'],
      ['````md\n```\n<!here>\n````', '```\n`\u200b``\n&lt;!here&gt;\n```'],
      ['[A > B](https://example.com/?a=1&b=|)', '<https://example.com/?a=1&amp;b=%7C|A &gt; B>'],
      [
        '![Chart](https://example.com/c.png) https://example.com/a_b_c',
        '<https://example.com/c.png|Chart> <https://example.com/a_b_c>',
      ],
      [
        'Hi <!channel> &lt;!here&gt; <@U0ADA> <!subteam^S1>',
        'Hi &lt;!channel&gt; &lt;!here&gt; &lt;@U0ADA&gt; &lt;!subteam^S1&gt;',
      ],
      ['[all](!everyone) [you](@U0ADA) [run](javascript:go())', 'all you run'],
    ];
    const mirror = (await mirrorOf(ada, 'dm')).id;
    await bot.say(mirror, translations.map(([markdown]) => markdown).join('\n\n'));
    const post = await inSlack.sees('The plan', dm);
    expect(post.text.split('\n\n')).toEqual(translations.map(([, mrkdwn]) => mrkdwn));
    expect(post).toMatchObject({
      unfurl_links: false,
      unfurl_media: false,
      link_names: false,
      parse: 'none',
    });
    expect(post.blocks).toEqual([
      expect.objectContaining({ text: { type: 'mrkdwn', text: post.text, verbatim: true } }),
    ]);

    // It has fewer characters than a post may, and more bytes than an edit may.
    const words = 'слово '.repeat(450);
    await bot.say(mirror, `${words}конец`);
    await inSlack.sees('конец', dm);
    const texts = slack
      .callsOf('chat.postMessage')
      .slice(-2)
      .map(({ args }) => args.text);
    expect(texts.join(' ').split(/\s+/)).toEqual(`${words}конец`.split(' '));
    expect(Math.max(...texts.map((text) => Buffer.byteLength(text)))).toBeLessThanOrEqual(4000);
  },
);

story('files go both ways, and the token goes to no other origin', async () => {
  const { ada, slack, bot, inSlack, dm } = await bridged('program');
  const other = await startOtherOrigin('Moved');
  await inSlack.share(dm, 'Read this', 'план.txt', 'Ship it');
  const mirror = (await mirrorOf(ada, 'dm')).id;
  const attachmentOf = (text: string) =>
    eventually(
      async () => (await ada.messages(mirror)).find((message) => message.text === text)?.attachments[0],
    );
  const plan = await attachmentOf('Read this');
  expect(plan.fileName).toBe('план.txt');
  expect(String((await download(ada, mirror, plan.id)).bytes)).toBe('Ship it');

  slack.failOnce('files.info', async (response, forward) => {
    const { file } = await forward();
    slack.failOnce(file.url_private.slice(slack.url.length), (moved) =>
      moved.writeHead(302, { location: other.url }).end(),
    );
    response.end(JSON.stringify({ ok: true, file }));
  });
  await inSlack.share(dm, 'And this', 'moved.txt', 'Moved');
  await attachmentOf('And this');
  expect(other.tokens).toEqual([undefined]);

  const file_id = await upload(bot, mirror);
  await bot.say(mirror, 'Here it is', { attachments: [{ file_id }] });
  const [shared] = await eventually(
    async () => (await inSlack.botPosts(dm)).find(({ files }) => files)?.files,
  );
  const bytes = await fetch(shared.url_private, { headers: { authorization: 'Bearer ada' } });
  expect(await bytes.text()).toBe('Some notes');
});

story(
  'posts keep their order through a 429, and one whose answer was lost is found and not repeated',
  async () => {
    const { ada, slack, bot, inSlack, dm } = await bridged('program');
    await inSlack.say(dm, 'Hello');
    const tries: number[] = [];
    slack.failOnce('chat.postMessage', (response) => {
      tries.push(Date.now());
      response.writeHead(429, { 'retry-after': '1' }).end('{"ok":false,"error":"ratelimited"}');
    });
    slack.failOnce('chat.postMessage', async (response, forward) => {
      tries.push(Date.now());
      await forward();
      response.destroy();
    });
    const mirror = (await mirrorOf(ada, 'dm')).id;
    for (const text of ['First', 'Second']) await bot.say(mirror, text);

    await inSlack.sees('Second', dm);
    expect((await inSlack.botPosts(dm)).slice(1).map(({ text }) => text)).toEqual(['First', 'Second']);
    expect(tries[1] - tries[0]).toBeGreaterThanOrEqual(990);
    expect(slack.callsOf('conversations.history').at(-1)!.args.include_all_metadata).toBe('true');
  },
);

story(
  'an event is acknowledged only once it is stored, and the socket outlives refreshes, cuts and nonsense',
  async () => {
    const { ada, slack, id, inSlack, dm, textsIn, bridge } = await bridged('program');
    const lock = await holdLock(ada.server, 'SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
      `inbox ${id}`,
    ]);
    const acknowledged = slack.acknowledged.size;
    const saying = inSlack.say(dm, 'Held');
    await lock.waitedForBy(1);
    expect(slack.acknowledged.size).toBe(acknowledged);
    slack.sockets[0].terminate();
    await lock.release();
    await saying;

    for (const frame of ['null', '{', '{"type":"error"}', '{"type":"close"}', '{"type":"events_api"}'])
      slack.sockets[1].send(frame);
    await slack.tell({ type: 'message', text: 7, user: inSlack.id });
    slack.sockets[1].send(JSON.stringify({ type: 'disconnect', reason: 'warning' }));
    await eventually(() => slack.openSockets.length === 2);
    slack.sockets[1].send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    await eventually(() => slack.openSockets.length === 1);
    await inSlack.say(dm, 'After');
    const mirror = (await mirrorOf(ada, 'dm')).id;
    await untilPasses(async () => expect(await textsIn(mirror)).toEqual(['Held', 'After']));
    expect(slack.sockets).toHaveLength(3);

    slack.sockets[2].send(JSON.stringify({ type: 'disconnect', reason: 'link_disabled' }));
    await untilPasses(async () => expect((await bridge()).lastError).toMatch(/Socket Mode is switched off/));
    await eventually(() => slack.sockets.length === 4);
    slack.tokens = [APP_TOKEN];
    slack.send('events_api', {
      type: 'event_callback',
      team_id: TEAM,
      event: { type: 'tokens_revoked' },
    });
    await untilPasses(async () => expect(await bridge()).toMatchObject({ state: 'paused' }));
    expect((await bridge()).lastError).toMatch(/bot token \(invalid_auth\)/);
    await eventually(() => slack.openSockets.length === 0);
  },
);

story('Stop ends an answer as it streams, and "new topic" starts afresh', async () => {
  const { ada, inSlack, dm } = await bridged('hosted');
  const model = await useModel(ada);
  model.next({ text: 'Once upon a time', breaks: 'hang' }, 'Hello again.');
  await inSlack.say(dm, 'Tell me a saga');
  const streaming = await inSlack.sees('Once upon', dm);
  inSlack.press(dm, streaming, 'Stop');
  await untilPasses(async () => {
    const [, answer, ...rest] = await inSlack.botPosts(dm);
    expect([answer.ts, buttonsOf(answer), rest]).toEqual([streaming.ts, [], []]);
  });

  await inSlack.say(dm, 'New topic');
  await inSlack.say(dm, 'Hello');
  await eventually(() => model.requests[1]);
  expect(JSON.stringify(model.requests[1].body)).not.toContain('saga');
});

story('a pause holds posts back until an administrator ends it, and both are audited', async () => {
  const { ada, slack, bot, id, inSlack, dm } = await bridged('program');
  await inSlack.say(dm, 'Hello');
  const mirror = (await mirrorOf(ada, 'dm')).id;
  const path = `/admin/bridges/${id}`;
  await ada.patch(path, { isPaused: true });
  expect(await ada.patch(path, { isPaused: true })).toMatchObject({ state: 'paused' });
  await bot.say(mirror, 'Held back');
  await eventually(() => slack.openSockets.length === 0);

  slack.tokens = [APP_TOKEN];
  expect(await ada.refusal('PATCH', path, { isPaused: false })).toBe('400 invalid_request token');
  expect(slack.callsOf('chat.postMessage')).toHaveLength(1);
  slack.tokens = [APP_TOKEN, BOT_TOKEN];
  await ada.patch(path, { isPaused: false });
  await inSlack.sees('Held back', dm);
  const actions = (await ada.list(`/admin/audit-log?targetId=${id}`)).map(({ action }) => action);
  expect(actions).toEqual(['bridge.resumed', 'bridge.paused', 'bridge.created']);
});

test('where only public addresses are allowed, no socket is opened to a private one', async () => {
  const other = await startOtherOrigin('');
  const urls = [
    other.url,
    other.url.replace('http:', 'https:'),
    other.url.replace('http://127.0.0.1', 'https://localhost'),
  ];
  // In a process of its own, because a bridge with only that reach could not be pointed at the emulator.
  const script = `
    import { OutsideClient } from './dist/src/platform/outside/outside-client.js';
    const upgrade = new OutsideClient({ proxies: { for: () => undefined } }).upgradeWithin('public');
    for (const url of ${JSON.stringify(urls)})
      await upgrade(new URL(url), {}, new AbortController().signal).catch(({ fate }) => console.log(fate));`;
  const check = node(['--input-type=module', '--eval', script], {}, { cwd: ROOT });
  await check.exited;
  expect([check.stderr, check.stdout, other.tokens]).toEqual(['', 'refused\n'.repeat(3), []]);
});

test('a stranger, a kill and a double press leave one tool call, one run and one answer', async () => {
  await expectOneApprovalThroughAKill(await slackAsChatPlatform());
});
