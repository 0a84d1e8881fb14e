import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Bot } from '../../support/cast';
import { atEnd } from '../../support/clean-up';
import { node, Program, ROOT } from '../../support/process';
import { eventually } from '../../support/wait';

/** Runs one of the programs in `examples/` as this bot. */
export function runExample(name: string, bot: Bot) {
  const program = node([join(ROOT, 'examples', name, 'index.js')], {
    BOTYARD_URL: bot.server.url,
    BOTYARD_TOKEN: bot.token,
  });
  atEnd(() => program.stop('SIGKILL'));
  return program;
}

/** Runs text as if it were pasted into a terminal. */
export function runInShell(script: string) {
  const shell = new Program('bash', ['-c', script], {}, { detached: true });
  atEnd(() => shell.isRunning && process.kill(-shell.child.pid!, 'SIGKILL'));
  return shell;
}

export const blocks = (...list: unknown[]) => ({
  metadata_json: JSON.stringify({ version: 1, blocks: list }),
});

export async function nextEvent(bot: Bot, type: string) {
  return (await eventually(async () => (await bot.newEvents(1)).find((event) => event.type === type))).data;
}

export async function startRun(bot: Bot, conversationId: string, more: object = {}) {
  const body = { conversation_id: conversationId, idempotency_key: randomUUID(), ...more };
  const { id } = (await bot.post('/bot/agent_runs', body)).agent_run;
  let sequence = 1;
  return (status: string, change: object = {}) =>
    bot.patch(`/bot/agent_runs/${id}`, { status, sequence: ++sequence, ...change });
}

export async function uploadAs(
  bot: Bot,
  conversationId: string,
  name: string,
  bytes: Buffer,
  type = 'text/plain',
) {
  const place = { conversation_id: conversationId };
  const described = { ...place, file_name: name, file_size: bytes.length, mime_type: type };
  const { upload } = await bot.post('/bot/files/upload_sessions', described);
  await fetch(upload.upload_url, { method: upload.method, headers: upload.headers, body: bytes });
  await bot.post(`/bot/files/${upload.file_id}/confirm`, place);
  return { file_id: upload.file_id };
}
