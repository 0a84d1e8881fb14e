import { once } from 'node:events';
import { AddressInfo, connect, createServer, Socket } from 'node:net';
import { atEnd } from './clean-up';

/** Passes loopback connections on to a port. `admit` sees each piece that a client sends, and may hold it up or throw. */
export async function startRelay(port: number, admit: (piece: Buffer, isFirst: boolean) => unknown) {
  async function carry(client: Socket, server: Socket) {
    let isFirst = true;
    for await (const piece of client) {
      await admit(piece, isFirst);
      isFirst = false;
      server.write(piece);
    }
  }

  const relay = createServer((client) => {
    const server = connect(port, '127.0.0.1').on('error', () => client.destroy());
    server.pipe(client);
    carry(client, server)
      .catch(() => undefined)
      .finally(() => server.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => relay.close());
  return (relay.address() as AddressInfo).port;
}
