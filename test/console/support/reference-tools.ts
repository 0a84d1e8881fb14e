import { join } from 'node:path';
import { Person } from '../../support/cast';
import { atEnd } from '../../support/clean-up';
import { freePort, node, ROOT } from '../../support/process';
import { eventually } from '../../support/wait';

const EVERYTHING = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

/** It has no setting for its address, and would listen on all of them. */
const ON_LOOPBACK = `data:text/javascript,
  import { Server } from 'node:net';
  const { listen } = Server.prototype;
  Server.prototype.listen = function (port, done) { return listen.call(this, port, '127.0.0.1', done); };`;

/** Starts the protocol's own reference server, adds it to the organisation, and gives its id. */
export async function addReferenceTools(admin: Person): Promise<string> {
  const port = await freePort();
  const server = node(['--import', ON_LOOPBACK, EVERYTHING, 'streamableHttp'], { PORT: String(port) });
  atEnd(() => server.stop('SIGKILL'));
  await eventually(() => server.stderr.includes('listening'), 60_000);
  const url = `http://127.0.0.1:${port}/mcp`;
  return (await admin.post('/admin/tool-servers', { name: 'Everything', url })).id;
}
