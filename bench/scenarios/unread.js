import { setTimeout as sleep } from 'node:timers/promises';
import { Cast } from '../support/cast.js';
import { makeMany, megabytes } from '../support/load.js';

const LONG_TEXT = '🙂'.repeat(16_000);
const EVENTS = 500;
const POLLS = 340;
const STREAMS = 250;

/** Peak memory while one bot asks for full pages, and one person opens streams, and neither reads a byte. */
export async function unread(server) {
  const [bot] = await new Cast(server).bots(1);
  const dm = await bot.owner('POST', '/conversations', { type: 'dm', botId: bot.id });
  const say = () => bot.owner('POST', `/conversations/${dm.id}/messages`, { text: LONG_TEXT });
  const flood = () => makeMany(EVENTS, () => say().then(() => undefined), 2);
  const open = [];
  const leaveUnread = (caller, path) =>
    caller.openStream(path).then(
      (response) => open.push(response.on('error', () => undefined)),
      (error) => {
        if (!error.message.endsWith('429')) throw error;
      },
    );
  const peakMbDuring = async (action) => {
    server.forgetPeak();
    await action();
    for (const response of open.splice(0)) response.destroy();
    return megabytes(server.peakBytes());
  };

  await flood();
  const poll = () => Promise.all([leaveUnread(bot.call, '/bot/events?limit=500'), sleep(250)]);
  return {
    'unread polls, peak resident MB': await peakMbDuring(() => makeMany(POLLS, poll, 1)),
    'unread streams, peak resident MB': await peakMbDuring(async () => {
      await makeMany(STREAMS, () => leaveUnread(bot.owner, '/stream'));
      await flood();
    }),
  };
}
