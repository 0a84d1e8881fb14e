import { gate, sdkBot, sdkScene } from '../support/sdk';
import { eventually, times } from '../support/wait';

test('a wait for a person holds up nothing, and passes to the next copy with no other event', async () => {
  const { ada, account, dm, bot, texts, errors } = await sdkScene();
  const heard: string[] = [];
  const listen = (copy: typeof bot) =>
    copy
      .onMessage(({ text }, chat) => {
        heard.push(text);
        if (text !== 'Ask') return chat.reply(`Re: ${text}`);
        return chat.run(async (run) => (await run.askApproval({ title: 'May I?' })).status);
      })
      .start();
  void listen(bot);
  await ada.say(dm, 'Ask');
  await ada.say(dm, 'Meanwhile');
  await eventually(async () => (await texts()).includes('Re: Meanwhile'));

  await bot.stop();
  void listen(sdkBot(account).bot);
  await eventually(() => heard.length > 2);
  const approvals = await ada.list('/approvals');
  expect(approvals).toMatchObject([{ status: 'pending' }]);
  await ada.post(`/approvals/${approvals[0].id}/decision`, { decision: 'approve' });

  await eventually(async () => (await texts()).includes('approved'));
  expect(heard).toEqual(['Ask', 'Meanwhile', 'Ask']);
  expect(errors).toEqual([]);
});

test('a stuck handler holds its conversation for holdMs only, and its event stays unfinished', async () => {
  const { ada, account, dm, bot, texts } = await sdkScene({ holdMs: 100 });
  const { open, opened } = gate();
  void bot.onMessage(({ text }, chat) => (text === 'Stuck' ? opened : chat.reply(text))).start();
  await ada.say(dm, 'Stuck');
  await ada.say(dm, 'Next');

  await eventually(async () => (await texts()).includes('Next'));
  expect((await account.newEvents())[0].data.text).toBe('Stuck');
  open();
});

test('a conversation that is far behind stalls no other, and then catches up in order', async () => {
  const { ada, account, dm, bot, texts } = await sdkScene();
  const channel = await ada.createChannel('team', [account]);
  for (let batch = 0; batch < 11; batch++) await Promise.all(times(50, () => ada.say(dm, 'Hi')));
  const { open, opened } = gate();
  const heard: number[] = [];
  bot.onMessage(async ({ conversation_id, msg_index }, chat) => {
    if (conversation_id === channel) return chat.reply('Here');
    await opened;
    return heard.push(msg_index);
  });
  void bot.start();
  await ada.say(channel, '@Helper?');
  await eventually(async () => (await texts(channel)).includes('Here'));
  expect(bot['dispatcher'].backlogOf(dm)).toBe(200);

  open();
  await ada.say(dm, 'Last');
  await eventually(() => heard.includes(551));
  await bot.stop();
  expect(heard).toEqual(times(551, (index) => index + 1));
  expect(await account.newEvents()).toEqual([]);
});

test.each(['start', 'stream'] as const)(
  'of two copies with %s, one works and the other takes over when it stops',
  async (mode) => {
    const { ada, account, dm, bot, texts } = await sdkScene();
    const { bot: spare } = sdkBot(account);
    void bot.onMessage(({ text }, chat) => chat.reply(`First: ${text}`))[mode]();
    await ada.say(dm, '0');
    await eventually(async () => (await texts()).length === 1);
    void spare.onMessage(({ text }, chat) => chat.reply(`Spare: ${text}`))[mode]();
    for (const text of '1234') await ada.say(dm, text);
    await eventually(async () => (await texts()).includes('First: 4'));

    await bot.stop();
    await ada.say(dm, '5');
    await eventually(async () => (await texts()).includes('Spare: 5'));
    expect(await texts()).toEqual([...times(5, (index) => `First: ${index}`), 'Spare: 5']);
  },
);

test.each([
  [false, ['Old', 'New']],
  [true, ['New']],
])(
  'after downtime, with skipBacklog: %s, a deleted message is not answered',
  async (skipBacklog, answers) => {
    const { ada, account, dm, bot, texts } = await sdkScene();
    await ada.say(dm, 'Old');
    await ada.delete(`/messages/${(await ada.say(dm, 'Regretted')).id}`);
    void bot.onMessage(({ text }, chat) => chat.reply(text || 'Erased')).start({ skipBacklog });
    await eventually(async () => (await ada.get(`/bots/${account.id}/listening`)).isListening);
    await ada.say(dm, 'New');

    await eventually(async () => (await texts()).includes('New'));
    await bot.stop();
    expect(await texts()).toEqual(answers);
    expect(await account.newEvents()).toEqual([]);
  },
);
