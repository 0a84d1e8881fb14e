import { setMaxListeners } from 'node:events';
import type { RequestListener } from 'node:http';
import { Api, Keys } from './api.js';
import { ActionChat, Chat, CommandChat, placeOf } from './chat.js';
import { Connection, type ConnectionOptions } from './connection.js';
import { BotyardError } from './errors.js';
import { Dispatcher } from './receiving/dispatcher.js';
import { Lease, type Shift } from './receiving/lease.js';
import { Poller, type PollOptions } from './receiving/poller.js';
import { stream, type StreamOptions } from './receiving/stream.js';
import { webhookListener } from './receiving/webhook.js';
import { Runner } from './runs/runner.js';
import type {
  BotEvent,
  Command,
  DueRoutine,
  EventData,
  EventType,
  Interaction,
  Message,
  Review,
} from './wire/events.js';

export interface BotOptions extends ConnectionOptions {
  /** How often a failing handler is tried before its event is reported and passed. Default: 3. */
  attempts?: number;
  /** How long one handler may keep its conversation's next event waiting. Default: 2 minutes. */
  holdMs?: number;
  /** How often a quiet run shows a sign of life. Default: 5 seconds. */
  heartbeatMs?: number;
}

export interface MessageOptions {
  /** Also hears, with no mention, a thread that has the bot among the authors of its latest 100 messages. */
  followUps?: boolean;
}

export type Handler<Data, Where = Chat> = (data: Data, chat: Where) => unknown;
type ErrorHandler = (error: unknown, event?: BotEvent) => void;

function printError(error: unknown, event?: BotEvent): void {
  const what = event ? `Passed over ${event.type} ${event.id}:` : 'Botyard bot:';
  console.error(what, error instanceof BotyardError ? error.message : error);
}

async function isFollowUp({ thread_id, msg_index }: Message, botId: string, chat: Chat): Promise<boolean> {
  if (!thread_id) return false;
  const earlier = await chat.history({ before_msg_index: msg_index, limit: 100 });
  return earlier.some(({ author_id }) => author_id === botId);
}

/** Register handlers, then receive events with `start`, `stream` or `webhook`. */
export class Bot {
  /** For use outside a handler. Inside one, `chat.api` also keeps a repeated event from writing twice. */
  readonly api: Api;
  private readonly connection: Connection;
  private readonly dispatcher: Dispatcher;
  private readonly runner: Runner;
  private readonly stopping: AbortController = new AbortController();
  private readonly listeners: ((event: BotEvent, api: Api) => unknown)[] = [];
  private errorHandler: ErrorHandler = printError;
  private reading?: Promise<void>;

  constructor({ attempts = 3, holdMs = 120_000, heartbeatMs = 5000, ...connection }: BotOptions = {}) {
    const report: ErrorHandler = (error, event) => this.report(error, event);
    this.connection = new Connection(connection);
    this.api = new Api(this.connection);
    this.runner = new Runner(heartbeatMs, report);
    this.dispatcher = new Dispatcher(
      (event) => this.handle(event),
      report,
      { attempts, holdMs },
      this.stopping.signal,
    );
    setMaxListeners(0, this.stopping.signal);
    this.on('AGENT_RUN_STOPPED', ({ run_id }) => this.runner.markStopped(run_id));
  }

  /** What people say to the bot: in a DM, or with a mention. `on('MESSAGE_CREATED')` hears everything. */
  onMessage(handler: Handler<Message>, { followUps = false }: MessageOptions = {}): this {
    return this.listen(async (event, api) => {
      if (event.type !== 'MESSAGE_CREATED' || event.data.author_type !== 'user') return;
      const { data: message, botId } = event;
      const chat = new Chat(api, this.runner, placeOf(event));
      const isAddressed = message.conversation_type === 'dm' || message.mentions.includes(botId);
      if (isAddressed || (followUps && (await isFollowUp(message, botId, chat))))
        await handler(message, chat);
    });
  }

