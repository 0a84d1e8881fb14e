import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Settings } from './settings.js';

/** The secret in a file of the data folder, generated at the first call. */
export function lastingSecret(dataDir: string, fileName: string): string {
  const path = join(dataDir, fileName);
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link cannot replace the secret of a process that started in the same moment.
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}

export function secretKeyOf(settings: Settings): string {
  return settings.secretKey ?? lastingSecret(settings.dataDir, 'secret-key');
}
