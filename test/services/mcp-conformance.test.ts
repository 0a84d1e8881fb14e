import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { freePort, node, ROOT } from '../support/process';
import { startServer } from '../support/server';

const SUITE = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
/** The others need sessions, resources, prompts, or tools with the suite's own names. */
const SCENARIOS = ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'];

const asModule = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;

// The suite imports `globSync`, which Node 20 lacks, for a command that is not run here.
const FS = asModule("export * from 'node:fs'; export { default } from 'node:fs'; export let globSync;");
const HOOKS = asModule(`export const resolve = (name, context, next) =>
  next(name === 'fs' && context.parentURL.includes('/conformance/') ? ${JSON.stringify(FS)} : name);`);
const ON_NODE_20 = asModule(`import { register } from 'node:module'; register(${JSON.stringify(HOOKS)});`);

let url: string;

beforeAll(async () => {
  const port = await freePort();
  const server = await startServer({ PUBLIC_URL: `http://localhost:${port}` });
  const bot = await (await newAdmin(server)).createBot();
  // The suite cannot send a credential, so a proxy adds one and changes nothing else.
  const proxy = createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, ...bot.headers } };
    incoming.pipe(
      request(`${server.url}/mcp`, options, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  await once(proxy.listen(port, '127.0.0.1'), 'listening');
  atEnd(() => proxy.close());
  url = `http://localhost:${port}/mcp`;
});

test.each(SCENARIOS)("MCP's conformance scenario %s passes", async (scenario) => {
  const suite = node(['--import', ON_NODE_20, SUITE, 'server', '--url', url, '--scenario', scenario]);
  const code = await suite.exited;
  expect(suite.stdout + suite.stderr).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  expect(code).toBe(0);
});
