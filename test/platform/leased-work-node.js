// A node that runs only the leased work KIND. It wakes the lanes in WAKE, and a lane's key chooses what its turn does.
import 'reflect-metadata';
import { once } from 'node:events';
import { connect } from '../../dist/src/platform/database/data-source.js';
import { Database } from '../../dist/src/platform/database/database.js';
import { LeasedWork } from '../../dist/src/platform/leased-work/leased-work.js';
import { Signals } from '../../dist/src/platform/signals/signals.js';

const { DATABASE_URL, KIND, WAKE = '[]' } = process.env;
const database = new Database(await connect(DATABASE_URL, 4), DATABASE_URL);
const work = new LeasedWork(database, new Signals(database, console), console);
const turnsTaken = new Map();

const behaviours = {
  plain: () => undefined,
  returnsATime: (_lease, turn) => (turn === 1 ? new Date(Date.now() + 200) : undefined),
  throwsOnce: (_lease, turn) => (turn === 1 ? Promise.reject(new Error('Not yet')) : undefined),
  wokenMeanwhile: (lease, turn) =>
    turn === 1 ? lease.transaction(async (tx) => kind.wake(tx, { key: lease.key })) : undefined,
  async overtaken(lease) {
    await database.pool.query('UPDATE work_lanes SET lease_id = gen_random_uuid() WHERE lease_id = $1', [
      lease.id,
    ]);
    await lease
      .transaction(async () => console.log('overtaken wrote'))
      .catch((error) => console.log(`overtaken: ${error.message}`));
  },
  async endless({ key, signal }) {
    await once(signal, 'abort');
    console.log(`${key} was interrupted`);
  },
};

const kind = work.define(KIND, {
  async takeTurn(lease) {
    const turn = (turnsTaken.get(lease.key) ?? 0) + 1;
    turnsTaken.set(lease.key, turn);
    console.log(`${lease.key} turn ${turn} attempt ${lease.attempt}`);
    return behaviours[lease.key.split(' ')[0]](lease, turn);
  },
});

process.on('SIGTERM', () => work.stop().then(() => process.exit(0)));
work.start();
await database.transaction(async (tx) => JSON.parse(WAKE).forEach((wakeUp) => kind.wake(tx, wakeUp)));
await database
  .transaction(async (tx) => {
    kind.wake(tx, { key: 'plain rolled back' });
    throw new Error('Rolled back');
  })
  .catch(() => undefined);
