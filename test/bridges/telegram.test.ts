import { addBridge, bridgeIn, linkAccount, mirrorOf, postWith } from '../support/bridges';
import { newAdmin, Person } from '../support/cast';
import { connectScene } from '../support/connect';
import { download, upload } from '../support/files';
import { hostedBot, pause } from '../support/hosting';
import { useModel } from '../support/models';
import { OAuthToolServer } from '../support/oauth-tool-server';
import { sdkBot } from '../support/sdk';
import { BOT, GROUP, Telegram } from '../support/telegram';
import { CountingToolServer } from '../support/tool-server';
import { noTraceOf, rareWord, tracesOf } from '../support/traces';
import { eventually, untilPasses } from '../support/wait';

// A bridge waits a second or three between posts, so the stories run side by side.
const story = test.concurrent;

async function bridged<Bot extends { id: string }>(makeBot: (ada: Person) => Promise<Bot>, more = {}) {
  const [ada, telegram] = await Promise.all([newAdmin(), Telegram.start()]);
  const bot = await makeBot(ada);
  const bridge = await addBridge(ada, bot.id, telegram, more);
  const tgAda = telegram.chatter('Ada');
  await linkAccount(ada, tgAda);
  const inDm = (words: string, chatter = tgAda) => postWith(() => chatter.dm(), words);
  const inGroup = (words: string) => postWith(() => telegram.group(), words);
  return { ada, telegram, bot, bridge, tgAda, inDm, inGroup };
}

async function withHosted(more = {}) {
  const cast = await bridged((ada) => hostedBot(ada), more);
  return { ...cast, model: await useModel(cast.ada) };
}

/** A bot of a program, and the DM that Ada has begun with it in Telegram. */
async function withProgram(more = {}) {
  const cast = await bridged((ada) => ada.createBot(), more);
  await cast.tgAda.write('Hello');
  return { ...cast, dm: (await mirrorOf(cast.ada, 'dm')).id as string };
}

const textsOf = (posts: { text: string }[]) => posts.map(({ text }) => text);

async function isRecorded({ server }: Person, messageId: string, posts = 1) {
  return (await server.sql('SELECT FROM bridge_posts WHERE message_id = $1', [messageId])).length >= posts;
}

/** What happens to a post before Botyard has stored its id is not known to be about it. */
const recorded = (...which: Parameters<typeof isRecorded>) => eventually(() => isRecorded(...which));

describe('administrators', () => {
  story('add, change and remove a bridge, and its token is checked, sealed and never shown', async () => {
    const [ada, telegram] = await Promise.all([newAdmin(), Telegram.start()]);
    const { id: botId } = await ada.createBot();
    const refusal = async (more: object) => {
      const { status, body } = await ada.request('POST', '/admin/bridges', {
        botId,
        ...telegram.fields,
        ...more,
      });
      return `${status} ${body.error.message}`;
    };
    expect(await refusal({ token: '666:wrong' })).toMatch(/^400 Telegram does not accept the token/);
    expect(await refusal({ appToken: 'xapp-1' })).toMatch(/^400 appToken is not used/);
    expect(await refusal({ apiUrl: `${telegram.fields.apiUrl}?key=1` })).toMatch(/^400 apiUrl/);
    telegram.fault = () => ({ error_code: 502, description: `No route for ${telegram.fields.token}` });
    expect(await refusal({})).toBe('502 Telegram answered 502: No route for [secret]');
    telegram.fault = undefined;

    const { id, ...bridge } = await addBridge(ada, botId, telegram);
    expect(bridge).toMatchObject({ handle: 'TestNameBot', audience: 'linked', lastError: null });
    expect(await refusal({})).toBe('409 Another bridge uses this token.');
    expect(await tracesOf(telegram.fields.token)).toEqual([]);
    const elsewhere = await Telegram.start();
    const moved = await ada.request('PATCH', `/admin/bridges/${id}`, { apiUrl: elsewhere.fields.apiUrl });
    expect(moved.body.error.message).toMatch(/^token must be sent again/);
    expect(await ada.patch(`/admin/bridges/${id}`, { audience: 'everyone' })).toMatchObject({
      audience: 'everyone',
    });

    await ada.delete(`/bots/${botId}`);
    expect(await ada.list('/admin/bridges')).toEqual([]);
    const actions = (await ada.list('/admin/audit-log')).map(({ action }) => action);
    expect(actions.filter((action) => action.startsWith('bridge.'))).toEqual([
      'bridge.deleted',
      'bridge.updated',
      'bridge.created',
    ]);
  });

  story('are told of a revoked token, and a new one sends what waited', async () => {
    const { ada, telegram, bot, bridge, dm, inDm } = await withProgram();
    telegram.fields.token = '666:renewed';
    expect((await bridgeIn(ada, bridge.id, 'paused')).lastError).toMatch(/does not accept the token/);
    await bot.say(dm, 'While you were away');
    expect(await ada.list('/notifications')).toMatchObject([{ type: 'bridge_paused', targetId: bridge.id }]);

    await ada.patch(`/admin/bridges/${bridge.id}`, { token: '666:renewed' });
    await inDm('While you were away');
    expect(await bridgeIn(ada, bridge.id, 'connected')).toMatchObject({ lastError: null });
  });
});

