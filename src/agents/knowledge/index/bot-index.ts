import { byId } from '../../../platform/collections.js';
import type { Queryable } from '../../../platform/database/statement.js';
import type { PassagePlace } from '../stored-passages.js';
import { LIST_SEGMENTS, ListedSegment, READ_SEGMENTS, StoredSegment, WRITE_TERMS } from './index.sql.js';
import { packTerms, Terms, unpackTerms } from './terms.js';
import { unpackVectors, Vectors } from './vectors.js';

const PASSAGES_PER_READ = 1000;
/** About what the objects that describe one segment take. */
const ENTRY_BYTES = 1000;

export interface SegmentIndex {
  words: Terms;
  vectors: Vectors | null;
  embeddingModelId: string | null;
  bytes: number;
}

interface Entry extends ListedSegment {
  /** The number of its first passage among all of the bot's. */
  start: number;
  held: SegmentIndex | null;
}

function* batchesOf(entries: Entry[]): Generator<Entry[]> {
  for (let start = 0, end = 0; start < entries.length; start = end) {
    for (let count = 0; end < entries.length && count < PASSAGES_PER_READ; end++)
      count += entries[end]!.passageCount;
    yield entries.slice(start, end);
  }
}

/**
 * This node's copy of one bot's terms and vectors. It holds no text. Its passages are numbered in one order on every
 * node: the newest document first, from its beginning.
 */
export class BotIndex {
  passageCount: number = 0;
  bytes: number = ENTRY_BYTES;
  private version?: string;
  private entries: Entry[] = [];

  constructor(
    private readonly db: Pick<Queryable, 'run'>,
    private readonly botId: string,
    private readonly mostBytes: number,
  ) {}

  /** Read the version first: a change that the list misses then shows in the next version. */
  async catchUp(version?: string): Promise<void> {
    if (version === this.version) return;
    const listed = await this.db.run(LIST_SEGMENTS, [this.botId]);
    const known = byId(this.entries);
    [this.version, this.passageCount, this.bytes] = [version, 0, ENTRY_BYTES];
    this.entries = listed.map(({ id, documentId, firstPosition, passageCount, embeddingModelId }) => {
      const earlier = known.get(id)?.held;
      const held = earlier?.embeddingModelId === embeddingModelId ? earlier : null;
      const start = this.passageCount;
      this.passageCount += passageCount;
      this.bytes += ENTRY_BYTES + (held?.bytes ?? 0);
      return { id, documentId, firstPosition, passageCount, embeddingModelId, start, held };
    });
  }

  /**
   * Shows `visit` every segment. It reads those that it does not hold, and keeps what there is room for. Says whether
   * they were all still there.
   */
  async visitAll(visit: (segment: SegmentIndex, start: number) => void): Promise<boolean> {
    const missing: Entry[] = [];
    for (const entry of this.entries) {
      if (entry.held) visit(entry.held, entry.start);
      else missing.push(entry);
    }
    let isWhole = true;
    for (const batch of batchesOf(missing)) {
      const stored = byId(await this.db.run(READ_SEGMENTS, [batch.map(({ id }) => id)]));
      isWhole &&= stored.size === batch.length;
      for (const entry of batch.filter(({ id }) => stored.has(id))) {
        const segment = await this.unpack(stored.get(entry.id)!, entry.passageCount);
        visit(segment, entry.start);
        if (this.bytes + segment.bytes > this.mostBytes) continue;
        entry.held = segment;
        this.bytes += segment.bytes;
      }
    }
    return isWhole;
  }

  placeOf(passage: number): PassagePlace {
    const { documentId, firstPosition, start } = this.entries.findLast((entry) => entry.start <= passage)!;
    return { documentId, position: firstPosition + passage - start };
  }

  private async unpack(stored: StoredSegment, passageCount: number): Promise<SegmentIndex> {
    const { id, vectors, embeddingModelId } = stored;
    const terms = stored.terms ?? packTerms(stored.unindexed!);
    if (!stored.terms) await this.db.run(WRITE_TERMS, [id, terms]);
    return {
      words: unpackTerms(terms),
      vectors: vectors && unpackVectors(vectors, passageCount),
      embeddingModelId,
      bytes: terms.length + (vectors?.length ?? 0),
    };
  }
}
