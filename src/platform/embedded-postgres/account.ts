import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Where root keeps what the unprivileged user could not reach in its usual place. */
const REACHABLE_HOME = '/var/lib/botyard';

/** The user who runs PostgreSQL: the present one, unless that is root, as whom PostgreSQL refuses to run. */
export class Account {
  /** Set under root only. */
  readonly ids?: { uid: number; gid: number };

  /** Root acts as the owner of the database's folder, so `sudo botyard` leaves a service user's files theirs. */
  constructor(databaseFolder: string) {
    if (process.getuid?.() !== 0) return;
    const owner = statSync(databaseFolder, { throwIfNoEntry: false });
    this.ids = owner?.uid ? { uid: owner.uid, gid: owner.gid } : { uid: nobody('-u'), gid: nobody('-g') };
  }

  canReach(folder: string): boolean {
    return !this.ids || spawnSync('test', ['-x', folder], this.ids).status === 0;
  }

  takeOver(path: string): void {
    if (this.ids && statSync(path).uid === 0)
      execFileSync('chown', ['-R', `${this.ids.uid >>> 0}:${this.ids.gid >>> 0}`, path]);
  }
}

export function makeReachableFolder(name: string): string {
  const folder = join(REACHABLE_HOME, name);
  const firstMade = mkdirSync(folder, { recursive: true });
  // The umask may have narrowed the folders that were just made.
  if (firstMade === REACHABLE_HOME) chmodSync(REACHABLE_HOME, 0o711);
  chmodSync(folder, 0o711);
  return folder;
}

/** Signed, because `spawn` takes no other form of the -2 that macOS prints as 4294967294. */
function nobody(flag: '-u' | '-g'): number {
  return Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' })) | 0;
}
