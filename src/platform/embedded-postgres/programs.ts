import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { StartError } from '../config/start-error.js';
import { Account } from './account.js';

/** A folder of PostgreSQL's programs, and the account that runs them. */
export class Programs {
  constructor(
    private readonly folder: string,
    private readonly account: Account,
  ) {}

  async majorVersion(): Promise<number> {
    return Number(/\d+/.exec(await this.run('pg_ctl', ['--version'])));
  }

  /** Gives what the program printed. A failure carries what it complained of. */
  async run(program: 'initdb' | 'pg_ctl', args: string[]): Promise<string> {
    const path = join(this.folder, program);
    const child = spawn(path, args, {
      ...this.account.ids,
      cwd: '/',
      // So that Ctrl-C reaches Botyard alone, which stops the database after its last query.
      detached: true,
      env: { PATH: process.env.PATH, LC_ALL: 'C' },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const ended = once(child, 'close').catch(({ code }: NodeJS.ErrnoException) => {
      throw new StartError(
        `Could not run ${path} (${code}). POSTGRES_BIN must be a folder with initdb, pg_ctl and postgres ` +
          "that PostgreSQL's user can reach.",
      );
    });
    const [printed, complaint] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
    if (child.exitCode !== 0) throw new Error(complaint.trim() || `${program} failed.`);
    return printed;
  }
}
