import { readFileSync } from 'node:fs';
import type { AxeResults } from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { Person } from '../../support/cast';
import { atEnd } from '../../support/clean-up';
import { nodeRequire } from '../../support/node-require';
import { onPath } from '../../support/process';
import { eventually } from '../../support/wait';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const { chromium }: typeof import('playwright-core') = nodeRequire('playwright-core');

const CHEAP_TO_RUN = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  // A page lives for seconds, too few for optimised code to repay its compiling.
  '--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32',
];

/** A toast goes after three seconds, or when the next one comes, so the page keeps their texts for `toasted`. */
const KEEP_TOASTS = `
  window.toasts = [];
  addEventListener('beforetoggle', ({ target, newState }) => {
    if (newState === 'open' && target.matches('.toast')) toasts.push(target.textContent);
  }, true);`;

let browser: Promise<Browser> | undefined;
const faults: string[] = [];

function findChromium() {
  // The shell is the same engine without the browser's windows, which take half of the processor's time.
  const found = process.env.CHROMIUM_PATH ?? ['chromium-headless-shell', 'chromium'].flatMap(onPath)[0];
  if (!found) throw new Error('Install chromium, or set CHROMIUM_PATH.');
  return found;
}

/** Every test also fails on an uncaught error, a breach of the Content-Security-Policy or an alert box. */
afterEach(async () => {
  for (const context of (await browser)?.contexts() ?? []) await context.close();
  expect(faults.splice(0)).toEqual([]);
});

export async function newPage(options: BrowserContextOptions = DESKTOP) {
  if (!browser) {
    browser = chromium.launch({ executablePath: findChromium(), args: CHEAP_TO_RUN });
    atEnd(async () => (await browser)?.close());
  }
  const page = await (await browser).newPage({ locale: 'en-GB', reducedMotion: 'reduce', ...options });
  await page.addInitScript(KEEP_TOASTS);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`A script opened a box: ${dialog.message()}`));
  page.on('console', (line) => {
    // The browser logs every refusal by the API, and many tests ask for one.
    if (line.type() === 'error' && !line.text().startsWith('Failed to load resource'))
      faults.push(line.text());
  });
  return page;
}

/** A browser in which `person` is signed in, by a link from the administrator, with the stream open. */
export async function openAs(
  person: Person,
  path: string,
  { admin = person, ...options }: BrowserContextOptions & { admin?: Person } = {},
) {
  const { inviteUrl } = await admin.post(`/users/${person.id}/invite`);
  const page = await newPage({ ...DESKTOP, baseURL: person.server.url, ...options });
  await page.request.post('/api/v1/auth/accept-invite', {
    data: { token: new URL(inviteUrl).hash.slice(1) },
    headers: { origin: person.server.url },
    failOnStatusCode: true,
  });
  await Promise.all([page.waitForResponse('**/api/v1/stream'), page.goto(path)]);
  return page;
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true });
export const link = (scope: Scope, name: string | RegExp) => scope.getByRole('link', { name, exact: true });
export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });
export const dialog = (page: Page) => page.getByRole('dialog');
export const message = (scope: Scope, text: string | RegExp) =>
  scope.getByRole('article').filter({ hasText: text });
export const composer = (page: Page) => page.getByRole('textbox', { name: /^Message / });

export const see = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();
export const gone = (locator: Locator) => locator.waitFor({ state: 'hidden' });

/** Waits for a toast with this text that is on the page, or has been since the last such wait. */
export async function toasted(page: Page, text: string) {
  const read = `[...toasts.splice(0), document.querySelector('.toast')?.textContent ?? '']`;
  await eventually(async () => (await page.evaluate<string[]>(read)).some((one) => one.includes(text)));
}

/** Goes to a screen as a link does, at a third of the cost of loading the console again. */
export async function moveTo(page: Page, path: string) {
  const push = (to: string) =>
    page.evaluate(
      `history.pushState(null, '', ${JSON.stringify(to)}); dispatchEvent(new PopStateEvent('popstate'))`,
    );
  // By way of an empty screen, so that nothing of the last one can be taken for the next.
  const notFound = page.getByText(/^(There is no such page|Такой страницы нет)$/);
  await push('/nowhere');
  await notFound.waitFor();
  await push(path);
  await gone(notFound);
}

export async function send(page: Page, text: string) {
  await composer(page).fill(text);
  await composer(page).press('Enter');
}

export async function actOn(row: Locator, action: string) {
  await row.hover();
  await button(row, action).click();
}

export async function choose(page: Page, menu: string | RegExp, entry: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: entry }).click();
}

/** Presses a button of the open dialog, and waits until the dialog has closed. */
export async function confirm(page: Page, label: string) {
  await button(dialog(page), label).click();
  await gone(dialog(page));
}

/** Lets the next such write to `path` reach the server, and drops its answer. */
export async function loseAnswerTo(page: Page, path: string, method = 'POST') {
  let isLost = false;
  await page.route(`**/api/v1${path}`, async (route) => {
    if (isLost || route.request().method() !== method) return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

/** The file that the browser saves when `act` runs. */
export async function savedBy(page: Page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return download;
}

/** What axe rates serious or critical on the page as it is now. */
export async function accessibilityFaults(page: Page, onlyRules?: string[]) {
  if (!(await page.evaluate('"axe" in window'))) {
    await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    // A rule's impact is fixed, and what these would find is not read.
    await page.evaluate(`axe.configure({
      rules: axe._audit.rules
        .filter(({ impact }) => impact === 'minor' || impact === 'moderate')
        .map(({ id }) => ({ id, enabled: false })),
    })`);
  }
  const options = JSON.stringify({ resultTypes: ['violations'], runOnly: onlyRules });
  const { violations } = await page.evaluate<AxeResults>(
    `axe.run(${options}).then(({ violations }) => ({ violations }))`,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

export function sidewaysScrollers(page: Page) {
  return page
    .locator('html, .page-scroll, .chat-scroll, dialog')
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.tagName}.${box.className} is too wide`),
    );
}
