import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Tx } from '../database/transaction.js';
import { Log } from '../log.js';
import { PeerLink } from './peer-link.js';

const GAP = Symbol('gap');

/**
 * Hints that something changed, heard on every node. A hint can be lost, so it never carries the change itself. A
 * listener reads the database when it hears one, and also on a slow timer and when `onGap` fires.
 */
@Injectable()
export class Signals {
  private readonly emitter: EventEmitter = new EventEmitter();
  private readonly peers: PeerLink;

  constructor(database: Database, log: Log) {
    this.peers = new PeerLink(database.url, log, {
      onLine: (line) => {
        const space = line.indexOf(' ');
        this.emitter.emit(line.slice(0, space), line.slice(space + 1));
      },
      onGap: () => this.emitter.emit(GAP),
    });
  }

  /** `topic` has no space; `hint` is a short ASCII line, usually an id. */
  send(topic: string, hint: string): void {
    this.emitter.emit(topic, hint);
    this.peers.send(`${topic} ${hint}`);
  }

  sendAfterCommit(tx: Tx, topic: string, hint: string): void {
    tx.afterCommit(() => this.send(topic, hint));
  }

  on(topic: string, listener: (hint: string) => void): void {
    this.emitter.on(topic, listener);
  }

  /** Called when hints from other nodes may have been lost. */
  onGap(listener: () => void): void {
    this.emitter.on(GAP, listener);
  }

  start(): Promise<void> {
    return this.peers.open();
  }

  stop(): Promise<void> {
    return this.peers.close();
  }
}
