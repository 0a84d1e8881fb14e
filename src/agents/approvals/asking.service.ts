import { Injectable } from '@nestjs/common';
import { AgentRun } from '../runs/agent-run.entity.js';
import { requireWorking } from '../runs/run-lookup.js';
import { audit, initial } from '../../people/audit/audit.js';
import { Machine } from '../../bots/settings/machine.entity.js';
import { TOKEN_ENDED } from '../../bots/registry/access/bot-token.guard.js';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { lockAsMember } from '../../chat/conversations/conversation-access.js';
import { botSpeaker } from '../../chat/conversations/speaker.js';
import { EventWatchers } from '../../bots/events/event-watchers.js';
import { Message } from '../../chat/messages/message.entity.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { NotificationsService } from '../../people/notifications/notifications.service.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found, invalid } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { secondsFromNow } from '../../platform/time.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { Approval } from './approval.entity.js';
import { chooseApprovers, ownerOf } from './approvers.js';
import { ApprovalAnswer, approvalAnswer, AskApproval } from './bot-approval.dto.js';
import { verdictOf } from './machine-rule.js';

/** The conversation is locked, so the run cannot end before the approval that it should expire exists. */
async function findWorkingRun(tx: Tx, bot: Bot, conversationId: string, id: string): Promise<AgentRun> {
  const run = found(await tx.manager.findOneBy(AgentRun, { id, botId: bot.id }), 'agent run');
  if (run.conversationId !== conversationId)
    throw invalid('agent_run_id', 'must be a run in this conversation');
  requireWorking(run);
  return run;
}

/** The bot's side: it asks and waits, and never decides. */
@Injectable()
export class AskingService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly lifecycle: ApprovalLifecycle,
    private readonly appender: MessageAppender,
    private readonly notifications: NotificationsService,
    private readonly watchers: EventWatchers,
    private readonly limiter: RateLimiter,
  ) {}

  async ask(caller: BotCaller, input: AskApproval, claim?: Claim): Promise<ApprovalAnswer> {
    const { conversation_id: conversationId, agent_run_id: runId, machine_id: machineId } = input;
    await this.limiter.spend('botConversation', `${caller.id}:${conversationId}`);
    return this.idempotency.once(claim, async (tx) => {
      const bot = await lockCallingBot(tx, caller);
      const { id: botId, organisationId, ownerUserId: userId } = bot;
      const conversation = await lockAsMember(tx, botSpeaker(bot), conversationId);
      const run = runId ? await findWorkingRun(tx, bot, conversationId, runId) : undefined;
      const machine = machineId
        ? found(await tx.manager.findOneBy(Machine, { id: machineId, userId }), "machine of the bot's owner")
        : undefined;
      const approvers = machine
        ? ownerOf(bot)
        : await chooseApprovers(tx, bot, conversation, run, input.approver_ids);
      const links = {
        botId,
        conversationId,
        agentRunId: runId ?? null,
        machineId: machineId ?? null,
        ...approvers,
      };
      const approval = await tx.insert(Approval, {
        ...links,
        organisationId,
        machineName: machine?.name ?? null,
        title: input.title,
        description: input.description,
        status: 'pending',
        expiresAt: secondsFromNow(input.expires_in_seconds),
        messageId: null,
        decidedByUserId: null,
        comment: null,
        decidedAt: null,
      });
      // Without the title: the administrators who read the log may not be in the conversation.
      await audit(tx, { organisationId, userId: null }, 'approval.requested', approval.id, initial(links));

      const verdict = machine && (await verdictOf(tx, organisationId, machine));
      await (verdict ? this.lifecycle.end(tx, approval, verdict) : this.putToPeople(tx, bot, approval, run));
      return approvalAnswer(approval);
    });
  }

  /** An approval's end is an event in the bot's log, so waiting for one is waiting for the other. */
  read(bot: BotCaller, id: string, waitSeconds: number, hangUp: AbortSignal): Promise<ApprovalAnswer> {
    const { manager } = this.database;
    return this.watchers.longPoll(bot, waitSeconds, hangUp, async () => {
      const approval = found(await manager.findOneBy(Approval, { id, botId: bot.id }), 'approval');
      const mayRead = await manager.existsBy(Bot, { id: bot.id, tokenHash: bot.tokenHash, isActive: true });
      if (!mayRead) throw new ApiError('unauthorized', TOKEN_ENDED);
      return { answer: approvalAnswer(approval), hasNews: approval.status !== 'pending' };
    });
  }

  private async putToPeople(tx: Tx, bot: Bot, approval: Approval, run?: AgentRun): Promise<void> {
    const { id, conversationId, title, approverIds } = approval;
    const runMessage = run && (await tx.manager.findOneBy(Message, { id: run.messageId }));
    const card = await this.appender.appendOne(tx, {
      conversationId,
      author: botSpeaker(bot),
      text: title,
      card: { type: 'approval', id },
      replyTo: runMessage?.parentMessageId
        ? { id: runMessage.parentMessageId, field: 'agent_run_id' }
        : undefined,
    });
    await tx.update(approval, { messageId: card.id });
    const text = `${bot.name} is waiting for your approval.`;
    await this.notifications.notify(tx, approverIds, {
      type: 'approval_pending',
      text,
      botId: bot.id,
      conversationId,
      targetId: id,
    });
    await this.lifecycle.show(tx, approval);
  }
}
