import { AsyncLocalStorage } from 'node:async_hooks';

/** One event's time in its conversation, over all attempts of its handler. */
export interface Turn {
  /** Lets the conversation's next event start. */
  stepAside: () => void;
  /** Aborts when this copy stops working, if the event will then come again. It ends a wait for a person. */
  handedOver?: AbortSignal;
  /** What each approved action gave, by approval, for an attempt that follows. */
  results: Map<string, unknown>;
}

/** Lets an approval's wait find its handler's turn, whether it is called through `chat.api` or `bot.api`. */
export const currentTurn = new AsyncLocalStorage<Turn>();
