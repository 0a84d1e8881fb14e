import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { freePort, node, ROOT } from '../../support/process';
import { isAlive, Site } from '../../support/site';
import { eventually } from '../../support/wait';

const CLUSTER = pathToFileURL(join(ROOT, 'dist/src/platform/embedded-postgres/cluster.js'));

/** A PostgreSQL that no Botyard looks after, so that it stays down until the test starts it. */
export class Postgres {
  url = '';

  private constructor(
    readonly site: Site,
    private readonly port: number,
  ) {}

  static async launch() {
    const postgres = new Postgres(await Site.create(), await freePort());
    await postgres.start();
    return postgres;
  }

  /** It tries again, because the processes of a killed server take a moment to go. */
  async start() {
    const script = `const cluster = new (await import('${CLUSTER}')).Cluster(process.argv[1]);
      await cluster.start(${this.port});
      console.log(cluster.url());`;
    this.url = await eventually(async () => {
      const launcher = node(['--input-type=module', '--eval', script, this.site.dataDir]);
      if ((await launcher.exited) !== 0) throw new Error(launcher.stderr);
      return launcher.stdout.trim();
    }, 60_000);
  }

  /** SIGINT is an orderly stop. After SIGKILL, the next start replays the write-ahead log. */
  async stop(signal: 'SIGINT' | 'SIGKILL') {
    const pid = this.site.postgresPid!;
    process.kill(pid, signal);
    await eventually(() => !isAlive(pid), 60_000);
  }
}
