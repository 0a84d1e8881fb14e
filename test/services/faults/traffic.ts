import { Bot, Person } from '../../support/cast';
import { atEnd } from '../../support/clean-up';
import { Answer, Client } from '../../support/client';
import { Server } from '../../support/server';
import { sleep } from '../../support/wait';

const PAUSE_MS = 25;
const MOST_MESSAGES_PER_WRITER = 20_000;
const LOST_CONNECTION = /fetch failed|terminated|ECONNRE|socket hang up/;

export interface Acknowledged {
  id: string;
  conversationId: string;
  text: string;
}

/** Writers and readers that behave as good clients do: on a lost connection or a 503 they try the next node. */
export class Traffic {
  readonly acknowledged: Acknowledged[] = [];
  /** Whatever a client should never see, whichever fault is under way. */
  readonly surprises: string[] = [];
  retries = 0;
  private readonly writers: Promise<void>[] = [];
  private isWriting = true;
  private isOver = false;
  private turn = 0;

  constructor(private readonly nodes: Server[]) {
    atEnd(() => this.end());
  }

  write(writer: Person | Bot, conversationIds: string[]) {
    const name = `writer-${this.writers.length}`;
    const loop = async () => {
      for (let count = 0; this.isWriting && count < MOST_MESSAGES_PER_WRITER; count++) {
        const [conversationId, text] = [conversationIds[count % conversationIds.length], `${name}-${count}`];
        const id = await this.send(writer, conversationId, text);
        this.acknowledged.push({ id, conversationId, text });
        // As if the answer had been lost on its way.
        if (count % 5 === 0) expect(await this.send(writer, conversationId, text)).toBe(id);
        await sleep(PAUSE_MS);
      }
    };
    this.writers.push(this.watch(loop()));
  }

  /** Gives the list that the data of the bot's events is added to. */
  poll(bot: Bot) {
    const seen: any[] = [];
    const loop = async () => {
      for (let cursor = ''; !this.isOver;) {
        const page = await this.persist(bot, (client) =>
          client.request('GET', `/bot/events?wait=5&cursor=${cursor}`),
        );
        expect(page.events_lost).toBeUndefined();
        seen.push(...page.events.map((event: any) => JSON.parse(event.payload_json)));
        cursor = page.next_cursor;
      }
    };
    void this.watch(loop());
    return seen;
  }

  /** Gives the list that the frames after `cursor` are added to. */
  stream(bot: Bot, cursor: string) {
    const seen: any[] = [];
    const listen = async () => {
      const stream = await bot
        .on(this.nextNode())
        .stream(`/bot/stream?cursor=${seen.at(-1)?.cursor ?? cursor}`);
      expect([200, 503]).toContain(stream.response.statusCode);
      for (let taken = 0, isLast = false; !isLast; await sleep(100)) {
        isLast = stream.hasEnded || this.isOver;
        const { frames } = stream;
        seen.push(...frames.slice(taken));
        taken = frames.length;
      }
    };
    const loop = async () => {
      while (!this.isOver) await listen().catch((error) => this.pauseIfLost(error));
    };
    void this.watch(loop());
    return seen;
  }

  /** Each writer first gets its last message acknowledged. */
  async stopWriting() {
    this.isWriting = false;
    await Promise.all(this.writers);
  }

  end() {
    this.isWriting = false;
    this.isOver = true;
  }

  private async send(writer: Person | Bot, conversationId: string, text: string): Promise<string> {
    const [path, body] =
      writer instanceof Bot
        ? ['/bot/messages', { conversation_id: conversationId, content: text }]
        : [`/conversations/${conversationId}/messages`, { text }];
    const sent = await this.persist(writer, (client) =>
      client.request('POST', path, body, { 'idempotency-key': text }),
    );
    return sent.message_id ?? sent.id;
  }

  private async persist(caller: Client, call: (client: Client) => Promise<Answer>) {
    for (; !this.isOver; this.retries++) {
      const answer = await call(caller.on(this.nextNode())).catch((error) => this.pauseIfLost(error));
      if (!answer) continue;
      if (answer.status < 300) return answer.body;
      if (answer.status !== 503) throw new Error(`Answered ${answer.status}: ${JSON.stringify(answer.body)}`);
      await sleep(PAUSE_MS);
    }
    throw new Error('The test is over.');
  }

  private async pauseIfLost(error: Error): Promise<undefined> {
    if (!LOST_CONNECTION.test(`${error.message} ${(error as NodeJS.ErrnoException).code}`)) throw error;
    await sleep(PAUSE_MS);
  }

  private nextNode() {
    return this.nodes[this.turn++ % this.nodes.length];
  }

  private watch(loop: Promise<void>) {
    return loop.catch((error: Error) => void (this.isOver || this.surprises.push(error.message)));
  }
}
