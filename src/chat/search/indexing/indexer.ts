import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Hooks } from '../../../hooks/hooks.js';
import { groupBy } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { Lease } from '../../../platform/leased-work/lease.js';
import { LeasedWork } from '../../../platform/leased-work/leased-work.js';
import { AT_ONCE } from '../../../platform/leased-work/work-kind.js';
import { searchableText } from '../searchable-text.js';
import { foldedText } from '../words.js';
import {
  BATCH_SIZE,
  CONVERSATIONS_AT_ONCE,
  LOCK_TO_ERASE,
  LOCK_TO_WRITE,
  MOVE_MARKS,
  ChangePoint,
  READ_BACKLOG,
  READ_CHANGED_CONVERSATIONS,
  READ_CHANGES,
  READ_SETTLED,
  Source,
  WRITE_ENTRIES,
} from './indexing.sql.js';
import { SearchEntry } from './search-entry.entity.js';
import { SearchMark } from './search-mark.entity.js';

const INTERVAL_MS = 1000;
/** Keeps both the main thread's work and the lock's time short, however long the messages are. */
const CHARACTERS_PER_WRITE = 100_000;

/** Fills the search index behind the commits. It looks for changes itself, so a send does nothing for it. */
@Injectable()
export class Indexer {
  constructor(
    private readonly database: Database,
    work: LeasedWork,
    hooks: Hooks,
  ) {
    work.define('index messages', { wakeAtStart: 'all', takeTurn: (lease) => this.takeTurn(lease) });
    hooks.on('messageDeleted', 'search', (tx, { messageId }) => {
      tx.dispatch(LOCK_TO_ERASE, []);
      return tx.manager.delete(SearchEntry, { messageId });
    });
  }

  /** Each turn begins with what is new, so that a long backlog does not hold that up. */
  private async takeTurn(lease: Lease): Promise<Date> {
    const hasMoreChanges = await this.indexChanges(lease);
    await this.write(lease, await this.database.run(READ_SETTLED, []));
    if (hasMoreChanges) return AT_ONCE;
    const nextLook = new Date(Date.now() + INTERVAL_MS);
    while (await this.indexBacklog(lease)) if (new Date() > nextLook || lease.signal.aborted) return AT_ONCE;
    return nextLook;
  }

  private async indexChanges(lease: Lease): Promise<boolean> {
    const latest = await this.database.run(READ_CHANGED_CONVERSATIONS, []);
    if (latest.length === 0) return false;
    const share = Math.ceil(BATCH_SIZE / latest.length);
    const sources = await this.database.run(READ_CHANGES, [JSON.stringify(latest), share]);
    await this.write(lease, sources);

    const changes = groupBy(sources, ({ conversationId }) => conversationId);
    const cutOffAt = ({ conversationId }: ChangePoint): ChangePoint | undefined =>
      changes.get(conversationId)?.[share - 1];
    const marks = latest.map((place) => cutOffAt(place) ?? place);
    const places = JSON.stringify(marks, ['conversationId', 'modifiedAt', 'msgIndex']);
    await lease.transaction((tx) => tx.run(MOVE_MARKS, [places]));
    return latest.length === CONVERSATIONS_AT_ONCE || latest.some(cutOffAt);
  }

  /** Works from a conversation's newest message back, since those are looked for most. */
  private async indexBacklog(lease: Lease): Promise<boolean> {
    const mark = await this.database.manager.findOne(SearchMark, {
      where: { backlog: MoreThan(0) },
      order: { backlog: 'DESC' },
    });
    if (!mark) return false;
    const { conversationId } = mark;
    const backlog = Math.max(0, mark.backlog - BATCH_SIZE);
    await this.write(lease, await this.database.run(READ_BACKLOG, [conversationId, backlog, mark.backlog]));
    await lease.transaction((tx) => tx.manager.update(SearchMark, { conversationId }, { backlog }));
    return true;
  }

  /** Writing an entry again changes nothing, so a crash before the mark has moved does no harm. */
  private async write(lease: Lease, sources: Source[]): Promise<void> {
    let entries: object[] = [];
    let characters = 0;
    for (const source of sources) {
      const text = source.isSettled ? searchableText(source) : null;
      entries.push({ id: source.id, editedAt: source.editedAt, words: text && foldedText(text) });
      characters += text?.length ?? 0;
      if (characters < CHARACTERS_PER_WRITE && source !== sources.at(-1)) continue;
      const batch = JSON.stringify(entries);
      await lease.transaction((tx) => {
        tx.dispatch(LOCK_TO_WRITE, []);
        return tx.run(WRITE_ENTRIES, [batch]);
      });
      [entries, characters] = [[], 0];
    }
  }
}
