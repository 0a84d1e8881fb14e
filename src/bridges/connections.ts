import { Injectable } from '@nestjs/common';
import { FirstOrganisation } from '../people/identity/first-organisation.js';
import { distinct } from '../platform/collections.js';
import { Database } from '../platform/database/database.js';
import { NoAnswer, OutsideClient } from '../platform/outside/outside-client.js';
import { ServiceSecrets, UnreadableSecret } from '../platform/outside/service-secrets.js';
import { withoutSecrets } from '../platform/secrets.js';
import { cutTo, storable } from '../platform/text.js';
import { Bridge } from './bridge.entity.js';
import { Connection, Platform, PlatformFailure, PlatformName } from './platform.js';

const LONGEST_ERROR = 500;

export const PLATFORM_TITLES: Record<PlatformName, string> = { slack: 'Slack', telegram: 'Telegram' };

/** An adapter loads on first use, so a server without bridges pays for none. */
const PLATFORMS: Record<PlatformName, () => Promise<Platform>> = {
  slack: async () => (await import('./slack/slack.js')).slack,
  telegram: async () => (await import('./telegram/telegram.js')).telegram,
};

export type Credentials = Pick<Bridge, 'organisationId' | 'platform' | 'apiUrl' | 'token' | 'appToken'>;

export interface OpenBridge {
  bridge: Bridge;
  platform: Platform;
  connection: Connection;
}

export function hasSameCredentials(one: Credentials, other: Credentials): boolean {
  return one.token === other.token && one.appToken === other.appToken && one.apiUrl === other.apiUrl;
}

/** Opens connections with a bridge's sealed tokens. */
@Injectable()
export class PlatformConnections {
  constructor(
    private readonly database: Database,
    private readonly secrets: ServiceSecrets,
    private readonly outside: OutsideClient,
    private readonly firstOrganisation: FirstOrganisation,
  ) {}

  platformOf(name: PlatformName): Promise<Platform> {
    return PLATFORMS[name]();
  }

  /** Gives the failure, with no token in it, if the platform fails `work`. Any other error is thrown. */
  async use<Result>(
    credentials: Credentials,
    { signal, limitMs }: { signal?: AbortSignal; limitMs?: number },
    work: (connection: Connection, platform: Platform) => Promise<Result>,
  ): Promise<Result | PlatformFailure> {
    const platform = await this.platformOf(credentials.platform);
    const reach = await this.firstOrganisation.reachOf(this.database, credentials.organisationId);
    const guarded = { fetch: this.outside.fetchWithin(reach), upgrade: this.outside.upgradeWithin(reach) };
    const ended = new AbortController();
    const timer = limitMs ? setTimeout(() => ended.abort(), limitMs) : undefined;
    let tokens: (string | null)[] = [];
    try {
      tokens = [this.secrets.open(credentials.token), this.secrets.open(credentials.appToken)];
      const [token, appToken = null] = tokens;
      const access = { ...guarded, token: token!, appToken, apiUrl: credentials.apiUrl };
      return await work(
        platform.connect(access, AbortSignal.any(distinct([signal, ended.signal]))),
        platform,
      );
    } catch (error) {
      const { kind, message, details } = asFailure(credentials.platform, error);
      return new PlatformFailure(
        kind,
        cutTo(storable(withoutSecrets(message, tokens)), LONGEST_ERROR),
        details,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}

function asFailure(platform: PlatformName, error: unknown): PlatformFailure {
  if (error instanceof PlatformFailure) return error;
  if (error instanceof UnreadableSecret) return new PlatformFailure('revoked', error.message);
  if (!(error instanceof NoAnswer)) throw error;
  const kind = error.fate === 'lost' ? 'unknown' : 'unavailable';
  return new PlatformFailure(kind, `${PLATFORM_TITLES[platform]} gave no answer: ${error.why}.`);
}
