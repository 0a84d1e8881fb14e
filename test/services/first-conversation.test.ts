import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Program, ROOT } from '../support/process';
import { printedKey, Site } from '../support/site';

/** In place of the README's pause, which is too short for a busy machine. */
const UNTIL_ANSWERED = `for _ in $(seq 300); do
  api /conversations/$DM/messages | grep 'You said' >/dev/null && break; sleep 0.2; done`;

test(`the README's first conversation works on Node ${process.version}`, async () => {
  const site = await Site.create();
  const key = printedKey(await site.start());
  const [, script] = /## Talk to a bot.*?```sh\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'README.md'), 'utf8'),
  )!;
  const asTyped = script
    .replace('byk_...', key)
    .replace('http://localhost:3000', site.url)
    .replace('sleep 2', () => UNTIL_ANSWERED);

  const shell = new Program('bash', ['-c', `trap 'kill $(jobs -p)' EXIT\n${asTyped}`], {}, { cwd: ROOT });
  await shell.exited;
  expect(shell.stdout).toContain('\nYou said: Hello\n');
});
