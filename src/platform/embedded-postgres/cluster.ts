import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { lastingSecret } from '../config/secret-key.js';
import { StartError } from '../config/start-error.js';
import { Installation, makeReachableFolder } from './installation.js';

const USER = 'botyard';
const LOCALE = ['--encoding=UTF8', '--locale=C', '--locale-provider=builtin', '--builtin-locale=C.UTF-8'];

/** The embedded database's files in a data folder, and the server process over them. */
export class Cluster {
  /** Where the files really are when the data folder holds only a link to them. */
  readonly movedTo?: string;
  private readonly installation: Installation = new Installation();
  private readonly home: string;
  private readonly files: string;
  private readonly password: string;

  constructor(dataDir: string) {
    this.home = join(dataDir, 'postgres');
    if (!fs.lstatSync(this.home, { throwIfNoEntry: false })) this.makeHome(dataDir);
    if (fs.lstatSync(this.home).isSymbolicLink()) this.home = this.movedTo = fs.readlinkSync(this.home);
    if (!fs.existsSync(this.home)) throw new StartError(`The database folder ${this.home} is missing.`);
    this.files = join(this.home, 'cluster');
    this.password = lastingSecret(dataDir, 'postgres-password');
  }

  /** The running server's address, if there is one. */
  url(): string | undefined {
    const port = this.runningServer()?.port;
    return port ? `postgres://${USER}:${this.password}@127.0.0.1:${port}/postgres` : undefined;
  }

  async start(port?: number): Promise<void> {
    if (!fs.existsSync(this.files)) await this.initialise();
    // After a reboot, the process id in this file may belong to some other program.
    if (this.pidIsStale()) fs.rmSync(join(this.files, 'postmaster.pid'), { force: true });
    const log = join(this.home, 'server.log');
    const options = `-p ${port ?? (await freePort())}`;
    await this.installation
      .run('pg_ctl', ['start', '-w', '-t', '600', '-D', this.files, '-l', log, '-o', options])
      .catch(() => {
        throw new StartError(`The embedded PostgreSQL did not start. Its log is ${log}.`);
      });
  }

  async stop(): Promise<void> {
    if (this.runningServer())
      await this.installation.run('pg_ctl', ['stop', '-w', '-m', 'fast', '-D', this.files]);
  }

  private makeHome(dataDir: string): void {
    if (this.installation.canReach(dataDir)) fs.mkdirSync(this.home, { recursive: true, mode: 0o700 });
    else fs.symlinkSync(makeReachableFolder(`database-${randomUUID()}`), this.home);
    this.installation.handOver(this.home);
  }

  /** Works in a draft folder, so that an interrupted first start leaves no half-made cluster. */
  private async initialise(): Promise<void> {
    const draft = `${this.files}.${process.pid}`;
    const passwordFile = `${draft}.password`;
    fs.rmSync(draft, { recursive: true, force: true });
    fs.writeFileSync(passwordFile, this.password, { mode: 0o600 });
    this.installation.handOver(passwordFile);
    const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'log_checkpoints=off'];
    const access = [`--username=${USER}`, `--pwfile=${passwordFile}`, '--auth=scram-sha-256'];
    try {
      await this.installation.run('initdb', [
        '-D',
        draft,
        ...access,
        ...LOCALE,
        ...settings.flatMap((s) => ['-c', s]),
      ]);
      if (!fs.existsSync(this.files)) fs.renameSync(draft, this.files);
    } finally {
      for (const path of [passwordFile, draft]) fs.rmSync(path, { recursive: true, force: true });
    }
  }

  private recordedServer(): { pid: number; port: number } | undefined {
    const lines = readIfPresent(join(this.files, 'postmaster.pid'))?.split('\n');
    return lines?.[0] ? { pid: Number(lines[0]), port: Number(lines[3]) } : undefined;
  }

  private runningServer(): { pid: number; port: number } | undefined {
    return this.pidIsStale() ? undefined : this.recordedServer();
  }

  private pidIsStale(): boolean {
    const pid = this.recordedServer()?.pid;
    return pid !== undefined && !isPostgres(pid);
  }
}

function readIfPresent(path: string): string | undefined {
  try {
    return fs.readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

function isPostgres(pid: number): boolean {
  if (process.platform === 'linux')
    return /^\d+ \(postgres\) [^Z]/.test(readIfPresent(`/proc/${pid}/stat`) ?? '');
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
