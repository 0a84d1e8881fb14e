import { readFileSync } from 'node:fs';
import { newAdmin } from '../support/cast';
import {
  accessibilityFaults,
  actOn,
  button,
  choose,
  composer,
  confirm,
  field,
  gone,
  openAs,
  PHONE,
  savedBy,
  see,
} from './support/browser';

test('a channel is archived, exported and brought back on a phone', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('team');
  await ada.say(channel, 'Hello');
  const page = await openAs(ada, `/chat/${channel}`, PHONE);

  await choose(page, 'Channel options', 'Archive channel');
  await confirm(page, 'Archive');
  await see(page, 'This channel is archived');
  await gone(composer(page));
  expect(await accessibilityFaults(page)).toEqual([]);
  const download = await savedBy(page, () => choose(page, 'Channel options', 'Export history'));
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({ text: 'Hello' });
  await choose(page, 'Channel options', 'Unarchive channel');
  await composer(page).waitFor();
});

test('messages in an archived channel offer nothing that would add to it', async () => {
  const ada = await newAdmin();
  const grace = await ada.addPerson('Grace');
  const channel = await ada.createChannel('team');
  await ada.post(`/conversations/${channel}/members`, { userId: grace.id });
  const { id } = await ada.say(channel, 'Hello');
  await ada.put(`/messages/${id}/reactions/${encodeURIComponent('👍')}`);
  await grace.put(`/messages/${id}/reactions/${encodeURIComponent('🎉')}`);
  const page = await openAs(ada, `/chat/${channel}`);
  const row = page.getByRole('article');
  await actOn(row, 'Edit');
  await field(page, 'Edit message').waitFor();

  await ada.patch(`/conversations/${channel}`, { isArchived: true });
  await gone(field(page, 'Edit message'));
  await row.hover();
  await button(page, 'Delete').waitFor();
  const actions = await row.locator('.message-actions button').all();
  expect(await Promise.all(actions.map((action) => action.getAttribute('aria-label')))).toEqual([
    'Copy link',
    'Delete',
  ]);
  expect(await button(page, '🎉 1').isDisabled()).toBe(true);
  await button(page, '👍 1').click();
  await gone(button(page, '👍 1'));
});

test('an administrator erases a person, and sets and ends retention', async () => {
  const ada = await newAdmin();
  await ada.patch(`/users/${(await ada.addPerson('Grace')).id}`, { isActive: false });
  const page = await openAs(ada, '/organisation/people');
  await choose(page, 'Options for Grace', 'Erase');
  await confirm(page, 'Erase');
  await see(page, /^Erased$/);

  await page.getByRole('link', { name: 'Policies' }).click();
  await button(page, 'Change retention').click();
  await field(page, 'Days to keep messages').fill('90');
  expect(await accessibilityFaults(page)).toEqual([]);
  await confirm(page, 'Save');
  await see(page, 'erased after 90 days');
  await button(page, 'Change retention').click();
  await field(page, 'Days to keep messages').fill('');
  await confirm(page, 'Save');
  expect(await ada.get('/admin/retention')).toEqual({ messageDays: null });
});
