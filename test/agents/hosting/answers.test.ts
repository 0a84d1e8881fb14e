import { WAIT_TEXTS } from '../../../src/agents/runs/run-status-texts';
import { Bot, newAdmin, Person } from '../../support/cast';
import { PDF, png, upload } from '../../support/files';
import { askHosted, HostedBot, hostedBot, pause, runOf, turnsIn, untilLeased } from '../../support/hosting';
import { holdRow } from '../../support/locks';
import { priceOf, ScriptedModel, useModel } from '../../support/models';
import { eventually, times } from '../../support/wait';

let ada: Person, bot: HostedBot, model: ScriptedModel;

beforeEach(async () => {
  ada = await newAdmin();
  model = await useModel(ada, { readsImages: true, maxOutputTokens: 50_000, contextTokens: 100_000 });
  bot = await hostedBot(ada, { title: 'Release manager', description: 'Always be brief.', voice: 'Dry' });
});

const ask = (text: string, more = {}, where = bot.dm) => askHosted(ada, bot, text, more, where);
const turnsOf = (index = -1) => turnsIn(model.requests.at(index)!);

test('a DM is answered by an ordinary run, with streamed text and its cost', async () => {
  const stream = await ada.stream('/stream');
  const { until, resume } = pause();
  model.next({ reasoning: 'Private thoughts.', text: 'Hello there, Ada.', until });
  const question = await ada.say(bot.dm, 'Hello');
  await stream.frame(({ message }) => message?.text === 'Hello there, Ada.');
  expect(await runOf(ada, bot, question, () => true)).toMatchObject({ status: 'writing' });

  resume();
  const run = await runOf(ada, bot, question);
  expect(run).toMatchObject({
    status: 'completed',
    costMicroCents: priceOf(model.requests),
    message: { text: 'Hello there, Ada.', parentMessageId: null },
  });
  const [system] = model.requests[0].body.messages;
  for (const part of ['Helper', 'Release manager', 'Always be brief.', 'Dry'])
    expect(system).toEqual({ role: 'system', content: expect.stringContaining(part) });
  expect(turnsOf()).toEqual([['user', 'Ada: Hello']]);
  expect(model.requests[0].lastText).toContain(
    `${question.createdAt.slice(0, 16).replace('T', ' ')} UTC by Ada`,
  );
});

test('while a bot is locked its answers end, and all its starts wait on one connection', async () => {
  const { until, resume } = pause();
  model.next({ text: 'First', until });
  const first = await ada.say(bot.dm, 'Hello');
  await runOf(ada, bot, first, ({ status }) => status === 'writing');
  const channel = await ada.createChannel('crowd');
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });

  const lock = await holdRow(ada.server, 'bots', bot.id);
  const questions = await Promise.all(times(5, () => ada.say(channel, '@Helper go')));
  await untilLeased(ada, `${bot.id} ${channel}`, 5);
  resume();
  expect(await runOf(ada, bot, first)).toMatchObject({ status: 'completed' });
  await lock.waitedForBy(1);
  expect(await lock.countWaiters()).toBeLessThan(2);

  await lock.release();
  for (const question of questions)
    expect(await runOf(ada, bot, question)).toMatchObject({ status: 'completed' });
});

test('a crowd of streams, which are read with rests, bring every word, and Stop reaches one', async () => {
  const words = times(30, (index) => `word${index}`).join(' ');
  const [gathered, ending] = [pause(), pause()];
  model.always(async () => {
    if (model.requests.length === 70) gathered.resume();
    await gathered.until;
    return { text: words, delayMs: 10, until: ending.until };
  });
  const channel = await ada.createChannel('crowd');
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });
  await Promise.all(times(70, () => ada.say(channel, '@Helper go')));
  const runs = () => ada.list(`/bots/${bot.id}/runs`);
  const whole = async () => (await ada.messages(channel)).filter(({ text }: any) => text === words);
  await eventually(async () => (await whole()).length === 70, 120_000);

  await ada.post(`/agent-runs/${(await runs())[0].id}/stop`);
  await eventually(() => model.requests.some(({ state }) => state === 'hung_up'));
  ending.resume();
  await eventually(async () => (await runs()).every(({ isTerminal }) => isTerminal), 120_000);
  expect((await runs()).filter(({ status }) => status === 'completed')).toHaveLength(69);
});

