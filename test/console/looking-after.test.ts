import { newAdmin } from '../support/cast';
import { hostedBot } from '../support/hosting';
import { useModel } from '../support/models';
import {
  accessibilityFaults,
  button,
  confirm,
  dialog,
  field,
  gone,
  link,
  openAs,
  PHONE,
  see,
  send,
  sidewaysScrollers,
  toasted,
} from './support/browser';

test('a colleague marks an answer bad, and a maintainer mends the rules beside the owner and restores them', async () => {
  const ada = await newAdmin();
  const [bob, cleo] = [await ada.addPerson('Bob'), await ada.addPerson('Cleo')];
  (await useModel(ada)).always('Leave is twenty days.');
  const bot = await hostedBot(ada, { description: 'Be kind.' });
  const home = `/integrations/bots/${bot.id}`;

  const owner = await openAs(ada, home);
  await button(owner, 'Add maintainer').click();
  await field(dialog(owner), 'Person').selectOption(bob.id);
  await confirm(owner, 'Add maintainer');
  await button(owner, 'Remove Bob').waitFor();

  const dm = (await cleo.post('/conversations', { type: 'dm', botId: bot.id })).id;
  const asker = await openAs(cleo, `/chat/${dm}`, { admin: ada });
  await send(asker, 'How long is leave?');
  await button(asker, 'Bad answer').dblclick();
  await field(dialog(asker), 'Comment').fill('It is <b>28</b> days.');

  const page = await openAs(bob, `${home}/feedback`, { admin: ada });
  await see(page, 'the person who asked has not shared it');
  await dialog(asker).getByRole('checkbox').check();
  await confirm(asker, 'Send feedback');
  await asker.locator('[aria-label="Bad answer"][aria-pressed=true]').waitFor();
  await page.reload();
  await see(page, 'It is <b>28</b> days.');
  await see(page, 'How long is leave?');
  await page.getByRole('table', { name: 'By revision' }).getByText('Revision 1').waitFor();
  expect(await link(page, 'Connect').count()).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);

  await link(page, 'Profile').click();
  await field(page, 'Standing rules').fill('Be kind. Leave is 28 days.');
  await field(owner, 'Standing rules').fill('Be brief.');
  await button(owner, 'Save profile').click();
  await toasted(owner, 'Profile saved');
  await page.reload();
  await button(page, 'Save profile').click();
  await page.locator('ins').getByText('brief').waitFor();
  expect((await ada.get(`/bots/${bot.id}`)).description).toBe('Be brief.');
  expect(await field(page, 'Standing rules').inputValue()).toBe('Be kind. Leave is 28 days.');
  await button(page, 'Replace it with mine').click();
  await toasted(page, 'Profile saved');
  await gone(button(page, 'Replace it with mine'));

  await link(page, 'Revisions').click();
  const revision = (number: number) => page.getByRole('article', { name: `Revision ${number}` });
  await revision(3).locator('ins').getByText('28').waitFor();
  await button(revision(1), 'Restore').click();
  await confirm(page, 'Restore');
  await see(revision(4), 'restored revision 1');
  expect((await ada.get(`/bots/${bot.id}`)).description).toBe('Be kind.');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewportSize(PHONE.viewport);
  expect(await sidewaysScrollers(page)).toEqual([]);
});

test("a program's plain answer is marked, and a maintainer on a phone reads that in Russian and tightens a tool", async () => {
  const ada = await newAdmin();
  const [boris, bot] = [await ada.addPerson('Boris'), await ada.createBot()];
  const path = `/bots/${bot.id}`;
  await ada.put(`${path}/maintainers`, { userIds: [boris.id] });
  await ada.patch(`${path}/tools`, { serverId: 'builtin', name: 'run_code', policy: 'ask_every_time' });
  const channel = await ada.createChannel('shop', [bot]);
  await ada.say(channel, 'How long is leave?');
  await bot.post('/bot/messages', { conversation_id: channel, content: 'Twenty days.' });

  const asker = await openAs(ada, `/chat/${channel}`);
  await asker.getByRole('article').getByText('Twenty days.').hover();
  await button(asker, 'Bad answer').dblclick();
  await field(dialog(asker), 'Comment').fill('It is 28.');
  await confirm(asker, 'Send feedback');

  const page = await openAs(boris, `/integrations/bots/${bot.id}/feedback`, {
    admin: ada,
    locale: 'ru-RU',
    ...PHONE,
  });
  for (const text of ['How long is leave?', 'Twenty days.', 'It is 28.'])
    await see(page.getByRole('main'), text);
  expect(await sidewaysScrollers(page)).toEqual([]);
  await link(page, 'Инструменты').click();
  const policy = page.getByRole('row', { name: /run_code/ }).getByRole('combobox');
  await policy.waitFor();
  expect(await policy.locator('option:not([disabled])').count()).toBe(2);
  expect(await sidewaysScrollers(page)).toEqual([]);
  await policy.selectOption('never_allow');
  await see(page, 'Сохранено');
  expect(await ada.get(`${path}/tools`)).toMatchObject({ tools: [{ policy: 'never_allow' }] });

  for (const description of ['Будь вежлив.', 'Будь краток.']) await ada.patch(path, { description });
  await link(page, 'Версии').click();
  const newest = page.getByRole('article', { name: 'Версия 5' });
  await newest.waitFor();
  expect(await newest.locator('del, ins').allTextContents()).toEqual(['вежлив', 'краток']);
});
