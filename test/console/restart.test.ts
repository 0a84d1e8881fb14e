import { newAdmin } from '../support/cast';
import { startServer } from '../support/server';
import { button, gone, link, message, openAs, see, send } from './support/browser';

test('a page left open across a crash catches up on all it missed, and sends what was held back once', async () => {
  const server = await startServer();
  const otherNode = await server.addNode();
  const ada = await newAdmin(server);
  const grace = await ada.addPerson('Grace');
  const channel = await ada.createChannel('ops', [grace]);
  const dm = await grace.openDm(ada);
  const [toEdit, toDelete] = [await grace.say(channel, 'draft plan'), await grace.say(channel, 'wrong room')];
  const page = await openAs(ada, `/chat/${channel}`);
  await see(page, 'wrong room');

  await server.stop('SIGKILL');
  await see(page, 'Reconnecting');
  const elsewhere = grace.on(otherNode);
  await elsewhere.patch(`/messages/${toEdit.id}`, { text: 'final plan' });
  await elsewhere.delete(`/messages/${toDelete.id}`);
  await elsewhere.post(`/conversations/${channel}/messages`, {
    text: 'in a thread',
    parentMessageId: toEdit.id,
  });
  await elsewhere.post(`/conversations/${channel}/messages`, { text: 'while you were away' });
  await elsewhere.post(`/conversations/${dm}/messages`, { text: 'psst' });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'log.txt', mimeType: 'text/plain', buffer: Buffer.from('up') });
  await send(page, 'typed offline');
  await send(page, 'and this');
  await see(page.getByRole('log'), 'Waiting to be sent');
  await server.start();

  await gone(page.getByText('Reconnecting'));
  await see(page, 'while you were away');
  await link(message(page, 'final plan'), '1 reply').waitFor();
  await see(page, 'This message was deleted.');
  await link(page, /Grace 1 unread/).waitFor();
  await button(message(page, 'typed offline'), /^Download log.txt/).waitFor();
  await message(page, 'and this').waitFor();
  await grace.say(channel, 'live again');
  await see(page, 'live again');
  expect(await page.locator('.message-text .markdown').allInnerTexts()).toEqual([
    'final plan',
    'while you were away',
    'typed offline',
    'and this',
    'live again',
  ]);
});
