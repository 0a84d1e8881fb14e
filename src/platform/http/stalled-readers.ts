import type { Server } from 'node:http';
import type { Socket } from 'node:net';

const STALL_SECONDS = 20;

/**
 * Drops each connection whose reader leaves what it was sent untaken for too long, on any route. A socket's own
 * timeout would not do: it also ends quiet streams, and a client can put it off by sending.
 */
export function dropStalledReaders(server: Server): void {
  const secondsBehind = new Map<Socket, number>();
  server.on('connection', (socket: Socket) => {
    secondsBehind.set(socket, 0);
    socket.on('drain', () => secondsBehind.has(socket) && secondsBehind.set(socket, 0));
    socket.once('close', () => secondsBehind.delete(socket));
  });
  const timer = setInterval(() => {
    for (const [socket, seconds] of secondsBehind) {
      if (seconds < STALL_SECONDS) secondsBehind.set(socket, socket.writableLength > 0 ? seconds + 1 : 0);
      // A reset also frees what the kernel holds for the reader, which an orderly close would keep trying to send.
      else if (!socket.destroyed) socket.resetAndDestroy();
    }
  }, 1000).unref();
  server.once('close', () => clearInterval(timer));
}
