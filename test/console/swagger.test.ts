import { Page } from 'playwright-core';
import { newAdmin } from '../support/cast';
import { sharedServer } from '../support/server';
import { button, newPage } from './support/browser';

async function authorize(page: Page, scheme: string, credential: string) {
  await page.locator('.auth-wrapper button').first().click();
  const form = page.locator('.auth-container').filter({ hasText: scheme });
  await form.locator('input').fill(credential);
  await button(form, 'Apply credentials').click();
  await button(form, 'Close').click();
}

/** Presses "Try it out", edits the example as a reader would, and gives the answer that the page shows. */
async function tryOut(
  page: Page,
  tag: string,
  operationId: string,
  { id = '', edit = (example: string) => example } = {},
) {
  await page.getByRole('link', { name: tag, exact: true }).click();
  const operation = page.locator(`.opblock[id$="-${operationId}"]`);
  await operation.locator('.opblock-summary-control').click();
  await button(operation, 'Try it out').click();
  if (id) await operation.getByPlaceholder('id', { exact: true }).fill(id);
  else await operation.locator('textarea').fill(edit(await operation.locator('textarea').inputValue()));
  await button(operation, 'Execute').click();

  const answer = operation.locator('.live-responses-table tbody');
  return {
    status: await answer.locator('.response-col_status').innerText(),
    body: JSON.parse(await answer.locator('.highlight-code pre').innerText()),
  };
}

test('Swagger UI, served whole under its policy, takes a new user from a key to a bot that speaks', async () => {
  const ada = await newAdmin();
  const page = await newPage();
  const origins = new Set<string>();
  page.on(
    'request',
    (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin),
  );
  const response = await page.goto(`${sharedServer.url}/docs`);
  expect(response!.headers()['content-security-policy']).toContain("script-src 'self';");

  await authorize(page, 'apiKey', ada.key);
  const made = await tryOut(page, 'People API: bots', 'Bots_create');
  expect(made).toMatchObject({ status: '201', body: { name: 'Inbox Triage' } });
  const { token } = (
    await tryOut(page, 'People API: bot tokens and delivery', 'Integration_renewToken', { id: made.body.id })
  ).body;

  await authorize(page, 'botToken', token);
  const dm = (await ada.post('/conversations', { type: 'dm', botId: made.body.id })).id;
  const edit = (example: string) => example.replace(/0{8}[-0]+/, dm);
  expect(await tryOut(page, 'Bot API: messages', 'BotMessages_send', { edit })).toMatchObject({
    status: '200',
    body: { ok: true },
  });

  expect(await ada.messages(dm)).toMatchObject([{ text: 'Hello!', author: { id: made.body.id } }]);
  expect([...origins]).toEqual([sharedServer.url]);
});
