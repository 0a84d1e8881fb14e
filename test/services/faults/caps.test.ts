import { newAdmin } from '../../support/cast';
import { chat, priceOf, useModel } from '../../support/models';
import { OwnServer, startServer } from '../../support/server';
import { eventually, times } from '../../support/wait';

const CALLS = 200;
/** About sixty worst cases, and less than all the calls would cost. */
const CAP = 400_000;

let survivor: OwnServer;

beforeAll(async () => {
  survivor = await startServer({ ALLOW_PRIVATE_SERVICES: 'all' });
});

test.each(['bot', 'owner', 'organisation'])(
  "200 calls on two nodes, with hang-ups and a kill -9, never pass the %s's cap",
  async (whose) => {
    const victim = await survivor.addNode();
    const ada = await newAdmin(survivor);
    const owners = { bot: [ada], owner: [ada, ada], organisation: [ada, await ada.addPerson('Bob')] }[whose]!;
    const bots = await Promise.all(owners.map((owner) => owner.createBot('Agent', { modelAccess: true })));
    if (whose === 'bot') await ada.patch(`/bots/${bots[0].id}`, { maxSpendMicroCents: CAP });
    else
      await ada.patch('/admin/budget', {
        [whose === 'owner' ? 'maxSpendPerOwnerMicroCents' : 'maxSpendMicroCents']: CAP,
      });

    // Every answer runs to its limit. The first three calls hang on the victim, and each seventh caller hangs up.
    const model = await useModel(ada, { maxOutputTokens: 300 });
    const callers = times(CALLS, () => new AbortController());
    model.always(({ lastText }) => {
      const index = Number(lastText);
      const hangsUp = index % 7 === 3;
      if (hangsUp) setTimeout(() => callers[index].abort(), 20);
      return { text: 'word '.repeat(300), breaks: index < 3 || hangsUp ? 'hang' : undefined };
    });
    const call = (index: number) => {
      const body = { stream: index % 3 > 0, messages: [{ role: 'user', content: String(index) }] };
      const options = { signal: callers[index].signal, server: index % 6 < 3 ? victim : survivor };
      return chat(bots[index % bots.length], body, options).catch(() => undefined);
    };
    const first = times(4, call);
    await eventually(() => model.requests.length === 4);
    let areAnswered = false;
    void Promise.all([...first, ...times(CALLS - 4, (index) => call(index + 4))]).then(
      () => (areAnswered = true),
    );
    await eventually(() => model.requests.length >= 30);
    await victim.stop('SIGKILL');
    // In place of waiting for the holds to run out. The survivor's lapse too, and must come to no harm.
    const lapse =
      'UPDATE model_reservations SET held_until = now() WHERE held_until > now() AND id IN (SELECT id FROM model_reservations FOR UPDATE SKIP LOCKED)';
    await eventually(async () => {
      await survivor.sql(lapse);
      return areAnswered && (await survivor.sql('SELECT FROM model_reservations')).length === 0;
    }, 60_000);
    // What is left is spent, so that the cap is what ends this.
    model.always('word '.repeat(300));
    await eventually(async () => (await chat(bots[0])).status === 402);

    const calls = await ada.list('/admin/model-calls');
    const { spentMicroCents } = await ada.get('/admin/budget');
    expect(priceOf(model.requests)).toBeLessThanOrEqual(spentMicroCents);
    expect(spentMicroCents).toBeLessThanOrEqual(CAP);
    expect(priceOf(calls)).toBe(spentMicroCents);
    expect(await survivor.sql('SELECT FROM metered_months WHERE reserved <> 0')).toEqual([]);
    expect(calls.filter(({ outcome }) => outcome === 'lost').length).toBeGreaterThanOrEqual(3);
    expect(calls.map(({ outcome }) => outcome)).toContain('cancelled');
    await eventually(() => model.requests.every(({ state }) => state !== 'open'));
  },
);

test('undisturbed, 200 calls on two nodes are metered to the micro-cent', async () => {
  const nodes = [survivor, await survivor.addNode()];
  const ada = await newAdmin(survivor);
  const [bot, model] = [await ada.createBot('Agent', { modelAccess: true }), await useModel(ada)];
  const ask = (index: number) => ({
    stream: index % 3 > 0,
    messages: [{ role: 'user', content: 'word '.repeat(index) }],
  });
  await Promise.all(times(CALLS, (index) => chat(bot, ask(index), { server: nodes[index % 2] })));
  expect(model.requests).toHaveLength(CALLS);
  expect((await ada.get('/admin/budget')).spentMicroCents).toBe(priceOf(model.requests));
  expect((await ada.get(`/bots/${bot.id}/spend`)).meteredMicroCents).toBe(priceOf(model.requests));
});
