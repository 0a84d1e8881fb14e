import { fileURLToPath } from 'node:url';
import { freePort } from '../../dist/src/platform/embedded-postgres/cluster.js';
import { client } from '../support/load.js';
import { startProgram } from '../support/server.js';

/** Runs `measure` with a function that sends through the bare server, on the same PostgreSQL as Botyard. */
export async function withBaseline(server, measure) {
  const port = await freePort();
  const path = fileURLToPath(new URL('../baseline-server.js', import.meta.url));
  const program = await startProgram(path, { PORT: port, DATABASE_URL: server.databaseUrl });
  const call = client(port, 'none');
  try {
    return await measure((n) =>
      call('POST', '/', { room: n % 200, content: `Build ${n} has passed all of its checks` }),
    );
  } finally {
    await program.stop();
  }
}
