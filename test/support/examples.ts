import { join } from 'node:path';
import { Bot } from './cast';
import { atEnd } from './clean-up';
import { Env, node, ROOT } from './process';

/** Runs `node examples/NAME` as this bot until the test file ends. */
export async function startExample(name: string, bot: Bot, env: Env = {}) {
  const program = node([join(ROOT, 'examples', name)], {
    BOTYARD_URL: bot.server.url,
    BOTYARD_TOKEN: bot.token,
    ...env,
  });
  atEnd(() => program.stop('SIGKILL'));
  await program.prints('is listening');
  return program;
}
