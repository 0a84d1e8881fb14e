import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, RequestListener } from 'node:http';
import { AddressInfo } from 'node:net';
import express from 'express';
import { atEnd } from '../support/clean-up';
import { gate, sdkScene } from '../support/sdk';
import { eventually } from '../support/wait';

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

test('commands and clicks get their one answer, even while a message is being handled', async () => {
  const { ada, account, dm, bot, texts, errors } = await sdkScene({ attempts: 1 });
  const commands = ['secret', 'chatty'].map((name) => ({ name, description: name }));
  await ada.put(`/bots/${account.id}/commands`, { commands });
  const elements = ['quiet', 'post', 'twice'].map((id) => ({
    type: 'button' as const,
    action_id: id,
    label: id,
  }));
  const buttons = await bot.api.send(dm, { text: 'Buttons', blocks: [{ type: 'actions', elements }] });
  const { opened } = gate();
  bot.onMessage(() => opened);
  bot.onCommand('/secret', ({ text }, chat) => chat.whisper(text));
  bot.onCommand('chatty', (_command, chat) => chat.reply('One').then(() => chat.reply('Two')));
  bot.onAction('quiet', () => undefined);
  bot.onAction('post', (_click, chat) => chat.post('Posted'));
  bot.onAction('twice', (_click, chat) => chat.whisper('First').then(() => chat.whisper('Second')));
  void bot.start();
  await ada.say(dm, 'Keep busy');

  async function ask(path: string, body: object) {
    const { id } = await ada.post(path, body);
    await eventually(async () => (await ada.get(`/interactions/${id}`)).outcome);
    return ada.get(`/interactions/${id}`);
  }
  const command = (command: string) => ask(`/conversations/${dm}/commands`, { command, text: 'Psst' });
  const click = (actionId: string) => ask(`/messages/${buttons}/interactions`, { actionId });

  expect((await command('secret')).ephemeralText).toBe('Psst');
  expect((await click('quiet')).outcome).toBe('noop');
  expect((await click('post')).outcome).toBe('send_message');
  expect((await click('twice')).ephemeralText).toBe('First');
  expect((await command('chatty')).outcome).toBe('send_message');
  await eventually(async () => (await texts()).length === 4);
  expect(await texts()).toEqual(['Buttons', 'Posted', 'One', 'Two']);
  expect(errors).toMatchObject([{ message: expect.stringContaining('takes one answer') }]);
});

test("a webhook under Express takes the server's deliveries, and a long handler goes on after the answer", async () => {
  const { ada, account, dm, bot, texts } = await sdkScene();
  const { secret } = await ada.post(`/bots/${account.id}/webhook-secret`);
  const webhookUrl = await serve(express().post('/', bot.webhook(secret)).use(express.json()));
  await ada.patch(`/bots/${account.id}/integration`, { deliveryMode: 'webhook', webhookUrl });
  const { open, opened } = gate();
  bot.onMessage(({ text }, chat) => opened.then(() => chat.reply(text)));

  await ada.say(dm, 'Привет');
  const delivery = await eventually(async () =>
    (await ada.list(`/bots/${account.id}/deliveries`)).find(({ state }) => state === 'delivered'),
  );
  expect(delivery).toMatchObject({ attempts: 1, responseStatus: 202 });
  open();
  expect(await eventually(async () => (await texts())[0])).toBe('Привет');
});

describe("the webhook's checks", () => {
  const body = JSON.stringify({ event_id: 'e', event_type: 'MEMBER_LEFT', data: { conversation_id: 'c' } });

  function deliver(url: string, { secret = 'right', ageSeconds = 0, sent = body, signed = true } = {}) {
    const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
    const signature = `sha256=${createHmac('sha256', secret).update(`v1:${timestamp}:${body}`).digest('hex')}`;
    const headers = { 'X-PartyFlow-Timestamp': timestamp, 'X-PartyFlow-Signature': signature };
    return fetch(url, {
      method: 'POST',
      body: sent,
      headers: { 'Content-Type': 'application/json', ...(signed && headers) },
    }).then(({ status }) => status);
  }

  test('only a fresh delivery with the right signature reaches a handler', async () => {
    const { bot } = await sdkScene();
    let handled = 0;
    const url = await serve(bot.on('MEMBER_LEFT', () => handled++).webhook('right'));
    const faults = [
      { secret: 'wrong' },
      { ageSeconds: 400 },
      { ageSeconds: -400 },
      { sent: `${body} ` },
      { signed: false },
    ];
    for (const fault of faults) expect(await deliver(url, fault)).toBe(401);
    expect((await fetch(url)).status).toBe(405);
    expect(handled).toBe(0);

    expect(await deliver(url)).toBe(204);
    await bot.stop();
    expect(await deliver(url)).toBe(503);
    expect(handled).toBe(1);
  });

  test('a body parser in front, or no secret, is named as the cause', async () => {
    const { bot, errors } = await sdkScene();
    expect(await deliver(await serve(express().use(express.json(), bot.webhook('right'))))).toBe(500);
    expect(errors).toMatchObject([{ message: expect.stringContaining('before any body parser') }]);
    expect(() => bot.webhook(' ')).toThrow('BOTYARD_WEBHOOK_SECRET');
  });
});