test('hosting ends the token, and a new owner or another mode ends the hosting', async () => {
  const outside = await ada.createBot('Outside');
  expect(await ada.patch(`/bots/${outside.id}/integration`, { deliveryMode: 'hosted' })).toMatchObject({
    deliveryMode: 'hosted',
    tokenPrefix: null,
  });
  expect(await outside.status('GET', '/bot/me')).toBe(401);
  expect(await ada.refusal('POST', `/bots/${outside.id}/token`)).toBe('409 conflict');

  const bob = await ada.addPerson('Bob');
  model.always({ breaks: 'hang' });
  for (const end of [
    () => ada.patch(`/bots/${bot.id}/integration`, { deliveryMode: 'poll' }),
    () => ada.patch(`/admin/bots/${bot.id}`, { ownerUserId: bob.id }),
  ]) {
    await ada.patch(`/bots/${bot.id}/integration`, { deliveryMode: 'hosted' });
    const before = model.requests.length;
    const run = await runOf(ada, bot, await ada.say(bot.dm, 'Hello'), () => model.requests.length > before);
    await ada.say(bot.dm, 'Queued behind it');
    await end();
    expect(await ada.get(`/agent-runs/${run.id}`)).toMatchObject({ status: 'cancelled' });
    await eventually(() => model.requests.at(-1)!.state === 'hung_up');
    expect(await ada.server.sql('SELECT FROM hosted_triggers WHERE bot_id = $1', [bot.id])).toEqual([]);
  }
  expect(await bob.get(`/bots/${bot.id}/integration`)).toMatchObject({ deliveryMode: 'poll' });
  const { token } = await bob.post(`/bots/${bot.id}/token`);
  const events = await new Bot(ada.server, bot.id, token).newEvents();
  // The messages that it was sent while hosted are not there to be answered a second time.
  expect(events.map(({ type }) => type)).toEqual(['AGENT_RUN_STOPPED', 'AGENT_RUN_STOPPED']);
});

test('in a channel it answers a mention in its thread, and follow-ups there, but never a bot', async () => {
  const [bob, echo] = [await ada.addPerson('Bob'), await ada.createBot('Echo')];
  const channel = await ada.createChannel('team', [bob, echo]);
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });
  const aside = await bob.say(channel, 'The build is red.');
  await bob.say(channel, 'Not for the bot.', { parentMessageId: aside.id });
  await echo.say(channel, '@Helper ping');

  model.next('A flaky test.', 'Since Monday.');
  const first = await ask(`<@${bot.id}> why?`, {}, channel);
  const thread = { parentMessageId: first.triggerMessageId };
  expect(first.message).toMatchObject(thread);
  const opening =
    'Bob: The build is red.\n\nin the thread that Bob began Bob: Not for the bot.\n\nEcho (a bot): @Helper ping\n\nAda: @Helper why?';
  expect(turnsOf()).toEqual([['user', opening]]);

  await bob.say(channel, '@Ada see this', thread);
  await runOf(ada, bot, await bob.say(channel, 'Since when?', thread));
  expect(turnsOf()).toEqual([
    ['user', opening],
    ['assistant', 'A flaky test.'],
    ['user', 'Bob: @Ada see this\n\nBob: Since when?'],
  ]);
  expect(await ada.list(`/bots/${bot.id}/runs`)).toHaveLength(2);
});

test('an unshared bot answers its owner alone, and tells others so', async () => {
  const bob = await ada.addPerson('Bob');
  const { id: dm } = await bob.post('/conversations', { type: 'dm', botId: bot.id });
  await ada.patch(`/bots/${bot.id}`, { visibility: 'owner' });
  await bob.say(dm, 'Hello');
  await eventually(async () => (await bob.messages(dm))[0].text.includes('only my owner'));
  expect(model.requests).toEqual([]);

  await ada.patch(`/bots/${bot.id}`, { visibility: 'team' });
  await runOf(ada, bot, await bob.say(dm, 'And now?'), undefined, bob);
  expect(turnsOf()).toEqual([['user', 'Bob: Hello\n\nBob: And now?']]);
});

test('what is added while it works is answered next, together, and a thread does not wait', async () => {
  const { until, resume } = pause();
  model.next({ text: 'One.', until }, 'In the thread.', 'Two and three.');
  const first = await ada.say(bot.dm, 'First');
  await eventually(() => model.requests.length === 1);
  await ada.say(bot.dm, 'Second');
  await ada.delete(`/messages/${(await ada.say(bot.dm, 'A slip')).id}`);
  const third = await ada.say(bot.dm, 'Third');
  expect((await ask('Aside', { parentMessageId: first.id })).message).toMatchObject({
    text: 'In the thread.',
    parentMessageId: first.id,
  });

  resume();
  await runOf(ada, bot, third);
  expect(turnsOf()).toEqual([
    ['user', 'Ada: First'],
    ['assistant', 'One.'],
    ['user', 'Ada: Second\n\nAda: Third'],
  ]);
  expect(await ada.list(`/bots/${bot.id}/runs`)).toHaveLength(3);
});

