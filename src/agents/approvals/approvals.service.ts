import { Injectable } from '@nestjs/common';
import { ArrayContains, SelectQueryBuilder } from 'typeorm';
import { EventWatchers } from '../../bots/events/event-watchers.js';
import { TOKEN_ENDED } from '../../bots/registry/access/bot-token.guard.js';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Machine } from '../../bots/settings/machine.entity.js';
import { lockAsWriter } from '../../chat/conversations/conversation-access.js';
import { isMemberSql } from '../../chat/conversations/conversations.sql.js';
import { requireUnsealed } from '../../chat/messages/message-lookup.js';
import { Message } from '../../chat/messages/message.entity.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { audit, initial } from '../../people/audit/audit.js';
import { BotActor, botActor, PersonActor } from '../../platform/actor.js';
import { Database } from '../../platform/database/database.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, forbidden, found, invalid } from '../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { secondsFromNow } from '../../platform/time.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { requireWorking } from '../runs/run-lookup.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { Approval, ApprovalStatus, ShownToolCall } from './approval.entity.js';
import { appointed, chooseApprovers, verdictOf } from './approvers.js';

const FIRST_REMINDER_SECONDS = 900;

export interface Question {
  conversationId: string;
  title: string;
  description: string;
  expiresInSeconds: number;
  /** The end of this run expires the approval. */
  runId?: string;
  approverIds?: string[];
  /** A machine of the bot's owner, whose effective setting then rules. */
  machineId?: string;
  /** The machine's setting may then deny by itself, but not approve. */
  alwaysAsks?: boolean;
  /** Asks these people, who need not be in the conversation: the bot's owner, or those whom the owner chose. */
  appointedIds?: string[];
  toolCall?: ShownToolCall;
}

export interface ApprovalFilter extends PageQuery {
  status?: ApprovalStatus;
  conversationId?: string;
  /** Only those that the person may decide. */
  mine?: boolean;
}

export interface ApprovalDecision {
  approvalId: string;
  decision: 'approve' | 'deny';
  comment?: string | null;
}

/** The conversation is locked, so the run cannot end before the approval that it should expire exists. */
async function findWorkingRun(tx: Tx, bot: Bot, conversationId: string, id: string): Promise<AgentRun> {
  const run = found(await tx.manager.findOneBy(AgentRun, { id, botId: bot.id }), 'agent run');
  if (run.conversationId !== conversationId)
    throw invalid('agent_run_id', 'must be a run in this conversation');
  requireWorking(run);
  return run;
}

/** A person sees the approvals in their conversations, and any that they are appointed to decide. */
function approvalsSeenBy(
  { manager }: Queryable,
  { organisationId, id: userId }: PersonActor,
): SelectQueryBuilder<Approval> {
  const isMember = isMemberSql('approval.conversation_id', ':userId');
  const isAsked = 'approval.is_appointed AND :userId = ANY (approval.approver_ids)';
  return manager
    .createQueryBuilder(Approval, 'approval')
    .where({ organisationId })
    .andWhere(`(${isMember} OR ${isAsked})`, { userId });
}

/** The ceiling may have come down while the question waited. */
async function requireMachineAllows(tx: Tx, { machineId, organisationId }: Approval): Promise<void> {
  if (!machineId) return;
  const machine = await tx.manager.findOneBy(Machine, { id: machineId });
  if (!machine || (await verdictOf(tx, organisationId, machine))?.status === 'denied') {
    throw conflict('The machine is removed or no longer allows local execution, so this can only be denied.');
  }
}

