import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { phrasebook, Phrases } from '../../src/platform/translation/phrasebook';
import { newAdmin } from '../support/cast';
import { useModel } from '../support/models';
import { ROOT } from '../support/process';
import { button, dialog, field, openAs, see } from './support/browser';
import { hostedBot } from './support/hosted';

const PHRASES: Phrases = JSON.parse(
  readFileSync(join(ROOT, 'src/platform/translation/server-ru.json'), 'utf8'),
);
const { translate } = phrasebook(PHRASES);

const SOURCES = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => ({ name, text: readFileSync(join(ROOT, 'src', name), 'utf8') }));

test('the server still writes every phrase that is translated, and each translation uses only its values', () => {
  const source = SOURCES.map(({ text }) => text).join();
  const entries = Object.entries({ ...PHRASES.sentences, ...PHRASES.clauses });
  const isWritten = (key: string) => key.split(/\{\w+\}|\|/).every((piece) => source.includes(piece.trim()));
  expect(entries.map(([key]) => key).filter((key) => !isWritten(key))).toEqual([]);
  const isFilled = ([key, russian]: string[]) =>
    (russian.match(/\{\w+\}/g) ?? []).every((name) => key.includes(name));
  expect(entries.filter((entry) => !isFilled(entry))).toEqual([]);
});

test('every plain refusal that a person can meet is translated', () => {
  const FOR_PROGRAMS =
    /\/(bot|gateway|mcp|runtime|runs|tasks|operations|http|input)\/|answers\.service|^(cli|backup|testing)/;
  /** Such a sentence speaks of the API itself, or `api-error.ts` rewords it. */
  const OF_THE_API =
    /[a-z]_[a-z]|[a-z][A-Z]|PUT|POST|URL's signature|API key|scope|another space|must add the bot/;
  const REFUSAL = /\b(?:conflict|forbidden|ApiError)\(\s*(?:'\w+',\s*)?(['"])([A-Z].*\.)\1/g;
  const sentences = SOURCES.filter(({ name }) => !FOR_PROGRAMS.test(name))
    .flatMap(({ text }) => [...text.matchAll(REFUSAL)].map((match) => match[2]))
    .filter((sentence) => !OF_THE_API.test(sentence));
  expect(sentences.length).toBeGreaterThan(40);
  expect(sentences.filter((sentence) => /\b(the|is|a|be)\b/i.test(translate(sentence)))).toEqual([]);
});

test.each([
  [
    'The model provider failed (500): The model failed. You can try asking in other words.',
    'У провайдера модели произошёл сбой (500): The model failed. Попробуйте спросить другими словами.',
  ],
  [
    'The model provider gave no answer: nothing is listening at its address (ECONNREFUSED).',
    'Провайдер модели не ответил: по его адресу никто не принимает соединения (ECONNREFUSED).',
  ],
  ['This is denied already.', 'Запрос уже отклонён.'],
  ['Tool server: file $& {name}', 'Сервер инструментов: file $& {name}'],
  ['The model provider failedness is unknown.', 'The model provider failedness is unknown.'],
])('%j is translated around what is not Botyard’s', (english, russian) => {
  expect(translate(english)).toBe(russian);
});

test('two people read one failure, each in their own language, and a refusal names the label of its field', async () => {
  const ada = await newAdmin();
  const boris = await ada.addPerson('Boris');
  const bot = await hostedBot(ada, 'Clerk');
  await ada.patch(`/bots/${bot.id}`, { visibility: 'team' });
  const channel = await ada.createChannel('ops', [boris]);
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });
  const asked = await boris.say(channel, '@Clerk hello');
  const thread = `/chat/${channel}/${asked.id}`;
  const [english, russian] = [
    await openAs(ada, thread),
    await openAs(boris, thread, { admin: ada, locale: 'ru-RU' }),
  ];

  await see(english, 'No model is set. An administrator can add one');
  await see(russian, 'Модель не задана. Администратор может добавить');
  expect(await english.locator('main').innerText()).not.toContain('no_model');
  expect((await russian.getByRole('article').last().innerText()).replace('Clerk', '')).not.toMatch(
    /[a-z]{2}/,
  );
  expect((await boris.get(`/conversations/${channel}/messages`)).data[0].text).toMatch(/^No model is set/);

  await useModel(ada);
  await russian.goto('/integrations/bots/new');
  await button(russian, 'Стендап').click();
  await field(russian, 'Название').or(field(russian, 'Имя')).fill('я'.repeat(200));
  await dialog(russian).locator('[type=submit]').click();
  await see(dialog(russian), /^Поле «[А-Я][а-я]+»: знаков должно быть не больше \d+\.$/);
  await dialog(russian).getByRole('textbox').fill('Утро');
  await dialog(russian).locator('[type=submit]').click();
  await russian.waitForURL('**/chat/*');
  const made = (await boris.list('/bots')).find(({ name }) => name === 'Утро');
  expect(made).toMatchObject({ templateId: 'standup', description: expect.stringMatching(/^Когда просят/) });
});

test('the built-in tools are described in Russian', async () => {
  const ada = await newAdmin();
  const bot = await hostedBot(ada, 'Clerk');
  const page = await openAs(ada, `/integrations/bots/${bot.id}/tools`, { locale: 'ru-RU' });
  await page.getByRole('heading', { name: 'Встроенные' }).waitFor();
  const descriptions = await page.locator('.tool-summary .hint').allInnerTexts();
  expect(descriptions).toHaveLength((await ada.list('/tool-servers'))[0].tools.length);
  expect(descriptions.filter((text) => /\b[a-z]{2}/.test(text))).toEqual([]);
});

test('every starter is offered in Russian, and in English unless that is asked for', async () => {
  const ada = await newAdmin();
  const areRussian = async (query: string) =>
    (await ada.list(`/bot-templates${query}`)).flatMap(({ name, description }) =>
      [name, description].map((text) => /^[А-Я]/.test(text)),
    );
  expect(new Set(await areRussian('?locale=ru'))).toEqual(new Set([true]));
  expect(new Set(await areRussian(''))).toEqual(new Set([false]));
});
