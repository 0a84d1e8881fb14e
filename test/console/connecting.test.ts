import { snippetsFor } from '../../web/src/bots/snippets';
import { newAdmin } from '../support/cast';
import { startServer } from '../support/server';
import { eventually, times } from '../support/wait';
import { runInShell } from './support/bots';
import { link, message, openAs, see, send } from './support/browser';

test('the echoing snippets, as pasted, get through a backlog and the longest message under the rate limits', async () => {
  const ada = await newAdmin(
    await startServer({ RATE_LIMITS: 'on', RATE_LIMIT_API_KEY: '100000', RATE_LIMIT_ORGANISATION: '100000' }),
  );
  for (const language of ['Node.js', 'Python']) {
    const bot = await ada.createBot(language);
    const dm = await ada.openDm(bot);
    const texts = times(15, (index) => `Message ${index}`);
    for (const text of [...texts, 'x'.repeat(16_000), 'Last']) await ada.say(dm, text);
    const snippet = snippetsFor(ada.server.url, bot.token, ada.id).find((one) => one.language === language);
    const shell = runInShell(snippet!.code);

    const said = async () =>
      (await ada.messages(dm)).filter(({ author }) => author.id === bot.id).map(({ text }) => text);
    await eventually(async () => (await said())[0] === 'You said: Last', 60_000);
    const replies = (await said()).reverse();
    expect(replies.slice(0, 15)).toEqual(texts.map((text) => `You said: ${text}`));
    expect(replies[15]).toBe(`You said: ${'x'.repeat(15_990)}`);
    expect(shell.isRunning).toBe(true);
  }
});

test('a person who writes to a bot is told that nothing listens, and its owner sees when it connects', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const page = await openAs(ada, `/chat/${await ada.openDm(bot)}`);
  await send(page, 'Anyone?');
  await message(page, 'Anyone?').waitFor();
  await page.getByRole('status').filter({ hasText: 'Nothing is listening for Echo' }).waitFor();

  await link(page, 'Connection settings').click();
  await see(page, 'Never connected');
  await bot.newEvents();
  await page.getByText(/^Last connected/).waitFor();
  await page.getByText('Listening', { exact: true }).waitFor();
});