describe('a hosted bot', () => {
  story('streams into one post, at most once a second, and pings nobody', async () => {
    const { ada, telegram, bot, model, tgAda, inDm } = await withHosted();
    const { until, resume } = pause();
    model.next({ text: 'Ask **@admin** about `a<b` at https://example.com', until });
    await tgAda.write('Who knows?');
    expect(Object.keys((await inDm('example.com')).buttons)).toEqual(['Stop']);
    resume();

    const answer = await eventually(() =>
      tgAda.dm().find((post) => post.text.includes('Ask') && !post.buttons.Stop),
    );
    expect(answer.text).toBe(
      'Ask <b>@\u2060admin</b> about <code>a&lt;b</code> at <a href="https://example.com">https://example.com</a>',
    );
    expect(answer.sent.link_preview_options).toEqual({ is_disabled: true });
    expect(tgAda.dm()).toHaveLength(2);
    const times = telegram.calls.filter(({ body }) => body.text).map(({ at }) => at);
    for (const [index, at] of times.slice(1).entries()) expect(at - times[index]).toBeGreaterThan(990);
    // The mirror is not the DM of the console, and its answers were read where they were asked.
    expect((await mirrorOf(ada, 'dm')).id).not.toBe(bot.dm);
    expect((await ada.post('/conversations', { type: 'dm', botId: bot.id })).id).toBe(bot.dm);
    expect((await ada.list('/notifications')).map(({ type }) => type)).not.toContain('direct_message');
  });

  story(
    "tells a Russian chat in Russian why it failed or was cut, and leaves the model's words",
    async () => {
      const { ada, bot, tgAda, inDm } = await bridged((ada) => hostedBot(ada));
      await ada.patch('/me/preferences', { locale: 'ru' });
      await tgAda.write('Привет');
      expect((await inDm('Модель не задана')).text).not.toMatch(/[a-z]/);
      const [{ messageId }] = await ada.list(`/bots/${bot.id}/runs`);
      expect((await ada.get(`/messages/${messageId}`)).text).toMatch(/^No model is set/);

      (await useModel(ada)).next({ text: 'The last administrator must stay.', finishReason: 'length' });
      await tgAda.write('Ещё раз');
      expect((await inDm('Ответ оборван')).text).toBe(
        'The last administrator must stay.\n\n<i>Ответ оборван: достигнут предел вывода модели.</i>',
      );
    },
  );

  story('stops by button and by word, and starts a new topic', async () => {
    const { ada, bot, model, tgAda, inDm } = await withHosted();
    model.next(
      { text: 'First thoughts', breaks: 'hang' },
      { text: 'Second thoughts', breaks: 'hang' },
      'Afresh',
    );
    await tgAda.write('Think');
    await tgAda.press(await inDm('First thoughts'), 'Stop', tgAda.chat);
    expect(await inDm('Cancelled')).toMatchObject({
      text: 'First thoughts\n\n<i>Cancelled</i>',
      buttons: {},
    });
    await tgAda.write('Think again');
    await eventually(() => model.requests[1]);
    await tgAda.write('/stop@TestNameBot');
    await tgAda.write('New topic');
    await tgAda.write('And now?');
    await inDm('Afresh');
    expect(JSON.stringify(model.requests[2].body)).not.toContain('Think');
    expect((await ada.list(`/bots/${bot.id}/runs`)).map(({ status }) => status)).toEqual([
      'completed',
      'cancelled',
      'cancelled',
    ]);
  });

  story(
    'answers a mention and a reply in a thread, in a mirror that only those in the chat can see',
    async () => {
      const { ada, telegram, model, tgAda, inGroup } = await withHosted();
      const [ben, chatter] = [await ada.addPerson('Ben', 'admin'), rareWord()];
      model.next('Friday.', 'At noon.');
      await tgAda.write(chatter, { chat: GROUP });
      const asked = await tgAda.mention('When do we ship?');
      const replied = await tgAda.reply(await inGroup('Friday.'), 'What time?');
      await inGroup('At noon.');
      expect(telegram.group().map(({ sent }) => sent.reply_parameters.message_id)).toEqual([asked, replied]);
      expect(JSON.stringify(model.requests[1].body)).toContain('When do we ship?');
      expect(await tracesOf(chatter)).toEqual([]);

      const { id, ...mirror } = await mirrorOf(ada, 'channel');
      expect(mirror).toMatchObject({ name: 'Release crew', visibility: 'private', mirrorOf: 'telegram' });
      expect(await ben.status('GET', `/conversations/${id}`)).toBe(404);
      expect(await ada.status('POST', `/conversations/${id}/members`, { userId: ben.id })).toBe(409);
      await tgAda.write(undefined, { chat: GROUP, left_chat_member: tgAda.from });
      await eventually(async () => (await ada.status('GET', `/conversations/${id}`)) === 404);
    },
  );

  story('names its sources as links', async () => {
    const { ada, bot, model, tgAda, inDm } = await withHosted();
    const url = 'https://wiki.example/leave_(policy)';
    await ada.post(`/bots/${bot.id}/knowledge`, { name: 'Leave', text: 'Holidays last thirty days.', url });
    await ada.put(`/bots/${bot.id}/tools`, {
      tools: [{ serverId: 'builtin', name: 'search_knowledge', policy: 'always_allow' }],
    });
    model.next({ toolCalls: [{ name: 'search_knowledge', input: { query: 'holidays' } }] }, 'Thirty.');
    await tgAda.write('How long are holidays?');
    expect((await inDm('Sources')).text).toBe(
      'Thirty.\n\nSources: <a href="https://wiki.example/leave_%28policy%29">Leave</a>',
    );
  });
});

