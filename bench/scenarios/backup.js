import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { round } from '../support/load.js';
import { MAIN, startBotyard } from '../support/server.js';
import { storeMessages } from '../support/stored-messages.js';

const TELL_PEAK =
  "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

async function measure(dataDir, ...command) {
  const options = { cwd: tmpdir(), env: { PATH: process.env.PATH, DATA_DIR: dataDir } };
  const start = performance.now();
  const { stderr } = await promisify(execFile)(
    process.execPath,
    ['--import', TELL_PEAK, MAIN, ...command],
    options,
  );
  return { seconds: round((performance.now() - start) / 1000), peakMb: Math.round(Number(stderr) / 1024) };
}

async function figuresAt(server, stored) {
  await storeMessages(server, stored);
  const [file, at] = [join(server.dataDir, 'backup.tar.gz'), `at ${stored.toLocaleString('en')}`];
  const taken = await measure(server.dataDir, 'backup', file);
  const restored = await measure(join(server.dataDir, 'restored'), 'restore', file);
  return {
    [`archive ${at}, MB`]: round(statSync(file).size / 2 ** 20),
    [`backup ${at}, s`]: taken.seconds,
    [`backup ${at}, peak MB`]: taken.peakMb,
    [`restore ${at}, s`]: restored.seconds,
    [`restore ${at}, peak MB`]: restored.peakMb,
  };
}

/** The commands' time and memory, with 100,000 and with 1,000,000 messages and as many events. */
export async function backup(server) {
  const small = await figuresAt(server, 100_000);
  const larger = await startBotyard();
  return { ...small, ...(await figuresAt(larger, 1_000_000).finally(() => larger.stop())) };
}
