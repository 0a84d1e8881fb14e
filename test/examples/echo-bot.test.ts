import { join } from 'node:path';
import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { node, ROOT } from '../support/process';
import { sharedServer } from '../support/server';
import { eventually } from '../support/wait';

test('echo-bot answers in DMs and mentions, once each, across a crash', async () => {
  const ada = await newAdmin();
  const echo = await ada.createBot('Echo');
  const [dm, channel] = [await ada.openDm(echo), await ada.createChannel('team', [echo])];
  const answers = async (id: string) =>
    (await ada.messages(id)).filter(({ author }) => author.id === echo.id).map(({ text }) => text);

  const first = await startExample('echo-bot', echo);
  await ada.say(channel, 'Not for the bot');
  await ada.say(channel, '@Echo ping');
  await ada.say(dm, 'Привет 👋');
  await eventually(async () => (await answers(dm)).length > 0);
  await first.stop('SIGKILL');
  await ada.say(dm, 'Still there?');
  await startExample('echo-bot', echo);

  await eventually(async () => (await answers(dm)).includes('You said: Still there?'));
  expect(await answers(dm)).toEqual(['You said: Still there?', 'You said: Привет 👋']);
  expect(await answers(channel)).toEqual(['You said: @Echo ping']);
});

test.each([
  [undefined, /BOTYARD_TOKEN/],
  ['fri_bot_revoked', /token/],
])('echo-bot with the token %s ends and says why', async (token, reason) => {
  const env = { BOTYARD_URL: sharedServer.url, BOTYARD_TOKEN: token };
  const program = node([join(ROOT, 'examples/echo-bot')], env);
  expect(await program.exited).toBe(1);
  expect(program.stderr).toMatch(reason);
});
