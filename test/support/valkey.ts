import { atEnd } from './clean-up';
import { freePort, Program, requireProgram } from './process';

const PASSWORD = 'a-password-for-valkey';

/** A Valkey on loopback that keeps nothing on disk. It stops when the test file ends. */
export class Valkey {
  program!: Program;

  private constructor(private readonly port: number) {
    atEnd(() => this.stop());
  }

  static async launch() {
    requireProgram('valkey-server');
    const valkey = new Valkey(await freePort());
    await valkey.start();
    return valkey;
  }

  get url() {
    return `redis://:${PASSWORD}@127.0.0.1:${this.port}`;
  }

  async start(more: string[] = []) {
    const options = ['--bind', '127.0.0.1', '--port', String(this.port), '--save', ''];
    this.program = new Program('valkey-server', [...options, '--requirepass', PASSWORD, ...more]);
    await this.program.prints('Ready to accept connections');
  }

  stop() {
    return this.program.stop('SIGKILL');
  }
}
