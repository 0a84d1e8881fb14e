import { setImmediate as nextTick } from 'node:timers/promises';
import * as acp from '@agentclientprotocol/sdk';
import { RunFailure } from 'botyard-sdk';
import { log, messageOf } from '../log.js';
import { AgentProcess, type Launch } from './agent-process.js';

/** A command such as `npx` may first have to download the agent. */
const START_WITHIN_MS = 120_000;
/** Some agents log a stray line and go on, so such a line counts only when no message follows it for this long. */
const GARBLED_MS = 10_000;
const SIGN_IN_REQUIRED = acp.RequestError.authRequired().code;

export interface TurnListener {
  onUpdate(update: acp.SessionUpdate): void;
  onPermission(request: acp.RequestPermissionRequest): Promise<acp.RequestPermissionOutcome>;
}

/** The protocol, spoken with one process of the agent. It offers no file or terminal access. */
export class AgentClient {
  /** The sessions that this process has open, by DM or thread. */
  readonly sessions = new Map<string, string>();
  readonly ready: Promise<acp.InitializeResponse>;
  private readonly process: AgentProcess;
  private readonly connection: acp.ClientConnection;
  private readonly listeners = new Map<string, TurnListener>();

  constructor(launch: Launch) {
    this.process = new AgentProcess(launch);
    this.connection = acp
      .client({ name: 'botyard-connect' })
      .onNotification('session/update', ({ params }) => {
        this.listeners.get(params.sessionId)?.onUpdate(params.update);
      })
      .onRequest('session/request_permission', async ({ params }) => ({
        outcome: (await this.listeners.get(params.sessionId)?.onPermission(params)) ?? {
          outcome: 'cancelled',
        },
      }))
      .connect(this.process.stream);
    void this.process.ended.then(() => this.connection.close());
    this.ready = this.initialize();
  }

  get isOpen(): boolean {
    return !this.connection.signal.aborted;
  }

  async end(cause?: RunFailure): Promise<void> {
    const ended = this.process.end(cause);
    this.connection.close();
    await ended;
  }

  /** Makes a request, and turns its failure into words for the chat. */
  async request<Result>(send: (agent: acp.ClientContext) => Promise<Result>): Promise<Result> {
    try {
      const result = await send(this.connection.agent);
      // Updates that came just before the answer are still on their way to the listeners.
      await nextTick();
      return result;
    } catch (error) {
      if (!this.isOpen) throw await this.process.end();
      // An agent's own words may hold a key or a path, so they stay in the terminal.
      log(`The agent said: ${messageOf(error)}`);
      throw error instanceof acp.RequestError && error.code === SIGN_IN_REQUIRED
        ? new RunFailure(
            'agent_sign_in',
            'The agent needs a sign-in. Its owner can start it by hand and sign in.',
          )
        : new RunFailure(
            'agent_error',
            "The agent reported an error. Its owner can read it in the connector's terminal.",
          );
    }
  }

  async prompt(
    sessionId: string,
    prompt: acp.ContentBlock[],
    listener: TurnListener,
  ): Promise<acp.StopReason> {
    this.listeners.set(sessionId, listener);
    this.process.garbledAt = undefined;
    const watch = setInterval(() => {
      if (performance.now() - (this.process.garbledAt ?? Infinity) < GARBLED_MS) return;
      void this.end(
        new RunFailure('agent_garbled', 'The agent printed something unreadable, and was ended.'),
      );
    }, 500);
    try {
      return (await this.request((agent) => agent.request('session/prompt', { sessionId, prompt })))
        .stopReason;
    } finally {
      clearInterval(watch);
      this.listeners.delete(sessionId);
    }
  }

  cancel(sessionId: string): void {
    // If the agent is gone, so is its turn.
    this.connection.agent.notify('session/cancel', { sessionId }).catch(() => undefined);
  }

  private async initialize(): Promise<acp.InitializeResponse> {
    const silent = new RunFailure(
      'agent_garbled',
      'The command does not answer in the Agent Client Protocol.',
    );
    const timer = setTimeout(() => void this.end(silent), START_WITHIN_MS);
    try {
      const protocolVersion = acp.PROTOCOL_VERSION;
      const answer = await this.request((agent) =>
        agent.request('initialize', { protocolVersion, clientCapabilities: {} }),
      );
      if (answer.protocolVersion === protocolVersion) return answer;
      throw new RunFailure(
        'agent_error',
        `The agent does not speak version ${protocolVersion} of the protocol.`,
      );
    } catch (error) {
      await this.end();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
