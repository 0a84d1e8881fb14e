// node bench/console.js: how long the console takes to open a channel of 100 messages and one of 10,000.
// It needs a build, and chromium on PATH or in CHROMIUM_PATH.
/* global document, MutationObserver, requestAnimationFrame */
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { Cast, say } from './support/cast.js';
import { runSql } from './support/database.js';
import { makeMany, median } from './support/load.js';
import { startBotyard } from './support/server.js';

const SIZES = [100, 10_000];
const WARM_UP_ROUNDS = 5;
const ROUNDS = 61;

/** Runs in the page: from a click in the sidebar to the first painted frame with the channel's messages. */
function timeOpening(channelId) {
  return new Promise((resolve) => {
    const started = performance.now();
    const observer = new MutationObserver(() => {
      if (!document.querySelector('article')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
    document.querySelector(`a[href="/chat/${channelId}"]`).click();
  });
}

async function measure(server, browser) {
  const cast = new Cast(server);
  const [bot] = await cast.bots(1);
  const channels = await cast.channels(SIZES.length, () => [bot]);
  for (const [index, size] of SIZES.entries()) await makeMany(size, (n) => say(bot, channels[index], n), 32);
  // Autovacuum does this within a minute. Until its first pass, the planner sorts a whole channel to find a page.
  await runSql(server, 'ANALYZE');

  const { user } = await cast.admin('GET', '/me');
  const { inviteUrl } = await cast.admin('POST', `/users/${user.id}/invite`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(inviteUrl.replace('/invite#', '/enter#'));
  await page.waitForURL('**/chat/*');

  // The sizes take turns, so that a change in the machine's load falls on both.
  const timings = SIZES.map(() => []);
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const [index, channelId] of channels.entries()) {
      await page.getByRole('link', { name: 'Inbox' }).click();
      await page.getByText('Nothing is waiting').waitFor();
      timings[index].push(await page.evaluate(timeOpening, channelId));
    }
  }
  return timings.map((all) => all.slice(WARM_UP_ROUNDS).map(Math.round));
}

const executablePath =
  process.env.CHROMIUM_PATH ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
const server = await startBotyard();
try {
  for (const [index, timings] of (await measure(server, browser)).entries()) {
    const range = `${Math.min(...timings)} to ${Math.max(...timings)}`;
    console.log(
      `Open a channel of ${SIZES[index]} messages: ${median(timings)} ms (${range}, ${ROUNDS} openings)`,
    );
  }
} finally {
  await browser.close();
  await server.stop();
}
