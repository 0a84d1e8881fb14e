import { newAdmin } from '../support/cast';
import { bearer } from '../support/client';
import { startServer } from '../support/server';
import { eventually, times } from '../support/wait';

const MESSAGES = 400;
/** 64 kB, so that all of them are several times what the sockets on the way can hold. */
const LONG_TEXT = '🙂'.repeat(16_000);

test('readers that stop reading are dropped, not buffered for, and a bot resumes by its cursor', async () => {
  const server = await startServer({ METRICS_TOKEN: 'scraper' });
  const ada = await newAdmin(server);
  const echo = await ada.createBot();
  const dm = await ada.openDm(echo);
  const stalled = [await echo.stream('/bot/stream'), await ada.stream('/stream')];
  await ada.say(dm, 'The last one that they read');
  const { cursor } = await stalled[0].frame(() => true);
  for (const { response } of stalled) response.pause();

  for (let sent = 0; sent < MESSAGES; sent += 10) await Promise.all(times(10, () => ada.say(dm, LONG_TEXT)));
  await eventually(async () => {
    const metrics = await (await fetch(`${server.url}/metrics`, { headers: bearer('scraper') })).text();
    expect(metrics).toContain('botyard_person_streams 0\n');
    expect(metrics).toContain('botyard_waiting_bot_readers 0\n');
    return true;
  }, 60_000);

  const resumed = await echo.stream(`/bot/stream?cursor=${cursor}`);
  await eventually(() => resumed.raw.includes(`"msg_index":${MESSAGES + 1},`), 60_000);
  expect(resumed.frames.map((frame) => frame.msg_index)).toEqual(times(MESSAGES, (index) => index + 2));
});