describe('people', () => {
  story('a stranger is told once how to link, in their language, and costs nothing', async () => {
    const { ada, telegram, model, inDm } = await withHosted();
    const [stranger, word] = [telegram.chatter('Мария', { language_code: 'ru' }), rareWord()];
    await stranger.write(word);
    await stranger.write('Алло?');
    await stranger.write('/start LINK-2222-2222-2222');
    await inDm('Код неверен', stranger);
    expect(textsOf(stranger.dm())).toEqual([expect.stringContaining('код привязки'), expect.any(String)]);
    expect(model.requests).toEqual([]);
    expect(await tracesOf(word)).toEqual([]);
    expect(await ada.list('/admin/guests')).toEqual([]);
  });

  story(
    "a guest's words are outside text, the owner is asked in a DM, and the guest can be erased",
    async () => {
      const { ada, telegram, bot, model, tgAda, inDm } = await withHosted({ audience: 'everyone' });
      const tools = await CountingToolServer.of(ada);
      await tools.give(ada, bot.id, { echo: 'ask_every_time' }, 'requester');
      model.next(
        { toolCalls: [{ name: tools.functionName('echo'), input: { text: 'a\u202Eb' } }] },
        'Echoed.',
      );
      const [name, word] = [rareWord(), rareWord()];
      const guest = telegram.chatter(name, { id: 7_654_321_987 });
      await guest.write(word);

      const question = await inDm('Use the tool echo');
      expect(question.text).toContain('<pre>{&quot;text&quot;:&quot;a\\u202eb&quot;}</pre>');
      expect(question.text).toContain(`Asked for by ${name}. It uses the organisation's shared account.`);
      expect(question.text).toMatch(/may have steered it: a guest's message\.$/);
      expect(await inDm('Waiting for approval by Ada', guest)).toMatchObject({ buttons: {} });
      expect(model.requests[0].lastText).toMatch(/Outside text from .* a guest/);
      await guest.press(question, 'Approve', guest.chat);
      await eventually(() => telegram.toldPressers()[0]);
      expect(await ada.list('/approvals')).toMatchObject([{ status: 'pending' }]);
      await tgAda.press(question, 'Approve', tgAda.chat);
      await Promise.all([inDm('Echoed.', guest), inDm('Approved by Ada', guest), inDm('Approved by Ada')]);

      const answer = await inDm('Echoed.', guest);
      const [{ messageId }] = await ada.list(`/bots/${bot.id}/runs`);
      await recorded(ada, messageId);
      const reaction = { chat: guest.chat, user: guest.from, message_id: Number(answer.id), date: 0 };
      const down = [{ type: 'emoji', emoji: '👎' } as const];
      const marks = () => ada.list(`/bots/${bot.id}/feedback`);
      telegram.push({ message_reaction: { ...reaction, old_reaction: [], new_reaction: down } });
      expect(await eventually(async () => (await marks())[0])).toMatchObject({
        rating: 'bad',
        question: null,
      });
      telegram.push({ message_reaction: { ...reaction, old_reaction: down, new_reaction: [] } });
      await eventually(async () => (await marks()).length === 0);

      const [{ id }] = await ada.list('/admin/guests');
      expect(await ada.list('/users')).toHaveLength(1);
      expect(await ada.status('PATCH', `/users/${id}`, { isActive: true })).toBe(404);
      expect(await ada.status('POST', `/users/${id}/invite`)).toBe(409);
      await ada.post(`/users/${id}/erase`);
      for (const trace of [name, word, '7654321987']) await noTraceOf(trace);
    },
  );

  story(
    'a guest has no personal account, and a personal result is not posted in a group unasked',
    async () => {
      const { ada, telegram, bot, model, tgAda, inDm, inGroup } = await withHosted({ audience: 'everyone' });
      const mail = await OAuthToolServer.of(ada, 'personal');
      await mail.tools.give(ada, bot.id, { inbox: 'always_allow' });
      const call = { toolCalls: [{ name: mail.tools.functionName('inbox') }] };
      model.next(call, 'I cannot.', call);
      const guest = telegram.chatter('Gus');
      await guest.write('My mail?');
      await Promise.all([inDm('a guest has none', guest), inDm('I cannot.', guest)]);

      telegram.inGroup.add(tgAda.chat.id);
      await tgAda.mention('My mail?');
      expect(Object.keys((await inGroup('about your own account')).buttons)).toEqual(['Deny']);
      expect(JSON.stringify(telegram.calls)).not.toContain(mail.secretOf('ada'));
      const [{ id }] = await ada.list('/approvals?status=pending');
      await ada.post(`/approvals/${id}/decision`, { decision: 'approve' });
      await inGroup(mail.secretOf('ada'));
      expect(mail.callers).toEqual(['ada inbox']);
    },
  );

  story('a DM stops going to an account whose link has ended', async () => {
    const { ada, bot, dm, tgAda, inDm } = await withProgram();
    await ada.delete(`/me/links/${(await ada.list('/me/links'))[0].id}`);
    await bot.say(dm, 'For Ada only');
    await tgAda.write('Anything?');
    await inDm('link code');
    expect(textsOf(tgAda.dm()).join()).not.toContain('For Ada only');
  });

  story('a bot that is not shared answers only its owner', async () => {
    const { ada, telegram, inDm } = await withProgram();
    const [ben, tgBen] = [await ada.addPerson('Ben'), telegram.chatter('Ben')];
    await linkAccount(ben, tgBen);
    await tgBen.write('Hello');
    await inDm('only my owner', tgBen);
    expect(await ben.list('/conversations')).toEqual([]);
  });
});

describe('what people send', () => {
  const documentOf = (name: string) => ({ file_id: 'f', file_unique_id: 'u', file_name: name, file_size: 2 });

  story('is read by its entities, and a mention counts wherever it is, except in code', async () => {
    const { ada, telegram, tgAda } = await bridged((ada) => ada.createBot());
    const inGroup = (text: string, more = {}) => tgAda.write(text, { chat: GROUP, ...more });
    const above = { message_id: 1, date: 1, chat: GROUP };
    await inGroup('Type @TestNameBot', { entities: [{ type: 'code', offset: 5, length: 12 }] });
    await inGroup('Ask @TestNameBot2 or me@TestNameBot');
    await inGroup('Chatter', {
      reply_to_message: { ...above, from: BOT, forum_topic_created: { name: 'Ops' } },
    });
    await inGroup('@testnamebot, 😀 run a`b [1]', {
      entities: [
        { type: 'code', offset: 21, length: 3 },
        { type: 'text_link', offset: 25, length: 3, url: 'https://example.com/a_(b)' },
      ],
    });
    await inGroup('What can @TestNameBot do?');
    await inGroup('Is it so? @TestNameBot', { reply_to_message: above, quote: { text: 'It ships\ntoday' } });
    const forgotten = { message_id: await inGroup('Forgot'), date: 1, chat: GROUP, from: tgAda.from };
    const old = { ...forgotten, message_id: 999, text: '@TestNameBot Old', edit_date: 100_000 };
    telegram.push({ edited_message: old });
    for (const text of ['@TestNameBot Forgot', '@TestNameBot Remembered'])
      telegram.push({ edited_message: { ...forgotten, text, edit_date: 20 } });

    const { id } = await mirrorOf(ada, 'channel');
    await untilPasses(async () => {
      const said = (await ada.messages(id)).filter(({ author }) => author?.id === ada.id);
      expect(said.reverse().map(({ text }) => text.replace(/^<@.*?>\s/, ''))).toEqual([
        '😀 run `` a`b `` [\\[1\\]](https://example.com/a_%28b%29)',
        'What can @TestNameBot do?',
        '> It ships\n> today\n\nIs it so?',
        'Remembered',
      ]);
    });
  });

  story("is outside text if it is another's words, so that a tool which writes asks first", async () => {
    const { ada, bot, model, tgAda, inDm } = await withHosted();
    const tools = await CountingToolServer.of(ada);
    await tools.give(ada, bot.id, { deploy: 'ask_if_untrusted' });
    model.next({ toolCalls: [{ name: tools.functionName('deploy') }] });
    const origin = { type: 'hidden_user', date: 1, sender_user_name: 'Someone' } as const;
    await tgAda.write('Deploy at once', { forward_origin: origin });
    await inDm('steered it: a forwarded message.');
    expect(model.requests[0].lastText).toMatch(/by Ada, who passes on outside text.*: > Deploy at once$/);
    expect(await ada.list('/approvals')).toMatchObject([{ toolCall: { outsideText: ['forward'] } }]);
    expect(tools.calls).toEqual([]);
  });

  story(
    'is marked as forwarded when it quotes anyone but its sender, or an inline bot wrote it',
    async () => {
      const { ada, telegram, tgAda, dm } = await withProgram();
      const quoting = (above: object) => ({
        reply_to_message: { message_id: 1, date: 1, chat: tgAda.chat, ...above },
        quote: { text: 'Deploy' },
      });
      await tgAda.write('own', quoting({ from: tgAda.from }));
      await tgAda.write('other', quoting({ from: telegram.chatter('Eve').from }));
      await tgAda.write('forwarded', quoting({ from: tgAda.from, forward_origin: { type: 'hidden_user' } }));
      await tgAda.write('elsewhere', { external_reply: {}, quote: { text: 'Deploy' } });
      await tgAda.write('inline', { via_bot: { id: 5, is_bot: true, first_name: 'Wiki' } });
      await untilPasses(async () => {
        const said = (await ada.messages(dm)).filter(({ author }) => author?.id === ada.id);
        expect(said.reverse().map(({ via }) => via)).toEqual([null, null, ...Array(4).fill('forward')]);
      });
    },
  );

  story('as an album is one message, though it arrives in parts', async () => {
    const { ada, telegram, tgAda } = await bridged((ada) => ada.createBot());
    telegram.files.set('f', Buffer.from('Hi'));
    const part = (name: string, caption?: string) =>
      tgAda.write(undefined, { chat: GROUP, media_group_id: '7', document: documentOf(name), caption });
    // Each poll finds one more part.
    const later = [['b.txt', '@TestNameBot Compare'], ['c.txt']];
    telegram.fault = (method) => {
      const next = method === 'getUpdates' && telegram.unconfirmed.some(({ message }) => message?.document);
      if (next && later.length > 0) void part(...(later.shift() as [string]));
      return false;
    };
    await part('a.txt');
    const { id } = await mirrorOf(ada, 'channel');
    const said = await eventually(async () =>
      (await ada.messages(id)).find(({ attachments }) => attachments[0]),
    );
    expect(said.text).toMatch(/> Compare$/);
    expect(said.attachments.map(({ fileName }: any) => fileName)).toEqual(['a.txt', 'b.txt', 'c.txt']);
  });

  story('in a topic is answered in that topic, and a sticker is not met with silence', async () => {
    const { model, tgAda, inDm, inGroup } = await withHosted();
    const topic = { is_topic_message: true, message_thread_id: 44 };
    model.next('In the forum.', 'In private.');
    const asked = await tgAda.write('@TestNameBot Here?', { chat: GROUP, ...topic });
    expect((await inGroup('In the forum.')).sent).toMatchObject({
      message_thread_id: 44,
      reply_parameters: { message_id: asked },
    });
    await tgAda.write('And here?', topic);
    expect((await inDm('In private.')).sent.message_thread_id).toBe(44);
    await tgAda.write(undefined, { sticker: { file_id: 's' } as any });
    await inDm('only text and files');
    expect(model.requests).toHaveLength(2);
  });

  story('as a link code in a group is used up, so that nobody who reads it can link with it', async () => {
    const { ada, telegram, tgAda, inDm, inGroup } = await bridged((ada) => ada.createBot());
    const [ben, tgBen, mallory] = [
      await ada.addPerson('Ben'),
      telegram.chatter('Ben'),
      telegram.chatter('Mal'),
    ];
    const codes = [(await ben.post('/me/link-codes')).code, (await ben.post('/me/link-codes')).code];
    await tgBen.write(`/start@TestNameBot ${codes[0]}`, { chat: GROUP });
    await tgAda.mention(`Is this yours? ${codes[1]}`);
    await inGroup('linked to someone else');
    for (const code of codes) await mallory.write(code);
    await inDm('code is wrong', mallory);
    await eventually(() => mallory.dm()[1]);
    expect(await ben.list('/me/links')).toMatchObject([{ accountName: 'Ben' }]);
    expect(await tracesOf(codes[1])).toEqual([]);
  });
});

describe('a group', () => {
  story('that hides its past from a newcomer does not show it to them in Botyard', async () => {
    const { ada, telegram, bot, tgAda, inGroup } = await bridged((ada) => ada.createBot());
    const [ben, tgBen] = [await ada.addPerson('Ben'), telegram.chatter('Ben')];
    await linkAccount(ben, tgBen);
    await tgAda.mention('Shall we hire Ben?');
    const { id: first } = await mirrorOf(ada, 'channel');
    const answerId = await bot.say(first, 'Yes');
    const answer = await inGroup('Yes');
    await recorded(ada, answerId);

    await tgAda.write(undefined, { chat: GROUP, new_chat_members: [tgBen.from] });
    const reaction = {
      chat: GROUP,
      message_id: Number(answer.id),
      user: tgBen.from,
      date: 3,
      old_reaction: [],
    };
    telegram.push({ message_reaction: { ...reaction, new_reaction: [{ type: 'emoji', emoji: '👍' }] } });
    await tgBen.reply(answer, 'I am here');
    await tgAda.reply(answer, 'Thanks');
    await tgAda.mention('Welcome');
    const second = await mirrorOf(ben, 'channel');
    const wordsIn = async (id: string) =>
      (await ada.messages(id)).flatMap(({ text }) => /^<@.*?> (.*)/.exec(text)?.[1] ?? []);
    await untilPasses(async () => expect(await wordsIn(second.id)).toEqual(['Welcome', 'I am here']));
    expect(second.name).toBe('Release crew (2)');
    expect(await wordsIn(first)).toEqual(['Thanks', 'Shall we hire Ben?']);
    expect(await ben.status('GET', `/conversations/${first}/messages`)).toBe(404);

    await bot.say(first, 'A routine still posts');
    await inGroup('A routine still posts');
    await tgAda.write(undefined, { chat: GROUP, left_chat_member: tgAda.from });
    await eventually(async () => !(await ada.list('/conversations')).some(({ mirrorOf }) => mirrorOf));
  });

  for (const how of ['a notice', 'a refusal'])
    story(`that becomes a supergroup, by ${how}, keeps its mirror, and no old id is used there`, async () => {
      const { ada, telegram, bot, tgAda, inGroup } = await bridged((ada) => ada.createBot());
      const small = { id: -7, type: 'group', title: 'Release crew' } as const;
      await tgAda.write('@TestNameBot Before', { chat: small });
      const { id } = await mirrorOf(ada, 'channel');
      const [edited, deleted] = [await bot.say(id, 'Draft'), await bot.say(id, 'Mistake')];
      await recorded(ada, deleted);

      const moved = {
        error_code: 400,
        description: 'upgraded',
        parameters: { migrate_to_chat_id: GROUP.id },
      };
      telegram.fault = (_method, body) => body.chat_id === small.id && moved;
      if (how === 'a notice') {
        await tgAda.write(undefined, { chat: small, migrate_to_chat_id: GROUP.id });
        await tgAda.write(undefined, { chat: GROUP, migrate_from_chat_id: small.id, sender_chat: GROUP });
      } else {
        await bot.say(id, 'Alert');
        await inGroup('Alert');
      }
      await tgAda.mention('After');
      await eventually(async () => (await ada.messages(id)).some(({ text }) => text.endsWith('After')));
      await ada.delete(`/messages/${deleted}`);
      await bot.patch(`/bot/messages/${edited}`, { content: 'Final' });
      await inGroup('Final');
      await eventually(async () => !(await isRecorded(ada, deleted)));
      expect(telegram.calls.filter(({ body }) => body.message_id)).toEqual([]);
    });
});

describe('an approver', () => {
  story('is asked in their own language, is reminded, and leaves no chat id when erased', async () => {
    const { ada, telegram, bot, model, tgAda, inDm, inGroup } = await withHosted();
    const [boris, tgBoris] = [
      await ada.addPerson('Boris', 'admin'),
      telegram.chatter('B', { id: 8_765_432_198 }),
    ];
    await linkAccount(boris, tgBoris);
    await boris.patch('/me/preferences', { locale: 'ru' });
    const tools = await CountingToolServer.of(ada);
    const rule = { serverId: tools.id, name: 'deploy', policy: 'ask_every_time' };
    await ada.patch(`/bots/${bot.id}/tools`, { ...rule, approverIds: [ada.id, boris.id] });
    model.next({ toolCalls: [{ name: tools.functionName('deploy') }] }, 'It is live.');
    await tgAda.mention('Deploy');
    await inGroup('Use the tool deploy');
    const question = await inDm('Использовать инструмент deploy', tgBoris);
    expect(question.text).toContain('По запросу: Ada. Используется общий аккаунт');
    expect(tgAda.dm()).toHaveLength(1);

    const [{ id, messageId }] = await ada.list('/approvals');
    await recorded(ada, messageId, 2);
    await ada.server.sql(
      "UPDATE approvals SET remind_at = now(), created_at = now() - interval '1 hour' WHERE id = $1",
      [id],
    );
    expect((await inDm('всё ещё ждёт', tgBoris)).sent.reply_parameters.message_id).toBe(Number(question.id));
    await tgAda.press(await inDm('Use the tool deploy'), 'Approve', tgAda.chat);
    await Promise.all([inGroup('It is live.'), inDm('Разрешено: Ada', tgBoris)]);
    expect([tgAda.dm().length, tgBoris.dm().length, tools.calls.length]).toEqual([2, 3, 1]);

    await ada.patch(`/users/${boris.id}`, { isActive: false });
    await ada.post(`/users/${boris.id}/erase`);
    await noTraceOf('8765432198');
  });

  story("reads a tool's arguments in a DM before approving in a group, which never sees them", async () => {
    const { ada, telegram, bot, model, tgAda, inDm, inGroup } = await withHosted();
    const [tools, word] = [await CountingToolServer.of(ada), rareWord()];
    await tools.give(ada, bot.id, { echo: 'ask_every_time' });
    model.next({ toolCalls: [{ name: tools.functionName('echo'), input: { text: word } }] }, 'Echoed.');
    telegram.fault = (_method, body) => body.chat_id === tgAda.chat.id && 'cut';
    await tgAda.mention('Echo');
    const question = await inGroup('Only approvers see the arguments');
    await tgAda.press(question, 'Approve');
    expect(await eventually(() => telegram.toldPressers()[0])).toMatch(/have not reached you/);
    expect(tools.calls).toEqual([]);

    telegram.fault = undefined;
    await inDm(word);
    await recorded(ada, (await ada.list('/approvals'))[0].messageId, 2);
    await tgAda.press(question, 'Approve');
    await Promise.all([inGroup('Echoed.'), inDm('Approved by Ada')]);
    expect(JSON.stringify(telegram.calls.filter(({ body }) => body.chat_id === GROUP.id))).not.toContain(
      word,
    );
  });

  story('connects their own account in the console, and the answer comes to their DM', async () => {
    const { ada, telegram, bot, model, inDm } = await withHosted();
    const [ben, tgBen] = [await ada.addPerson('Ben'), telegram.chatter('Ben')];
    await ada.patch(`/bots/${bot.id}`, { visibility: 'team' });
    await linkAccount(ben, tgBen);
    const mail = await OAuthToolServer.of(ada, 'personal');
    await mail.tools.give(ada, bot.id, { inbox: 'always_allow' });
    model.next({ toolCalls: [{ name: mail.tools.functionName('inbox') }] });
    await tgBen.write('My mail?');
    expect(Object.keys((await inDm('Connect your account at Mail', tgBen)).buttons)).toEqual(['Deny']);
    await mail.connect(ben, 'ben');
    await inDm(mail.secretOf('ben'), tgBen);
    expect(mail.callers).toEqual(['ben inbox']);
  });
});

story("an SDK bot's run answers in the topic that asked", async () => {
  const { bot: account, tgAda, inGroup } = await bridged((ada) => ada.createBot());
  const { bot, errors } = sdkBot(account);
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => (await run.askApproval({ title: 'Pay?' })).status),
  );
  void bot.start();
  await tgAda.write('@TestNameBot Pay the bill', {
    chat: GROUP,
    is_topic_message: true,
    message_thread_id: 44,
  });
  await tgAda.press(await inGroup('Pay?'), 'Approve');
  for (const words of ['approved', 'Approved by Ada'])
    expect((await inGroup(words)).sent.message_thread_id).toBe(44);
  expect(errors).toEqual([]);
});

