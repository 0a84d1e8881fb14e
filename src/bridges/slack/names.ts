import { setTimeout as sleep } from 'node:timers/promises';
import { WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import { ChatAccount } from '../platform.js';

/** Slack repeats an event that is not acknowledged within three seconds, and a name is not worth that. */
const PATIENCE_MS = 1500;
const KEPT = { max: 2000, ttl: 600_000, allowStale: true };

function inTime<Found>(lookUp: Promise<Found>): Promise<Found | undefined> {
  return Promise.race([lookUp.catch(() => undefined), sleep(PATIENCE_MS, undefined, { ref: false })]);
}

/** Slack's events hold only ids. An id stands in for a name that cannot be had. */
export class Names {
  private readonly accounts: LRUCache<string, ChatAccount>;
  private readonly channels: LRUCache<string, string>;

  constructor(client: WebClient) {
    this.accounts = new LRUCache({
      ...KEPT,
      fetchMethod: async (id): Promise<ChatAccount> => {
        const { user } = await client.users.info({ user: id, include_locale: true });
        return { id, name: user?.real_name || user?.name || id, language: user?.locale };
      },
    });
    this.channels = new LRUCache({
      ...KEPT,
      fetchMethod: async (id): Promise<string> =>
        (await client.conversations.info({ channel: id })).channel?.name ?? id,
    });
  }

  async account(id: string): Promise<ChatAccount> {
    return (await inTime(this.accounts.fetch(id))) ?? { id, name: id };
  }

  async channel(id: string): Promise<string> {
    return (await inTime(this.channels.fetch(id))) ?? id;
  }
}
