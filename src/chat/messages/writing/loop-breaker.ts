import { BotExchange } from '../../conversations/conversation.entity.js';
import { Settings } from '../../../platform/config/settings.js';

const WINDOW_MS = 60_000;

type Limits = Pick<Settings, 'loopBreakerChanges' | 'loopBreakerPauseSeconds'>;

/** While paused, the bots of a conversation do not get each other's messages. */
export function isPaused(exchange: BotExchange | null, now: number): boolean {
  return exchange !== null && now < exchange.pausedUntil;
}

/**
 * Gives the loop breaker's state after a bot's message. Only a change of speaker counts, so one busy bot never trips
 * it.
 */
export function afterBotMessage(
  exchange: BotExchange | null,
  botId: string,
  now: number,
  limits: Limits,
): BotExchange {
  if (!exchange) return { speakerId: botId, changedAt: [], pausedUntil: 0 };
  if (exchange.speakerId === botId || isPaused(exchange, now)) return { ...exchange, speakerId: botId };
  const changedAt = [...exchange.changedAt.filter((time) => time > now - WINDOW_MS), now];
  return changedAt.length < limits.loopBreakerChanges
    ? { speakerId: botId, changedAt, pausedUntil: 0 }
    : { speakerId: botId, changedAt: [], pausedUntil: now + limits.loopBreakerPauseSeconds * 1000 };
}
