import { Injectable } from '@nestjs/common';
import { Any, ArrayOverlap, In, IsNull, Not } from 'typeorm';
import { lockConversation } from '../../chat/conversations/conversation-access.js';
import { Message } from '../../chat/messages/message.entity.js';
import { MessageEditor } from '../../chat/messages/writing/message-editor.js';
import { byId, distinct } from '../../platform/collections.js';
import { readRows } from '../../platform/database/row-statements.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApprovalLifecycle } from '../approvals/approval-lifecycle.js';
import { KnowledgeDocument } from '../knowledge/knowledge.entity.js';
import { FoundPlace } from '../knowledge/stored-passages.js';
import { StepsService } from '../steps/steps.service.js';
import { HostedRun } from './hosted-run.entity.js';
import { CallEntry, Entry } from './transcript-entry.entity.js';

export type NewEntry = Pick<Entry, 'kind' | 'round' | 'text' | 'sourceIds'> &
  Partial<Pick<Entry, 'call' | 'status' | 'throughIndex' | 'speakerIds' | 'readerId'>>;

/** How far a run has come. */
export interface RunSoFar {
  rounds: number;
  calls: number;
  /** What the model has written before its tool calls. */
  texts: string[];
}

export const UNSET = {
  call: null,
  status: null,
  approvalId: null,
  consentId: null,
  result: null,
  passages: null,
  fileIds: null,
  throughIndex: null,
  readerId: null,
};

/** Makes erasing a source and resting something on it take turns, where no conversation's lock orders the two. */
export function lockSource(tx: Tx, id: string): Promise<void> {
  return tx.lockName(`transcript source ${id}`);
}

/** What each of a run's searches found, in their order. */
export async function searchesOf({ manager }: Queryable, runId: string): Promise<FoundPlace[][]> {
  const entries = await manager.find(Entry, {
    where: { runId, passages: Not(IsNull()) },
    select: { id: true, passages: true },
    order: { round: 'ASC', id: 'ASC' },
  });
  return entries.map(({ passages }) => passages ?? []);
}

/** Writes and erases transcript entries. Whoever writes holds the lock of their conversation. */
@Injectable()
export class Transcript {
  constructor(
    private readonly approvals: ApprovalLifecycle,
    private readonly steps: StepsService,
    private readonly editor: MessageEditor,
  ) {}

  async progressOf({ manager }: Queryable, runId: string): Promise<RunSoFar> {
    const [calls, texts] = await Promise.all([
      manager.find(Entry, { where: { runId, kind: 'call' }, select: { round: true } }),
      manager.find(Entry, { where: { runId, kind: 'text' }, order: { round: 'ASC' } }),
    ]);
    return {
      rounds: Math.max(0, ...calls.map(({ round }) => round)),
      calls: calls.length,
      texts: texts.map(({ text }) => text),
    };
  }

  /** The first call without a result. Calls are made one at a time, in the order that the model gave. */
  nextCall({ manager }: Queryable, runId: string): Promise<CallEntry | null> {
    const where = { runId, status: In(['asked', 'begun']) };
    return manager.findOne(Entry, { where, order: { round: 'ASC', id: 'ASC' } }) as Promise<CallEntry | null>;
  }

  async append(tx: Tx, run: HostedRun, entries: NewEntry[]): Promise<Entry[]> {
    const { id: runId, botId, conversationId, threadId } = run;
    const common = { ...UNSET, botId, conversationId, threadId, runId, speakerIds: [], isErased: false };
    const stored = await Promise.all(entries.map((entry) => tx.insert(Entry, { ...common, ...entry })));
    await this.eraseIfGone(tx, distinct(entries.flatMap(({ sourceIds }) => sourceIds)));
    return stored;
  }

