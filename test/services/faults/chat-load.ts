import { Bot, Person } from '../../support/cast';
import { Receiver } from '../../support/receiver';
import { eventually, sleep, times } from '../../support/wait';
import { Callers } from './callers';

const CHANNELS = 8;
const PAUSE_MS = 25;

/** Gives the list that the data of the bot's events is added to. */
export function followByPoll(callers: Callers, bot: Bot) {
  const seen: any[] = [];
  let cursor = '';
  callers.keepReading(0, async () => {
    const page = await callers.get(bot, `/bot/events?wait=5&limit=500&cursor=${cursor}`);
    expect(page.events_lost).toBeUndefined();
    seen.push(...page.events.map((event: any) => JSON.parse(event.payload_json)));
    cursor = page.next_cursor;
  });
  return seen;
}

async function followByStream(callers: Callers, bot: Bot) {
  const seen: any[] = [];
  const { next_cursor: start } = await bot.get('/bot/events');
  const listen = async () => {
    const stream = await bot
      .on(callers.nextNode())
      .stream(`/bot/stream?cursor=${seen.at(-1)?.cursor ?? start}`);
    expect([200, 503]).toContain(stream.response.statusCode);
    for (let taken = 0, isLast = false; !isLast; await sleep(250)) {
      isLast = stream.hasEnded || callers.isOver;
      const frames = stream.framesFrom(taken);
      taken += frames.length;
      seen.push(...frames);
    }
  };
  callers.keepReading(PAUSE_MS, () => listen().catch(callers.pauseIfLost));
  return seen;
}

/** People and a bot write, while bots read by poll, by stream and by webhook. */
export async function startChatLoad(ada: Person, callers: Callers, writerCount: number) {
  const bob = await ada.addPerson('Bob');
  const [talker, poller, streamer, hooked] = await Promise.all(
    ['Talker', 'Poller', 'Streamer', 'Hooked'].map((name) => ada.createBot(name)),
  );
  const receiver = await Receiver.of(ada, hooked);
  const channels = await Promise.all(
    times(CHANNELS, (index) => ada.createChannel(`room-${index}`, [bob, talker, poller, hooked])),
  );
  const dm = await ada.openDm(streamer);
  const [polled, streamed] = [followByPoll(callers, poller), await followByStream(callers, streamer)];

  const acknowledged: { id: string; conversationId: string; text: string }[] = [];
  const write = (writer: Person | Bot, conversationIds: string[]) =>
    callers.keepWriting(PAUSE_MS, async (count, name) => {
      const [conversationId, text] = [conversationIds[count % conversationIds.length], `${name}-${count}`];
      const send = async (): Promise<string> =>
        writer instanceof Bot
          ? (
              await callers.post(
                writer,
                '/bot/messages',
                { conversation_id: conversationId, content: text },
                text,
              )
            ).message_id
          : (await callers.post(writer, `/conversations/${conversationId}/messages`, { text }, text)).id;
      const id = await send();
      acknowledged.push({ id, conversationId, text });
      // As if the answer had been lost on its way.
      if (count % 5 === 0) expect(await send()).toBe(id);
    });
  times(writerCount, (index) => write([ada, bob, talker, talker][index % 4], channels));
  times(2, () => write(ada, [dm]));

  /** Gives the ids in their stored order. */
  async function expectStoredOnce(conversationId: string) {
    const messages = (await ada.messages(conversationId)).reverse();
    expect(messages.map(({ msgIndex }) => msgIndex)).toEqual(times(messages.length, (index) => index + 1));
    const written = messages.filter(({ system }) => !system);
    const sent = acknowledged.filter((message) => message.conversationId === conversationId);
    const lines = (list: any[]) => list.map(({ id, text }) => `${id} ${text}`).sort();
    expect(lines(written)).toEqual(lines(sent));
    return written.map(({ id }) => id);
  }

  // A webhook may come again, under the same id.
  const delivered = () => [
    ...new Map(receiver.received.map(({ event }) => [event.event_id, event.data])).values(),
  ];

  async function verify(waitMs: number) {
    for (const id of [...channels, dm]) {
      const stored = await expectStoredOnce(id);
      for (const seen of id === dm ? [() => streamed] : [() => polled, delivered]) {
        const seenIds = () =>
          seen()
            .filter((event) => event.conversation_id === id)
            .map((event) => event.message_id);
        await eventually(() => seenIds().length >= stored.length, waitMs);
        expect(seenIds()).toEqual(stored);
      }
    }
    expect(receiver.received.every((request) => receiver.verifies(request))).toBe(true);
    return `${acknowledged.length} messages, ${receiver.received.length - delivered().length} repeated webhooks`;
  }

  return { acknowledged, verify };
}
