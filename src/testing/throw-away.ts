// Loaded before the server, in its process: gives it a folder and a port, and leaves nothing behind.
import { chmodSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../platform/embedded-postgres/cluster.js';

// Until the server listens for these itself, they would end the process without the clean-up below.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => process.listenerCount(signal) > 1 || process.exit(1));
// The channel closes when the parent dies.
process.on('disconnect', () => process.emit('SIGTERM'));
process.channel?.unref();

const folder = mkdtempSync(join(tmpdir(), 'botyard-'));
// The database's user must pass through.
chmodSync(folder, 0o711);
// Away from any .env of the project under test.
process.chdir(folder);
process.env.DATA_DIR = folder;

process.on('exit', () => {
  const database = join(folder, 'postgres');
  process.chdir(tmpdir());
  if (existsSync(database)) rmSync(realpathSync(database), { recursive: true, force: true });
  rmSync(folder, { recursive: true, force: true });
});

process.env.PORT ||= String(await freePort());
