import { isIP } from 'node:net';
import { OnApplicationShutdown } from '@nestjs/common';
import { Redis } from 'ioredis';
import { ApiError } from '../errors.js';
import { Log } from '../log.js';
import { Window, WindowStore } from './window-store.js';

const TIMEOUT_MS = 2000;

const ADD = `local hits = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return {hits, redis.call('PTTL', KEYS[1])}`;

/** Windows that all nodes share. While Redis is down, requests are refused at once and never go uncounted. */
export class RedisWindowStore extends WindowStore implements OnApplicationShutdown {
  private isFailing: boolean = false;

  private constructor(
    private readonly redis: Redis,
    private readonly log: Log,
  ) {
    super();
    redis.on('error', (error) => this.report(error));
  }

  static async connect(url: string, log: Log): Promise<RedisWindowStore> {
    const { protocol, hostname } = new URL(url);
    const isNamed = !isIP(hostname.replace(/^\[|\]$/g, ''));
    const redis = new Redis(url, {
      // A provider that serves many customers on one address tells them apart by this name.
      ...(protocol === 'rediss:' && isNamed && { tls: { servername: hostname } }),
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      connectTimeout: TIMEOUT_MS,
      commandTimeout: TIMEOUT_MS,
      // Gives up a connection that has gone silent, so that later requests do not wait on it.
      socketTimeout: TIMEOUT_MS,
      retryStrategy: () => 500,
      // After a failover, the same address leads to the new primary.
      reconnectOnError: ({ message }) => message.includes('READONLY'),
    });
    const store = new RedisWindowStore(redis, log);
    // The node starts even if Redis is down, and the client keeps trying to connect.
    await redis.connect().catch(() => undefined);
    return store;
  }

  async add(key: string, added: number, windowMs: number): Promise<Window> {
    try {
      const [hits, remainingMs] = (await this.redis.eval(ADD, 1, `botyard:${key}`, added, windowMs)) as [
        number,
        number,
      ];
      if (this.isFailing) this.log.info('The rate limit store is back');
      this.isFailing = false;
      return { hits, remainingMs };
    } catch (error) {
      this.report(error);
      throw new ApiError('unavailable', 'The rate limit store is unavailable. Try again shortly.');
    }
  }

  onApplicationShutdown(): void {
    this.redis.disconnect();
  }

  /** Logs once for each outage, and not for every request during it. */
  private report(cause: unknown): void {
    if (!this.isFailing) this.log.warn('The rate limit store at REDIS_URL is unavailable', cause);
    this.isFailing = true;
  }
}
