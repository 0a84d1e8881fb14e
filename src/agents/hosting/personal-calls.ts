import { Injectable } from '@nestjs/common';
import { hasMember } from '../../chat/conversations/conversation-access.js';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { keepFilesFor } from '../../chat/files/attachments.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { activePeople } from '../../people/identity/users/user-lookup.js';
import { User } from '../../people/identity/users/user.entity.js';
import { botActor } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { Approval, ShownToolCall } from '../approvals/approval.entity.js';
import { ApprovalsService } from '../approvals/approvals.service.js';
import { lockApprovers } from '../approvals/approvers.js';
import { LockedRun } from '../runs/run-lookup.js';
import { StepsService } from '../steps/steps.service.js';
import { ConnectionsService } from '../tools/oauth/connections.service.js';
import { ToolAddress, ToolResult } from '../tools/tool.js';
import { HostedRun } from './hosted-run.entity.js';
import { CallEntry, CallStatus, Entry } from './transcript-entry.entity.js';
import { Transcript } from './transcript.js';
import { Turn } from './turn.js';
import { Next } from './venue.js';
import {
  CALL_OUTCOMES,
  GUEST_HAS_NO_ACCOUNT,
  NOTICE_METADATA,
  ToolOutcome,
  OWN_STEP,
  PERSONAL_STEP,
} from './wording.js';

/** What to settle a call with, or what its run does in place of that. */
export type Sequel = ToolOutcome | ToolResult | Next;

interface Card {
  title: string;
  toolCall: Pick<ShownToolCall, 'connectServerId' | 'heldResult'>;
}

/** A call that has come back from a personal server, with its run locked. */
interface Returned extends LockedRun {
  hosted: HostedRun;
  entry: CallEntry;
  inputJson: string;
  serverName: string;
}

/**
 * The two things that a call with a person's own account may ask of them: to connect it, and to let its result be used
 * where others read. Each is an approval that only they can decide. A result waits in its approval and nowhere else, so
 * until they agree the model has not seen it, and nothing that the model writes or calls can carry it.
 */
