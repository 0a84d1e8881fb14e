import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { NewSessionRequest } from '@agentclientprotocol/sdk';
import { RunFailure } from 'botyard-sdk';
import { log } from '../log.js';
import type { Launch } from './agent-process.js';
import { AgentClient } from './agent-client.js';

export interface Session {
  client: AgentClient;
  id: string;
  /** An earlier session of this DM or thread could not be loaded. */
  hasForgotten: boolean;
}

/** The agent across restarts: its process is started again when it has ended, and reloads its sessions if it can. */
export class Agent {
  private readonly store: SessionStore;
  private client?: AgentClient;

  constructor(
    private readonly launch: Launch,
    botId: string,
  ) {
    this.store = new SessionStore([botId, launch.cwd, launch.command]);
  }

  async start(): Promise<AgentClient> {
    if (!this.client?.isOpen) {
      log(`Starting ${this.launch.command[0]}${this.client ? ' again' : ''}…`);
      void this.client?.end();
      this.client = new AgentClient(this.launch);
    }
    const { client } = this;
    await client.ready;
    return client;
  }

  async end(): Promise<void> {
    await this.client?.end();
  }

  async sessionFor(placeId: string): Promise<Session> {
    const client = await this.start();
    const open = client.sessions.get(placeId);
    if (open) return { client, id: open, hasForgotten: false };
    const earlier = this.store.get(placeId);
    const loaded = earlier && (await this.load(client, earlier));
    const id = loaded || (await this.create(client));
    client.sessions.set(placeId, id);
    this.store.set(placeId, id);
    return { client, id, hasForgotten: earlier !== undefined && !loaded };
  }

  private async create(client: AgentClient): Promise<string> {
    const settings: NewSessionRequest = { cwd: this.launch.cwd, mcpServers: [] };
    return (await client.request((agent) => agent.request('session/new', settings))).sessionId;
  }

  private async load(client: AgentClient, sessionId: string): Promise<string | undefined> {
    if (!(await client.ready).agentCapabilities?.loadSession) return undefined;
    try {
      await client.request((agent) =>
        agent.request('session/load', { sessionId, cwd: this.launch.cwd, mcpServers: [] }),
      );
      return sessionId;
    } catch (error) {
      // The agent no longer has the session. After any other failure, a new session would fail too.
      if (error instanceof RunFailure && error.code === 'agent_error') return undefined;
      throw error;
    }
  }
}

/** Remembers, across restarts, which session of the agent belongs to which DM or thread. */
class SessionStore {
  private readonly folder: string;

  /** Sessions are shared between starts that have the same `identity`. */
  constructor(identity: unknown) {
    const name = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
    const state = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
    this.folder = join(state, 'botyard-connect', name);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  get(placeId: string): string | undefined {
    const file = this.fileOf(placeId);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  set(placeId: string, sessionId: string): void {
    writeFileSync(this.fileOf(placeId), sessionId);
  }

  private fileOf(placeId: string): string {
    return join(this.folder, encodeURIComponent(placeId));
  }
}
