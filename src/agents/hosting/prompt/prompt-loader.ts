import { Injectable } from '@nestjs/common';
import { Between, IsNull, LessThanOrEqual } from 'typeorm';
import { Conversation } from '../../../chat/conversations/conversation.entity.js';
import { namedMembersOfEach } from '../../../chat/conversations/rosters.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { byId, distinct, groupBy } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { readRow, readRows } from '../../../platform/database/row-statements.js';
import { prepared } from '../../../platform/database/statement.js';
import { MemoryBudget } from '../../../platform/memory-budget.js';
import { NEVER } from '../../../platform/time.js';
import { PromptTool } from '../../models/prompt.js';
import { RUN_CODE } from '../../tools/builtin/run-code.js';
import { HostedRun, Recipe } from '../hosted-run.entity.js';
import { Entry } from '../transcript-entry.entity.js';
import { continuedRunOf, NOTICE_METADATA } from '../wording.js';
import { AttachmentReader, PromptImages } from './attachment-reader.js';
import { PromptFacts, SHARES, shortened, SHORTEST_TEXT, sizeOf } from './build-prompt.js';
import { EarlierMessage, READ_EARLIER_RUNS, readEarlierMessages, MessageRange } from './history.sql.js';
import {
  Attachment,
  EarlierRun,
  entriesPart,
  fromUser,
  messagePart,
  notesPart,
  Omission,
  Part,
  ReadEntry,
  runPart,
  Setting,
  spokenFor,
  summaryPart,
} from './parts.js';

const PAGE_SIZE = 50;
/** What a mention outside a thread brings of its channel: the latest messages, and the latest replies among them. */
const BROUGHT = { messages: 20, replies: 80 };
/** How many rooms of history are read. What lies further back is left out, and not summarised at a cost without end. */
const MOST_BACKLOG = 2;
/** The memory that a prompt takes: to read it, for each byte of its text and its images, and for its open call. */
export const MEMORY = { toRead: 2_000_000, toReadPerRoom: 12, perByte: 5, perImageByte: 2.5, open: 60_000 };

export interface PromptOrder {
  run: HostedRun;
  /** The `msgIndex` of the run's own message. */
  msgIndex: number;
  recipe: Omit<Recipe, 'at'>;
  signal: AbortSignal;
  tools?: PromptTool[];
  /** For a prompt that was sent at this time and is only to be shown, which needs no bytes of images. */
  asOf?: Date;
}

/** $1 the runs, $2 the reader, $3 how many bytes of each run's newest entries are read whole, $4 the latest time. */
const READ_ENTRIES = prepared<ReadEntry>(
  'read-transcript-entries',
  `SELECT id, run_id AS "runId", kind, round, call, status, speaker_ids AS "speakerIds", is_erased AS "isErased",
          "mayRead", "isWhole", CASE WHEN "mayRead" THEN file_ids END AS "fileIds",
          CASE WHEN NOT "mayRead" THEN '' WHEN "isWhole" THEN text
               WHEN kind = 'reasoning' THEN '' ELSE left(text, ${SHORTEST_TEXT}) END AS text,
          CASE WHEN NOT "mayRead" THEN NULL WHEN "isWhole" THEN result ELSE left(result, ${SHORTEST_TEXT}) END AS result
   FROM (SELECT *, coalesce(reader_id = $2, true) AS "mayRead",
                kind = 'routine' OR coalesce(sum(octet_length(text) + coalesce(octet_length(result), 0)) OVER (
                  PARTITION BY run_id ORDER BY round DESC, id DESC ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW), 0) < $3
                AS "isWhole"
         FROM transcript_entries WHERE run_id = ANY ($1) AND kind NOT IN ('summary', 'note') AND created_at <= $4) entry
   ORDER BY round, id`,
);

/** $1 to $3 the place, $4 the reader, $5 the index that it must end before, $6 the latest time. */
const FIND_SUMMARY = prepared<{ id: string }>(
  'find-transcript-summary',
  `SELECT id FROM transcript_entries
   WHERE kind = 'summary' AND conversation_id = $1 AND bot_id = $2 AND thread_id IS NOT DISTINCT FROM $3
     AND coalesce(reader_id = $4, true) AND through_index < $5 AND created_at <= $6 AND NOT is_erased
   ORDER BY through_index DESC, id DESC LIMIT 1`,
);

