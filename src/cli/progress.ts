import { OnBytes } from '../backup/archive.js';
import { Stop } from './stop.js';

const REDRAW_MS = 200;

export const inMegabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** Shows on a terminal how far `work` has got, on one line that is cleared at the end. A signal ends the work. */
export async function withProgress<Result>(
  { verb, total, stop }: { verb: string; total?: number; stop: Stop },
  work: (onBytes: OnBytes) => Promise<Result>,
): Promise<Result> {
  let done = 0;
  const draw = (line: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`);
  const show = (): unknown =>
    draw(`${verb}: ${inMegabytes(done)}${total ? ` of ${inMegabytes(total)}` : ''}`);
  const timer = setInterval(show, REDRAW_MS);
  show();
  try {
    return await work((count) => {
      stop.throwIfRequested();
      done += count;
    });
  } catch (error) {
    // A stream that was stopped may report only that it ended early.
    stop.throwIfRequested();
    throw error;
  } finally {
    clearInterval(timer);
    draw('');
  }
}
