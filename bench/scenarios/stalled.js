import { Cast } from '../support/cast.js';
import { makeMany, megabytes } from '../support/load.js';

const MESSAGES = 4000;
/** 64 kB, so that each reader is offered 256 MB. */
const LONG_TEXT = '🙂'.repeat(16_000);

/** Peak memory while a bot's and a person's stream are flooded: first they read, then they do not. */
export async function stalled(server) {
  const [bot] = await new Cast(server).bots(1);
  const dm = await bot.owner('POST', '/conversations', { type: 'dm', botId: bot.id });
  const readers = [await bot.call.openStream('/bot/stream'), await bot.owner.openStream('/stream')];
  const peakMbWhen = async (action) => {
    for (const reader of readers) reader.on('error', () => undefined)[action]();
    server.forgetPeak();
    await makeMany(
      MESSAGES,
      () => bot.owner('POST', `/conversations/${dm.id}/messages`, { text: LONG_TEXT }).then(() => undefined),
      2,
    );
    return megabytes(server.peakBytes());
  };

  const reading = await peakMbWhen('resume');
  if (readers.some((reader) => reader.closed)) throw new Error('A stream ended while it was read.');
  const notReading = await peakMbWhen('pause');
  for (const reader of readers) reader.destroy();
  return { 'flooded readers, peak resident MB': reading, 'stalled readers, peak resident MB': notReading };
}