test('a Stop closes the request, and later prompts say that an answer was stopped or failed, with what people saw', async () => {
  model.next({ text: 'Half an', breaks: 'hang' }, { status: 401 });
  const run = await runOf(ada, bot, await ada.say(bot.dm, 'First'), ({ status }) => status === 'writing');
  await ada.post(`/agent-runs/${run.id}/stop`);
  await eventually(() => model.requests[0].state === 'hung_up');
  await ask('Second');
  await ask('Third');
  expect(turnsOf()).toEqual([
    ['user', 'Ada: First'],
    ['assistant', 'Half an'],
    [
      'user',
      expect.stringMatching(
        /^\[That answer was stopped by Ada.*\n\nAda: Second\n\n\[That answer failed.*401.*\n\nAda: Third$/,
      ),
    ],
  ]);
});

test('attachments go in as text or images, and the model is told of what was left out', async () => {
  const fileIds = [
    await upload(ada, bot.dm, 'notes.md', 'Ship on Friday.'),
    await upload(ada, bot.dm, 'chart.png', png(1, 1)),
    await upload(ada, bot.dm, 'broken.pdf', PDF),
    await upload(ada, bot.dm, 'data.zip', 'PK\x03\x04\0', 'application/zip'),
  ];
  await ask('See these', { fileIds });
  const [[, [{ text }, image]]] = turnsOf();
  expect(text).toMatch(
    /"notes.md":\]\n> Ship on Friday\.[^]*"chart.png" is attached[^]*"broken.pdf" is left out[^]*"data.zip" is left out/,
  );
  expect(image.image_url.url).toBe(`data:image/png;base64,${png(1, 1).toString('base64')}`);
});

test('an image that the provider refuses fails its own answer, and no later one', async () => {
  model.always(({ body }) => (JSON.stringify(body).includes('image_url') ? { status: 400 } : 'Fine.'));
  const fileIds = [await upload(ada, bot.dm, 'chart.png', png(1, 1))];
  expect([(await ask('See this', { fileIds })).status, (await ask('Hello')).status]).toEqual([
    'failed',
    'completed',
  ]);
});

test('a long answer goes on in further messages, each whole Markdown, and a cut one says so', async () => {
  const code = Array.from({ length: 3000 }, (_, line) => `print(${line})`).join('\n');
  model.next(
    { text: [`\`\`\`py\n${code}\n\`\`\`\nDone.`] },
    { text: 'It was a dark', finishReason: 'length' },
  );
  await ask('Count');
  const parts = (await ada.messages(bot.dm))
    .map(({ text }) => text)
    .reverse()
    .slice(1);
  expect(parts).toHaveLength(3);
  expect(parts.join('\n').replaceAll('\n```\n```py', '')).toBe(`\`\`\`py\n${code}\n\`\`\`\nDone.`);
  expect(await ask('Tell a story')).toMatchObject({
    status: 'completed',
    message: { text: expect.stringMatching(/^It was a dark\n\n.*cut at the model's output limit/) },
  });
});

test('passing failures are tried again, after Retry-After, and leave one answer', async () => {
  const heardAt: number[] = [];
  const steps = [
    { text: 'Lost', breaks: 'cut' as const },
    { status: 429, retryAfterSeconds: 2 },
    { text: 'At last.' },
  ];
  model.always(() => steps[heardAt.push(Date.now()) - 1]);
  const question = await ada.say(bot.dm, 'Hello');
  expect(await runOf(ada, bot, question, ({ waitReason }) => waitReason === 'rate_limited')).toMatchObject({
    status: 'queued',
    statusText: WAIT_TEXTS.rate_limited.ru,
  });
  expect(await runOf(ada, bot, question)).toMatchObject({
    status: 'completed',
    waitReason: null,
    message: { text: 'At last.' },
  });
  expect(heardAt[2] - heardAt[1]).toBeGreaterThanOrEqual(1990);
  expect(await ada.messages(bot.dm)).toHaveLength(2);
});

test('a key that can no longer be decrypted fails the run at once, with its cause', async () => {
  const [{ id }] = await ada.list('/admin/model-providers');
  await ada.server.sql("UPDATE model_providers SET api_key = 'sealed elsewhere' WHERE id = $1", [id]);
  expect(await ask('Hello')).toMatchObject({
    status: 'failed',
    errorCode: 'provider_error',
    message: { text: expect.stringMatching(/another SECRET_KEY.*administrator/) },
  });
});

test.each<[string, RegExp, () => unknown]>([
  ['no_model', /No model.*administrator/, () => ada.delete('/admin/model-tiers/balanced')],
  ['spend_limit_reached', /cap.*owner/, () => ada.patch(`/bots/${bot.id}`, { maxSpendMicroCents: 0 })],
  [
    'content_filter',
    /filtered.*other words/,
    () => model.next({ text: 'Well', finishReason: 'content_filter' }),
  ],
  ['provider_error', /401[^]*administrator/, () => model.next({ status: 401 })],
  ['provider_error', /429[^]*later/, () => model.next({ status: 429, retryAfterSeconds: 3600 })],
  ['provider_error', /empty answer/, () => model.next({ reasoning: 'Hmm.' })],
  ['step_limit', /25 model calls/, () => model.always({ toolCalls: [{ name: 'again' }] })],
])('a failure is %s, and its message matches %s', async (errorCode, cause, arrange) => {
  await arrange();
  expect(await ask('Hello')).toMatchObject({
    status: 'failed',
    errorCode,
    message: { text: expect.stringMatching(cause) },
  });
  expect(model.requests.length).toBe({ no_model: 0, spend_limit_reached: 0, step_limit: 25 }[errorCode] ?? 1);
});
