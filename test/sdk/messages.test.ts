import { inspect } from 'node:util';
import fc from 'fast-check';
import { Bot, splitText } from '../../sdk/src';
import { download, upload } from '../support/files';
import { gate, sdkBot, sdkScene } from '../support/sdk';
import { sharedServer } from '../support/server';
import { eventually, sleep, times } from '../support/wait';

test('onMessage hears people in DMs and mentions, and replies where they wrote', async () => {
  const { ada, account, bot, said, errors } = await sdkScene();
  const other = await ada.createBot('Other');
  const channel = await ada.createChannel('team', [account, other]);
  const everything: string[] = [];
  bot.on('MESSAGE_CREATED', ({ text }) => everything.push(text));
  void bot.onMessage(({ text }, chat) => chat.reply(`Re: ${text}`)).start();

  const root = await ada.say(channel, 'Lunch?');
  await other.say(channel, '@Helper from a bot');
  await ada.say(channel, '@Helper in a thread', { parentMessageId: root.id });

  await eventually(async () => (await said(channel)).length > 0);
  expect(await said(channel)).toMatchObject([{ text: 'Re: @Helper in a thread', parentMessageId: root.id }]);
  expect(everything).toEqual(['Lunch?', '@Helper from a bot', '@Helper in a thread']);
  expect(errors).toEqual([]);
});

test('a handler that is tried again repeats no message, file or task', async () => {
  const { ada, dm, bot, texts, errors } = await sdkScene();
  let attempts = 0;
  bot.onMessage(async (_message, chat) => {
    await chat.reply('Twice');
    await chat.reply('Twice');
    await chat.reply({ text: 'File', files: [await chat.upload({ name: 'a.txt', data: 'a' })] });
    await chat.api.updateTask(await chat.createTask({ title: 'Task' }), { action: 'update', status: 'open' });
    if (++attempts < 3) throw new Error('Not yet');
    await chat.reply('Done');
  });
  void bot.start();
  await ada.say(dm, 'Go');

  await eventually(async () => (await texts()).includes('Done'));
  expect(await texts()).toEqual(['Twice', 'Twice', 'File', 'Task', 'Done']);
  expect(errors).toEqual([]);
});

test('an event that keeps failing is reported once and passed', async () => {
  const { ada, account, dm, bot, texts, errors } = await sdkScene({ attempts: 2 });
  const heard: string[] = [];
  bot.onMessage(({ text }, chat) => {
    heard.push(text);
    if (text === 'Poison') throw new Error('Cannot');
    return chat.reply(text);
  });
  await ada.say(dm, 'Poison');
  await ada.say(dm, 'Fine');
  void bot.start();

  await eventually(async () => (await texts()).includes('Fine'));
  await bot.stop();
  expect(heard).toEqual(['Poison', 'Poison', 'Fine']);
  expect(errors).toMatchObject([{ message: 'Cannot', event: { data: { text: 'Poison' } } }]);
  expect(await account.newEvents()).toEqual([]);
});

test('a busy handler holds the cursor and its own conversation, and no other', async () => {
  const { ada, account, dm, bot, texts } = await sdkScene();
  const channel = await ada.createChannel('team', [account]);
  const { open, opened } = gate();
  bot.onMessage(async ({ text }, chat) => {
    if (text === 'Slow') await opened;
    await chat.reply(text);
  });
  void bot.start();
  await ada.say(dm, 'Slow');
  await ada.say(dm, 'Queued');
  for (const text of ['@Helper one', '@Helper two']) {
    await ada.say(channel, text);
    await eventually(async () => (await texts(channel)).includes(text));
  }
  expect(await texts()).toEqual([]);
  // This is what a new process would be given after a crash.
  expect((await account.newEvents())[0].data.text).toBe('Slow');

  const stopped = bot.stop();
  open();
  await stopped;
  expect(await texts()).toEqual(['Slow']);

  const { bot: successor } = sdkBot(account);
  void successor.onMessage(({ text }, chat) => chat.reply(text)).start();
  await eventually(async () => (await texts()).includes('Queued'));
  await successor.stop();
  expect(await texts()).toEqual(['Slow', 'Queued']);
  expect(await texts(channel)).toEqual(['@Helper one', '@Helper two']);
});

test.each(['start', 'stream'] as const)(
  'with %s, more events than fit in a page are handled once, in order',
  async (mode) => {
    const { ada, account, dm, bot } = await sdkScene();
    const { next_cursor: cursor } = await account.get('/bot/events');
    for (let batch = 0; batch < 11; batch++) await Promise.all(times(50, () => ada.say(dm, 'Hi')));
    const heard: number[] = [];
    bot.onMessage(({ msg_index }) => sleep(1).then(() => heard.push(msg_index)));
    void (mode === 'start' ? bot.start() : bot.stream({ cursor }));

    await eventually(() => heard.includes(550));
    await bot.stop();
    expect(heard).toEqual(times(550, (index) => index + 1));
  },
);

