import { Bot, newAdmin, Person } from '../support/cast';
import { times } from '../support/wait';

let ada: Person, ping: Bot, pong: Bot, channel: string;

beforeEach(async () => {
  ada = await newAdmin();
  [ping, pong] = [await ada.createBot('Ping'), await ada.createBot('Pong')];
  channel = await ada.createChannel('loop', [ping, pong]);
});

/** Both bots echo whatever they hear until neither hears anything. Gives how many messages they wrote. */
async function echoUntilSilent() {
  let written = 0;
  for (let before = -1; before < written && written < 500;) {
    before = written;
    for (const bot of [ping, pong]) {
      for (const { data } of await bot.newEvents()) written += +!!(await bot.say(channel, data.text));
    }
  }
  return written;
}

const pauses = async () =>
  (await ada.messages(channel)).filter(({ system }) => system?.type === 'bot_loop_paused');

test('two echo bots fall silent, while a person still gets answers', async () => {
  await ping.say(channel, 'hello');
  expect(await echoUntilSilent()).toBe(20);
  expect(await pauses()).toHaveLength(1);
  await ping.say(channel, 'anyone?');
  expect(await pong.newEvents()).toEqual([]);

  const { msgIndex } = await ada.say(channel, 'Are you there?');
  expect(await echoUntilSilent()).toBeLessThan(50);
  const answers = (await ada.messages(channel)).filter(
    (message) => message.msgIndex > msgIndex && message.text === 'Are you there?',
  );
  expect(new Set(answers.map(({ author }) => author.name))).toEqual(new Set(['Ping', 'Pong']));
  const indexes = (await ada.messages(channel)).map((message) => message.msgIndex);
  expect(indexes).toEqual(times(indexes.length, (n) => indexes.length - n));
});

test('the pause ends by itself', async () => {
  await ping.say(channel, 'hello');
  await echoUntilSilent();
  await ada.server.sql(
    `UPDATE conversations SET bot_exchange = bot_exchange || '{"pausedUntil": 1}' WHERE id = $1`,
    [channel],
  );

  await pong.say(channel, 'back again');
  expect(await ping.newEvents()).toMatchObject([{ data: { text: 'back again' } }]);
});

test('one alert bot that posts a hundred messages is not stopped', async () => {
  await Promise.all(times(100, (n) => ping.say(channel, `alert ${n}`)));
  expect(await pong.newEvents()).toHaveLength(100);
  expect(await pauses()).toEqual([]);
});

test('a person between the bots starts the count again', async () => {
  for (let turn = 0; turn < 45; turn++) {
    await (turn % 2 ? pong : ping).say(channel, 'turn');
    if (turn % 15 === 14) await ada.say(channel, 'go on');
  }
  expect(await pauses()).toEqual([]);
});
