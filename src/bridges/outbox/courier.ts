import { Injectable } from '@nestjs/common';
import { FileContents } from '../../chat/files/contents/file-contents.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { AT_ONCE } from '../../platform/leased-work/work-kind.js';
import { Log } from '../../platform/log.js';
import { MemoryBudget } from '../../platform/memory-budget.js';
import { Shutdown } from '../../platform/shutdown.js';
import { BridgeHealth, retryMsAfter } from '../bridge-health.js';
import { Bridge } from '../bridge.entity.js';
import { PlatformConnections } from '../connections.js';
import { PlatformFailure } from '../platform.js';
import { PostWriter } from './post-writer.js';
import { OutboxEntry, Queued } from './outbox-entry.entity.js';
import { ChatKey } from './outbox.sql.js';
import { Showings } from './showings.js';

const ENTRIES_AT_ONCE = 20;
/** A call that the platform never answers must not hold its chat for good. */
const DELIVERY_MS = 300_000;
/** An entry that keeps failing inside Botyard, as one with a lost file does, is given up for the sake of the rest. */
const MOST_ATTEMPTS = 20;

/** What a delivery asks of the outbox. */
export interface Queues {
  queueIn(tx: Tx, chat: ChatKey, what: Queued): Promise<void>;
  move(tx: Tx, chat: ChatKey, to: string): Promise<void>;
}

/** Works through a chat's outbox in order. Nothing passes an entry that is waiting to be tried again. */
@Injectable()
export class Courier {
  constructor(
    private readonly database: Database,
    private readonly connections: PlatformConnections,
    private readonly health: BridgeHealth,
    private readonly showings: Showings,
    private readonly contents: FileContents,
    private readonly memory: MemoryBudget,
    private readonly shutdown: Shutdown,
    private readonly log: Log,
  ) {}

  /** An entry that changed on its way keeps its place for the next turn, so a streaming answer holds nothing up. */
  async takeTurn(lease: Lease, chat: ChatKey, queues: Queues): Promise<Date | null> {
    const { manager } = this.database;
    const waiting = await this.nextIn(chat);
    for (const { id } of waiting) {
      for (let failures = 1; ; failures++) {
        if (lease.signal.aborted || this.shutdown.begun) return AT_ONCE;
        const bridge = await manager.findOneBy(Bridge, { id: chat.bridgeId });
        const entry = await manager.findOneBy(OutboxEntry, { id });
        if (!bridge || !entry || bridge.state === 'paused') return null;

        const failure = await this.deliver(lease, bridge, entry, queues).catch((error: unknown) => {
          if (lease.attempt < MOST_ATTEMPTS || lease.signal.aborted) throw error;
          this.log.warn('A post of a bridge is given up', error, { bridgeId: bridge.id });
          return new PlatformFailure(
            'refused',
            "A message could not be posted. The server's log has the cause.",
          );
        });
        const movedTo = failure ? failure.details.movedTo : undefined;
        if (movedTo) return lease.transaction((tx) => queues.move(tx, chat, movedTo)).then(() => AT_ONCE);
        if (failure && !lease.signal.aborted) await this.health.failed(bridge, failure);
        if (!failure || failure.kind === 'refused') {
          await lease.transaction((tx) => tx.manager.delete(OutboxEntry, { id, changes: entry.changes }));
          break;
        }
        if (failure.kind !== 'revoked') await this.health.rest(retryMsAfter(failure, failures), lease.signal);
      }
    }
    return waiting.length > 0 ? AT_ONCE : null;
  }

  /** Retention may delete thousands of messages at once. Their posts go one in a turn, so they hold up no answer. */
  private async nextIn(chat: ChatKey): Promise<OutboxEntry[]> {
    const { manager } = this.database;
    const changes = await manager.find(OutboxEntry, {
      where: { ...chat, isRemoval: false },
      order: { position: 'ASC', createdAt: 'ASC' },
      take: ENTRIES_AT_ONCE,
    });
    const where = { ...chat, isRemoval: true };
    return [
      ...changes,
      ...(await manager.find(OutboxEntry, { where, order: { messageId: 'DESC' }, take: 1 })),
    ];
  }

  private deliver(
    lease: Lease,
    bridge: Bridge,
    entry: OutboxEntry,
    queues: Queues,
  ): Promise<PlatformFailure | void> {
    const { signal } = lease;
    return this.connections.use(bridge, { signal, limitMs: DELIVERY_MS }, async (connection, platform) => {
      const showing = await this.showings.of(entry, { bridge, connection, platform });
      if (!showing) return;
      if (showing.followUps.length > 0)
        await lease.transaction(async (tx) => {
          await tx.update(entry, { isReminder: false });
          for (const { chatId, ...what } of showing.followUps)
            await queues.queueIn(tx, { bridgeId: bridge.id, chatId }, what);
        });
      await new PostWriter(entry, showing, connection, lease, {
        pace: () => this.health.rest(platform.paceMs[showing.chatKind], lease.signal),
        withBytes: (file, work) =>
          this.memory.during(bridge.id, 3 * file.fileSize, signal, async () => {
            const { buffer, byteOffset, length } = await this.contents.bytesOf(file);
            return work(Buffer.from(buffer, byteOffset, length));
          }),
      }).make();
    });
  }
}
