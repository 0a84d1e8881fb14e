import { sdkScene } from '../support/sdk';
import { eventually } from '../support/wait';

test("a routine reaches onRoutine, which answers in the routine's conversation", async () => {
  const { ada, account, dm, bot, texts } = await sdkScene();
  bot.onRoutine(({ name, prompt }, chat) => chat.reply(`${name}: ${prompt}`));
  void bot.start();
  const path = `/bots/${account.id}/routines`;
  const { id } = await ada.post(path, {
    name: 'Leap day',
    prompt: 'Celebrate.',
    conversationId: dm,
    cron: '0 9 29 2 *',
    timeZone: 'UTC',
  });
  await ada.post(`${path}/${id}/run`);
  await eventually(async () => (await texts()).length > 0);
  expect(await texts()).toEqual(['Leap day: Celebrate.']);
});
