import { newAdmin } from '../support/cast';
import { startModel, useModel } from '../support/models';
import { startServer } from '../support/server';
import { CountingToolServer } from '../support/tool-server';
import {
  button,
  confirm,
  dialog,
  field,
  gone,
  link,
  message,
  newPage,
  openAs,
  see,
  send,
} from './support/browser';
import { callTool, hostedBot } from './support/hosted';
import { addReferenceTools } from './support/reference-tools';

test('from an empty server to a template bot’s streamed answer, with the browser alone', async () => {
  let finish!: () => void;
  const until = new Promise<void>((resolve) => (finish = resolve));
  const usage = { inputTokens: 1000, outputTokens: 200 };
  const model = await startModel({ text: 'The scripted model is still writing', until, usage });
  const server = await startServer({ RATE_LIMITS: 'on' });
  await server.program.prints('/invite#');
  const page = await newPage();

  await page.goto(/http\S+\/invite#\S+/.exec(server.program.stdout)![0]);
  await field(page, 'Your name').fill('Ada Lovelace');
  await field(page, 'Password').fill('correct horse battery');
  await button(page, 'Continue').click();

  await link(page, 'Add a model').click();
  await button(page, 'Add a provider').click();
  await field(page, 'Provider').selectOption('Another server');
  await field(page, 'Name').fill('Scripted');
  await field(page, 'Base URL').fill(model.url);
  await button(dialog(page), 'Save and test').click();
  await field(page, 'Input price').fill('3');
  await field(page, 'Output price').fill('15');
  model.next('No tool.', 'No count.');
  await confirm(page, 'Save model');
  await see(page.getByRole('row', { name: /Streaming/ }), 'Works');

  await link(page, 'Create your first bot').click();
  await button(page, 'Inbox Triage').click();
  await button(dialog(page), 'Create bot').dblclick();
  await send(page, 'What can you do?');

  const answer = message(page, 'The scripted model is still');
  await button(answer, 'Stop').waitFor();
  finish();
  await see(answer.getByRole('group', { name: 'Run status' }), '$0.006');
  await see(answer, 'is still writing');
  expect(model.requests).toHaveLength(3);
  expect(model.requests[2].body.messages[0].content).toContain('Inbox Triage');
  expect(await server.sql('SELECT name FROM bots')).toHaveLength(1);
});

test('on the reference tool server, a bot calls an allowed tool, is denied another once and approved once', async () => {
  const ada = await newAdmin(undefined, 'Ada');
  const grace = await ada.addPerson('Grace');
  const model = await useModel(ada);
  const serverId = await addReferenceTools(ada);
  const bot = await hostedBot(ada, 'Clerk');
  await ada.patch(`/admin/tool-servers/${serverId}`, { ceilings: { 'get-sum': 'always_allow' } });
  await ada.put(`/bots/${bot.id}/tools`, {
    tools: [
      { serverId, name: 'get-sum', policy: 'always_allow' },
      { serverId, name: 'echo', policy: 'ask_every_time' },
    ],
  });
  model.next(
    callTool('get', { a: 20, b: 22 }),
    callTool('echo', { message: 'Pay <b>Eve</b>\n\u202e001$\u{e0041}' }),
    callTool('echo', { message: 'It is 42' }),
    'All done.',
  );
  const dm = await ada.openDm(bot);
  const page = await openAs(ada, `/chat/${dm}`);
  const card = (text: string) => page.getByRole('group', { name: /echo/ }).filter({ hasText: text });

  await send(page, 'Add 20 and 22, and announce it.');
  expect(await card('Eve').locator('pre').innerText()).toBe('Pay <b>Eve</b>\nU+202E001$U+E0041');
  await button(card('Eve'), 'Deny').click();
  await field(page, 'Reason').fill('Only the sum');
  await confirm(page, 'Deny');

  await card('It is 42').waitFor();
  await link(page, /^Inbox/).click();
  await see(page, 'Waiting for you');
  await button(card('It is 42'), 'Approve').click();
  await gone(card('It is 42'));
  await page.goBack();

  await see(page, 'All done.');
  const steps = page.getByRole('group', { name: 'Steps' });
  await steps.getByText('3 steps · 1 denied').click();
  const rows = steps.getByRole('listitem');
  for (const [position, texts] of [
    ['get-sum', 'Completed', 'The sum of 20 and 22 is 42'],
    ['echo', 'Denied', 'Only the sum'],
    ['echo', 'Completed', 'Echo: It is 42'],
  ].entries()) {
    await rows.nth(position).locator('summary').click();
    for (const text of texts) await see(rows.nth(position), text);
  }

  // In a channel, a bystander learns which tool is asked for, and nothing of its arguments.
  const channel = await ada.createChannel('office', [grace]);
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });

  model.next(callTool('echo', { message: 'For Ada alone' }));
  const mention = await ada.say(channel, '@Clerk once more');
  const bystander = await openAs(grace, `/chat/${channel}/${mention.id}`, { admin: ada });
  await see(bystander, 'can read the arguments');
  expect(await bystander.content()).not.toContain('For Ada alone');
  expect(await button(bystander, 'Approve').count()).toBe(0);
});

