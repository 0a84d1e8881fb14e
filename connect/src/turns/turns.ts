import { type Chat, type Message, RunFailure, shorten } from 'botyard-sdk';
import type { Agent } from '../agent/agent.js';
import { log } from '../log.js';
import type { Machine } from '../machine.js';
import { unlessAborted } from '../waiting.js';
import { promptOf } from './prompt.js';
import { Turn } from './turn.js';

/** Gives each message a run at once. A session takes one turn at a time, and sessions do not wait for each other. */
export class Turns {
  private readonly lastInSession = new Map<string, Promise<unknown>>();

  constructor(
    private readonly agent: Agent,
    private readonly machine: Machine,
    private readonly filesFolder: string,
    private readonly stopping: AbortSignal,
  ) {}

  async take(message: Message, chat: Chat): Promise<void> {
    const placeId = chat.place.threadId ?? chat.place.conversationId;
    const who = message.author_name;
    log(`${who} asks: ${shorten(message.text, 80)}`);
    const { status, error_code } = await chat.run((run) => {
      const earlier = this.lastInSession.get(placeId);
      const turn = new Turn(run, this.agent, this.machine, this.stopping);
      const work = async (): Promise<void> => {
        if (earlier) {
          run.status('queued');
          await unlessAborted(earlier, run.signal);
        }
        await turn.perform(message, placeId, () => promptOf(chat.api, message, this.filesFolder));
      };
      const working = work();
      this.queueUp(placeId, Promise.allSettled([earlier, working]));
      run.stepAside();
      return working.catch((error: unknown) => {
        if (error instanceof RunFailure) log(error.message);
        throw error;
      });
    });
    log(`The turn for ${who} has ended: ${status}${error_code && ` (${error_code})`}.`);
  }

  private queueUp(placeId: string, turn: Promise<unknown>): void {
    this.lastInSession.set(placeId, turn);
    void turn.then(() => this.lastInSession.get(placeId) === turn && this.lastInSession.delete(placeId));
  }
}
