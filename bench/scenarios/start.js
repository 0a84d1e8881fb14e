import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes } from '../support/load.js';

/** A first start, which makes the embedded database, and the memory of a server that has done nothing since. */
export async function start(server) {
  await sleep(2000);
  return {
    'first start to ready, ms': server.startMs,
    'idle, resident MB': megabytes(server.residentBytes()),
  };
}
