import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { isOutage } from '../../platform/database/failures.js';
import { Tx } from '../../platform/database/transaction.js';
import { Chores } from '../../platform/leased-work/chores.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { AT_ONCE, WorkKind } from '../../platform/leased-work/work-kind.js';
import { Shutdown } from '../../platform/shutdown.js';
import { Signals } from '../../platform/signals/signals.js';
import { BRIDGE_CHANGED, BridgeHealth, retryMsAfter } from '../bridge-health.js';
import { Bridge } from '../bridge.entity.js';
import { PlatformConnections, hasSameCredentials } from '../connections.js';
import { Inbox, PlatformFailure } from '../platform.js';
import { InboxQueue } from './inbox-queue.js';

/** Finds the changes whose hint was lost. */
const RECHECK_MS = 10_000;
const RECONNECT_MS = 250;
const AFTER_OUTAGE_MS = 1000;

interface Held {
  bridge: Bridge;
  changed: AbortController;
}

/** Holds each bridge's connection, on one node: a turn lasts until the bridge changes or the node stops. */
@Injectable()
export class Listener {
  private readonly lanes: WorkKind;
  private readonly held = new Map<string, Held>();

  constructor(
    private readonly database: Database,
    private readonly connections: PlatformConnections,
    private readonly health: BridgeHealth,
    private readonly queue: InboxQueue,
    private readonly shutdown: Shutdown,
    work: LeasedWork,
    signals: Signals,
    chores: Chores,
  ) {
    this.lanes = work.define('bridge listener', {
      lanesPerNode: 10_000,
      takeTurn: (lease) => this.takeTurn(lease),
    });
    signals.on(BRIDGE_CHANGED, (id) => this.held.get(id)?.changed.abort());
    chores.onEachNode(RECHECK_MS, 'recheck bridges', async () => {
      for (const { bridge, changed } of this.held.values()) {
        const now = await this.findLive(bridge.id);
        if (!now || !hasSameCredentials(now, bridge)) changed.abort();
      }
    });
  }

  start(tx: Tx, { id, organisationId }: Bridge): void {
    this.lanes.wake(tx, { key: id, owner: organisationId });
  }

  private async takeTurn(lease: Lease): Promise<Date | null> {
    const bridge = await this.findLive(lease.key);
    if (!bridge) return null;
    const changed = new AbortController();
    this.held.set(bridge.id, { bridge, changed });
    try {
      await this.listen(bridge, lease, AbortSignal.any([lease.signal, changed.signal]));
    } catch (error) {
      // A turn may last for weeks. As failures in a row, the outages of all that time would make each wait a minute.
      if (!isOutage(error)) throw error;
      return new Date(Date.now() + AFTER_OUTAGE_MS);
    } finally {
      if (this.held.get(bridge.id)?.changed === changed) this.held.delete(bridge.id);
    }
    return AT_ONCE;
  }

  private async listen(bridge: Bridge, lease: Lease, signal: AbortSignal): Promise<void> {
    let failures = 0;
    const inbox: Inbox = {
      store: (updates) => lease.transaction((tx) => this.queue.store(tx, bridge, updates)),
      connected: () => {
        failures = 0;
        return this.health.connected(bridge);
      },
    };
    while (!signal.aborted && !this.shutdown.begun) {
      const failure = await this.connections.use(bridge, { signal }, (connection) =>
        connection.receive(bridge.identity, inbox, signal),
      );
      if (signal.aborted) return;
      const hasFailed = failure instanceof PlatformFailure;
      if (hasFailed) await this.health.failed(bridge, failure, 'retrying');
      await this.health.rest(hasFailed ? retryMsAfter(failure, ++failures) : RECONNECT_MS, signal);
    }
  }

  private async findLive(id: string): Promise<Bridge | undefined> {
    const bridge = await this.database.manager.findOneBy(Bridge, { id });
    return bridge && bridge.state !== 'paused' ? bridge : undefined;
  }
}
