import { newAdmin } from '../support/cast';
import { askHosted, hostedBot } from '../support/hosting';
import { refuse, ScriptedEmbeddings } from '../support/embeddings';
import { chat, startModel, useModel } from '../support/models';
import { button, choose, confirm, dialog, field, gone, link, openAs, see, toasted } from './support/browser';

const DOLLAR = 100_000_000;

test('a failed connection test names its cause, and mending it leaves one provider with its key kept secret', async () => {
  const ada = await newAdmin();
  const model = await startModel();
  const page = await openAs(ada, '/organisation/models');

  await button(page, 'Add a provider').click();
  expect(await field(page, 'Field for the output limit').inputValue()).toBe('max_completion_tokens');
  await field(page, 'API key').fill('meant-for-the-first-preset');
  await field(page, 'Provider').selectOption('Ollama');
  expect(await field(page, 'Base URL').inputValue()).toBe('http://localhost:11434/v1');
  expect(await field(page, 'API key').inputValue()).toBe('');

  await field(page, 'Base URL').fill(model.url.replace('/v1', '/wrong'));
  await field(page, 'API key').fill('sk-not-for-the-page');
  await button(dialog(page), 'Save and test').dblclick();
  await see(dialog(page), /connection test failed.*404/);
  await field(page, 'Base URL').fill(model.url);
  await button(dialog(page), 'Save and test').click();

  await see(dialog(page), 'Choose a model');
  expect(await field(page, 'Model').inputValue()).toBe('scripted');
  expect(await ada.list('/admin/model-providers')).toMatchObject([{ name: 'Ollama', hasApiKey: true }]);
  const kept = await page.evaluate('JSON.stringify([localStorage, sessionStorage])');
  expect((await page.content()) + kept).not.toContain('sk-not');

  await button(dialog(page), 'Cancel').click();
  await see(page, 'Connected');
  await model.stop();
  await choose(page, 'Options for Ollama', 'Test again');
  await see(page.getByRole('table', { name: 'Providers' }), /refused/i);
});

test('a provider gets protocols and a header, and saving a tier checks its model once', async () => {
  const ada = await newAdmin();
  const model = await useModel(ada);
  const page = await openAs(ada, '/organisation/models');

  await choose(page, 'Options for Scripted', 'Edit');
  await field(page, 'Anthropic Messages').check();
  await button(page, 'Add a header').click();
  await field(page, 'Header').fill('X-Team');
  await button(dialog(page), 'Save and test').click();
  await see(dialog(page), 'both a name and a value');
  await field(page, 'Header value').fill('not-for-the-page');
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain('not-for');
  await confirm(page, 'Save and test');
  await see(page, 'OpenAI Chat Completions, Anthropic Messages');
  await choose(page, 'Options for Scripted', 'Edit');
  expect(await field(page, 'Header').inputValue()).toBe('X-Team');
  await field(page, 'Header').fill('X-Group');
  await confirm(page, 'Save and test');

  model.next({ toolCalls: [{ name: 'get_number' }], usage: null }, '1 '.repeat(100));
  await choose(page, 'Options for Balanced', 'Edit');
  await confirm(page, 'Save model');
  await see(page.getByRole('row', { name: /Tool calls/ }), 'Works');
  await see(page.getByRole('row', { name: /Token counts/ }), 'Costs are estimated');
  expect(model.requests.map(({ headers }) => headers['x-group'])).toEqual(Array(2).fill('not-for-the-page'));

  model.next({ status: 401 });
  await button(page, 'Check again').click();
  await see(page, 'refused the API key');
  await link(page, 'Usage').click();
  await see(page.getByRole('table', { name: 'Model calls' }), 'Check of a tier');
});

test('a model that the provider cannot list is typed, its prices are suggested, and dollars are stored exactly', async () => {
  const ada = await newAdmin();
  const model = await useModel(ada);
  const [provider] = await ada.list('/admin/model-providers');
  await ada.patch(`/admin/model-providers/${provider.id}`, { baseUrl: `${model.url}/unlisted` });
  const page = await openAs(ada, '/organisation/models');

  await choose(page, 'Options for Smart', 'Set a model');
  await see(dialog(page), 'type its name');
  await field(page, 'Input price').fill('99');
  await field(page, 'Model').fill('gemini-2.5-pro');
  await see(dialog(page), 'suggested by a price list');
  const listed = await ada.get(`/admin/model-providers/${provider.id}/prices?model=gemini-2.5-pro`);
  const suggested = { ...listed, contextTokens: listed.contextTokens ?? 32_768 };
  await field(page, 'Output price').fill('0,07');
  await confirm(page, 'Save model');

  const tier = async (name: string) => (await ada.list('/model-tiers')).find((row) => row.tier === name);
  expect(await tier('frontier')).toMatchObject({
    ...suggested,
    model: 'gemini-2.5-pro',
    outputPrice: 7_000_000,
  });
  await see(page.getByRole('row', { name: /Frontier/ }), 'As Smart');

  await choose(page, 'Options for Smart', 'Edit');
  await page.getByLabel('Take the price list’s prices').check();
  await ada.put('/admin/model-tiers/smart', {
    providerId: provider.id,
    model: 'other',
    inputPrice: 1,
    outputPrice: 1,
  });
  await button(dialog(page), 'Save model').click();
  await see(dialog(page), 'changed after you opened the form');
  expect((await tier('smart')).model).toBe('other');
  await confirm(page, 'Save model');
  expect(await tier('smart')).toMatchObject(suggested);

  await choose(page, 'Options for Smart', 'Edit');
  await field(page, 'Model').fill('deepseek-chat');
  await see(dialog(page), '00:30–16:30 UTC');
  await confirm(page, 'Save model');
  expect(await tier('smart')).toMatchObject({ longPrompt: null, schedule: [{ hours: '00:30-16:30' }] });

  await choose(page, 'Options for Smart', 'Clear');
  await confirm(page, 'Clear');
  expect(await tier('frontier')).toMatchObject({ model: 'scripted' });
});