story("a coding agent's turn is approved and answered in its owner's DM", async () => {
  const [{ ada, bot, connect }, telegram] = await Promise.all([connectScene(), Telegram.start()]);
  const tgAda = telegram.chatter('Ada');
  await Promise.all([addBridge(ada, bot.id, telegram), connect()]);
  await linkAccount(ada, tgAda);
  await tgAda.write('Tidy up');
  await tgAda.press(await postWith(() => tgAda.dm(), '(Laptop)'), 'Approve', tgAda.chat);
  await postWith(() => tgAda.dm(), 'Heard Tidy up');
});

story('an unattended coding agent asks its owner before it starts on a forwarded message', async () => {
  const [{ ada, bot, connect, heard }, telegram] = await Promise.all([
    connectScene('always_allow'),
    Telegram.start(),
  ]);
  const tgAda = telegram.chatter('Ada');
  await Promise.all([addBridge(ada, bot.id, telegram), connect(['--unattended'])]);
  await linkAccount(ada, tgAda);
  await tgAda.write('Tidy up', {
    forward_origin: { type: 'hidden_user', date: 1, sender_user_name: 'Someone' },
  });
  const question = await eventually(() => tgAda.dm().find(({ buttons }) => buttons.Approve));
  expect(heard('session/prompt')).toEqual([]);
  await tgAda.press(question, 'Approve', tgAda.chat);
  await postWith(() => tgAda.dm(), 'Heard &gt; Tidy up');
});

