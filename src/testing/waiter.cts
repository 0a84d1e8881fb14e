import { setTimeout as sleep } from 'node:timers/promises';
import { Program } from './program.cjs';

const LOOK_EVERY_MS = 25;

/** Waits for things to happen, and says what the programs printed when they do not. */
export class Waiter {
  readonly programs: Program[] = [];
  /** A crash fails one wait, and not every later test that shares the server. */
  private readonly blamed = new Set<Program>();

  constructor(private readonly timeoutMs: number) {}

  async for<Found>(
    what: string,
    look: () => Promise<Found | undefined | false> | Found | undefined | false,
    timeoutMs: number = this.timeoutMs,
  ): Promise<Found> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const failed = this.programs.find((program) => program.failure && !this.blamed.has(program));
      const found = await look();
      if (found) return found;
      if (failed) {
        this.blamed.add(failed);
        throw this.error(`${failed.failure} while waiting for ${what}.`);
      }
      if (performance.now() > deadline) throw this.error(`Waited ${timeoutMs} ms for ${what}.`);
      await sleep(LOOK_EVERY_MS);
    }
  }

  private error(message: string): Error {
    const printed = this.programs
      .filter(({ output }) => output)
      .map(({ name, output }) => `${name} printed:\n${output.trimEnd()}`);
    return new Error([message, ...printed].join('\n'));
  }
}
