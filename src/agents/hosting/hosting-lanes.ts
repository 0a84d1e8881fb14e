import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { Tx } from '../../platform/database/transaction.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { AT_ONCE, WorkKind } from '../../platform/leased-work/work-kind.js';
import { HostedAnswer } from './hosted-answer.entity.js';
import { AgentLoop } from './loop/agent-loop.js';
import { AnswerStarter } from './triggers/answer-starter.js';
import { Place } from './triggers/trigger.entity.js';

/** Turns are spent waiting for a model, so a node can take very many. One bot cannot take them all. */
const LIMITS = { lanesPerNode: 1000, lanesPerOwner: 250 };

/** A place has one lane, so its requests are answered in order while other places go on beside it. */
export function laneOf({ botId, conversationId, threadId }: Place): string {
  return [botId, conversationId, threadId].join(' ');
}

/** Gives nothing for the lane of a single run, whose key is its id. */
export function placeOf(lane: string): Place | undefined {
  const [botId = '', conversationId, threadId] = lane.split(' ');
  return conversationId ? { botId, conversationId, threadId: threadId || null } : undefined;
}

/** Hosted bots' share of the leased work. */
@Injectable()
export class HostingLanes {
  private readonly lanes: WorkKind;

  constructor(
    private readonly starter: AnswerStarter,
    private readonly loop: AgentLoop,
    work: LeasedWork,
    hooks: Hooks,
  ) {
    this.lanes = work.define('hosting', { ...LIMITS, takeTurn: (lease) => this.takeTurn(lease) });
    hooks.on('toolCallDecided', 'hosting', (tx, { botId, runId }) =>
      Promise.resolve(this.wake(tx, botId, runId)),
    );
  }

  wake(tx: Tx, botId: string, lane: string): void {
    this.lanes.wake(tx, { key: lane, owner: botId });
  }

  /** One turn takes one run as far as it can go: to its end, or to a wait for a person. */
  private async takeTurn(lease: Lease): Promise<Date | null> {
    const place = placeOf(lease.key);
    const { answer, hasMore } = await lease.transaction(async (tx) => {
      const interrupted = await tx.manager.findOneBy(HostedAnswer, { lane: lease.key });
      if (interrupted || !place) return { answer: interrupted, hasMore: place !== undefined };
      return this.starter.startNext(tx, place, lease.key);
    });
    if (answer) await this.loop.carryOn(lease, answer);
    return hasMore ? AT_ONCE : null;
  }
}
