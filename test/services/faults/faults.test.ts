import fc from 'fast-check';
import { newAdmin } from '../../support/cast';
import { Receiver } from '../../support/receiver';
import { OwnServer, startServer } from '../../support/server';
import { Valkey } from '../../support/valkey';
import { eventually, sleep, times } from '../../support/wait';
import { Postgres } from './postgres';
import { Traffic } from './traffic';

// The seed fixes the order and length of the faults. Where in a request each one strikes is up to the machine.
const SEED = Number(process.env.FAULT_SEED ?? 1);
const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 1);
const MESSAGES_BETWEEN_FAULTS = 40;
const NO_LIMIT = '1000000';

const FAULTS = [
  'kill -9 north',
  'kill -9 south',
  'SIGTERM north',
  'restart PostgreSQL',
  'kill -9 PostgreSQL',
  'cut LISTEN',
  'cut every connection',
  'stop Valkey',
] as const;

const round = fc.record({
  order: fc.shuffledSubarray([...FAULTS], { minLength: FAULTS.length }),
  downMs: fc.array(fc.integer({ min: 0, max: 1500 }), { minLength: FAULTS.length, maxLength: FAULTS.length }),
});

const everyFaultOnce = (rounds: number) =>
  fc
    .sample(round, { seed: SEED, numRuns: rounds, unbiased: true })
    .flatMap(({ order, downMs }) => order.map((fault, index) => ({ fault, downMs: downMs[index] })));

test(
  `nothing acknowledged is lost, doubled or kept from a reader (FAULT_SEED=${SEED} FAULT_ROUNDS=${ROUNDS})`,
  async () => {
    const [postgres, valkey] = [await Postgres.launch(), await Valkey.launch()];
    const north = await startServer({
      DATABASE_URL: postgres.url,
      REDIS_URL: valkey.url,
      WEBHOOK_ALLOW_PRIVATE: 'true',
      LOG_LEVEL: 'error',
      RATE_LIMITS: 'on',
      RATE_LIMIT_API_KEY: NO_LIMIT,
      RATE_LIMIT_ORGANISATION: NO_LIMIT,
      RATE_LIMIT_BOT_CONVERSATION: NO_LIMIT,
      RATE_LIMIT_BOT_WRITES: NO_LIMIT,
      RATE_LIMIT_BOT_READS: NO_LIMIT,
    });
    const south = await north.addNode();
    const nodes = [north, south];

    const ada = await newAdmin(north);
    const bob = await ada.addPerson('Bob');
    const [talker, poller, streamer, hooked] = await Promise.all(
      ['Talker', 'Poller', 'Streamer', 'Hooked'].map((name) => ada.createBot(name)),
    );
    const receiver = await Receiver.of(ada, hooked);
    const channels = await Promise.all(
      ['red', 'green', 'blue'].map((name) => ada.createChannel(name, [bob, talker, poller, hooked])),
    );
    const dm = await ada.openDm(streamer);

    const traffic = new Traffic(nodes);
    const polled = traffic.poll(poller);
    const streamed = traffic.stream(streamer, (await streamer.get('/bot/events')).next_cursor);
    for (const writer of [ada, bob, talker, talker]) traffic.write(writer, channels);
    times(2, () => traffic.write(ada, [dm]));

    const expectNoHarm = () => {
      expect(traffic.surprises).toEqual([]);
      for (const { program } of nodes) expect([program.isRunning, program.stderr]).toEqual([true, '']);
    };
    const expectRecovery = async () => {
      for (const { url } of nodes) await eventually(async () => (await fetch(`${url}/readyz`)).ok);
      const goal = traffic.acknowledged.length + MESSAGES_BETWEEN_FAULTS;
      await eventually(() => traffic.acknowledged.length >= goal || traffic.surprises.length > 0, 60_000);
      expectNoHarm();
    };
    const terminate = (applicationName: string) =>
      eventually(async () => {
        const sql = 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE $1';
        return (await north.sql(sql, [applicationName])).length > 0;
      });
    const restart = async (server: OwnServer, signal: NodeJS.Signals) => {
      expect(await server.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
      expect(server.program.stderr).toBe('');
    };
    const faults: Record<
      (typeof FAULTS)[number],
      [cause: () => Promise<unknown>, mend?: () => Promise<unknown>]
    > = {
      'kill -9 north': [() => restart(north, 'SIGKILL'), () => north.start()],
      'kill -9 south': [() => restart(south, 'SIGKILL'), () => south.start()],
      'SIGTERM north': [() => restart(north, 'SIGTERM'), () => north.start()],
      'restart PostgreSQL': [() => postgres.stop('SIGINT'), () => postgres.start()],
      'kill -9 PostgreSQL': [() => postgres.stop('SIGKILL'), () => postgres.start()],
      'cut LISTEN': [() => terminate('botyard-listener')],
      'cut every connection': [() => terminate('botyard%')],
      'stop Valkey': [() => valkey.stop(), () => valkey.start()],
    };

    await expectRecovery();
    for (const { fault, downMs } of everyFaultOnce(ROUNDS)) {
      const [cause, mend] = faults[fault];
      await cause();
      await sleep(downMs);
      await mend?.();
      await expectRecovery();
    }
    await traffic.stopWriting();
    expect(traffic.retries).toBeGreaterThan(0);

    const stored = new Map<string, string[]>();
    for (const conversationId of [...channels, dm]) {
      const messages = (await ada.messages(conversationId)).reverse();
      expect(messages.map((message) => message.msgIndex)).toEqual(
        times(messages.length, (index) => index + 1),
      );
      const written = messages.filter((message) => !message.system);
      const sent = traffic.acknowledged.filter((message) => message.conversationId === conversationId);
      const lines = (list: any[]) => list.map(({ id, text }) => `${id} ${text}`).sort();
      expect(lines(written)).toEqual(lines(sent));
      stored.set(
        conversationId,
        written.map(({ id }) => id),
      );
    }

    // A delivery that a killed node had claimed waits for its lease to run out.
    const expectAllInOrder = (conversationIds: string[], seen: () => any[]) =>
      eventually(() => {
        const events = seen();
        for (const id of conversationIds) {
          const inIt = events.filter((event) => event.conversation_id === id);
          expect(inIt.map((event) => event.message_id)).toEqual(stored.get(id));
        }
        return true;
      }, 90_000);
    // A webhook may come again, under the same id.
    const delivered = () => [
      ...new Map(receiver.received.map(({ event }) => [event.event_id, event.data])).values(),
    ];
    await expectAllInOrder(channels, () => polled);
    await expectAllInOrder([dm], () => streamed);
    await expectAllInOrder(channels, delivered);
    expect(receiver.received.every((request) => receiver.verifies(request))).toBe(true);
    expectNoHarm();
    traffic.end();

    const repeats = receiver.received.length - delivered().length;
    process.stdout.write(
      `${ROUNDS * FAULTS.length} faults, ${traffic.acknowledged.length} messages, ` +
        `${traffic.retries} retried requests, ${repeats} repeated webhooks\n`,
    );
  },
  (ROUNDS + 1) * 240_000,
);
