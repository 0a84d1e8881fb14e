import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { node, ROOT } from '../support/process';
import { eventually } from '../support/wait';
import {
  accessibilityFaults,
  button,
  choose,
  dialog,
  field,
  moveTo,
  openAs,
  PHONE,
  see,
  sidewaysScrollers,
} from './support/browser';
import { addHostedWork } from './support/hosted';
import { busyWorkspace } from './support/workspace';

jest.setTimeout(600_000);

const SOURCE = join(ROOT, 'web/src');
const CATALOG = join(SOURCE, 'i18n/ru.json');

test('every translation is in use, takes the values of its English, and has all its plural forms', async () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const source = files.map((name) => readFileSync(join(SOURCE, name), 'utf8')).join();
  const texts = Object.keys(JSON.parse(readFileSync(CATALOG, 'utf8')));
  expect(texts.filter((text) => !source.includes(text))).toEqual([]);

  // In a process of its own, because the library is an ES module.
  const script = `
    import { IntlMessageFormat } from 'intl-messageformat';
    const partsOf = (parts) => parts.flatMap((part) =>
      [part, ...partsOf([...(part.children ?? []), ...Object.values(part.options ?? {}).flatMap(({ value }) => value)])]);
    const parse = (text) => partsOf(new IntlMessageFormat(text, 'ru').getAst()).filter(({ type, value }) => type > 0 && value);
    const valuesOf = (text) => [...new Set(parse(text).map(({ value }) => value))].sort().join();
    const lacksForm = ({ pluralType, options }) => pluralType && ['one', 'few', 'many'].some((form) => !options[form]);
    const catalog = Object.entries(JSON.parse(fs.readFileSync(${JSON.stringify(CATALOG)})));
    console.log(JSON.stringify(catalog.filter(([en, ru]) => valuesOf(en) !== valuesOf(ru) || parse(ru).some(lacksForm))));`;
  const check = node(
    ['--input-type=module', '--eval', `import fs from 'node:fs';${script}`],
    {},
    { cwd: ROOT },
  );
  await check.exited;
  expect([check.stderr, check.stdout]).toEqual(['', '[]\n']);
});

test("the console follows a Russian browser, fits a phone, passes axe, and obeys a person's own choice", async () => {
  const { ada, scout, releases } = await busyWorkspace('ru.northwind.example');
  const { clerk, clerkDm } = await addHostedWork(ada);
  const page = await openAs(ada, '/inbox', { ...PHONE, locale: 'ru-RU' });
  await see(page, 'Бот Scout выполнил задачу');
  expect(await page.locator('html').getAttribute('lang')).toBe('ru');

  const paths = [
    '/inbox',
    ...[releases, clerkDm].map((id) => `/chat/${id}`),
    ...['', '/new', `/${scout.id}`, `/${scout.id}/connect`, `/${scout.id}/runs`].map(
      (path) => `/integrations/bots${path}`,
    ),
    ...['tools', 'knowledge', 'routines'].map((tab) => `/integrations/bots/${clerk.id}/${tab}`),
    ...[
      'people',
      'api-keys',
      'model-keys',
      'tool-servers',
      'machines',
      'linked-accounts',
      'bridges',
      'policies',
      'bots',
      'models',
      'usage',
      'audit-log',
    ].map((name) => `/organisation/${name}`),
  ];
  const faults: string[] = [];
  for (const path of paths) {
    await moveTo(page, path);
    await page.getByRole('main').getByRole('heading').first().waitFor();
    await eventually(async () => (await page.getByRole('progressbar').count()) === 0);
    const text = await page.getByRole('main').innerText();
    const found = [...(await sidewaysScrollers(page)), ...(await accessibilityFaults(page))];
    if (!/[а-я]/.test(text) || text.includes('Такой страницы нет'))
      found.push('it is not the page in Russian');
    faults.push(...found.map((fault) => `${path}: ${fault}`));
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `ru-${paths.indexOf(path)}.png`) });
  }
  expect(faults).toEqual([]);

  const desktop = await openAs(ada, '/inbox');
  await choose(desktop, /^Account:/, 'Notifications');
  await field(dialog(desktop), 'Language').selectOption('Русский');
  await button(dialog(desktop), 'Save').click();
  await see(desktop, 'Входящие');
  expect(await ada.get('/me/preferences')).toMatchObject({ locale: 'ru' });
});