test('the stream saves its cursor after the handler, and resumes from it', async () => {
  const { ada, account, dm, bot, texts } = await sdkScene();
  const saved: string[] = [];
  const { open, opened } = gate();
  bot.onMessage(async ({ text }, chat) => {
    await chat.reply(text);
    if (text === 'Two') await opened;
  });
  void bot.stream({ onCursor: (cursor) => saved.push(cursor) });
  await ada.say(dm, 'One');
  await ada.say(dm, 'Two');
  await eventually(async () => (await texts()).length === 2);
  expect(saved).toHaveLength(1);
  const stopped = bot.stop();
  open();
  await stopped;

  const { bot: successor } = sdkBot(account);
  const heard: string[] = [];
  void successor.onMessage(({ text }) => heard.push(text)).stream({ cursor: saved[0] });
  await eventually(() => heard.length > 0);
  expect(heard).toEqual(['Two']);
});

test('files go both ways, and long text arrives whole with its files on the last part', async () => {
  const { ada, dm, bot, said } = await sdkScene();
  const long = '👨‍👩‍👧'.repeat(3300);
  bot.onMessage(async ({ attachments }, chat) => {
    const data = await chat.api.download(attachments[0]);
    await chat.reply({ text: long, files: [await chat.upload({ name: 'копия.txt', data })] });
  });
  void bot.start();
  await ada.say(dm, '', { fileIds: [await upload(ada, dm, 'a.txt', Buffer.from('Привет'), 'text/plain')] });

  await eventually(async () => (await said()).length === 2);
  const [first, last] = await said();
  expect([first.text, last.text]).toEqual(['👨‍👩‍👧'.repeat(3200), '👨‍👩‍👧'.repeat(100)]);
  expect([first.attachments, last.attachments]).toMatchObject([[], [{ fileName: 'копия.txt' }]]);
  expect((await download(ada, dm, last.attachments[0].id)).bytes.toString()).toBe('Привет');
});

test('outside a handler a bot can join, write, edit, react and read', async () => {
  const { ada, dm, bot } = await sdkScene();
  const channel = await ada.createChannel('team');
  await expect(bot.api.send(channel, 'Early')).rejects.toMatchObject({ status: 403, code: 'forbidden' });
  await bot.api.join(channel);
  await bot.api.send(channel, 'Same');
  const id = await bot.api.send(channel, 'Same');
  await bot.api.edit(id, 'Edited');
  await bot.api.react(id, '#️⃣');

  expect(await bot.api.history(channel, { limit: 2 })).toMatchObject([
    { text: 'Same' },
    { text: 'Edited', reaction_count: 1 },
  ]);
  expect(await bot.api.openDm(ada.id)).toBe(dm);
  expect((await bot.api.me()).channel_ids).toEqual([channel]);
});

test('start rejects when the token ends', async () => {
  const { ada, account, bot } = await sdkScene();
  const ending = expect(bot.start()).rejects.toMatchObject({ status: 401 });
  await ada.delete(`/bots/${account.id}/token`);
  await ending;
});

test('settings as people paste them work, and bad ones are named without showing the token', async () => {
  const { account } = await sdkScene();
  const { url } = sharedServer;
  const bot = new Bot({ url: ` ${url}/ `, token: `${account.token}\r\n` });
  expect((await bot.api.me()).id).toBe(account.id);
  expect(inspect(bot, { depth: Infinity })).not.toContain(account.token);
  expect(() => new Bot({ url, token: 'byk_a_persons_key' })).toThrow(/^BOTYARD_TOKEN.*fri_bot_\.$/);
  expect(() => new Bot({ url: url.replace('http://', ''), token: account.token })).toThrow('BOTYARD_URL');
});

describe('splitText', () => {
  const characters = ['a', 'я', ' ', '\n', '\r\n', '😀', 'e\u0301', '🇫🇷', '👍🏽', '👨‍👩‍👧'];
  const graphemesOf = (text: string) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

  test('loses nothing, keeps to the limit and cuts no character', () => {
    const texts = fc.string({ unit: fc.constantFrom(...characters), maxLength: 80, size: 'max' });
    const property = fc.property(texts, fc.integer({ min: 5, max: 30 }), (text, limit) => {
      const parts = [...splitText(text, limit)];
      expect(parts.flatMap(graphemesOf)).toEqual(graphemesOf(text));
      for (const part of parts) expect([...part].length).toBeLessThanOrEqual(limit);
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  });

  test.each([
    ['one two\nthree four', 12, ['one two\n', 'three four']],
    ['one two three', 10, ['one two ', 'three']],
    ['👨‍👩‍👧', 3, ['👨‍👩', '‍👧']],
    ['', 5, ['']],
  ])('cuts %j at %i', (text, limit, parts) => expect([...splitText(text, limit)]).toEqual(parts));
});
