import { newAdmin } from '../support/cast';

const PATH = '/me/preferences';
const DEFAULTS = { locale: null, email: { approvals: true, tasks: true, mentions: true } };

test("a change keeps what it does not name, and is nobody else's", async () => {
  const ada = await newAdmin();
  const bob = await ada.addPerson('Bob');
  await ada.patch(PATH, { locale: 'ru' });
  await Promise.all([
    ada.patch(PATH, { email: { tasks: false } }),
    ada.patch(PATH, { email: { mentions: false } }),
  ]);
  expect(await ada.get(PATH)).toEqual({
    locale: 'ru',
    email: { approvals: true, tasks: false, mentions: false },
  });
  expect(await bob.get(PATH)).toEqual(DEFAULTS);
  expect(await ada.patch(PATH, { locale: null, email: { tasks: true, mentions: true } })).toEqual(DEFAULTS);
});

test('a bad value is named, and changes nothing', async () => {
  const ada = await newAdmin();
  expect(await ada.refusal('PATCH', PATH, { locale: 'fr' })).toBe('400 invalid_request locale');
  expect(await ada.refusal('PATCH', PATH, { locale: 'ru', email: { tasks: 'no' } })).toBe(
    '400 invalid_request email.tasks',
  );
  expect(await ada.get(PATH)).toEqual(DEFAULTS);
});
