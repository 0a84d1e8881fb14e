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
