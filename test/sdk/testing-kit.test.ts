import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startBotyard, TestBotyard } from 'botyard/testing';
import { Bot } from '../../sdk/src';
import { atEnd } from '../support/clean-up';
import { freePort, node, ROOT, scratchFolder } from '../support/process';
import { eventually } from '../support/wait';

let yard: TestBotyard;

beforeAll(async () => {
  yard = await startBotyard({ timeoutMs: 30_000 });
  atEnd(() => yard.stop());
});

const example = (name: string) => [join(ROOT, 'examples', name)];

test('a test runs a command, clicks and submits', async () => {
  const bot = await yard.createBot({ commands: [{ name: 'deploy', description: 'Deploy' }] });
  bot.run(process.execPath, example('deploy-bot'));
  const bob = await yard.createPerson('Bob');
  const chat = bob.open(await yard.admin.createChannel('deploys', [bot, bob]));

  await chat.command('/deploy api');
  const question = await chat.nextMessage();
  await expect(chat.click(question, 'Ship')).rejects.toThrow('It has: "Deploy", "Cancel".');
  const form = await chat.click(question, 'Deploy');
  expect((await chat.submit(form, { environment: 'production' })).outcome).toBe('update_message');
  expect((await chat.reread(question)).text).toBe('Deployed api to production.');
});

test('a test chooses an option, for a bot that takes webhooks', async () => {
  const account = await yard.createBot();
  const port = await freePort();
  const secret = await account.useWebhook(`http://127.0.0.1:${port}/`);
  const options = [{ label: 'Tea', value: 'tea' }];
  const bot = new Bot({ url: account.url, token: account.token })
    .onMessage((_message, chat) =>
      chat.reply({
        blocks: [{ type: 'actions', elements: [{ type: 'select', action_id: 'drink', options }] }],
      }),
    )
    .onAction('drink', ({ value }, chat) => chat.whisper(`One ${value}`));
  const server = createServer(bot.webhook(secret)).listen(port, '127.0.0.1');
  atEnd(() => server.close().closeAllConnections());

  const chat = await yard.admin.dm(account);
  await chat.say('Menu');
  expect((await chat.click(await chat.nextMessage(), 'Tea')).ephemeralText).toBe('One tea');
});

test('a test reviews a task and reads its file', async () => {
  const bot = await yard.createBot();
  bot.run(process.execPath, example('task-agent'), { env: { STEP_MS: '10' } });
  const chat = await yard.admin.dm(bot);

  await chat.say('Sales');
  expect((await chat.nextMessage()).text).toContain('is ready');
  await chat.review(await chat.task(), 'reject', 'Add April');
  const reworked = await chat.task();
  expect(await (await chat.download(reworked.artifacts[0])).text()).toContain('Add April');
  expect((await chat.review(reworked, 'accept')).status).toBe('accepted');
});

test('a test sends a file, decides approvals and stops a run, with the bot in its own process', async () => {
  const account = await yard.createBot();
  const bot = new Bot({ url: account.url, token: account.token });
  bot.onMessage(({ attachments: [file] }, chat) =>
    chat.run(async (run) => {
      const title = file ? await (await chat.api.download(file)).text() : 'May I?';
      return (await run.askApproval({ title })).status;
    }),
  );
  void bot.start();
  atEnd(() => bot.stop());
  const chat = await yard.admin.dm(account);

  await chat.say('Sign this', { files: [{ name: 'a.txt', data: 'The file' }] });
  expect((await chat.approve(await chat.nextApproval())).title).toBe('The file');
  expect((await chat.nextMessage()).text).toBe('approved');
  const root = await chat.say('Again');
  await chat.deny(await chat.nextApproval());
  expect((await chat.nextMessage()).text).toBe('denied');

  await chat.say('Once more', { thread: root });
  await chat.nextRun();
  await chat.nextRun();
  const run = await chat.nextRun();
  await chat.nextApproval();
  await chat.stopRun(run);
  expect((await chat.runEnded(run)).status).toBe('cancelled');
  expect((await chat.nextMessage()).parentMessageId).toBe(root.id);
});

test('a wait that fails says what it was for and what the bot printed', async () => {
  await expect(yard.waitFor('a miracle', () => false, 50)).rejects.toThrow('Waited 50 ms for a miracle.');
  const bot = await yard.createBot();
  const chat = await yard.admin.dm(bot);
  bot.run(process.execPath, ['-e', 'throw new Error("Bo" + "om")']);
  await expect(chat.nextMessage()).rejects.toThrow(/ended with 1 while waiting for a bot's message.*Boom/s);
  // One crash fails one wait, and not the tests after it.
  await expect(yard.waitFor('a miracle', () => false, 50)).rejects.toThrow('Waited 50 ms');
});

test('a bad setting is named', async () => {
  await expect(startBotyard({ env: { RATE_LIMITS: 'maybe' } })).rejects.toThrow('RATE_LIMITS must be');
});

test('a test process that is killed leaves no server and no files', async () => {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true }));
  const script = `import { startBotyard } from 'botyard/testing'; console.log((await startBotyard()).url, 'ready');`;
  const runner = node(['--input-type=module', '-e', script], { TMPDIR: folder }, { cwd: ROOT });
  await runner.prints('ready');
  expect(readdirSync(folder)).toHaveLength(1);

  await runner.stop('SIGKILL');
  await eventually(() => readdirSync(folder).length === 0);
  await expect(fetch(runner.stdout.split(' ')[0])).rejects.toThrow();
});
