import fc from 'fast-check';
import { MAIN, node } from '../../support/process';
import { OwnServer } from '../../support/server';
import { CountingToolServer } from '../../support/tool-server';
import { Valkey } from '../../support/valkey';
import { eventually, sleep, times } from '../../support/wait';
import { Line } from './line';
import { Postgres } from './postgres';

const FAULTS_PER_WAVE = 5;
/** Longer than the model's and the tools' timeouts, so that some hangs outlast them and some do not. */
const LONGEST_DOWN_MS = 4000;

export interface Parts {
  north: OwnServer;
  south: OwnServer;
  postgres: Postgres;
  valkey: Valkey;
  modelLine: Line;
  toolLine: Line;
  tools: CountingToolServer;
}

interface Fault {
  part: keyof Parts;
  cause: () => unknown;
  mend?: () => unknown;
}

interface Strike {
  name: string;
  afterMs: number;
  downMs: number;
}

async function stop(server: OwnServer, signal: NodeJS.Signals) {
  expect(await server.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
  expect(server.program.stderr).toBe('');
}

/** As a supervisor would: a node that finds no database says so and exits. */
const start = (server: OwnServer) => eventually(() => server.start(), 120_000);

async function killTwice(server: OwnServer) {
  await stop(server, 'SIGKILL');
  const starting = node([MAIN], server.env);
  const isListening = () => fetch(`${server.url}/healthz`).then(Boolean, () => !starting.isRunning);
  await eventually(isListening, 90_000);
  await starting.stop('SIGKILL');
}

function faultsOf(parts: Parts): Record<string, Fault> {
  const { north, postgres, valkey, modelLine, toolLine, tools } = parts;
  const ofNode = (part: 'north' | 'south', cause: (server: OwnServer) => unknown): Fault => ({
    part,
    cause: () => cause(parts[part]),
    mend: () => start(parts[part]),
  });
  const ofPostgres = (signal: 'SIGINT' | 'SIGKILL'): Fault => ({
    part: 'postgres',
    cause: () => postgres.stop(signal),
    mend: () => postgres.start(),
  });
  const cutting = (applicationName: string): Fault => {
    const sql = 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE $1';
    const cut = async () => (await north.sql(sql, [applicationName])).length > 0;
    return { part: 'postgres', cause: () => eventually(cut, 120_000) };
  };
  return {
    'kill -9 north': ofNode('north', (server) => stop(server, 'SIGKILL')),
    'kill -9 south': ofNode('south', (server) => stop(server, 'SIGKILL')),
    'kill -9 north, and again as it comes up': ofNode('north', killTwice),
    'kill -9 south, and again as it comes up': ofNode('south', killTwice),
    'SIGTERM north': ofNode('north', (server) => stop(server, 'SIGTERM')),
    'SIGTERM south': ofNode('south', (server) => stop(server, 'SIGTERM')),
    'restart PostgreSQL': ofPostgres('SIGINT'),
    'kill -9 PostgreSQL': ofPostgres('SIGKILL'),
    'cut LISTEN': cutting('botyard-listener'),
    'cut every connection': cutting('botyard%'),
    'stop Valkey': { part: 'valkey', cause: () => valkey.stop(), mend: () => valkey.start() },
    'the model hangs': { part: 'modelLine', cause: () => modelLine.hang(), mend: () => modelLine.mend() },
    'the model dies': { part: 'modelLine', cause: () => modelLine.die(), mend: () => modelLine.mend() },
    'the tools hang': { part: 'toolLine', cause: () => toolLine.hang(), mend: () => toolLine.mend() },
    'the tools die': {
      part: 'toolLine',
      cause: () => {
        toolLine.die();
        tools.forgetSessions();
      },
      mend: () => toolLine.mend(),
    },
  };
}

/** Strikes in waves. Faults of different parts overlap, and one of the same part strikes as soon as that is back. */
export class Havoc {
  struck = 0;
  /** How many struck while another part was down. */
  overlapping = 0;
  private readonly faults: Record<string, Fault>;
  private down = 0;

  constructor(parts: Parts) {
    this.faults = faultsOf(parts);
  }

  /** Each round has every fault once. */
  plan(seed: number, rounds: number): Strike[][] {
    const names = Object.keys(this.faults);
    const timing = fc.record({ afterMs: fc.nat(1500), downMs: fc.nat(LONGEST_DOWN_MS) });
    const round = fc.record({
      order: fc.shuffledSubarray(names, { minLength: names.length }),
      timings: fc.array(timing, { minLength: names.length, maxLength: names.length }),
    });
    const strikes = fc
      .sample(round, { seed, numRuns: rounds, unbiased: true })
      .flatMap(({ order, timings }) => order.map((name, index) => ({ name, ...timings[index] })));
    return times(Math.ceil(strikes.length / FAULTS_PER_WAVE), () => strikes.splice(0, FAULTS_PER_WAVE));
  }

  /** Returns when every part is back. */
  async strike(wave: Strike[]) {
    const busy = new Map<keyof Parts, Promise<void>>();
    for (const { name, afterMs, downMs } of wave) {
      const fault = this.faults[name];
      const ready = Promise.all([busy.get(fault.part), sleep(afterMs)]);
      busy.set(
        fault.part,
        ready.then(() => this.play(fault, downMs)),
      );
    }
    await Promise.all(busy.values());
  }

  private async play({ cause, mend }: Fault, downMs: number) {
    this.struck++;
    if (this.down > 0) this.overlapping++;
    if (!mend) return void (await cause());
    this.down++;
    await cause();
    await sleep(downMs);
    await mend();
    this.down--;
  }
}
