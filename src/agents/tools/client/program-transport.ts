import { ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { Program } from '../../../platform/config/tool-servers-file.js';
import { failureCode } from '../../../platform/database/failures.js';
import { stringifyExact } from '../../../platform/exact-json.js';
import { forSdk } from './responses.js';
import { MOST_MIB, ServerFault } from './server-fault.js';
import type { ServerTransport } from './session.js';

/** All that a program gets of Botyard's environment. */
const INHERITED = ['HOME', 'LANG', 'LOGNAME', 'PATH', 'SHELL', 'SYSTEMROOT', 'TMPDIR', 'TZ', 'USER'];
/** Ends the process group `$0` once its own input closes, which the system sees to even if Botyard is killed. */
const WATCHDOG = 'read _; sleep 1; kill -s TERM -- -$0 && sleep 2 && kill -s KILL -- -$0';
const KEPT_OF_STDERR = 8000;
const LAST_WORDS = 300;
const KEPT_OF_LONG_LINE = 100;
/** A message's id stands before its result or after it. */
const OWN_ID = /^[^{]*\{[^{]*?"id" *: *(\d+)|"id" *: *(\d+)[^{}]*\}\s*$/;

/** A local program, which takes and gives one message on each line. It may work on many at once. */
export class ProgramTransport implements ServerTransport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  fault?: ServerFault;
  // The SDK knows a program by these two, and takes its silence at `server/discover` for an older revision.
  // It looks before the start, so both need a value from the first.
  pid: number | undefined = undefined;
  stderr: string = '';

  private child?: ChildProcessWithoutNullStreams;
  private dismissWatchdog?: () => void;
  private line: string = '';
  private lineBytes: number = 0;

  constructor(
    private readonly program: Program,
    private readonly redact: (text: string) => string,
  ) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.program;
    const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
    // In a process group of its own, so that what it starts ends with it.
    const child = spawn(command, args, { cwd, env: { ...inherited, ...env }, detached: true });
    [this.child, this.pid] = [child, child.pid];
    if (child.pid) this.watch(child);
    await once(child, 'spawn').catch((error: unknown) => {
      const code = failureCode(error);
      const why = code === 'ENOENT' ? 'its command or its cwd was not found' : 'it could not be started';
      throw (this.fault = new ServerFault(`${why} (${code})`, false));
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin.write(`${stringifyExact(message)}\n`);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.child?.stdin?.end();
    this.dismissWatchdog?.();
    return Promise.resolve();
  }

  private watch(child: ChildProcessWithoutNullStreams): void {
    const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(child.pid)], {
      env: { PATH: process.env.PATH },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
    });
    watchdog.unref();
    this.dismissWatchdog = () => watchdog.stdin?.destroy();
    // Whatever goes wrong with these, the program's end tells of it.
    for (const emitter of [watchdog, child.stdin]) emitter.on('error', () => undefined);

    child.stdout.setEncoding('utf8').on('data', (text: string) => this.read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_OF_STDERR);
    });
    child.once('exit', () => void this.close());
    child.once('close', (code, signal) => {
      const said = this.redact(this.stderr).replace(/\s+/g, ' ').trim().slice(-LAST_WORDS);
      const how = signal ? `by ${signal}` : `with code ${code}`;
      this.fault = new ServerFault(`its program ended ${how}${said && `, saying "${said}"`}`, true);
      this.onclose?.();
    });
  }

  private read(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.endLine();
      this.line += piece;
      this.lineBytes += Buffer.byteLength(piece);
      if (this.isLineTooLong)
        this.line = this.line.slice(0, KEPT_OF_LONG_LINE) + this.line.slice(-KEPT_OF_LONG_LINE);
    }
  }

  private get isLineTooLong(): boolean {
    return this.lineBytes > MOST_MIB * 2 ** 20;
  }

  private endLine(): void {
    const { line, isLineTooLong } = this;
    [this.line, this.lineBytes] = ['', 0];
    try {
      this.onmessage?.((isLineTooLong ? refusalOf(line) : forSdk(line)) as JSONRPCMessage);
    } catch {
      // Many programs print a greeting or a log among their messages.
    }
  }
}

/** Fails only the request that got too large an answer, since the program also serves others. */
function refusalOf(ends: string): object {
  const [, first, last] = OWN_ID.exec(ends) ?? [];
  const data = new ServerFault(`it sent more than ${MOST_MIB} MiB`, true);
  return { jsonrpc: '2.0', id: Number(first ?? last), error: { code: 0, message: '', data } };
}
