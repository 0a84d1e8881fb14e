import { Injectable, OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../../../platform/config/settings.js';
import { Program } from '../../../platform/config/tool-servers-file.js';
import { secretWordsOf } from '../../../platform/outside/service-headers.js';
import { withoutSecrets } from '../../../platform/secrets.js';
import { nameOfProgram } from '../tool.js';
import { ServerFault } from './server-fault.js';
import type { Session } from './session.js';

/** Enough for `npx` or `uvx` to fetch a package. */
const START_MS = 45_000;
const DISCOVERY_MS = 10_000;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie|header/i;
/** `--api-key value`, `--token=value`, or the `TOKEN=value` that `docker run -e` takes. */
const OPTION = /^(-[\w-]+|[A-Z_]+(?==))(?:=(.*))?$/s;
const PASSWORD_IN_URL = /(?<=:\/\/[^\s:@/]*:)[^\s@/]+(?=@)/g;

interface Running {
  session: Session;
  opened: Promise<void>;
  users: number;
}

/** The local programs that run on this node. Each is started when it is needed and not running, and serves every bot. */
@Injectable()
export class Programs implements OnApplicationShutdown {
  private readonly running = new Map<string, Running>();

  constructor(private readonly settings: Settings) {}

  onApplicationShutdown(): void {
    for (const { session } of this.running.values()) session.close();
  }

  async use<Result>(url: string, work: (session: Session) => Promise<Result>): Promise<Result> {
    const running = await this.ensure(url);
    running.users++;
    try {
      await running.opened;
      return await work(running.session);
    } finally {
      running.users--;
    }
  }

  /** For a program that has stopped answering. One that is at work for somebody may only be busy. */
  endIfIdle(url: string): void {
    const running = this.running.get(url);
    if (running?.users !== 0) return;
    this.running.delete(url);
    running.session.close();
  }

  /** Not every variable: hiding a folder's name would garble results. */
  secretsOf(url: string): string[] {
    const { env = {}, args = [] } = this.programAt(url) ?? {};
    const named = Object.fromEntries(Object.entries(env).filter(([name]) => SECRET_NAME.test(name)));
    const passwords = [...args, ...Object.values(env)].join(' ').match(PASSWORD_IN_URL) ?? [];
    const flagged = args.flatMap((arg, index) => {
      const [, name = '', value = args[index + 1] ?? ''] = OPTION.exec(arg) ?? [];
      return SECRET_NAME.test(name) && !value.startsWith('--') ? [value] : [];
    });
    return secretWordsOf({ ...named, '': [...passwords, ...flagged].join(' ') });
  }

  private programAt(url: string): Program | undefined {
    const server = this.settings.toolServers.get(nameOfProgram(url));
    return server && 'command' in server ? server : undefined;
  }

  private async ensure(url: string): Promise<Running> {
    const program = this.programAt(url);
    if (!program) throw new ServerFault("it is not in this node's TOOL_SERVERS_FILE", false);
    const [{ Session }, { ProgramTransport }] = await Promise.all([
      import('./session.js'),
      import('./program-transport.js'),
    ]);
    const known = this.running.get(url);
    if (known && !known.session.isBroken) return known;

    const secrets = [...this.secretsOf(url), ...secretWordsOf(program.env)];
    const session = new Session(
      () => new ProgramTransport(program, (text) => withoutSecrets(text, secrets)),
      {
        discoveryMs: DISCOVERY_MS,
      },
    );
    const opened = session.open({ timeoutMs: START_MS }).catch((error: ServerFault) => {
      if (this.running.get(url)?.session === session) this.running.delete(url);
      session.close();
      throw new ServerFault(error.message, false);
    });
    const running = { session, opened, users: 0 };
    this.running.set(url, running);
    return running;
  }
}
