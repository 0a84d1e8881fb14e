import { fork } from 'node:child_process';
import type { PdfJob, PdfOutcome } from './pdf-process.js';

const MOST_SECONDS = 60;

/** Reads a PDF in a process of its own, which gives all its memory back and cannot take the server down. */
export function readPdf(job: PdfJob): Promise<PdfOutcome> {
  const child = fork(new URL('./pdf-process.js', import.meta.url), {
    env: {},
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    timeout: MOST_SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  return new Promise<PdfOutcome>((resolve, reject) => {
    child.once('message', resolve).on('error', reject);
    child.once('exit', () => resolve({ failure: 'demanding' }));
    child.send({ ...job, bytes: new Uint8Array(job.bytes) });
  }).finally(() => child.kill('SIGKILL'));
}
