import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Approval } from '../../agents/approvals/approval.entity.js';
import { ApprovalDecision, ApprovalsService } from '../../agents/approvals/approvals.service.js';
import { AgentRun } from '../../agents/runs/agent-run.entity.js';
import { RunsService } from '../../agents/runs/runs.service.js';
import { lockConversation } from '../../chat/conversations/conversation-access.js';
import { Message } from '../../chat/messages/message.entity.js';
import { personActor } from '../../platform/actor.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, forbidden, found } from '../../platform/errors.js';
import { isUuid } from '../../platform/input/rules.js';
import { Bridge } from '../bridge.entity.js';
import { PlatformConnections } from '../connections.js';
import { Mirror, MirroredPost } from '../mirrors/mirror.entity.js';
import { Mirrors, Sender } from '../mirrors/mirrors.js';
import { localeOf, Senders } from '../mirrors/senders.js';
import { hidesArguments, wholeQuestion } from '../outbox/approval-posts.js';
import { Platform, Press, Update } from '../platform.js';
import { WORDINGS } from '../wording.js';
import { Taking } from './inbox-entry.entity.js';

const ANSWER_MS = 10_000;

/** Approve, Deny and Stop. A button's value comes from the presser's own app, so nothing in it is trusted. */
@Injectable()
export class Controls {
  constructor(
    private readonly database: Database,
    private readonly connections: PlatformConnections,
    private readonly senders: Senders,
    private readonly mirrors: Mirrors,
    private readonly approvals: ApprovalsService,
    private readonly runs: RunsService,
  ) {}

  async press(taking: Taking, press: Update<Press>): Promise<void> {
    const answer = await this.act(taking, press);
    // It is only a courtesy, and a late one is refused, so it is tried once.
    const bounds = { signal: taking.lease.signal, limitMs: ANSWER_MS };
    await this.connections.use(taking.bridge, bounds, (connection) => connection.answerPress(press, answer));
  }

  /** Stops the answers in a thread, or else those that the sender asked for. Says whether there were any. */
  async stopIn(tx: Tx, { botId }: Bridge, mirror: Mirror, sender: Sender, rootId?: string): Promise<boolean> {
    let hasStopped = false;
    for (const run of await tx.manager.findBy(AgentRun, {
      botId,
      conversationId: mirror.id,
      completedAt: IsNull(),
    })) {
      const { id, parentMessageId } = await readRow(tx, Message, run.messageId);
      const isTheirs = mirror.peerId !== null || (await hasAskedFor(tx, sender, run));
      const isMeant = rootId ? (parentMessageId ?? id) === rootId : isTheirs;
      if (!isMeant || (sender.person.isGuest && !isTheirs)) continue;
      await this.runs.stop(tx, personActor(sender.person), run.id);
      hasStopped = true;
    }
    return hasStopped;
  }

  /** Gives what the presser is told. */
  private async act(taking: Taking, { from, value, chatId }: Update<Press>): Promise<string> {
    const { bridge } = taking;
    const [action, id = ''] = value.split(':');
    const person = await this.senders.find(this.database, bridge, from.id);
    const locale = localeOf(from, person);
    const wording = WORDINGS[locale];
    const refuse = (words: string): Promise<string> => taking.finish(() => Promise.resolve(words));
    if (!person || (person.isGuest && action !== 'stop')) return refuse(wording.linkFirst);
    if (!isUuid(id)) return refuse('');

    const sender = { accountId: from.id, person, locale };
    const platform = await this.connections.platformOf(bridge.platform);
    try {
      return await taking.finish(async (tx) => {
        if (action === 'approve' || action === 'deny')
          return this.decide(tx, bridge, platform, sender, { chatId, decision: action, approvalId: id });
        if (action === 'stop') await this.stop(tx, bridge, sender, chatId, id);
        return '';
      });
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === 'unavailable') throw error;
      if (action === 'stop') return refuse(wording.nothingToStop);
      return refuse(
        error.code === 'forbidden' || error.code === 'not_found' ? wording.notYours : wording.tooLate,
      );
    }
  }

  private async decide(
    tx: Tx,
    bridge: Bridge,
    platform: Platform,
    { person, locale }: Sender,
    { chatId, decision, approvalId }: ApprovalDecision & { chatId: string },
  ): Promise<string> {
    const approval = found(await tx.manager.findOneBy(Approval, { id: approvalId }), 'approval');
    const mirror = await requireMirrored(tx, bridge, approval.conversationId);
    if (decision === 'approve' && !(await wholeQuestion(tx, approval, platform, locale)))
      return WORDINGS[locale].approveInConsole;
    const { status, approverIds, messageId } = approval;
    const mustHaveRead = decision === 'approve' && status === 'pending' && approverIds.includes(person.id);
    if (mustHaveRead && chatId === mirror.chatId && hidesArguments(approval, mirror)) {
      const wasShown = await tx.manager.existsBy(MirroredPost, {
        messageId: messageId!,
        approverId: person.id,
      });
      if (!wasShown) return WORDINGS[locale].readFirst;
    }
    await this.approvals.decide(tx, personActor(person), { approvalId, decision });
    return '';
  }

  private async stop(tx: Tx, bridge: Bridge, sender: Sender, chatId: string, id: string): Promise<void> {
    const run = found(await tx.manager.findOneBy(AgentRun, { id }), 'run');
    await requireMirrored(tx, bridge, run.conversationId);
    if (sender.person.isGuest && !(await hasAskedFor(tx, sender, run)))
      throw forbidden('The run is not theirs.');
    await lockConversation(tx, run.conversationId);
    await this.mirrors.seatIfIn(tx, run.conversationId, chatId, sender);
    await this.runs.stop(tx, personActor(sender.person), id);
  }
}

async function requireMirrored(tx: Tx, { id: bridgeId }: Bridge, conversationId: string): Promise<Mirror> {
  return found(await tx.manager.findOneBy(Mirror, { id: conversationId, bridgeId }), 'mirror');
}

async function hasAskedFor(tx: Tx, { person }: Sender, { triggerMessageId: id }: AgentRun): Promise<boolean> {
  return id !== null && tx.manager.existsBy(Message, { id, authorId: person.id });
}