story('a mirror is exported, and its retention deletes posts without holding up an answer', async () => {
  const { ada, telegram, bot, dm, tgAda, inDm } = await withProgram();
  for (const text of ['One', 'Two', 'Three']) await recorded(ada, await bot.say(dm, text));
  const url = `${ada.server.url}/api/v1/conversations/${dm}/export`;
  const exported = await (await fetch(url, { headers: { authorization: `Bearer ${ada.key}` } })).text();
  expect(exported.match(/"text":"\w+"/g)).toEqual(
    ['Hello', 'One', 'Two', 'Three'].map((text) => `"text":"${text}"`),
  );

  telegram.fault = (method) => method === 'deleteMessage' && 'cut';
  await ada.server.sql(
    "UPDATE messages SET created_at = now() - interval '2 days' WHERE conversation_id = $1",
    [dm],
  );
  await ada.patch('/admin/retention', { messageDays: 1 });
  await eventually(() => telegram.callsOf('deleteMessage')[0]);
  await bot.say(dm, 'News');
  telegram.fault = undefined;
  await inDm('News');
  await untilPasses(async () => expect(textsOf(tgAda.dm()).slice(1)).toEqual(['News']));
  expect(telegram.calls.slice(-3).map(({ method }) => method)).toEqual([
    'sendMessage',
    'deleteMessage',
    'deleteMessage',
  ]);
  await untilPasses(async () =>
    expect(await ada.server.sql('SELECT FROM bridge_posts WHERE conversation_id = $1', [dm])).toHaveLength(1),
  );
});