  /** A slash command that the bot's owner has registered. */
  onCommand(name: string, handler: Handler<Command, CommandChat>): this {
    return this.listen((event, api) => {
      if (event.type !== 'SLASH_COMMAND' || event.data.command !== name.replace(/^\//, '')) return undefined;
      return handler(event.data, new CommandChat(api, this.runner, placeOf(event), event.data.trigger_id));
    });
  }

  /** A click on the button, or a choice in the select, with this `action_id`. */
  onAction(actionId: string, handler: Handler<Interaction, ActionChat>): this {
    return this.onInteraction(
      ({ type, action_id }) => type !== 'modal.submit' && action_id === actionId,
      handler,
    );
  }

  /** The submission of a modal whose `callback_id` is this, or this, a colon and anything. */
  onSubmit(callbackId: string, handler: Handler<Interaction, ActionChat>): this {
    return this.onInteraction(
      ({ type, callback_id }) => type === 'modal.submit' && `${callback_id}:`.startsWith(`${callbackId}:`),
      handler,
    );
  }

  /** A person has accepted, rejected or closed one of the bot's tasks. */
  onReview(handler: Handler<Review>): this {
    return this.on('TASK_REVIEWED', handler);
  }

  /** One of the routines that the bot's owner has set is due. */
  onRoutine(handler: Handler<DueRoutine>): this {
    return this.on('ROUTINE_DUE', handler);
  }

  on<Type extends EventType>(type: Type, handler: Handler<EventData[Type]>): this {
    return this.listen(
      (event, api) =>
        event.type === type &&
        handler(event.data as EventData[Type], new Chat(api, this.runner, placeOf(event))),
    );
  }

  /** Hears of events that were passed, of failed runs and of outages. Default: standard error. */
  onError(handler: ErrorHandler): this {
    this.errorHandler = handler;
    return this;
  }

  /**
   * Long-polls for every event, or stands by while another copy of the bot does. Resolves after `stop`, and
   * rejects if the token is refused.
   */
  start(options: PollOptions = {}): Promise<void> {
    return this.read((shift) => new Poller(this.connection, this.dispatcher, shift, options).run());
  }

  /** Like `start`, over SSE, which carries only the messages in DMs. */
  stream({ cursor, onCursor }: StreamOptions = {}): Promise<void> {
    return this.read(async (shift) => {
      cursor = await stream(this.connection, this.dispatcher, shift, { cursor, onCursor });
    });
  }

  /** A request listener for `node:http` or Express that checks each delivery's signature. */
  webhook(secret: string | undefined = process.env.BOTYARD_WEBHOOK_SECRET): RequestListener {
    if (!secret?.trim())
      throw new Error("Set BOTYARD_WEBHOOK_SECRET to the bot's webhook secret, or pass it.");
    return webhookListener(secret.trim(), this.dispatcher);
  }

  /** Starts no more handlers, for good, and waits for those that are running. A wait for a person is handed over. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled([this.reading, this.dispatcher.idle()]);
  }

  private read(reader: (shift: Shift) => Promise<void>): Promise<void> {
    if (this.reading) throw new Error('This bot has already been started.');
    const lease = new Lease(this.connection, this.dispatcher);
    return (this.reading = lease.whileHeld(reader).finally(() => this.stopping.abort()));
  }

  private listen(listener: (event: BotEvent, api: Api) => unknown): this {
    this.listeners.push(listener);
    return this;
  }

  private onInteraction(
    matches: (data: Interaction) => boolean,
    handler: Handler<Interaction, ActionChat>,
  ): this {
    return this.listen(async (event, api) => {
      if (event.type !== 'INTERACTION' || !matches(event.data)) return;
      const chat = new ActionChat(api, this.runner, placeOf(event), event.data.interaction_id);
      await handler(event.data, chat);
      await chat.acknowledge();
    });
  }

  private async handle(event: BotEvent): Promise<void> {
    if ('is_deleted' in event.data) return;
    // The stream names no event, so a new message goes by its own id however it came.
    const keys = new Keys(event.type === 'MESSAGE_CREATED' ? event.data.message_id : event.id);
    const api = new Api(this.connection, keys);
    for (const listener of this.listeners) await listener(event, api);
  }

  private report(error: unknown, event?: BotEvent): void {
    try {
      this.errorHandler(error, event);
    } catch (second) {
      printError(second);
    }
  }
}
