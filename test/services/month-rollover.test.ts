import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { notificationsOf, runRequest, RUNS, startRun, updateRun } from '../support/agents';
import { Person } from '../support/cast';
import { requireProgram } from '../support/process';
import { Server } from '../support/server';
import { printedKey, Site } from '../support/site';

/** A site whose Botyard and PostgreSQL read one clock that the test sets, through libfaketime. */
async function siteWithClock() {
  requireProgram('faketime');
  const site = await Site.create();
  const clockFile = join(site.folder, 'clock');
  const clock = {
    LD_PRELOAD: execFileSync('faketime', ['-m', 'now', 'printenv', 'LD_PRELOAD'], {
      encoding: 'utf8',
    }).trim(),
    FAKETIME_TIMESTAMP_FILE: clockFile,
    FAKETIME_NO_CACHE: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    // Here it is the new year long before it is in UTC.
    TZ: 'Pacific/Kiritimati',
  };
  // Botyard hands none of its environment to PostgreSQL, so that gets the clock from wrappers.
  requireProgram('pg_ctl');
  const programs = dirname(execFileSync('which', ['pg_ctl'], { encoding: 'utf8' }));
  const variables = Object.entries(clock).map(([name, value]) => `${name}='${value}'`);
  const write = (path: string, text: string) => {
    writeFileSync(`${path}.draft`, text);
    chmodSync(`${path}.draft`, 0o755);
    renameSync(`${path}.draft`, path);
  };
  for (const name of ['initdb', 'pg_ctl'])
    write(
      join(site.folder, name),
      `#!/bin/sh\n${name === 'pg_ctl' ? variables.join(' ') : ''} exec ${programs}/${name} "$@"\n`,
    );

  const setClock = (time: string) =>
    write(clockFile, `+${Math.round((Date.parse(time) - Date.now()) / 1000)}`);
  return { site, setClock, env: { ...clock, POSTGRES_BIN: site.folder } };
}

test('at midnight UTC on a running server, spend starts again from zero under the same cap', async () => {
  const [lastYear, newYear] = [1, 2].map((ahead) => new Date().getUTCFullYear() + ahead);
  const { site, setClock, env } = await siteWithClock();
  setClock(`${lastYear}-12-31T23:55:00Z`);
  const key = printedKey(await site.start(env));
  const server = new Server(site.url, (await site.command(['database', 'url'])).trim(), site.dataDir);
  const ada = new Person(server, '', '', key, '');
  const agent = await ada.createBot('Agent');
  const dm = await ada.openDm(agent);
  const spend = () => ada.get(`/bots/${agent.id}/spend`);
  const startStatus = () => agent.status('POST', RUNS, runRequest(dm));

  await ada.patch(`/bots/${agent.id}`, { maxSpendMicroCents: 100 });
  const overnight = await startRun(agent, dm);
  await updateRun(agent, overnight, { cost_micro_cents: 100 });
  expect(await spend()).toMatchObject({ month: `${lastYear}-12`, days: [{ date: `${lastYear}-12-31` }] });
  expect(await startStatus()).toBe(402);

  setClock(`${newYear}-01-01T00:00:05Z`);
  expect(await server.sql("SELECT to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM') AS month")).toEqual([
    { month: `${newYear}-01` },
  ]);
  expect(await spend()).toMatchObject({ month: `${newYear}-01`, spentMicroCents: 0, days: [] });
  expect(await startStatus()).toBe(200);

  await updateRun(agent, overnight, { cost_micro_cents: 205 });
  expect((await spend()).days).toMatchObject([{ date: `${newYear}-01-01`, spentMicroCents: 105 }]);
  expect(await startStatus()).toBe(402);
  expect(await notificationsOf(ada, 'spend_cap_reached')).toHaveLength(2);
});
