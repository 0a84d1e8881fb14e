import { Person } from '../../support/cast';
import { chat, priceOf, ScriptedModel } from '../../support/models';
import { eventually, times } from '../../support/wait';
import { Callers } from './callers';

export const GATEWAY_PROMPT = 'Write until you are stopped.';
/** Every answer runs to its limit, so that it costs as much of its reservation as it can. */
export const GATEWAY_ANSWER = 'word '.repeat(1000);
const CALLERS = 4;
/** About ten calls. */
const CAP_STEP = 150_000;
/** An answer, the cap, money that other calls hold, the provider's failure, and an outage. */
const EXPECTED_STATUSES = [200, 402, 429, 502, 503];

/** A bot calls the gateway without end, under a cap that is raised in small steps so that it is always near. */
export async function startGatewayLoad(ada: Person, callers: Callers, model: ScriptedModel) {
  const bot = await ada.createBot('Spender', { modelAccess: true });
  const billed = () => priceOf(model.requests.filter(({ lastText }) => lastText === GATEWAY_PROMPT));
  let [cap, timesReached, isReached] = [CAP_STEP, 0, false];
  await ada.patch(`/bots/${bot.id}`, { maxSpendMicroCents: cap });

  times(CALLERS, () =>
    callers.keepWriting(200, async (count) => {
      const body = { stream: count % 2 > 0, messages: [{ role: 'user', content: GATEWAY_PROMPT }] };
      const answer = await chat(bot, body, { server: callers.nextNode() }).catch(callers.pauseIfLost);
      if (answer) expect(EXPECTED_STATUSES).toContain(answer.status);
      if (answer?.status === 402) isReached = true;
    }),
  );
  callers.keepWriting(500, async () => {
    expect(billed()).toBeLessThanOrEqual(cap);
    if (!isReached) return;
    timesReached++;
    await callers.patch(ada, `/bots/${bot.id}`, { maxSpendMicroCents: (cap += CAP_STEP) });
    isReached = false;
  });

  async function verify(waitMs: number) {
    await eventually(
      async () => (await ada.server.sql('SELECT FROM model_reservations')).length === 0,
      waitMs,
    );
    const { meteredMicroCents } = await ada.get(`/bots/${bot.id}/spend`);
    expect(billed()).toBeLessThanOrEqual(meteredMicroCents);
    expect(meteredMicroCents).toBeLessThanOrEqual(cap);
    expect(priceOf(model.requests)).toBeLessThanOrEqual((await ada.get('/admin/budget')).spentMicroCents);
    expect(await ada.server.sql('SELECT FROM metered_months WHERE reserved <> 0')).toEqual([]);
    expect(timesReached).toBeGreaterThan(0);
    const calls = model.requests.filter(({ lastText }) => lastText === GATEWAY_PROMPT).length;
    return `${calls} gateway calls, the cap reached ${timesReached} times`;
  }

  return { verify };
}
