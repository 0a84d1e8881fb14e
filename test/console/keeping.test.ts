import { readFileSync } from 'node:fs';
import { newAdmin } from '../support/cast';
import {
  accessibilityFaults,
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
