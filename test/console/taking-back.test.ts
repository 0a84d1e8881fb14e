import { Page, Route } from 'playwright-core';
import { newAdmin, Person } from '../support/cast';
import { nextEvent } from './support/bots';
import { button, composer, field, gone, link, message, openAs, see, send, toasted } from './support/browser';

const standing = async (reader: Person, channel: string) =>
  (await reader.messages(channel))
    .filter(({ system, isDeleted }) => !system && !isDeleted)
    .map(({ text, attachments }) => [text, ...attachments.map(({ fileName }: any) => fileName)].join(' + '));

const attach = (page: Page, name: string) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(name) });

const onSends = (page: Page, handle: (route: Route) => Promise<unknown>) =>
  page.route(/\/messages(\/withdraw)?$/, (route) =>
    route.request().method() === 'POST' ? handle(route) : route.fallback(),
  );

test('Edit and Discard take back a waiting message, whether it has arrived or is still on its way', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('ops');
  const page = await openAs(ada, `/chat/${channel}`);
  await page.route('**/api/v1/stream', (route) => route.abort());
  await page.reload();
  let line: 'loses answers' | 'holds requests' | 'works' = 'loses answers';
  const held: Route[] = [];
  await onSends(page, async (route) => {
    if (line === 'works') return route.fallback();
    if (line === 'holds requests') held.push(route);
    else if (route.request().url().endsWith('/messages')) await route.fetch();
    await route.abort();
  });

  await attach(page, 'bill.txt');
  await send(page, 'pay 100');
  await button(page.locator('.letter'), 'Edit').click();
  expect(await standing(ada, channel)).toEqual(['pay 100 + bill.txt']);
  await see(page, 'Taking a message back');
  await send(page, 'pay 200');
  line = 'works';
  await toasted(page, 'had already arrived');
  await message(page, 'pay 200').waitFor();
  expect(await standing(ada, channel)).toEqual(['pay 200 + bill.txt']);

  line = 'holds requests';
  await send(page, 'pay 300');
  await button(page, 'Discard').click();
  await page.reload();
  await see(page, 'Taking a message back');
  line = 'works';
  await gone(page.locator('.letter'));
  const late = held[0].request();
  const key = { 'idempotency-key': late.headers()['idempotency-key'] };
  expect(
    (await ada.request('POST', `/conversations/${channel}/messages`, late.postDataJSON(), key)).status,
  ).toBe(409);
  expect(await standing(ada, channel)).toEqual(['pay 200 + bill.txt']);
});

test('a waiting message never shows beside its delivered self, and a waiting reply shows with its thread closed', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('ops');
  const root = await ada.say(channel, 'Lunch?');
  const page = await openAs(ada, `/chat/${channel}`);
  await onSends(page, (route) => route.fetch());
  for (const text of ['unanswered', 'the next one']) {
    await send(page, text);
    await message(page, text).waitFor({ timeout: 15_000 });
    expect(await page.locator('.letter').count()).toBe(0);
  }

  await onSends(page, (route) => route.abort());
  await page.goto(`/chat/${channel}/${root.id}`);
  await field(page, 'Reply').fill('At noon');
  await field(page, 'Reply').press('Enter');
  await button(page, 'Close thread').click();
  await link(page, 'A reply in a thread').waitFor();
  await see(page.locator('.letter'), 'At noon');
});

test('a picked command names its bot for that line alone, and leaves no file behind in silence', async () => {
  const ada = await newAdmin();
  const [alpha, beta] = [await ada.createBot('Alpha'), await ada.createBot('Beta')];
  const offer = ({ id }: { id: string }, ...names: string[]) =>
    ada.put(`/bots/${id}/commands`, { commands: names.map((name) => ({ name, description: name })) });
  await offer(alpha, 'only', 'deploy');
  await offer(beta, 'deploy');
  const page = await openAs(ada, `/chat/${await ada.createChannel('ops', [alpha, beta])}`);
  const pick = async (name: RegExp) => {
    await composer(page).fill('/');
    await page.getByRole('option', { name }).click();
  };

  await pick(/only/);
  await send(page, '/deploy prod');
  await toasted(page, 'Several bots here have /deploy');

  await pick(/deploy.*Beta/);
  await attach(page, 'plan.txt');
  await send(page, '/deploy prod');
  await toasted(page, 'A command cannot carry files');
  await button(page, 'Remove plan.txt').click();
  await composer(page).press('Enter');
  expect(await nextEvent(beta, 'SLASH_COMMAND')).toMatchObject({ text: 'prod' });
  await button(page, 'Stop waiting').click();
  await gone(page.getByText('Waiting for Beta'));
  await send(page, '/deploy again');
  await toasted(page, 'Several bots here have /deploy');

  await pick(/deploy.*Beta/);
  await offer(beta);
  await composer(page).press('Enter');
  await toasted(page, 'Beta no longer has /deploy');
  expect(await alpha.newEvents()).toEqual([]);
});
