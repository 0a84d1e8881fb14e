import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { atEnd } from './clean-up';
import { MAIN, node, scratchFolder } from './process';
import { OwnServer } from './server';

/** A path for an archive, in a folder of its own. */
export function archivePath() {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'backup.tar.gz');
}

/** Runs a `botyard` command with a server's settings, to its end. */
export async function command({ env }: Pick<OwnServer, 'env'>, ...args: string[]) {
  const program = node([MAIN, ...args], env);
  return { code: await program.exited, stdout: program.stdout, stderr: program.stderr };
}

export async function succeed(...call: Parameters<typeof command>) {
  const { stdout, ...rest } = await command(...call);
  expect(rest).toEqual({ code: 0, stderr: '' });
  return stdout;
}
