import { ChildProcess, spawn, SpawnOptions } from 'node:child_process';

const KEPT_CHARACTERS = 16_000;
const GRACE_MS = 15_000;

export type Env = Record<string, string | undefined>;

/** A child process, and the end of what it has printed. */
export class Program {
  output: string = '';
  /** Set once it has ended badly without being asked to. */
  failure?: string;
  readonly ended: Promise<void>;
  private readonly child: ChildProcess;
  private isStopping: boolean = false;

  constructor(
    readonly name: string,
    command: string,
    args: string[],
    options: SpawnOptions,
  ) {
    const child = (this.child = spawn(command, args, options));
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => {
        this.output = (this.output + text).slice(-KEPT_CHARACTERS);
      });
    const end = (): boolean => child.kill();
    process.on('exit', end);
    child.on('error', (error) => (this.failure = `${name} could not run: ${error.message}`));
    // A process that it started may hold the pipes open, and must not hold the test open.
    child.on('exit', () => setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), 500).unref());
    this.ended = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        process.off('exit', end);
        if (code !== 0 && !this.isStopping) this.failure ??= `${name} ended with ${code ?? signal}`;
        resolve();
      }),
    );
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.isStopping = true;
    this.child.kill(signal);
    const lastResort = setTimeout(() => this.child.kill('SIGKILL'), GRACE_MS);
    await this.ended;
    clearTimeout(lastResort);
  }
}