/** One reading of a transcript. */
interface Reading extends PromptOrder, Setting {
  images: PromptImages;
}

/** Reads the facts of a prompt. They are read anew for each model call, so a deleted message is in none. */
@Injectable()
export class PromptLoader {
  constructor(
    private readonly database: Database,
    private readonly attachments: AttachmentReader,
    private readonly memory: MemoryBudget,
  ) {}

  /** Gives `work` the facts, and counts them against the requester's share of memory until it ends. */
  async during<Result>(order: PromptOrder, work: (facts: PromptFacts) => Promise<Result>): Promise<Result> {
    const { run, recipe, signal, asOf } = order;
    for (let wanted = MEMORY.toRead + MEMORY.toReadPerRoom * recipe.room; ;) {
      const done = await this.memory.during(run.requesterId, wanted, signal, async (admission) => {
        const { facts, images } = await this.load(order);
        if (asOf) images.clear();
        const textBytes =
          sizeOf(...facts.history, ...facts.request, facts.calls) + JSON.stringify(facts.tools).length;
        const imageBytes = [...images.values()].reduce((sum, { fileSize }) => sum + fileSize, 0);
        const needed =
          MEMORY.open +
          MEMORY.perByte * (textBytes + recipe.system.length) +
          MEMORY.perImageByte * imageBytes;
        // Nothing may be held while waiting for more, so the text is read again.
        if (needed > wanted) return void (wanted += needed);
        admission.shrinkTo(needed);
        await this.attachments.fill(images, [...facts.history, ...facts.request, facts.calls]);
        return { result: await work(facts) };
      });
      if (done) return done.result;
    }
  }

  private async load(order: PromptOrder): Promise<{ facts: PromptFacts; images: PromptImages }> {
    const { run, msgIndex, recipe, tools = [], asOf = NEVER } = order;
    const { botId, conversationId, threadId, requesterId, timeZone } = run;
    const [membersOf, requests, entries, notes] = await Promise.all([
      namedMembersOfEach(this.database, [conversationId]),
      readRows(this.database, Message, run.requestIds),
      this.database.run(READ_ENTRIES, [[run.id], requesterId, 4 * recipe.room, asOf]),
      this.database.manager.find(Entry, {
        where: { kind: 'note', isErased: false, conversationId, botId, createdAt: LessThanOrEqual(asOf) },
        order: { id: 'DESC' },
      }),
    ]);
    const members = byId(membersOf.get(conversationId) ?? []);
    const reading: Reading = {
      ...order,
      botId,
      timeZone,
      canRunCode: recipe.toolNames.includes(RUN_CODE),
      nameOf: (id) => members.get(id)?.name,
      images: new Map(),
    };

    const asked = requests.sort((one, other) => other.msgIndex - one.msgIndex);
    const request: Part[] = [];
    for (const message of asked.filter(({ isDeleted }) => !isDeleted)) {
      // A hundred requests may each have files, and the prompt can hold few of them.
      const fits = sizeOf(...request) < recipe.room;
      if (run.webhookId && sizeOf(...request) > SHARES.message * recipe.room) break;
      const files = await this.filesOf(reading, message, recipe.images !== 'none', fits);
      request.unshift(messagePart(reading, message, files));
    }
    await this.attachments.addImages(entries, recipe.images === 'all' ? reading.images : undefined);
    const routine = entries.filter(({ kind, isErased }) => kind === 'routine' && !isErased);
    const unread = request.length > 0 && asked.filter(({ isDeleted }) => !isDeleted).length - request.length;
    if (request.length === 0 || routine.length > 0)
      request.push(entriesPart(msgIndex, request.length === 0 && run.webhookId ? [] : routine));
    const remarks = [
      sizeOf(...request) === 0 && '[The request was deleted. Say only that.]',
      Boolean(unread) && `[The first ${unread} of these posts are left out: they do not fit.]`,
      recipe.unreachable.length > 0 &&
        `[These tool servers cannot be reached now: ${recipe.unreachable.join(', ')}.]`,
    ];
    request
      .at(-1)
      ?.messages.push(...remarks.filter((remark) => remark !== false).map((remark) => fromUser(remark)));

    const [found] = await this.database.run(FIND_SUMMARY, [
      ...[conversationId, botId, threadId, requesterId],
      ...[(request[0] as Part).msgIndex, asOf],
    ]);
    const summary = found && (await readRow(this.database, Entry, found.id));
    const { history, stop } = await this.historyOf(
      reading,
      summary?.throughIndex ?? 0,
      asked[0]?.msgIndex ?? msgIndex,
    );
    const hasSummary =
      summary && stop !== 'earlier_topic' && !(stop && (await this.hasTopicAfter(reading, summary)));

    const facts: PromptFacts = {
      system: recipe.system,
      tools,
      room: recipe.room,
      notes: notes.length > 0 ? notesPart(notes, recipe.room * SHARES.notes) : undefined,
      summary: hasSummary ? summaryPart(summary) : undefined,
      history,
      request,
      calls: entriesPart(
        msgIndex,
        entries.filter(({ kind }) => kind !== 'routine'),
      ),
      omissions: [
        ...(stop ? [{ kind: stop }] : []),
        ...(unread ? [{ kind: 'request_cut' } as const] : []),
        ...recipe.unreachable.map((name) => ({ kind: 'tool_server', name }) as const),
      ],
    };
    return { facts, images: reading.images };
  }

