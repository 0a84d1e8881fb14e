import { Injectable } from '@nestjs/common';
import { isClosedTo } from '../../chat/conversations/conversation-access.js';
import { keepFilesFor, loadFiles } from '../../chat/files/attachments.js';
import { MOST_ATTACHMENTS } from '../../chat/files/file.dto.js';
import { MOST_TEXT } from '../../chat/messages/message.entity.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { botActor } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { cutTo } from '../../platform/text.js';
import { Approval } from '../approvals/approval.entity.js';
import { ApprovalsService } from '../approvals/approvals.service.js';
import { LockedRun, lockRun } from '../runs/run-lookup.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { StepsService } from '../steps/steps.service.js';
import { OUTSIDE, readSpeakers } from '../tools/speakers.js';
import { ToolAddress, ToolResult } from '../tools/tool.js';
import { labelsOf, Offer, OfferedTool, Toolbox } from '../tools/toolbox.js';
import { judge } from './gate.js';
import { intoMessages } from './into-messages.js';
import { PersonalCalls } from './personal-calls.js';
import { PromptFacts } from './prompt/build-prompt.js';
import { PromptLoader, PromptOrder } from './prompt/prompt-loader.js';
import { foundNoDocument } from './sources.js';
import { CallEntry, Entry } from './transcript-entry.entity.js';
import { searchesOf, Transcript } from './transcript.js';
import { RunEnded, Turn } from './turn.js';
import { Change, Next, OpenCall, Sources, Venue } from './venue.js';
import { CALL_OUTCOMES, continuationOf, Failure, ToolOutcome } from './wording.js';