test('a card shows exact digits, Stop cancels its call, and a new topic empties what the model is sent', async () => {
  const ada = await newAdmin(undefined, 'Ada');
  const model = await useModel(ada);
  const tools = await CountingToolServer.of(ada);
  const bot = await hostedBot(ada, 'Helper');
  await tools.give(ada, bot.id, { deploy: 'ask_every_time' });
  const dm = await ada.openDm(bot);
  const page = await openAs(ada, `/chat/${dm}`);

  // The provider goes on refusing until the wait has been seen.
  model.always({ status: 429, retryAfterSeconds: 4 });
  await send(page, 'Deploy it');
  await see(page, 'Waiting for the model provider, which is limiting requests');
  model.next(
    {
      text: 'One moment.',
      toolCalls: [{ name: tools.functionName('deploy'), json: '{"id":9007199254740993}' }],
    },
    'Afresh.',
    'Summed up.',
  );
  await see(page.getByRole('group', { name: 'Tool call' }), '9007199254740993');
  await button(message(page, 'One moment.'), 'Stop').click();
  await see(message(page, 'One moment.'), '1 cancelled');

  await button(page, 'New topic').dblclick();
  await see(page, 'started a new topic');
  await send(page, 'Hello again');
  await button(message(page, 'Afresh.'), 'What the model was sent').click();
  await see(dialog(page), 'Everything before the new topic');
  await see(dialog(page), 'Ada: Hello again');
  expect(await dialog(page).innerText()).not.toContain('Deploy it');
  expect((await ada.messages(dm)).filter(({ system }) => system?.type === 'topic_started')).toHaveLength(1);
  await button(dialog(page), 'Close').click();

  const routine = {
    name: 'Digest',
    prompt: 'Sum up.',
    cron: '0 9 1 7 *',
    timeZone: 'UTC',
    conversationId: dm,
  };
  await ada.post(`/bots/${bot.id}/routines/${(await ada.post(`/bots/${bot.id}/routines`, routine)).id}/run`);
  await see(message(page, 'Summed up.'), 'For the routine Digest');
});

test('an answer opens its source at the passage, and a person edits and deletes what the bot remembers', async () => {
  const ada = await newAdmin(undefined, 'Ada');
  const model = await useModel(ada);
  const bot = await hostedBot(ada, 'Helper');
  await ada.put(`/bots/${bot.id}/tools`, {
    tools: [{ serverId: 'builtin', name: 'remember', policy: 'always_allow' }],
  });
  const handbook = {
    name: 'Handbook',
    text: '# Leave\n\nEveryone has 28 days.',
    url: 'https://wiki.example.com/leave',
  };
  await ada.post(`/bots/${bot.id}/knowledge`, handbook);
  const dm = await ada.openDm(bot);
  const page = await openAs(ada, `/chat/${dm}`);

  model.next(
    callTool('remember', { text: 'Ada is in Oslo.' }),
    callTool('search_knowledge', { query: 'leave' }),
    'Four weeks.',
  );
  await send(page, 'How long can I be away?');
  await button(message(page, 'Four weeks.'), 'Handbook').waitFor();
  await button(message(page, 'Four weeks.'), 'Handbook').click();
  await see(dialog(page), 'Everyone has 28 days.');
  expect(await link(dialog(page), 'Open the original').getAttribute('href')).toBe(handbook.url);
  await button(dialog(page), 'Close').click();

  await button(page, 'Conversation options').click();
  await page.getByRole('menuitem', { name: 'What bots remember here' }).click();
  await button(dialog(page), 'Edit').click();
  await field(dialog(page), 'Note').fill('Ada is in Bergen.');
  await button(dialog(page), 'Save').dblclick();
  await button(dialog(page), 'Delete').click();
  expect(await ada.list(`/conversations/${dm}/notes`)).toMatchObject([{ text: 'Ada is in Bergen.' }]);
  await button(dialog(page), 'Forget it').click();
  await see(dialog(page), 'No notes');
});
