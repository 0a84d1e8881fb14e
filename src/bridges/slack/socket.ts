import { Duplex } from 'node:stream';
import { SocketModeClient } from '@slack/socket-mode';
import { Access, PlatformFailure } from '../platform.js';
import { Payload } from './updates.js';
import { clientOptions, slackFailureOf, SILENT } from './web-api.js';

const HELLO_TIMEOUT_MS = 45_000;
/** The library's five seconds would drop a good connection whenever this process is busy. */
const PONG_TIMEOUT_MS = 30_000;
const MOST_FRAME_BYTES = 1024 * 1024;
/** An envelope past these is not acknowledged, so Slack sends it again later. */
const MOST_WAITING = 200;

/** What undici's WebSocket asks of a dispatcher. */
interface Handshake {
  origin: string;
  path: string;
  headers: Record<string, string>;
}

interface HandshakeHandler {
  onConnect(abort: () => void): void;
  onUpgrade(status: number, rawHeaders: Buffer[], socket: Duplex): void;
  onError(error: unknown): void;
}

interface Frame {
  type?: string;
  reason?: string;
}

export interface Receiver {
  connected(): Promise<void>;
  /** The envelope is acknowledged once this resolves. A rejection ends the connection. */
  take(payload: Payload): Promise<void>;
}

/** The library's client, which leaves it to its owner to open another connection. */
class Client extends SocketModeClient {
  protected override async onWebSocketMessage(
    ...[data, isBinary, socket]: Parameters<SocketModeClient['onWebSocketMessage']>
  ): Promise<void> {
    try {
      const { type, reason } = JSON.parse(data as string) as Frame;
      const isNotice = type === 'disconnect' && socket === this.websocket;
      if (isNotice && (reason === 'warning' || reason === 'refresh_requested'))
        return void this.emit('expiring');
      if (isNotice) this.emit('dismissed', reason);
      if (['hello', 'disconnect', 'events_api', 'interactive'].includes(type ?? ''))
        await super.onWebSocketMessage(data, isBinary, socket);
    } catch {
      // A frame that cannot be read is skipped. In the library it would be a rejection that ends the process.
    }
  }
}

/** Listens by Socket Mode until the signal fires or the connection ends, one envelope at a time. */
export async function listen(access: Access, receiver: Receiver, stop: AbortSignal): Promise<void> {
  const ending = new AbortController();
  const signal = AbortSignal.any([stop, ending.signal]);
  let failure: unknown;
  const fail = (error: unknown): void => {
    if (!signal.aborted)
      failure = slackFailureOf(error, 'appToken') ?? unavailable('Slack closed the socket at once.');
    ending.abort();
  };

  const client = new Client({
    appToken: access.appToken ?? '',
    logger: SILENT,
    autoReconnectEnabled: false,
    clientPingTimeout: PONG_TIMEOUT_MS,
    clientOptions: clientOptions(access, signal),
    dispatcher: guardedDispatcher(access, signal, fail),
  });

  let [queue, waiting] = [Promise.resolve(), 0];
  client.on('slack_event', ({ body, ack }: { body: Payload; ack: () => Promise<void> }) => {
    if (waiting === MOST_WAITING) return;
    waiting++;
    queue = queue
      .then(async () => {
        if (stop.aborted || failure) return;
        await receiver.take(body);
        // Slack repeats an event whose acknowledgement is lost.
        await ack().catch(() => undefined);
      })
      .catch(fail)
      .finally(() => waiting--);
  });

  let isOpening = false;
  const open = (): void => {
    if (isOpening) return;
    isOpening = true;
    const timer = setTimeout(
      () => fail(unavailable('Slack did not open the socket in time.')),
      HELLO_TIMEOUT_MS,
    );
    void client
      .start()
      .finally(() => {
        clearTimeout(timer);
        isOpening = false;
      })
      .then(() => receiver.connected())
      .catch(fail);
  };
  // Every few hours Slack ends a socket. The next is opened first, because a press that finds none is lost.
  client.on('expiring', open);
  client.on('dismissed', (reason: unknown) => {
    if (reason === 'link_disabled')
      fail(unavailable('Socket Mode is switched off in the settings of the Slack app.'));
    if (reason === 'too_many_websockets') fail(unavailable('The Slack app has too many sockets open.'));
  });
  client.on('disconnected', () => (isOpening ? fail(undefined) : ending.abort()));

  if (signal.aborted) return;
  open();
  await new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
  void client.disconnect();
  await queue;
  if (failure) throw failure as Error;
}

function unavailable(message: string): PlatformFailure {
  return new PlatformFailure('unavailable', message);
}

/** Makes the library's WebSocket handshake through the guard and the proxies. */
function guardedDispatcher(
  access: Access,
  signal: AbortSignal,
  fail: (error: unknown) => void,
): { webSocketOptions: object; dispatch(request: Handshake, handler: HandshakeHandler): boolean } {
  return {
    webSocketOptions: { maxPayloadSize: MOST_FRAME_BYTES },
    dispatch: ({ origin, path, headers }, handler) => {
      handler.onConnect(() => undefined);
      access
        .upgrade(new URL(origin + path), { ...headers, connection: 'Upgrade', upgrade: 'websocket' }, signal)
        .then(({ rawHeaders, socket }) =>
          handler.onUpgrade(
            101,
            rawHeaders.map((part) => Buffer.from(part, 'latin1')),
            socket,
          ),
        )
        .catch((error: unknown) => {
          fail(error);
          handler.onError(error);
        });
      return true;
    },
  };
}