/** The venue of a real answer: its prompt is a conversation, its calls pass the gate, and it ends as a message. */
@Injectable()
export class ChatVenue implements Venue<Turn> {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly transcript: Transcript,
    private readonly prompts: PromptLoader,
    private readonly toolbox: Toolbox,
    private readonly personal: PersonalCalls,
    private readonly approvals: ApprovalsService,
    private readonly steps: StepsService,
    private readonly appender: MessageAppender,
  ) {}

  offer(turn: Turn): Promise<Offer> {
    return this.toolbox.offer(turn.bot, turn.signal);
  }

  withFacts<Result>(
    { run, message, signal }: Turn,
    order: Pick<PromptOrder, 'recipe' | 'tools'>,
    work: (facts: PromptFacts) => Promise<Result>,
  ): Promise<Result> {
    return this.prompts.during({ ...order, run, msgIndex: message.msgIndex, signal }, work);
  }

  sourcesOf({ message, run }: Turn): Sources {
    return { answer: [message.id], request: run.requestIds };
  }

  nextCall({ run }: Turn): Promise<OpenCall | null> {
    return this.transcript.nextCall(this.database, run.id);
  }

  async resume(turn: Turn, entry: OpenCall): Promise<Next | undefined> {
    if (!entry.consentId) return undefined;
    const sequel = await this.personal.resume(entry.consentId, entry.status);
    return typeof sequel === 'object' ? this.settle(turn, entry, sequel) : sequel;
  }

  /** A call is judged, recorded as begun, and only then made. */
  carryOut(turn: Turn, entry: OpenCall, json?: string, tool?: OfferedTool): Promise<Next> {
    const address = entry.call.tool as ToolAddress;
    return turn.call(async () => {
      const { sequel } = await turn.write((tx, locked) => this.passGate(tx, locked, turn, entry, json, tool));
      if (sequel === 'wait') return 'rest';
      if (sequel !== 'call') return this.settle(turn, entry, sequel);

      const { id: runId, conversationId, threadId, requesterId } = turn.run;
      const context = { bot: turn.bot, conversationId, threadId, runId, requesterId, signal: turn.signal };
      const result = await this.toolbox.call(address, json as string, context);
      if (!result.personal) return this.settle(turn, entry, result);
      const screened = await this.personal.screen(turn, entry, json as string, result, result.personal);
      return typeof screened === 'object' ? this.settle(turn, entry, screened) : screened;
    });
  }

  /** Judges a call by the rules of this moment, in the transaction that records it. */
  private async passGate(
    tx: Tx,
    { bot }: LockedRun,
    { run }: Turn,
    { id }: OpenCall,
    json: string = '',
    tool?: OfferedTool,
  ): Promise<Change & { sequel: 'call' | 'wait' | ToolOutcome }> {
    const entry = (await readRow(tx, Entry, id)) as CallEntry;
    const { step, tool: address } = entry.call;
    const approval = entry.approvalId ? await readRow(tx, Approval, entry.approvalId) : undefined;
    const rules = address && (await this.toolbox.rulesFor(tx, bot, address));
    const speakers = await readSpeakers(tx, [run.requesterId, ...run.speakerIds]);
    const lendsAccount = rules?.account === 'personal' && (await this.personal.isForOthersRoutine(tx, run));
    const ruling = judge({ rules, approval, speakers, lendsAccount, ownerId: bot.ownerUserId });

    const working = { status: 'using_tool' } as const;
    const waiting = {
      sequel: 'wait',
      show: { status: 'waiting_for_user' },
      store: { lane: run.id },
    } as const;
    if (ruling.type === 'wait') return waiting;
    if (!entry.isErased) await this.steps.put(tx, run, { ...step, status: 'running', input: json });
    if (ruling.type === 'deny')
      return { sequel: CALL_OUTCOMES.refused(ruling.because, approval), show: working };
    if (entry.isErased) return { sequel: CALL_OUTCOMES.erased, show: working };
    if (ruling.type === 'allow') {
      if (tool) await this.transcript.amend(tx, entry, { status: 'begun' });
      return { sequel: tool ? 'call' : CALL_OUTCOMES.unreachable, show: working };
    }

    // By default an approval goes to the run's requester, who must be in the conversation. An owner need not be.
    const asRequester = run.requesterId === bot.ownerUserId ? [bot.ownerUserId] : undefined;
    const { id: approvalId, messageId } = await this.approvals.ask(tx, botActor(bot), {
      conversationId: run.conversationId,
      runId: run.id,
      title: `Use the tool ${step.title}`,
      // Two servers may have tools of the same name.
      description: `Tool server: ${rules?.serverName}`,
      expiresInSeconds: this.settings.toolApprovalSeconds,
      toolCall: {
        name: step.title,
        inputJson: json,
        labels: labelsOf(tool),
        requesterId: run.requesterId,
        account: rules?.account,
        outsideText: speakers.outsideText,
      },
      appointedIds: ruling.whom === 'requester' ? asRequester : ruling.whom,
    });
    await this.transcript.amend(tx, entry, { approvalId, sourceIds: distinct([messageId]) });
    await this.steps.put(tx, run, { ...step, status: 'running', approvalId });
    return waiting;
  }

  /** Stores what came of a call, for the model and for people. */
  async settle(turn: Turn, { id }: OpenCall, given: ToolOutcome | ToolResult, input?: string): Promise<Next> {
    const { run } = turn;
    const isOneTooMany = 'fileId' in given && run.fileIds.length >= MOST_ATTACHMENTS;
    const outcome: ToolOutcome & Partial<Omit<ToolResult, keyof ToolOutcome>> = isOneTooMany
      ? CALL_OUTCOMES.tooManyFiles(MOST_ATTACHMENTS)
      : given;
    const {
      status,
      output,
      fileId,
      givenFileIds = [],
      copies = [],
      passages,
      quotedId,
      isOutsideText,
      authorIds = [],
    } = outcome;
    const sourceIds = distinct([quotedId, ...copies.map((copy) => copy.id)]);
    const author = isOutsideText ? OUTSIDE.tool_result : quotedId;
    const speakerIds = distinct([author, ...authorIds, ...copies.flatMap((copy) => copy.speakerIds)]);
    const record = async (tx: Tx, locked: LockedRun): Promise<void> => {
      if (locked.message.isDeleted) return;
      const entry = (await readRow(tx, Entry, id)) as CallEntry;
      const result = cutTo(output, MOST_TEXT);
      // A bot's owner reads the steps of its runs in channels, also in a private one that they are not in.
      const { conversation, bot } = locked;
      const isHidden =
        copies.length > 0 &&
        conversation.type === 'channel' &&
        (await isClosedTo(tx, conversation, bot.ownerUserId));
      const details = entry.isErased
        ? {}
        : { input, output: isHidden ? `Messages read: ${copies.length}` : (outcome.shown ?? result) };
      await this.steps.put(tx, run, { ...entry.call.step, status, ...details });
      await this.transcript.amend(tx, entry, {
        status,
        result,
        passages,
        sourceIds,
        speakerIds,
        fileIds: givenFileIds,
      });
    };

    try {
      await turn.write(async (tx, locked) => {
        await record(tx, locked);
        await keepFilesFor(tx, run.id, distinct([fileId, ...givenFileIds]));
        const fileIds = distinct([...run.fileIds, fileId, ...givenFileIds]).slice(0, MOST_ATTACHMENTS);
        const store = { fileIds, crashes: 0 };
        return { show: { status: 'using_tool' }, store };
      });
    } catch (error) {
      // A Stop came just too late for this call. What it did must not be forgotten.
      if (error instanceof RunEnded && status === 'completed')
        await turn.lease.transaction(async (tx) =>
          record(tx, await lockRun(tx, await readRow(tx, AgentRun, run.id))),
        );
      throw error;
    }
    return 'step';
  }

  hasFiles({ run }: Turn): boolean {
    return run.fileIds.length > 0;
  }

  /** What does not fit the run's message follows it in the same transaction, so a crash leaves all of it or none. */
  async complete(turn: Turn, text: string): Promise<Next> {
    const { fileIds, conversationId, threadId } = turn.run;
    const [first = '', ...rest] = intoMessages(text);
    const searches = turn.progress.calls > 0 ? await searchesOf(this.database, turn.run.id) : [];
    const store = {
      foundNoDocument: searches.length > 0 && (await foundNoDocument(this.database, searches.flat(), text)),
    };
    const write = async (tx: Tx, { bot }: LockedRun): Promise<Change> => {
      const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
      for (const part of rest)
        await this.appender.appendOne(tx, {
          conversationId,
          author: botActor(bot),
          replyTo,
          text: part,
          metadataJson: continuationOf(turn.run.id),
        });
      const kept = (await loadFiles(tx, fileIds))(fileIds).map(({ id }) => id);
      return { show: { status: 'completed', publicText: first, fileIds: kept }, store };
    };
    await turn.write(write, { locksBot: false });
    return 'rest';
  }

  /** The message gives the cause, and the run keeps what people had seen of the answer. */
  async fail(turn: Turn, { errorCode, text }: Failure): Promise<Next> {
    const seen = turn.textWith(errorCode === 'content_filter' ? '' : turn.streamed);
    await turn.write(async (tx, { run }) => {
      await tx.update(run, { partialText: cutTo(seen, MOST_TEXT) || null });
      return { show: { status: 'failed', errorCode, publicText: cutTo(text, MOST_TEXT) } };
    });
    return 'rest';
  }
}
