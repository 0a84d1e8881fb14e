import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { normalizeIp } from '@nestjs/throttler';
import { Settings } from '../config/settings.js';
import { ApiError } from '../errors.js';
import { Bucket, bucketFull, BUCKETS, WINDOW_MS } from './buckets.js';
import { WindowStore } from './window-store.js';

/** One IPv6 network counts as one address, since its owner can choose any address in it. */
export function addressOf(request: Request): string {
  return normalizeIp(request.ip ?? 'unknown');
}

/** The buckets that depend on what a request does, and not only on who sent it. */
@Injectable()
export class RateLimiter {
  constructor(
    private readonly store: WindowStore,
    private readonly settings: Settings,
  ) {}

  /** Counts one hit, or throws 429. It may call Redis, so it has no place inside a transaction. */
  async spend(bucket: Bucket, key: string): Promise<void> {
    if (!this.settings.rateLimitsOn) return;
    const limit = this.settings.rateLimits[bucket];
    const usage = await this.store.increment(`${bucket}:${key}`, WINDOW_MS[BUCKETS[bucket].per], limit);
    if (usage.isBlocked) throw bucketFull(bucket, limit, usage.timeToExpire);
  }

  /** Counts a bot's write against its allowance in one conversation. */
  spendInConversation(botId: string, conversationId: string): Promise<void> {
    return this.spend('botConversation', `${botId}:${conversationId}`);
  }

  async refund(bucket: Bucket, key: string): Promise<void> {
    if (this.settings.rateLimitsOn)
      await this.store.add(`${bucket}:${key}`, -1, WINDOW_MS[BUCKETS[bucket].per]);
  }

  /** Counts a bad credential against its address, and throws 401, or 429 once that bucket is full. */
  async refuseCredential(request: Request, message: string): Promise<never> {
    await this.spend('failedAuthentication', addressOf(request));
    throw new ApiError('unauthorized', message);
  }
}