  /** Moves a call on. The sources and the speakers are added to those that it has. Passages need the bot's lock. */
  async amend(
    tx: Tx,
    entry: CallEntry,
    change: Partial<
      Pick<
        Entry,
        'status' | 'approvalId' | 'consentId' | 'result' | 'passages' | 'fileIds' | 'sourceIds' | 'speakerIds'
      >
    >,
  ): Promise<void> {
    const { sourceIds = [], speakerIds = [], result, ...rest } = change;
    const documentIds = distinct(change.passages?.map(({ documentId }) => documentId) ?? []);
    await Promise.all(sourceIds.toSorted().map((id) => lockSource(tx, id)));
    await tx.update<Entry>(entry, {
      ...rest,
      result: entry.isErased ? null : result,
      sourceIds: distinct([...entry.sourceIds, ...sourceIds, ...documentIds]),
      speakerIds: distinct([...entry.speakerIds, ...speakerIds]),
    });
    if (entry.isErased) await this.editor.eraseFiles(tx, change.fileIds ?? []);
    await this.eraseIfGone(tx, sourceIds);
    const kept = byId(documentIds.length > 0 ? await readRows(tx, KnowledgeDocument, documentIds) : []);
    await this.eraseMadeFrom(
      tx,
      documentIds.filter((id) => !kept.has(id)),
    );
  }

  /**
   * Blanks all that was made from these, then all that was made from that, with the copies in steps and approvals. A
   * call keeps its name and its status, so that a bot still knows what it did.
   */
  async eraseMadeFrom(tx: Tx, sourceIds: string[], spared?: Entry['kind']): Promise<void> {
    if (sourceIds.length === 0) return;
    const madeFrom = {
      sourceIds: ArrayOverlap(sourceIds),
      isErased: false,
      ...(spared && { kind: Not(spared) }),
    };
    const found = await tx.manager.find(Entry, {
      where: madeFrom,
      select: { id: true, conversationId: true },
    });
    if (found.length === 0) return;
    for (const id of distinct(found.map(({ conversationId }) => conversationId)).sort())
      await lockConversation(tx, id);

    const ids = found.map(({ id }) => id);
    await tx.manager.update(
      Entry,
      { id: Any(ids) },
      { text: '', result: null, sourceIds: [], isErased: true },
    );
    const calls = (await tx.manager.findBy(Entry, { id: Any(ids), kind: 'call' })) as CallEntry[];
    for (const { runId, conversationId, call, approvalId, consentId } of calls) {
      for (const id of distinct([approvalId, consentId])) await this.approvals.eraseToolCall(tx, id);
      await this.steps.eraseDetails(tx, { id: runId, conversationId }, call.step.key);
    }
    await this.editor.eraseFiles(
      tx,
      calls.flatMap(({ fileIds }) => fileIds ?? []),
    );
    await this.eraseMadeFrom(tx, ids, spared);
  }

  /**
   * Ends the summaries of messages that have changed, and nothing else that was made from them. Each stays as an empty
   * link, through which deleting a source still reaches the rest.
   */
  async retireSummariesOf(tx: Tx, sourceIds: string[]): Promise<void> {
    const stale = await tx.manager.find(Entry, {
      where: { sourceIds: ArrayOverlap(sourceIds), isErased: false, throughIndex: Not(IsNull()) },
      select: { id: true },
    });
    if (stale.length === 0) return;
    const ids = stale.map(({ id }) => id);
    await tx.manager.update(Entry, { id: Any(ids) }, { text: '', throughIndex: null });
    await this.retireSummariesOf(tx, ids);
  }

  /** A source may have been deleted while the model or the tool worked. */
  private async eraseIfGone(tx: Tx, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const select = { id: true };
    const messages = await tx.manager.find(Message, { where: { id: Any(ids), isDeleted: true }, select });
    const entries = await tx.manager.find(Entry, { where: { id: Any(ids), isErased: true }, select });
    await this.eraseMadeFrom(
      tx,
      [...messages, ...entries].map(({ id }) => id),
    );
  }
}
