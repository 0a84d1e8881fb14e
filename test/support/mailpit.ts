import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from './clean-up';
import { freePort, Program, requireProgram, scratchFolder } from './process';
import { eventually } from './wait';

/** A Mailpit on loopback that keeps its mail through a restart. It stops when the test file ends. */
export class Mailpit {
  private program!: Program;
  private readonly folder = scratchFolder();

  private constructor(
    private readonly smtp: string,
    private readonly http: string,
  ) {
    atEnd(() => this.stop().then(() => rmSync(this.folder, { recursive: true, force: true })));
  }

  static async launch() {
    requireProgram('mailpit', '--help');
    const mailpit = new Mailpit(`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`);
    await mailpit.start();
    return mailpit;
  }

  get settings() {
    return { SMTP_URL: `smtp://${this.smtp}`, MAIL_FROM: 'Botyard <botyard@example.com>' };
  }

  /** It takes mail only for example.com. */
  async start() {
    this.program = new Program('mailpit', [
      ...['--smtp', this.smtp, '--listen', this.http, '--database', join(this.folder, 'mail.db')],
      ...['--smtp-allowed-recipients', '@example\\.com$', '--smtp-disable-rdns', '--disable-version-check'],
    ]);
    await eventually(() => this.read('messages'));
  }

  stop() {
    return this.program.stop('SIGTERM');
  }

  /** Oldest first. */
  async mailTo(address: string) {
    const { messages } = await this.read(`search?query=${encodeURIComponent(`to:${address}`)}`);
    return Promise.all<any>(messages.reverse().map(({ ID }: any) => this.read(`message/${ID}`)));
  }

  /** Waits for an address's mail of this position. */
  mail(address: string, position = 0) {
    return eventually(async () => (await this.mailTo(address))[position]);
  }

  private async read(path: string): Promise<any> {
    return (await fetch(`http://${this.http}/api/v1/${path}`)).json();
  }
}

export const tokenIn = ({ Text }: { Text: string }) => /#(byi_[\w-]+)/.exec(Text)![1];
