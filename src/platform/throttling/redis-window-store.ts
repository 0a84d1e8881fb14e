import { OnApplicationShutdown } from '@nestjs/common';
import { Redis } from 'ioredis';
import { ApiError } from '../errors.js';
import { Log } from '../log.js';
import { Window, WindowStore } from './window-store.js';

const ADD = `local hits = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return {hits, redis.call('PTTL', KEYS[1])}`;

/** Windows that all nodes share. While Redis is down, requests are refused at once and never go uncounted. */
export class RedisWindowStore extends WindowStore implements OnApplicationShutdown {
  private constructor(private readonly redis: Redis) {
    super();
  }

  static async connect(url: string, log: Log): Promise<RedisWindowStore> {
    const redis = new Redis(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: 2000,
      retryStrategy: () => 500,
    });
    redis.on('error', (error) => log.warn('The rate limit store is unavailable', error));
    // The node starts without it, and the client keeps trying.
    await redis.connect().catch(() => undefined);
    return new RedisWindowStore(redis);
  }

  async add(key: string, added: number, windowMs: number): Promise<Window> {
    try {
      const [hits, remainingMs] = (await this.redis.eval(ADD, 1, `botyard:${key}`, added, windowMs)) as [
        number,
        number,
      ];
      return { hits, remainingMs };
    } catch {
      throw new ApiError('unavailable', 'The rate limit store is unavailable. Try again shortly.');
    }
  }

  isReady(): boolean {
    return this.redis.status === 'ready';
  }

  onApplicationShutdown(): void {
    this.redis.disconnect();
  }
}