test('a program is given the gateway, and its calls show against the caps and in the audit log', async () => {
  const ada = await newAdmin(undefined, 'Ada');
  const model = await useModel(ada, { inputPrice: 3 * DOLLAR, outputPrice: 15 * DOLLAR });
  const bot = await ada.createBot('Scout');
  const page = await openAs(ada, `/integrations/bots/${bot.id}/connect`);
  expect((await chat(bot)).status).toBe(403);

  await page.getByRole('switch').check();
  await see(page.getByRole('group', { name: 'base URL' }), `${ada.server.url}/openai/v1`);
  model.next({ text: 'Hello', usage: { inputTokens: 500_000, outputTokens: 2000 } });
  expect((await chat(bot)).status).toBe(200);
  await link(page, 'Runs and spend').click();
  await see(page.getByRole('table', { name: 'Model calls' }), '$1.53');

  await page.goto('/organisation/models');
  await button(page, 'Set caps').click();
  await field(page, 'The whole organisation').fill('100');
  await field(page, 'Each person’s bots').fill('1,75');
  await confirm(page, 'Save caps');
  await link(page, '$1.53').click();
  await see(page, 'of $100.00');
  await see(page.getByRole('table', { name: 'Usage by bot' }), 'Scout');
  await see(page.getByRole('table', { name: 'Usage by owner' }), '$1.53 of $1.75');

  await link(page, 'Audit log').click();
  await see(page, 'cap for each person’s bots $1.75');
  await see(page, 'output price $15.00');
});

test('a bot that its cap refuses shows as blocked, and its owner learns which cap holds', async () => {
  const ada = await newAdmin();
  await useModel(ada);
  const bot = await hostedBot(ada);
  await ada.patch(`/admin/bots/${bot.id}`, { adminMaxSpendMicroCents: 1000 });
  await askHosted(ada, bot, 'Hello');
  const page = await openAs(ada, `/integrations/bots/${bot.id}/runs`);
  await see(page, 'Blocked by a cap');

  await button(page, 'Set cap').click();
  await field(page, 'Cap in US dollars').fill('5');
  await field(page, 'Most for one run, in US dollars').fill('0,5');
  await confirm(page, 'Save cap');
  await toasted(page, 'the lower cap holds');
  expect(await ada.get(`/bots/${bot.id}`)).toMatchObject({
    maxSpendMicroCents: 5 * DOLLAR,
    maxRunMicroCents: DOLLAR / 2,
  });

  await page.goto('/organisation/usage');
  await see(page.getByRole('table', { name: 'Usage by bot' }), 'Blocked by a cap');
});

test('hosting a bot hides what only a program needs, and a member is told who can add the missing model', async () => {
  const ada = await newAdmin(undefined, 'Ada');
  const grace = await ada.addPerson('Grace');
  const bot = await grace.createBot();
  const page = await openAs(grace, '/integrations/bots/new', { admin: ada });
  await see(page, /No model is set.*An administrator can add one: ask Ada/);

  await page.goto(`/integrations/bots/${bot.id}/connect`);
  await page.getByRole('radio', { name: /^Hosted/ }).check();
  await see(page, 'a hosted bot cannot answer');
  await see(page, 'Saving ends the bot’s token');
  await button(page, 'Save settings').click();

  for (const text of ['Bot token', 'Model gateway', 'Events', 'Deliveries'])
    await gone(page.getByText(text, { exact: true }));
  expect(await bot.status('GET', '/bot/me')).toBe(401);

  await page.getByRole('radio', { name: /^Polling/ }).check();
  await button(page, 'Save settings').click();
  await button(page, 'Generate token').waitFor();
});

test('an embedding model is set, shows its progress and what holds it up, and is removed', async () => {
  const [ada, model] = await Promise.all([newAdmin(), ScriptedEmbeddings.start()]);
  await ada.post('/admin/model-providers', { name: 'Scripted', baseUrl: model.url });
  const bot = await ada.createBot('Clerk');
  await ada.post(`/bots/${bot.id}/knowledge`, { name: 'Leave', text: 'Everyone has 28 days of holiday.' });
  model.intercept = (_input, response) => refuse(response, 503, 'Loading model');
  const page = await openAs(ada, '/organisation/models');

  await button(page, 'Set embedding model').click();
  await field(page, 'Model').fill('mini');
  await field(page, 'Input price').fill('0.02');
  await confirm(page, 'Save model');
  expect(await ada.get('/admin/embedding-model')).toMatchObject({ model: 'mini', inputPrice: DOLLAR / 50 });
  await see(page, '0 of 1');
  await see(page, 'The model provider failed (503): Loading model');
  model.intercept = undefined;
  await see(page, 'Up to date');

  await button(page, 'Remove').click();
  await confirm(page, 'Remove');
  await see(page, 'Documents are found by their words alone.');
});
