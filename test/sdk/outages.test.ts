import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { AddressInfo } from 'node:net';
import { atEnd } from '../support/clean-up';
import { gate, sdkBot, sdkScene } from '../support/sdk';
import { sharedServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

/** The statuses that `fetch` has been answered with in this process. */
function watchStatuses() {
  const statuses: number[] = [];
  const note = ({ response }: any) => statuses.push(response.statusCode);
  subscribe('undici:request:headers', note);
  atEnd(() => unsubscribe('undici:request:headers', note));
  return statuses;
}

test.each(['start', 'stream'] as const)(
  'with %s, a killed server and a burst of 429s lose no message and repeat none',
  async (mode) => {
    const limits = { RATE_LIMITS: 'on', RATE_LIMIT_API_KEY: '100000', RATE_LIMIT_ORGANISATION: '100000' };
    const server = await startServer({ ...limits, RATE_LIMIT_BOT_CONVERSATION: '4' });
    // One attempt and little patience: an outage must not use up the attempts that a faulty handler gets.
    const { ada, dm, bot, texts, errors } = await sdkScene({ attempts: 1, patienceMs: 1500 }, server);
    const statuses = watchStatuses();
    const questions = times(30, (index) => `Question ${index}`);
    for (const text of questions.slice(0, 25)) await ada.say(dm, text);

    const [killed, down] = [gate(), gate()];
    bot.onMessage(async ({ text }, chat) => {
      await chat.reply(text);
      if (text !== 'Question 9') return;
      void server.stop('SIGKILL').then(killed.open);
      await down.opened;
    });
    void bot[mode]();
    await killed.opened;
    down.open();
    await eventually(() => errors.length > 0);
    await server.start();
    for (const text of questions.slice(25)) await ada.say(dm, text);

    await eventually(async () => (await texts()).includes('Question 29'), 90_000);
    await bot.stop();
    expect(await texts()).toEqual(questions);
    expect(statuses).toContain(429);
    expect(errors.filter(({ event }) => event)).toEqual([]);
  },
);

test('a write whose answer is lost on the way is not made twice', async () => {
  const { ada, account, dm, said } = await sdkScene();
  const answered = new Set<string>();
  // Passes everything to the server, and cuts the line in place of the first answer to each of a handler's writes.
  const lossy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const upstream = request(sharedServer.url + url, { method, headers }, (answer) => {
      const write = `${method} ${url}`;
      const isReceiving = method === 'GET' || url!.startsWith('/api/v1/bot/events');
      if (isReceiving || answered.has(write))
        answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
      else outgoing.destroy();
      if (!isReceiving) answered.add(write);
    });
    incoming.pipe(upstream.on('error', () => outgoing.destroy()));
    outgoing.on('close', () => outgoing.writableFinished || upstream.destroy());
  }).listen(0, '127.0.0.1');
  await once(lossy, 'listening');
  atEnd(() => lossy.close().closeAllConnections());

  const { bot, errors } = sdkBot(account, {
    url: `http://127.0.0.1:${(lossy.address() as AddressInfo).port}`,
    attempts: 1,
  });
  bot.onMessage(async (_message, chat) => {
    await chat.reply('Once');
    const task = await chat.createTask({ title: 'Task' });
    await chat.run((run) => run.attach({ name: 'a.txt', data: 'a' }).then(() => 'Result'), { task });
    await chat.reply('Done');
  });
  void bot.start();
  await ada.say(dm, 'Go');

  await eventually(async () => (await said()).at(-1)?.text === 'Done');
  expect((await said()).map(({ text, attachments }) => [text, attachments.length])).toEqual([
    ['Once', 0],
    ['Task', 0],
    ['Result', 1],
    ['Done', 0],
  ]);
  expect([...answered]).toHaveLength(6);
  expect(errors).toEqual([]);
});
