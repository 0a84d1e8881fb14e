import { join } from 'node:path';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { Program, ROOT } from '../support/process';
import { eventually } from '../support/wait';

test('python-bot counts words where it is addressed, and ends when its token does', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Counter');
  const [dm, channel] = [await ada.openDm(bot), await ada.createChannel('team', [bot])];
  const answers = async (id: string) =>
    (await ada.messages(id)).filter(({ author }) => author.id === bot.id).map(({ text }) => text);
  // -S leaves installed packages out.
  const program = new Program('python3', ['-S', join(ROOT, 'examples/python-bot')], {
    BOTYARD_URL: bot.server.url,
    BOTYARD_TOKEN: bot.token,
  });
  atEnd(() => program.stop('SIGKILL'));
  await program.prints('is listening');

  await ada.say(channel, 'Not for the bot');
  await ada.say(channel, '@Counter');
  await ada.say(dm, 'Раз, два, три 👋');
  expect(await eventually(async () => (await answers(dm))[0])).toBe('I count 4 words.');
  expect(await answers(channel)).toEqual(['I count 1 word.']);

  await ada.delete(`/bots/${bot.id}/token`);
  expect(await program.exited).toBe(1);
  expect(program.stderr).toContain('unauthorized');
});
