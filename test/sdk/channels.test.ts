import { sdkScene } from '../support/sdk';
import { eventually } from '../support/wait';

test.each([
  [true, ['Re: @Helper one', 'Re: two', 'Re: @Helper last']],
  [false, ['Re: @Helper one', 'Re: @Helper last']],
])(
  'a run answers in a thread, where followUps: %s decides what else is heard',
  async (followUps, answers) => {
    const { ada, account, bot, said, texts } = await sdkScene();
    const channel = await ada.createChannel('team', [account]);
    void bot.onMessage(({ text }, chat) => chat.inThread().run(() => `Re: ${text}`), { followUps }).start();

    const thread = { parentMessageId: (await ada.say(channel, '@Helper one')).id };
    await eventually(async () => (await texts(channel)).includes('Re: @Helper one'));
    const other = { parentMessageId: (await ada.say(channel, 'Lunch?')).id };
    await ada.say(channel, 'Among people', other);
    await ada.say(channel, 'two', thread);
    await ada.say(channel, '@Helper last', thread);

    await eventually(async () => (await texts(channel)).includes('Re: @Helper last'));
    expect(await said(channel)).toMatchObject(answers.map((text) => ({ text, ...thread })));
  },
);

test('a bot lists the members of its own conversations, page by page', async () => {
  const { ada, account, bot } = await sdkScene();
  const channel = await ada.createChannel('team');
  await expect(bot.api.members(channel)).rejects.toMatchObject({ status: 403 });
  await bot.api.join(channel);

  const members = await bot.api.members(channel);
  expect(members).toMatchObject([
    { id: ada.id, type: 'user', name: 'Ada' },
    { id: account.id, type: 'bot', name: 'Helper' },
  ]);
  const path = `/bot/conversations/${channel}/members?limit=1`;
  const { next_cursor } = await account.get(path);
  expect(await account.get(`${path}&cursor=${next_cursor}`)).toEqual({
    ok: true,
    members: [members[1]],
    next_cursor: '',
  });
});
