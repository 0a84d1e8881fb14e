import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../../bots/registry/bot-lookup.js';
import { SpendService } from '../../../bots/registry/spend/spend.service.js';
import { requireMember } from '../../../chat/conversations/conversation-access.js';
import { botSpeaker } from '../../../chat/conversations/speaker.js';
import { MessageEditor } from '../../../chat/messages/writing/message-editor.js';
import { Database } from '../../../platform/database/database.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { conflict, found, invalid } from '../../../platform/errors.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { AgentRun } from '../agent-run.entity.js';
import { RunLifecycle, RunState } from '../run-lifecycle.js';
import { LockedRun, lockRun, requireWorking } from '../run-lookup.js';
import { RunAnswer, runAnswer, UpdateRun } from './bot-run.dto.js';

/** The state that an update asks for; none when it only reports the cost. */
function stateOf(input: UpdateRun): RunState | undefined {
  const { status, sequence, public_text: publicText, error_code: errorCode } = input;
  const fileIds = input.attachments?.map(({ file_id }) => file_id) ?? [];
  const saysMore = [status, sequence, publicText, errorCode, ...fileIds].some(Boolean);
  if (input.cost_micro_cents !== undefined && !saysMore) return undefined;
  if (!status) throw invalid('status', 'is required');
  if (!sequence) throw invalid('sequence', 'is required');
  if (fileIds.length > 0 && status !== 'completed') throw invalid('attachments', 'need the status completed');
  return { status, sequence, publicText, errorCode, fileIds };
}

function isRepeat(run: AgentRun, state: RunState): boolean {
  return (['sequence', 'status', 'publicText', 'errorCode'] as const).every((key) => run[key] === state[key]);
}

async function findOwnRun({ manager }: Queryable, bot: BotCaller, id: string): Promise<AgentRun> {
  return found(await manager.findOneBy(AgentRun, { id, botId: bot.id }), 'run');
}

async function lockOwnRun(tx: Tx, bot: BotCaller, id: string): Promise<LockedRun> {
  const locked = await lockRun(tx, await findOwnRun(tx, bot, id));
  await requireMember(tx, botSpeaker(bot), locked.conversation.id);
  return locked;
}

@Injectable()
export class BotRunsService {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: RunLifecycle,
    private readonly editor: MessageEditor,
    private readonly spend: SpendService,
    private readonly limiter: RateLimiter,
  ) {}

  async read(bot: BotCaller, id: string): Promise<RunAnswer> {
    const run = await findOwnRun(this.database, bot, id);
    await requireMember(this.database, botSpeaker(bot), run.conversationId);
    return runAnswer(this.database, run);
  }

  async update(bot: BotCaller, id: string, input: UpdateRun): Promise<RunAnswer> {
    const state = stateOf(input);
    const cost = input.cost_micro_cents ?? 0;
    await this.limiter.spend('runUpdate', `${bot.id}:${id}`);
    return this.database.transaction(async (tx) => {
      // Only a cost needs the bot's lock, so other updates of its runs do not wait for each other.
      if (cost > 0) await lockCallingBot(tx, bot);
      // What a run has spent counts even if its bot was removed from the conversation meanwhile.
      const locked = state ? await lockOwnRun(tx, bot, id) : await lockRun(tx, await findOwnRun(tx, bot, id));
      const hasCostRisen = await this.charge(tx, locked, cost);
      if (state && !isRepeat(locked.run, state)) {
        await this.advance(tx, locked, state);
      } else {
        await this.lifecycle.keepAlive(tx, locked);
        // People learn of any change of a run from an edit of its message.
        if (hasCostRisen && !locked.message.isDeleted) await this.editor.change(tx, locked, {});
      }
      return runAnswer(tx, locked.run);
    });
  }

  async cancel(bot: BotCaller, id: string): Promise<RunAnswer> {
    await this.limiter.spend('runUpdate', `${bot.id}:${id}`);
    return this.database.transaction(async (tx) => {
      const locked = await lockOwnRun(tx, bot, id);
      if (locked.run.status !== 'cancelled') await this.lifecycle.end(tx, locked, 'cancelled');
      return runAnswer(tx, locked.run);
    });
  }

  private async advance(tx: Tx, locked: LockedRun, state: RunState): Promise<void> {
    const { run } = locked;
    requireWorking(run);
    if (state.sequence <= run.sequence) throw conflict(`sequence is stale: the run is at ${run.sequence}.`);
    await this.lifecycle.change(tx, locked, state);
  }

  /** Counts only what the total adds, so reports may repeat and overtake each other. The bot is locked. */
  private async charge(tx: Tx, { run, bot }: LockedRun, total: number): Promise<boolean> {
    if (total <= run.costMicroCents) return false;
    await this.spend.add(tx, bot, total - run.costMicroCents);
    await tx.update(run, { costMicroCents: total });
    return true;
  }
}
