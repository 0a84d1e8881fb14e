import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Remembers, across restarts, which session of the agent belongs to which DM or thread. */
export class SessionStore {
  private readonly folder: string;

  /** Sessions are shared between starts that have the same `identity`. */
  constructor(identity: unknown) {
    const name = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
    const state = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
    this.folder = join(state, 'botyard-connect', name);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  get(placeId: string): string | undefined {
    const file = this.fileOf(placeId);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  set(placeId: string, sessionId: string): void {
    writeFileSync(this.fileOf(placeId), sessionId);
  }

  private fileOf(placeId: string): string {
    return join(this.folder, encodeURIComponent(placeId));
  }
}
