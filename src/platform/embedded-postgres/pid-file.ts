import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** PostgreSQL's record of the server that runs over a cluster's files. */
export class PidFile {
  private readonly path: string;

  constructor(private readonly files: string) {
    this.path = join(files, 'postmaster.pid');
  }

  /** Unset unless the server runs. */
  port(): number | undefined {
    const record = this.read();
    return record?.isLive ? record.port : undefined;
  }

  /** PostgreSQL itself would take any live process with the recorded id for a server, and not start. */
  removeIfStale(): void {
    if (this.read()?.isLive === false) rmSync(this.path, { force: true });
  }

  /** After a reboot the id may be another program's, and in a copied folder it is the original's server. */
  private read(): { port: number; isLive: boolean } | undefined {
    const [pid, folder, , port] = unlessGone(() => readFileSync(this.path, 'utf8'))?.split('\n') ?? [];
    if (!folder) return undefined;
    const isOurs = unlessGone(() => realpathSync(folder)) === realpathSync(this.files);
    return { port: Number(port), isLive: isOurs && serves(Number(pid), folder) };
  }
}

function serves(pid: number, folder: string): boolean {
  if (process.platform !== 'linux') return unlessGone(() => process.kill(pid, 0)) ?? false;
  return (
    unlessGone(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8'))
      ?.split('\0')
      .includes(folder) ?? false
  );
}

function unlessGone<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
