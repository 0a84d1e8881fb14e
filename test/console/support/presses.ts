/**
 * A button refuses a press just after it has moved, and asks for another. Playwright waits for a button that is at
 * rest, but a live page can move it between that look and the click. A test then does what a person does.
 */
import { Locator, Page } from 'playwright-core';

const REFUSAL = 'A button refused a press.';
const MOST_PRESSES = 3;
const refusals = new WeakMap<Page, number>();

export async function countRefusedPresses(page: Page) {
  refusals.set(page, 0);
  page.on('console', (line) => line.text() === REFUSAL && refusals.set(page, refusals.get(page)! + 1));
  // Only under the console's root: Swagger UI has buttons of the same class, which prevent the default when they work.
  await page.addInitScript(`addEventListener('click', ({ defaultPrevented, detail, target }) => {
    if (defaultPrevented && detail === 1 && target.closest('#root button.button')) console.debug('${REFUSAL}');
  })`);
}

export function pressedAgainIfRefused(button: Locator) {
  for (const way of ['click', 'dblclick', 'tap'] as const) {
    const press = button[way].bind(button);
    button[way] = async (options?: object) => {
      for (let presses = 0; presses < MOST_PRESSES; presses++) {
        const refusedBefore = refusals.get(button.page());
        await press(options);
        if (refusals.get(button.page()) === refusedBefore) return;
      }
      throw new Error(`${button} refused ${MOST_PRESSES} presses.`);
    };
  }
  return button;
}
