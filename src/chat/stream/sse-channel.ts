import type { Response } from 'express';

const MOST_BUFFERED_BYTES = 4 * 1024 * 1024;
const PING = Buffer.from(':ping\n\n');

/**
 * A frame is one `data:` line, because PartyFlow's parser knows no other. It is bytes, so that all the streams it is
 * sent to share one copy.
 */
export function frameOf(data: object): Buffer {
  return Buffer.from(`data: ${JSON.stringify(data)}\n\n`);
}

/** An open event stream. */
export class SseChannel {
  private readonly pingTimer: NodeJS.Timeout;

  constructor(
    private readonly response: Response,
    pingSeconds: number,
  ) {
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache',
      Connection: 'keep-alive',
      'X-Accel-Buffering': 'no',
    });
    response.flushHeaders();
    this.pingTimer = setInterval(() => this.write(PING), pingSeconds * 1000);
    this.onClose(() => clearInterval(this.pingTimer));
  }

  get isOpen(): boolean {
    return !this.response.destroyed && !this.response.writableEnded;
  }

  onClose(listener: () => void): void {
    if (this.response.destroyed) listener();
    else this.response.once('close', listener);
  }

  send(frame: Buffer): void {
    this.write(frame);
    this.pingTimer.refresh();
  }

  /** Resolves once the reader has taken what was sent, or is gone. */
  async drained(): Promise<void> {
    const { response } = this;
    if (!this.isOpen || !response.writableNeedDrain) return;
    await new Promise<void>((resolve) => {
      const done = (): void => {
        response.off('drain', done).off('close', done);
        resolve();
      };
      response.on('drain', done).on('close', done);
    });
  }

  close(): void {
    this.response.end();
  }

  /** A reader that falls far behind is dropped at once, without waiting to see whether it has stalled. */
  private write(frame: Buffer): void {
    if (!this.isOpen || this.response.write(frame)) return;
    if (this.response.writableLength > MOST_BUFFERED_BYTES) this.response.destroy();
  }
}