  /** What stands between a summary and the request, oldest first, and why it begins later if it does. */
  private async historyOf(
    reading: Reading,
    afterIndex: number,
    askedIndex: number,
  ): Promise<{ history: Part[]; stop?: Omission['kind'] }> {
    const { run, recipe, botId } = reading;
    const parts: { part: Part; place: number }[] = [];
    /** The index of the answer to each request that has not been read yet. */
    const answers = new Map<string, number>();
    const ended = (stop?: Omission['kind']): { history: Part[]; stop?: Omission['kind'] } => {
      // The answer to a request from before a new topic may have come after it.
      const late = stop === 'earlier_topic' ? [...answers.values()] : [];
      const inOrder = parts.reverse().sort((one, other) => one.place - other.place);
      return {
        history: inOrder.map(({ part }) => part).filter(({ msgIndex }) => !late.includes(msgIndex)),
        stop,
      };
    };

    let left = MOST_BACKLOG * recipe.room;
    for await (const page of this.pagesOf(reading, afterIndex)) {
      // What others wrote after the request is for the run that answers it.
      const messages = page.filter(
        ({ id, msgIndex, authorId }) =>
          !run.requestIds.includes(id) && (msgIndex < askedIndex || authorId === botId),
      );
      const [runs, roots] = await Promise.all([
        this.runsAmong(reading, messages),
        this.rootsOf(reading, messages),
      ]);
      for (const message of messages) {
        if (message.systemType === 'topic_started' && !roots.has(message.parentMessageId ?? ''))
          return ended('earlier_topic');
        if (left < 0) return ended('older_messages');
        const earlier = runs.get(message.id);
        const part = await this.partOf(reading, message, earlier, roots.get(message.parentMessageId ?? ''));
        // A request stands just before its answer, as it did when it was answered, so that the prompt only grows.
        const place = (answers.get(message.id) ?? message.msgIndex + 0.5) - 0.5;
        answers.delete(message.id);
        if (!part) continue;
        if (message.authorId === botId)
          for (const id of earlier?.hosted?.requestIds ?? []) answers.set(id, message.msgIndex);
        parts.push({ part: shortened(part, recipe.room * SHARES.message), place });
        left -= sizeOf(parts.at(-1)?.part);
      }
    }
    return ended();
  }

  /** Leaves out system notes, cards, and the status line of a run that has no text. */
  private async partOf(
    reading: Reading,
    message: EarlierMessage,
    earlier?: EarlierRun,
    root?: Message,
  ): Promise<Part | undefined> {
    const { isDeleted, authorType, card, metadataJson } = message;
    if (isDeleted || authorType === 'system' || metadataJson === NOTICE_METADATA) return undefined;
    if (card && !earlier) return undefined;
    const isOwn = message.authorId === reading.botId;
    // Only a user's turn can hold an image.
    const files = await this.filesOf(reading, message, reading.recipe.images === 'all' && !isOwn);
    if (!earlier) {
      const part = messagePart(reading, message, files, root);
      const runId = isOwn && continuedRunOf(message);
      const [continued] = runId ? await readRows(this.database, HostedRun, [runId]) : [];
      return continued?.conversationId === message.conversationId ? spokenFor(part, continued) : part;
    }
    if (isOwn && !root) return runPart(reading, message, files, earlier);

    const { status, publicText: text } = earlier.run;
    if (status !== 'completed' || earlier.isUnderWay || (!text && files.length === 0)) return undefined;
    const part = messagePart(reading, { ...message, text }, files, root);
    return isOwn && earlier.hosted ? spokenFor(part, earlier.hosted) : part;
  }

