import { constants, open } from 'node:fs/promises';

const MOST_BYTES = 10 * 2 ** 20;
const KEPT_BYTES = MOST_BYTES / 2;

/** Cuts a long log down to its newest lines. It works in place, because PostgreSQL holds the file open. */
export async function trimServerLog(path: string): Promise<void> {
  const log = await open(path, constants.O_RDWR | constants.O_APPEND | constants.O_NOFOLLOW);
  try {
    const { size } = await log.stat();
    if (size <= MOST_BYTES) return;
    const { buffer } = await log.read(Buffer.alloc(KEPT_BYTES), 0, KEPT_BYTES, size - KEPT_BYTES);
    await log.truncate();
    await log.appendFile(buffer.subarray(buffer.indexOf('\n') + 1));
  } finally {
    await log.close();
  }
}
