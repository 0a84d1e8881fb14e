import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Settings } from './settings.js';

const KEY_FILE = 'secret-key';

/** The secret in a file of the data folder, which the first call writes: `first`, or else a generated one. */
export function lastingSecret(dataDir: string, fileName: string, first?: string): string {
  const path = join(dataDir, fileName);
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, first ?? randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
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
  return settings.secretKey ?? lastingSecret(settings.dataDir, KEY_FILE);
}

/** Never generates one. */
export function existingSecretKeyOf(settings: Settings): string | undefined {
  return settings.secretKey || existsSync(join(settings.dataDir, KEY_FILE))
    ? secretKeyOf(settings)
    : undefined;
}

/** Makes a restored key the data folder's, unless there is one already. */
export function keepSecretKey(settings: Settings, key: string): void {
  if (!settings.secretKey) lastingSecret(settings.dataDir, KEY_FILE, key);
}