/** A bot asks and waits, and only a person decides. */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly database: Database,
    private readonly watchers: EventWatchers,
    private readonly lifecycle: ApprovalLifecycle,
    private readonly appender: MessageAppender,
  ) {}

  async ask(tx: Tx, actor: BotActor, question: Question): Promise<Approval> {
    const { conversationId, runId, machineId, title, description } = question;
    const bot = await lockCallingBot(tx, actor);
    const { id: botId, organisationId, ownerUserId: userId } = bot;
    const conversation = await lockAsWriter(tx, actor, conversationId);
    const run = runId ? await findWorkingRun(tx, bot, conversationId, runId) : undefined;
    const machine = machineId
      ? found(await tx.manager.findOneBy(Machine, { id: machineId, userId }), "machine of the bot's owner")
      : undefined;
    const approvers =
      machine || question.appointedIds
        ? await appointed(tx, bot, question.appointedIds)
        : await chooseApprovers(tx, bot, conversation, run, question.approverIds);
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
      title,
      description,
      toolCall: question.toolCall ?? null,
      status: 'pending',
      expiresAt: secondsFromNow(question.expiresInSeconds),
      remindAt: secondsFromNow(Math.min(FIRST_REMINDER_SECONDS, Math.max(3, question.expiresInSeconds / 2))),
      messageId: null,
      decidedByUserId: null,
      comment: null,
      decidedAt: null,
      usedAt: null,
    });
    // The title stays out of the log, because the administrators who read it may not be in the conversation.
    await audit(tx, actor, 'approval.requested', approval.id, initial(links));

    const verdict = machine && (await verdictOf(tx, organisationId, machine, question.alwaysAsks));
    await (verdict ? this.lifecycle.end(tx, approval, verdict) : this.putToPeople(tx, bot, approval, run));
    return approval;
  }

  /** A bot's own approval, once it has ended or `waitSeconds` have passed. */
  read(bot: BotCaller, id: string, waitSeconds: number, hangUp: AbortSignal): Promise<Approval> {
    const { manager } = this.database;
    // An approval's end is an event in the bot's log, so waiting for one is waiting for the other.
    return this.watchers.longPoll(bot, waitSeconds, hangUp, async () => {
      const approval = found(await manager.findOneBy(Approval, { id, botId: bot.id }), 'approval');
      await requireUnsealed(this.database, bot, approval.messageId, 'approval');
      const mayRead = await manager.existsBy(Bot, { id: bot.id, tokenHash: bot.tokenHash, isActive: true });
      if (!mayRead) throw new ApiError('unauthorized', TOKEN_ENDED);
      return { answer: approval, hasNews: approval.status !== 'pending' };
    });
  }

  /** Lets the approved action start once. The bot commits this before it acts, so a crash cannot repeat the action. */
  async use(tx: Tx, actor: BotActor, id: string): Promise<Approval> {
    await lockCallingBot(tx, actor);
    const approval = found(await tx.lock(Approval, { id, botId: actor.id }), 'approval');
    await requireUnsealed(tx, actor, approval.messageId, 'approval');
    if (approval.status !== 'approved')
      throw new ApiError(
        'conflict',
        `This approval is ${approval.status}, and only an approved one can be used.`,
      );
    if (approval.usedAt) throw new ApiError('conflict', 'This approval has already been used.');
    await tx.update(approval, { usedAt: new Date() });
    return approval;
  }

  list(db: Queryable, person: PersonActor, query: ApprovalFilter): Promise<Page<Approval>> {
    const rows = approvalsSeenBy(db, person);
    const { status, conversationId, mine } = query;
    if (status) rows.andWhere({ status });
    if (conversationId) rows.andWhere({ conversationId });
    if (mine) rows.andWhere({ approverIds: ArrayContains([person.id]) });
    return readPage(rows, query, 'newest first');
  }

  async find(db: Queryable, person: PersonActor, id: string): Promise<Approval> {
    return found(await approvalsSeenBy(db, person).andWhere({ id }).getOne(), 'approval');
  }

  async decide(
    tx: Tx,
    person: PersonActor,
    { approvalId: id, decision, comment }: ApprovalDecision,
  ): Promise<Approval> {
    const seen = approvalsSeenBy(tx, person).andWhere({ id });
    const approval = found(await seen.setLock('for_no_key_update').getOne(), 'approval');
    const { status, approverIds, expiresAt } = approval;
    if (!approverIds.includes(person.id)) throw forbidden('Only an approver may decide this.');
    if (status === 'approved' || status === 'denied') throw conflict(`This is ${status} already.`);
    if (status === 'expired' || expiresAt <= new Date())
      throw new ApiError('expired', 'This approval has expired.');
    if (decision === 'approve' && approval.toolCall?.connectServerId)
      throw conflict('Connect your account in Botyard, and the bot goes on by itself.');
    if (decision === 'approve') await requireMachineAllows(tx, approval);
    await this.lifecycle.end(tx, approval, {
      status: decision === 'approve' ? 'approved' : 'denied',
      decidedBy: person,
      comment,
    });
    return approval;
  }

  private async putToPeople(tx: Tx, bot: Bot, approval: Approval, run?: AgentRun): Promise<void> {
    const { id, conversationId, title } = approval;
    const runMessage = run && (await tx.manager.findOneBy(Message, { id: run.messageId }));
    const card = await this.appender.appendOne(tx, {
      conversationId,
      author: botActor(bot),
      text: title,
      card: { type: 'approval', id },
      replyTo: runMessage?.parentMessageId
        ? { id: runMessage.parentMessageId, field: 'agent_run_id' }
        : undefined,
    });
    await tx.update(approval, { messageId: card.id });
    await this.lifecycle.tell(tx, approval, { botName: bot.name });
    await this.lifecycle.show(tx, approval);
  }
}
