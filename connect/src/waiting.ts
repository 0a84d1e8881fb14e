import { once } from 'node:events';

export async function aborted(signal: AbortSignal): Promise<undefined> {
  if (!signal.aborted) await once(signal, 'abort');
}

/** Gives the promise's result, or throws the signal's reason if that comes first. */
export async function unlessAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  await Promise.race([promise, aborted(signal)]);
  signal.throwIfAborted();
  return promise;
}
