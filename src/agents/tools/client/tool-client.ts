import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { FirstOrganisation } from '../../../people/identity/first-organisation.js';
import { Settings } from '../../../platform/config/settings.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError, found } from '../../../platform/errors.js';
import { reasonOf } from '../../../platform/log.js';
import { OutsideClient } from '../../../platform/outside/outside-client.js';
import { secretWordsOf } from '../../../platform/outside/service-headers.js';
import { ServiceSecrets } from '../../../platform/outside/service-secrets.js';
import { withoutSecrets } from '../../../platform/secrets.js';
import { ToolServer } from '../servers/tool-server.entity.js';
import { abridged, CallContext, isLocalProgram, SurveyedTool, ToolInput, ToolResult } from '../tool.js';
import { Programs } from './programs.js';
import { definitionsOf, resultOf } from './responses.js';
import { Challenge, ServerFault } from './server-fault.js';
import type { Session } from './session.js';

const GREETING_MS = 10_000;
const LONGEST_CAUSE = 500;

/** Where a server is, and what its requests carry. */
export interface ServerAccess extends Pick<ToolServer, 'organisationId' | 'url' | 'headers'> {
  /** The OAuth token to send, or `null` to send none. With either, a refusal is thrown as a `Challenge`. */
  token?: string | null;
}

/** Only a POST is known to have done nothing: a GET takes up the answer to a call that has run. */
function challenging(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (init?.method !== 'POST' || ![401, 403].includes(response.status)) return response;
    await response.body?.cancel();
    throw new Challenge(response.status, response.headers.get('www-authenticate') ?? '');
  };
}

/** Botyard's side of MCP. A server may keep state in a session, so no two bots, conversations or accounts share one. */
@Injectable()
export class ToolClient {
  /** A session is taken out while it is in use. */
  private readonly idle = new LRUCache<string, Session>({
    max: 200,
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    dispose: (session, _key, reason) => reason === 'delete' || session.close(),
  });

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly outside: OutsideClient,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
    private readonly programs: Programs,
  ) {}

  /** Throws a 502 that gives the cause. */
  async list(server: ServerAccess, timeoutMs: number): Promise<SurveyedTool[]> {
    const list = (session: Session): Promise<unknown[]> => session.list({ timeoutMs });
    const own = isLocalProgram(server) ? undefined : await this.newSession(server);
    try {
      return definitionsOf(await (own ? list(own) : this.programs.use(server.url, list)));
    } catch (error) {
      if (error instanceof Challenge) throw error;
      if (!own) this.programs.endIfIdle(server.url);
      const cause = abridged(this.redact(server, reasonOf(error)), LONGEST_CAUSE);
      throw new ApiError('upstream_error', `The tool server gave no list of tools: ${cause}.`);
    } finally {
      own?.close();
    }
  }

  /** Sends the call once, whatever happens. */
  async call(
    server: ToolServer & ServerAccess,
    name: string,
    input: ToolInput,
    { bot, conversationId, signal, makeRoom }: CallContext,
  ): Promise<ToolResult> {
    const key = [server.id, server.url, server.headers, server.token, bot.id, conversationId].join(' ');
    const tool = found(
      server.tools.find((listed) => listed.name === name),
      'tool',
    );
    let isSent = false;
    const call = (session: Session): Promise<string> => {
      isSent = true;
      return session.call(tool, input, {
        timeoutMs: this.settings.toolTimeoutSeconds * 1000,
        signal,
        makeRoom,
      });
    };
    try {
      const result = resultOf(
        await (isLocalProgram(server)
          ? this.programs.use(server.url, call)
          : this.inSession(key, server, signal, call)),
      );
      return { ...result, output: this.redact(server, result.output) };
    } catch (error) {
      if (!(error instanceof ServerFault)) throw error;
      const cause = this.redact(server, error.message);
      if (error instanceof Challenge) throw error;
      if (!isSent || !error.mayHaveRun)
        return { status: 'failed', output: `The call failed at the tool's server: ${cause}.` };
      const output = `The call was sent, but its result was lost: ${cause}. It may or may not have taken effect, and it was not repeated.`;
      return { status: 'unknown', output };
    }
  }

  private async inSession(
    key: string,
    server: ServerAccess,
    signal: AbortSignal,
    call: (session: Session) => Promise<string>,
  ): Promise<string> {
    const session = await this.liveSession(key, server, signal);
    try {
      const response = await call(session);
      this.idle.set(key, session);
      return response;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  /** A ping finds out whether the server has forgotten a session, so that no call ever needs a second try. */
  private async liveSession(key: string, server: ServerAccess, signal: AbortSignal): Promise<Session> {
    const bounds = { timeoutMs: GREETING_MS, signal };
    const kept = this.idle.get(key);
    this.idle.delete(key);
    if (kept && (await kept.isAlive(bounds))) return kept;
    kept?.close();
    const session = await this.newSession(server);
    await session.open(bounds).catch((error: unknown) => {
      session.close();
      throw error;
    });
    return session;
  }

  private async newSession(server: ServerAccess): Promise<Session> {
    // The SDK is large, so only a server that uses tools loads it.
    const [{ Session }, { HttpTransport }, { SseTransport }] = await Promise.all([
      import('./session.js'),
      import('./http-transport.js'),
      import('./sse-transport.js'),
    ]);
    const reach = await this.firstOrganisation.reachOf(this.database, server.organisationId);
    const [headers, send] = [this.headersOf(server), this.outside.fetchWithin(reach)];
    const way = [server.url, headers, server.token === undefined ? send : challenging(send)] as const;
    return new Session(() => new HttpTransport(...way), { oldestTransport: () => new SseTransport(...way) });
  }

  private headersOf({ headers, token }: ServerAccess): Record<string, string> {
    const stored = this.secrets.openHeaders(headers);
    if (token === undefined) return stored;
    const others = Object.entries(stored).filter(([name]) => name.toLowerCase() !== 'authorization');
    return { ...Object.fromEntries(others), ...(token && { authorization: `Bearer ${token}` }) };
  }

  private redact(server: ServerAccess, text: string): string {
    if (isLocalProgram(server)) return withoutSecrets(text, this.programs.secretsOf(server.url));
    return withoutSecrets(text, secretWordsOf(this.headersOf(server)));
  }
}