@Injectable()
export class PersonalCalls {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly transcript: Transcript,
    private readonly connections: ConnectionsService,
    private readonly approvals: ApprovalsService,
    private readonly steps: StepsService,
    private readonly appender: MessageAppender,
  ) {}

  /** Whether a run answers a routine that its requester took over or fired, and that holds another maintainer's words. */
  async isForOthersRoutine(tx: Tx, { id: runId, requesterId }: HostedRun): Promise<boolean> {
    const routine = await tx.manager.findOneBy(Entry, { runId, kind: 'routine' });
    return routine?.speakerIds.some((id) => id !== requesterId) ?? false;
  }

  /** What the card of an open call has come to. Gives nothing if the call goes on as any other. */
  async resume(consentId: string, callStatus: CallStatus): Promise<Sequel | undefined> {
    const { status, toolCall } = await readRow(this.database, Approval, consentId);
    if (status === 'pending') return 'rest';
    const held = toolCall?.heldResult;
    if (held)
      return status === 'approved' ? { ...held, shown: PERSONAL_STEP } : CALL_OUTCOMES.withheld(held.status);
    return status === 'approved' || callStatus === 'begun' ? undefined : CALL_OUTCOMES.notConnected;
  }

  /** Lets the result of a call through, unless its requester must be asked first: to connect, or outside their own DM. */
  async screen(
    turn: Turn,
    { id }: Pick<CallEntry, 'id'>,
    inputJson: string,
    result: ToolResult,
    personal: NonNullable<ToolResult['personal']>,
  ): Promise<Sequel> {
    const { pair } = await readRow(this.database, Conversation, turn.run.conversationId);
    // A step that is not the bare result is copied into no case, which others would read.
    if (!personal.needs && pair?.includes(turn.run.requesterId))
      return { ...result, shown: `${OWN_STEP}\n${result.output}` };
    const { sequel } = await turn.write(async (tx, locked) => {
      const entry = (await readRow(tx, Entry, id)) as CallEntry;
      const returned = { ...locked, hosted: turn.run, entry, inputJson, serverName: personal.serverName };
      const sequel = await (personal.needs
        ? this.connect(tx, returned, personal.needs)
        : this.hold(tx, returned, result));
      return sequel === 'rest'
        ? { sequel, show: { status: 'waiting_for_user' }, store: { lane: turn.run.id, crashes: 0 } }
        : { sequel, show: { status: 'using_tool' } };
    });
    return sequel;
  }

  /** The server did nothing, so the call goes back to being asked for, and passes the gate again. */
  private async connect(tx: Tx, returned: Returned, needs: 'connection' | 'more_access'): Promise<Sequel> {
    const { entry, hosted, serverName } = returned;
    if (entry.isErased) return CALL_OUTCOMES.erased;
    if (!(await this.canBeAsked(tx, returned))) return this.turnAway(tx, returned);
    // They have just connected, so another card would bring the same refusal.
    if (entry.consentId && needs === 'connection') return CALL_OUTCOMES.accountRefused;
    const { serverId } = entry.call.tool as ToolAddress;
    await this.transcript.amend(tx, entry, { status: 'asked' });
    if (await this.connections.isReady(tx, serverId, hosted.requesterId)) return 'step';
    return this.ask(tx, returned, {
      title: needs === 'connection' ? `Connect your account at ${serverName}` : `Allow more at ${serverName}`,
      toolCall: { connectServerId: serverId },
    });
  }

  /** A guest sees no steps, and the model might not say why it has no result. */
  private async turnAway(
    tx: Tx,
    { bot, hosted: { requesterId, conversationId, threadId } }: Returned,
  ): Promise<Sequel> {
    if ((await readRow(tx, User, requesterId)).isGuest)
      await this.appender.appendOne(tx, {
        conversationId,
        author: botActor(bot),
        text: GUEST_HAS_NO_ACCOUNT,
        metadataJson: NOTICE_METADATA,
        replyTo: threadId ? { id: threadId, field: 'thread_id' } : undefined,
      });
    return CALL_OUTCOMES.noAccount;
  }

  private async hold(tx: Tx, returned: Returned, result: ToolResult): Promise<Sequel> {
    const { entry, hosted } = returned;
    if (entry.isErased || !(await this.canBeAsked(tx, returned)))
      return CALL_OUTCOMES.withheld(result.status);
    await this.steps.put(tx, hosted, { ...entry.call.step, status: result.status, output: PERSONAL_STEP });
    await keepFilesFor(tx, hosted.id, result.givenFileIds ?? []);
    return this.ask(tx, returned, {
      title: `Share the result of ${entry.call.step.title} here`,
      toolCall: { heldResult: result },
    });
  }

  /** A bridge's guest cannot be asked. The lock also makes this take turns with the person's connecting. */
  private async canBeAsked(
    tx: Tx,
    { bot, hosted: { requesterId, conversationId } }: Returned,
  ): Promise<boolean> {
    await lockApprovers(tx, [requesterId]);
    const isThere = requesterId === bot.ownerUserId || (await hasMember(tx, conversationId, requesterId));
    return isThere && (await activePeople(tx, bot.organisationId, [requesterId])).length > 0;
  }

  private async ask(
    tx: Tx,
    { bot, hosted, entry, inputJson, serverName }: Returned,
    card: Card,
  ): Promise<Next> {
    const { id: runId, conversationId, requesterId } = hosted;
    const { id: consentId, messageId } = await this.approvals.ask(tx, botActor(bot), {
      title: card.title,
      description: `Tool server: ${serverName}`,
      conversationId,
      runId,
      expiresInSeconds: this.settings.toolApprovalSeconds,
      toolCall: {
        name: entry.call.step.title,
        inputJson,
        requesterId,
        account: 'personal',
        ...card.toolCall,
      },
      ...(requesterId === bot.ownerUserId ? { appointedIds: [requesterId] } : { approverIds: [requesterId] }),
    });
    await this.transcript.amend(tx, entry, { consentId, sourceIds: distinct([messageId, requesterId]) });
    return 'rest';
  }
}
