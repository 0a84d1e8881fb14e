import { execFileSync } from 'node:child_process';
import { firefox } from 'playwright-core';
import { readRun, startRun, updateRun } from '../support/agents';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { requireProgram } from '../support/process';
import { eventually } from '../support/wait';
import { button, DESKTOP, field, message, send } from './support/browser';

/** Firefox as users have it, driven over WebDriver BiDi, and not Playwright's own patched build. */
async function launchFirefox() {
  requireProgram('firefox-esr');
  const executablePath = execFileSync('which', ['firefox-esr'], { encoding: 'utf8' }).trim();
  // Without a resolver it reaches only localhost, and none of its maker's services.
  const firefoxUserPrefs = { 'network.dns.disabled': true };
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs });
  atEnd(() => browser.close());
  return browser;
}

test('in Firefox: signing in, a message, a live run that is stopped, an approval, and a reload', async () => {
  const ada = await newAdmin();
  const agent = await ada.createBot('Agent');
  const dm = await ada.openDm(agent);
  const page = await (await launchFirefox()).newPage(DESKTOP);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));

  await page.goto((await ada.post(`/users/${ada.id}/invite`)).inviteUrl);
  await field(page, 'Password').fill('correct horse battery');
  await button(page, 'Continue').click();
  await button(page, /^Account: Ada/).waitFor();
  await page.goto(`${ada.server.url}/chat/${dm}`);
  await send(page, 'Привет, **agent**');
  await eventually(async () => (await agent.history(dm)).length === 1);
  expect(await message(page, 'Привет').locator('strong', { hasText: 'agent' }).count()).toBe(1);

  const run = await startRun(agent, dm);
  await updateRun(agent, run, { status: 'writing', sequence: 2, public_text: 'Half an answer' });
  await button(message(page, 'Half an answer'), 'Stop').click();
  await eventually(async () => (await readRun(agent, run)).status === 'cancelled');

  const { approval } = await agent.post('/bot/approvals', {
    conversation_id: dm,
    title: 'Restart the queue?',
  });
  await button(message(page, 'Restart the queue?'), 'Approve').click();
  expect((await agent.get(`/bot/approvals/${approval.id}?wait=30`)).approval.status).toBe('approved');

  await page.reload();
  await message(page, 'Привет').waitFor();
  expect(faults).toEqual([]);
});
