import { once } from 'node:events';
import { connect, createServer, Socket } from 'node:net';
import { atEnd } from '../../support/clean-up';
import { freePort } from '../../support/process';

/** Stands in front of a loopback server and makes it hang or die for its callers, while its ledger lives on. */
export class Line {
  readonly url: string;
  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer((caller) => this.join(caller));
  private isHanging = false;

  private constructor(
    private readonly target: URL,
    private readonly port: number,
  ) {
    this.url = `http://127.0.0.1:${port}${target.pathname}`;
    atEnd(() => this.die());
  }

  static async to(url: string) {
    const line = new Line(new URL(url), await freePort());
    await line.mend();
    return line;
  }

  /** What was sent meanwhile arrives late, after `mend`. */
  hang() {
    this.isHanging = true;
    for (const socket of this.sockets) socket.pause();
  }

  die() {
    this.listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  async mend() {
    this.isHanging = false;
    for (const socket of this.sockets) socket.resume();
    if (!this.listener.listening) await once(this.listener.listen(this.port, '127.0.0.1'), 'listening');
  }

  private join(caller: Socket) {
    const server = connect(Number(this.target.port), '127.0.0.1');
    this.carry(caller, server);
    this.carry(server, caller);
  }

  private carry(from: Socket, to: Socket) {
    this.sockets.add(from);
    from.on('data', (piece) => to.write(piece)).on('error', () => undefined);
    from.on('close', () => {
      this.sockets.delete(from);
      to.end();
    });
    if (this.isHanging) from.pause();
  }
}
