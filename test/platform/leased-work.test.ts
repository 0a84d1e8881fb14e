import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { atEnd } from '../support/clean-up';
import { node, Program, ROOT } from '../support/process';
import { sharedServer } from '../support/server';
import { eventually, times } from '../support/wait';

let kind: string;

beforeEach(() => {
  kind = randomUUID();
});

function startNode(wakeUps: object[] = []) {
  const env = { DATABASE_URL: sharedServer.databaseUrl, KIND: kind, WAKE: JSON.stringify(wakeUps) };
  const program = node([join(ROOT, 'test/platform/leased-work-node.js')], env);
  atEnd(() => program.stop('SIGKILL'));
  return program;
}

const lanes = () => sharedServer.sql('SELECT * FROM work_lanes WHERE kind = $1 ORDER BY key', [kind]);
const linesOf = ({ stdout }: Program) => stdout.trim().split('\n').sort();

test('a lane gets the turns that it is owed and no others, and then has no row', async () => {
  const tomorrow = new Date(Date.now() + 86_400_000);
  const worker = startNode([
    ...['plain', 'plain', 'returnsATime', 'throwsOnce', 'wokenMeanwhile', 'overtaken'].map((key) => ({
      key,
    })),
    { key: 'plain', at: tomorrow },
    { key: 'plain tomorrow', at: tomorrow },
  ]);
  await worker.prints('throwsOnce turn 2');
  await eventually(async () => (await lanes()).length === 2);

  expect(linesOf(worker)).toEqual([
    'overtaken turn 1 attempt 1',
    'overtaken: The lease on this work has ended.',
    'plain turn 1 attempt 1',
    'returnsATime turn 1 attempt 1',
    'returnsATime turn 2 attempt 1',
    'throwsOnce turn 1 attempt 1',
    'throwsOnce turn 2 attempt 2',
    'wokenMeanwhile turn 1 attempt 1',
    'wokenMeanwhile turn 2 attempt 1',
  ]);
  expect(await lanes()).toMatchObject([
    { key: 'overtaken', lease_id: expect.any(String) },
    { key: 'plain tomorrow', due_at: tomorrow },
  ]);
});

test('a long turn keeps its lease, and is interrupted when it loses it or its node stops', async () => {
  const worker = startNode([{ key: 'endless kept' }, { key: 'endless lost' }]);
  await worker.prints('endless lost turn 1');
  const [kept, lost] = await lanes();
  await sharedServer.sql('UPDATE work_lanes SET lease_id = $2 WHERE lease_id = $1', [
    lost.lease_id,
    randomUUID(),
  ]);

  await worker.prints('endless lost was interrupted');
  await eventually(async () => (await lanes())[0].leased_until > kept.leased_until);
  expect(worker.stdout).not.toContain('endless kept was interrupted');

  expect(await worker.stop()).toBe(0);
  expect(worker.stdout).toContain('endless kept was interrupted');
  expect((await lanes())[0]).toMatchObject({ lease_id: null, attempts: 0, due_at: expect.any(Date) });
});

test("a crashed node's lanes pass to the others once their leases run out, each to one", async () => {
  const keys = times(100, (index) => `endless ${index}`);
  const crashed = startNode(keys.map((key) => ({ key })));
  await eventually(() => linesOf(crashed).length === keys.length);
  await crashed.stop('SIGKILL');
  await sharedServer.sql('UPDATE work_lanes SET leased_until = now() WHERE kind = $1', [kind]);

  const heirs = times(2, (index) => startNode([{ key: `plain ${index}` }]));
  const taken = (word: string) => heirs.flatMap(linesOf).filter((line) => line.startsWith(word));
  await eventually(() => taken('plain').length === 2 && taken('endless').length >= keys.length);
  expect(taken('endless').sort()).toEqual(keys.map((key) => `${key} turn 1 attempt 2`).sort());
});