  /** The messages before the run's own, newest first. The top level of a channel has its threads' replies among them. */
  private async *pagesOf({ run, msgIndex }: Reading, afterIndex: number): AsyncIterable<EarlierMessage[]> {
    const { botId, conversationId, threadId } = run;
    const read = (
      range: MessageRange,
      before: number,
      limit: number,
      after: number,
    ): Promise<EarlierMessage[]> =>
      readEarlierMessages(this.database, range, range === 'thread' ? threadId! : conversationId, {
        after,
        before,
        limit,
      });

    const [{ type }, root] = await Promise.all([
      readRow(this.database, Conversation, conversationId),
      threadId ? readRow(this.database, Message, threadId) : undefined,
    ]);
    const range = threadId ? 'thread' : type === 'dm' ? 'topLevel' : 'conversation';
    for (let index: number | undefined = msgIndex; index;) {
      const page: EarlierMessage[] = await read(range, index, PAGE_SIZE, afterIndex);
      yield page;
      index = page[PAGE_SIZE - 1]?.msgIndex;
    }
    if (!root || root.msgIndex <= afterIndex) return;
    yield [root];
    if (type === 'dm' || !(root.mentions.includes(botId) || run.requestIds.includes(root.id))) return;

    const brought = await read('topLevel', root.msgIndex, BROUGHT.messages, 0);
    const from = Math.max(afterIndex, brought[BROUGHT.messages - 1]?.msgIndex ?? 0);
    const replies = await read('replies', root.msgIndex, BROUGHT.replies, from);
    yield [...brought.filter((message) => message.msgIndex > afterIndex), ...replies].sort(
      (one, other) => other.msgIndex - one.msgIndex,
    );
  }

  /** The runs that these messages show, by message. */
  private async runsAmong(
    { run, recipe, asOf = NEVER }: Reading,
    messages: EarlierMessage[],
  ): Promise<Map<string, EarlierRun>> {
    const ids = messages.flatMap(({ card, isDeleted }) =>
      card?.type === 'agent_run' && !isDeleted ? [card.id] : [],
    );
    if (ids.length === 0) return new Map();
    const ownIds = messages.flatMap(({ id, card, authorId, parentMessageId }) =>
      card && authorId === run.botId && (parentMessageId === run.threadId || id === run.threadId)
        ? [card.id]
        : [],
    );
    const [runs, entries] = await Promise.all([
      this.database.run(READ_EARLIER_RUNS, [ids, asOf]),
      this.database.run(READ_ENTRIES, [ownIds, run.requesterId, Math.floor(recipe.room / 3), asOf]),
    ]);
    const entriesOf = groupBy(entries, ({ runId }) => runId);
    return new Map(
      runs.map((earlier) => {
        const { id, messageId, isUnderWay, hosted } = earlier;
        return [messageId, { run: earlier, isUnderWay, hosted, entries: entriesOf.get(id) ?? [] }];
      }),
    );
  }

  /** The roots of the other threads that these messages are in. */
  private async rootsOf({ run }: Reading, messages: EarlierMessage[]): Promise<Map<string, Message>> {
    const ids = distinct(messages.map(({ parentMessageId }) => parentMessageId)).filter(
      (id) => id !== run.threadId,
    );
    return byId(ids.length > 0 ? await readRows(this.database, Message, ids) : []);
  }

  private hasTopicAfter({ run, msgIndex }: Reading, { throughIndex }: Entry): Promise<boolean> {
    return this.database.manager.existsBy(Message, {
      conversationId: run.conversationId,
      parentMessageId: run.threadId ?? IsNull(),
      msgIndex: Between(throughIndex as number, msgIndex),
      systemType: 'topic_started',
    });
  }

  /** A message's documents may take its share of the room, less a little for its words. */
  private filesOf(
    { run, recipe, signal, images }: Reading,
    message: EarlierMessage,
    takesImages: boolean,
    fits: boolean = true,
  ): Promise<Attachment[]> {
    const bytes = fits ? 0.9 * SHARES.message * recipe.room : 0;
    return this.attachments.read(message, {
      personId: run.requesterId,
      signal,
      bytes,
      images: takesImages ? images : undefined,
    });
  }
}
