import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { atEnd } from '../support/clean-up';
import { Env, freePort, node, Program, ROOT, scratchFolder } from '../support/process';

const scratch = scratchFolder();
const folder = join(scratch, 'newcomer');
const botyard = join(folder, 'node_modules/.bin/botyard');

/** With the whole environment, which holds npm's own settings. */
async function succeed(command: string, args: string[], cwd: string) {
  const program = new Program(command, args, process.env, { cwd });
  if ((await program.exited) !== 0)
    throw new Error(`${command} ${args.join(' ')}:\n${program.stdout}${program.stderr}`);
  return program.stdout;
}

function start(args: string[], env: Env = {}) {
  const program = node([botyard, ...args], env, { cwd: folder });
  atEnd(() => program.stop());
  return program;
}

/** The first two blocks of JavaScript under the heading: the bot and its test. */
function snippetsOf(page: string) {
  const [, section = ''] = readFileSync(join(ROOT, page), 'utf8').split(/^#+ A bot in five lines$/m);
  return [...section.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).slice(0, 2);
}

beforeAll(async () => {
  atEnd(() => rmSync(scratch, { recursive: true }));
  // Without scripts, which would build again under the running tests.
  await succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', scratch, '.', './sdk'], ROOT);
  const tarballs = readdirSync(scratch).map((name) => join(scratch, name));
  mkdirSync(folder);
  await succeed(
    'npm',
    ['install', '--prefix', folder, '--prefer-offline', '--no-audit', ...tarballs],
    folder,
  );
}, 600_000);

test("the README's bot and its test pass as written", async () => {
  const [bot, botTest] = snippetsOf('README.md');
  expect(bot.trimEnd().split('\n')).toHaveLength(5);
  for (const page of ['docs/sdk.md', 'sdk/README.md']) expect(snippetsOf(page)).toEqual([bot, botTest]);
  writeFileSync(join(folder, 'bot.mjs'), bot);
  writeFileSync(join(folder, 'bot.test.mjs'), botTest);
  expect(await succeed(process.execPath, ['--test', '--test-reporter=tap'], folder)).toContain('# pass 1');
});

test('both packages bring their types', async () => {
  const source = `import { Bot } from 'botyard-sdk';
    import { startBotyard } from 'botyard/testing';
    new Bot().onMessage((message, chat) => chat.reply(message.text));
    // @ts-expect-error A message has no such field.
    new Bot().onMessage((message) => message.content);
    // @ts-expect-error A name is text.
    await (await startBotyard()).createBot({ name: 1 });`;
  writeFileSync(join(folder, 'typed.mts'), source);
  const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
  const options = ['--noEmit', '--strict', '--module', 'nodenext', ...types, 'typed.mts'];
  expect(
    await succeed(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options], folder),
  ).toBe('');
});

test('the installed command serves both APIs, the reference and the console', async () => {
  const port = await freePort();
  const server = start([], { PORT: String(port) });
  await server.prints('Next, open the link');
  const get = (path: string) => fetch(`http://localhost:${port}${path}`).then((response) => response.text());
  const call = (credential: string, path: string, body?: object): Promise<any> =>
    fetch(`http://localhost:${port}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${credential}` },
      body: JSON.stringify(body),
    }).then((response) => response.json());

  const [key] = /byk_\S+/.exec(server.stdout)!;
  const { id } = await call(key, '/bots', { from: 'template', templateId: 'inbox-triage' });
  const { token } = await call(key, `/bots/${id}/token`, {});
  expect(await call(token, '/bot/me')).toMatchObject({ ok: true, bot: { id } });
  expect(await get('/docs')).toContain('swagger-ui');
  const [script] = /\/assets\/[^"]+\.js/.exec(await get('/'))!;
  expect(await get(script)).toContain('/api/v1');
  const sdk = await fetch(`http://localhost:${port}/downloads/botyard-sdk.tgz`);
  expect(gunzipSync(await sdk.arrayBuffer()).toString()).toContain('package/dist/index.js');
  const connector = await fetch(`http://localhost:${port}/downloads/botyard-connect.tgz`);
  expect(gunzipSync(await connector.arrayBuffer()).toString()).toContain(
    'node_modules/botyard-sdk/dist/index.js',
  );
  expect(await server.stop()).toBe(0);
});

test('the installed demo runs its SDK bots where botyard-sdk is not installed', async () => {
  await succeed('npm', ['uninstall', '--prefix', folder, '--offline', '--no-audit', 'botyard-sdk'], folder);
  const demo = start(['demo']);
  await demo.prints('Ctrl-C');
  expect(demo.stdout).toMatch(/http:\/\/localhost:\d+\/enter#\S+/);
  expect(await demo.stop('SIGINT')).toBe(0);
});