describe("a program's bot", () => {
  story('links to a file that the chat forbids', async () => {
    const { ada, telegram, bot, dm, inDm } = await withProgram();
    const description = 'Bad Request: not enough rights to send documents to the chat';
    telegram.fault = (method) => method === 'sendDocument' && { error_code: 400, description };
    const id = await bot.say(dm, 'Here', { attachments: [{ file_id: await upload(bot, dm) }] });
    await inDm(`.txt (${ada.server.url}/messages/${id})`);
  });

  story('gets a repeated update once, and edits and reactions as events', async () => {
    const { ada, telegram, bot, dm, tgAda, inDm } = await withProgram();
    const message = { message_id: 900, date: 1, chat: tgAda.chat, from: tgAda.from, text: 'Run ls now' };
    const update = { update_id: telegram.emulator.updateId++, message };
    telegram.push(update);
    telegram.push(update);
    telegram.push({
      edited_message: { ...message, edit_date: 2, entities: [{ type: 'code', offset: 4, length: 2 }] },
    });
    const answerId = await bot.say(dm, 'Done');
    const reaction = {
      chat: tgAda.chat,
      message_id: Number((await inDm('Done')).id),
      user: tgAda.from,
      date: 3,
    };
    await recorded(ada, answerId);
    const [up, down] = (['👍', '👎'] as const).map((emoji) => [{ type: 'emoji' as const, emoji }]);
    telegram.push({ message_reaction: { ...reaction, old_reaction: [], new_reaction: up } });
    telegram.push({ message_reaction: { ...reaction, old_reaction: up, new_reaction: down } });

    await eventually(
      async () =>
        expect((await ada.get(`/messages/${answerId}`)).reactions).toMatchObject([{ emoji: '👎' }]) ?? true,
    );
    expect(textsOf((await ada.messages(dm)).filter(({ author }) => author.id === ada.id))).toEqual([
      'Run `ls` now',
      'Hello',
    ]);
    expect((await bot.newEvents())[0].data).toMatchObject({
      text: 'Hello',
      author_id: ada.id,
      conversation_type: 'dm',
    });
  });

  story('keeps its order through a 429 and an outage, while another bridge goes on', async () => {
    const [{ ada, telegram, bot, bridge, dm, tgAda, inDm }, other] = await Promise.all([
      withProgram(),
      withProgram(),
    ]);
    telegram.fault = (method) => method === 'sendMessage' && 'cut';
    for (const text of ['One', 'Two', 'Three']) await bot.say(dm, text);
    await eventually(async () => (await ada.get(`/admin/bridges/${bridge.id}`)).lastError);
    await other.bot.say(other.dm, 'Unhindered');
    await other.inDm('Unhindered');

    const limited = [{ error_code: 429, description: 'Too Many Requests', parameters: { retry_after: 2 } }];
    telegram.fault = (_method, { text }) => text === 'Two' && limited.pop();
    await inDm('Three');
    expect(textsOf(tgAda.dm()).slice(1)).toEqual(['One', 'Two', 'Three']);
    const [refused, repeated] = telegram.calls.filter(({ body }) => body.text === 'Two');
    expect(repeated.at - refused.at).toBeGreaterThan(1990);
  });

  story(
    'is posted without formatting that Telegram refuses, and a refused post holds up no other',
    async () => {
      const { ada, telegram, bot, bridge, dm, tgAda, inDm } = await withProgram();
      telegram.fault = (_method, { text = '' }) =>
        (text.includes('<b>') && { error_code: 400, description: 'Bad Request: ENTITIES_TOO_LONG' }) ||
        (text === 'Blocked' && { error_code: 403, description: 'Forbidden: bot was blocked by the user' });
      for (const text of ['Blocked', '**Bold**']) await bot.say(dm, text);
      await inDm('Bold');
      expect(textsOf(tgAda.dm()).slice(1)).toEqual(['<pre>**Bold**</pre>']);
      expect(await ada.get(`/admin/bridges/${bridge.id}`)).toMatchObject({
        state: 'connected',
        lastError: expect.stringContaining('blocked'),
      });
    },
  );

  story('sends and gets files, and its edits and deletes follow', async () => {
    const { ada, telegram, bot, dm, tgAda, inDm } = await withProgram();
    telegram.files.set('f1', Buffer.from('a,b\n1,2\n'));
    const document = { file_id: 'f1', file_unique_id: 'u', file_name: 'таблица.csv', file_size: 8 };
    await tgAda.write(undefined, { document, caption: 'Sum this' });
    await tgAda.write(undefined, { document: { ...document, file_name: 'film.mov', file_size: 2 ** 31 } });
    await inDm('could not take the file film.mov');
    const [{ text, attachments }] = await ada.messages(dm);
    expect([text, attachments]).toMatchObject([
      'Sum this',
      [{ fileName: 'таблица.csv', mimeType: 'text/csv' }],
    ]);
    expect((await download(bot, dm, attachments[0].id)).bytes.toString()).toBe('a,b\n1,2\n');

    const id = await bot.say(dm, 'Draft', { attachments: [{ file_id: await upload(bot, dm) }] });
    expect(await (await eventually(() => telegram.callsOf('sendDocument')[0])).body.document.text()).toBe(
      'Some notes',
    );
    await bot.patch(`/bot/messages/${id}`, { content: 'Final' });
    await inDm('Final');
    await ada.delete(`/messages/${id}`);
    await eventually(() => telegram.callsOf('deleteMessage').length === 2);
    expect(textsOf(tgAda.dm()).join()).not.toMatch(/Draft|Final/);
  });

  story('splits a long answer outside code, and links to controls that Telegram cannot show', async () => {
    const { ada, bot, dm, tgAda, inDm } = await withProgram();
    const select = { type: 'select', action_id: 'env', options: [{ label: 'Live', value: 'live' }] };
    const metadata_json = JSON.stringify({ version: 1, blocks: [{ type: 'actions', elements: [select] }] });
    const [prose, code] = ['word '.repeat(600).trim(), 'step()\n'.repeat(300).trim()];
    const id = await bot.say(dm, `${prose}\n\n\`\`\`js\n${code}\n\`\`\``, { metadata_json });
    await inDm('Open in Botyard');
    expect(textsOf(tgAda.dm()).slice(1)).toEqual([
      prose,
      `<pre><code class="language-js">${code}</code></pre>\n\nOpen in Botyard (${ada.server.url}/messages/${id})`,
    ]);
  });

  story('is approved in the console when the question does not fit, and the post shows it', async () => {
    const { ada, telegram, bot, dm, tgAda, inDm } = await withProgram();
    const question = { conversation_id: dm, title: 'Run this?', description: '\u200B'.repeat(900) };
    const { id } = (await bot.post('/bot/approvals', question)).approval;
    const post = await inDm('too long to show');
    expect(Object.keys(post.buttons)).toEqual(['Deny']);
    await tgAda.press({ ...post, buttons: { Approve: `approve:${id}` } }, 'Approve', tgAda.chat);
    expect(await eventually(() => telegram.toldPressers()[0])).toMatch(/too long/);

    await ada.post(`/approvals/${id}/decision`, { decision: 'approve' });
    expect(await inDm('Approved by Ada')).toMatchObject({ id: post.id, buttons: {} });
  });
});

story('a routine and an alert post to a bridged group', async () => {
  const { ada, telegram, bot, model, tgAda, inGroup } = await withHosted();
  model.next('All quiet.');
  await tgAda.write('/start@TestNameBot', { chat: GROUP });
  const { id: conversationId } = await mirrorOf(ada, 'channel');
  const { url } = await ada.post(`/bots/${bot.id}/incoming-webhooks`, { name: 'Alerts', conversationId });
  await fetch(url, { method: 'POST', body: JSON.stringify({ text: 'Disk is full' }) });
  const routine = { name: 'Morning', prompt: 'Report.', cron: '0 9 29 2 *', timeZone: 'UTC', conversationId };
  await ada.post(`/bots/${bot.id}/routines/${(await ada.post(`/bots/${bot.id}/routines`, routine)).id}/run`);
  await inGroup('All quiet.');
  expect(textsOf(telegram.group()).slice(1)).toEqual(['Disk is full', 'All quiet.']);
});
