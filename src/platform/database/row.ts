import { randomUUID } from 'node:crypto';
import { Column, PrimaryColumn } from 'typeorm';

const IDS_PER_MS = 0x1000n;
let lastTick = 0n;

/**
 * A version 7 UUID. These rise with time, so they page in order of creation and keep indexes compact. The random
 * part comes from `randomUUID`'s pool: the `uuid` package draws entropy for each id, a twentieth of a send's cost.
 */
export function newId(): string {
  const now = BigInt(Date.now()) * IDS_PER_MS;
  lastTick = now > lastTick ? now : lastTick + 1n;
  const tick = lastTick.toString(16).padStart(15, '0');
  return `${tick.slice(0, 8)}-${tick.slice(8, 12)}-7${tick.slice(12)}${randomUUID().slice(18)}`;
}

export abstract class Row {
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz') createdAt!: Date;
}
