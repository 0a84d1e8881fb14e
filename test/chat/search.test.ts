import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { idsOf, newAdmin, Person } from '../support/cast';
import { upload } from '../support/files';
import { sharedServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

const pathOf = (q: string, more = '') => `/search/messages?q=${encodeURIComponent(q)}${more}`;
const search = (person: Person, q: string, more = '') => person.list(pathOf(q, more));
const texts = async (person: Person, q: string, more = '') =>
  (await search(person, q, more)).map(({ text }) => text);
const finds = (person: Person, q: string, count = 1) =>
  eventually(async () => (await search(person, q)).length === count);
const entryOf = async (id: string) =>
  (await sharedServer.sql('SELECT xmin::text, words FROM search_entries WHERE message_id = $1', [id]))[0];

describe.each(['the embedded locale', 'the C locale'])('in %s', (locale) => {
  const TEXTS = [
    'Отчеты за май готовы',
    'The REPORTS were running late',
    'A late report, to be or not to be',
    '明天的会议改到下午三点',
    '東京タワーでミーティングがあります',
    'Meet at the Café, see https://example.com/q3_budget.xlsx',
    'Use git push --force <b>never</b>',
    'Reim\u00ADburse\u00AD\nment in der Straße',
    'مُدَّةُ الإجـــازة',
    '员工的年\r\n假是十天',
  ];
  let ada: Person;

  beforeAll(async () => {
    let server = sharedServer;
    if (locale === 'the C locale') {
      const name = `test_${randomUUID().slice(0, 8)}`;
      await server.sql(`CREATE DATABASE ${name} TEMPLATE template0 LOCALE_PROVIDER libc LOCALE 'C'`);
      server = await startServer({ DATABASE_URL: server.databaseUrl.replace(/postgres$/, name) });
    }
    ada = await newAdmin(server);
    const channel = await ada.createChannel('plans');
    for (const text of TEXTS) await ada.say(channel, text);
    await finds(ada, 'never');
  });

  test.each([
    ['отчёт', [0]],
    ['ОТЧЕ\u0308ТАМИ готовый', [0]],
    ['report', [2, 1]],
    ['runs reported', [1]],
    ['"late report"', [2]],
    ['«report late»', []],
    ['“to be or not', [2]],
    ['report -running', [2]],
    ['late -"late report"', [1]],
    ['会议', [3]],
    ['下午三点', [3]],
    ['点', [3]],
    ['议会', []],
    ['タワー ﾐｰﾃｨﾝｸﾞ', [4]],
    ['cafe budget example.com', [5]],
    ['--force', [6]],
    ['reimbursement STRASSE', [7]],
    ['مدة الاجازة', [8]],
    ['年假', [9]],
    ["' & | ! :* \\", []],
  ])('%s finds its messages', async (q, expected) => {
    expect(await texts(ada, q)).toEqual(expected.map((index) => TEXTS[index]));
  });

  test.each([
    ['отчёт', '[Отчеты] за май готовы'],
    ['run report -never', 'The [REPORTS] were [running] late'],
    ['下午三点 会', '明天的[会]议改到[下午三点]'],
    ['年假', '员工的[年 假]是十天'],
    ['never', 'Use git push --force <b>[never]</b>'],
  ])('the excerpt for %s marks the matches', async (q, marked) => {
    const [{ excerpt }] = await search(ada, q);
    expect(excerpt.map(({ text, isMatch }: any) => (isMatch ? `[${text}]` : text)).join('')).toBe(marked);
  });

  test('no query fails', async () => {
    const piece = fc.oneof(
      fc.constantFrom('"', '-', ' ', "'", '会', '1e5', '½', 'ำ'),
      fc.string({ unit: 'grapheme' }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        expect(await ada.status('GET', pathOf(`a${pieces.join('')}`))).toBe(200);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

test('a person finds only what is in the conversations that they are in now', async () => {
  const [ada, eve] = [await newAdmin(), await newAdmin()];
  const ben = await ada.addPerson('Ben');
  const shared = await ada.createChannel('shared', [ben], 'private');
  const [open, closed] = [await ada.createChannel('open'), await ada.createChannel('closed', [], 'private')];
  for (const [id, name] of [
    [shared, 'shared'],
    [open, 'open'],
    [closed, 'closed'],
  ])
    await ada.say(id, `plan ${name}`);
  await finds(ada, 'plan', 3);

  expect(await texts(ben, 'plan')).toEqual(['plan shared']);
  expect(await texts(eve, '-nothing')).toEqual([]);
  expect(await ben.status('GET', pathOf('plan', `&conversationId=${closed}`))).toBe(404);
  await ada.delete(`/conversations/${shared}/members/${ben.id}`);
  expect(await texts(ben, 'plan')).toEqual([]);
});

test('filters narrow the results, and pages skip and repeat nothing', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const [plans, news] = [await ada.createChannel('plans', [bot]), await ada.createChannel('news')];
  const sent: any[] = [];
  for (const index of times(7, Number))
    sent.unshift(await ada.say(index < 2 ? news : plans, `note ${index}`));
  const byBot = await bot.say(plans, 'note');
  await finds(ada, 'note', 8);

  expect(idsOf(await ada.list(pathOf('note'), 3))).toEqual([byBot, ...idsOf(sent)]);
  expect(await texts(ada, 'note', `&conversationId=${news}`)).toEqual(['note 1', 'note 0']);
  expect(idsOf(await search(ada, 'note', `&authorId=${bot.id}`))).toEqual([byBot]);
  const range = `&since=${sent[4].createdAt}&until=${sent[3].createdAt}`;
  expect(await texts(ada, 'note', range)).toEqual(['note 3', 'note 2']);
  expect(await ada.refusal('GET', pathOf(' '))).toBe('400 invalid_request q');
});

test('file names, blocks and the far end of a long message are found', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const dm = await ada.openDm(bot);
  await ada.say(dm, '', { fileIds: [await upload(ada, dm, 'Смета_2026.txt')] });
  const blocks = [{ type: 'fields', fields: [{ label: 'Region', value: 'Lisbon' }] }];
  await bot.say(dm, '', { metadata_json: JSON.stringify({ blocks, hidden: 'unseen' }) });
  await ada.say(dm, `${'😀 filler '.repeat(1500)}needle ${'😀'.repeat(500)}`);

  for (const q of ['сметы', 'lisbon', 'needle']) await finds(ada, q);
  expect(await search(ada, 'unseen')).toEqual([]);
  const [{ excerpt }] = await search(ada, 'needle');
  expect(excerpt.map(({ text }: any) => text).join('|')).toMatch(/^….{40,70}\|needle\| 😀{50,150}…$/u);
});

test('deleted and edited-out text is not found even for a moment, and a delete erases the entry', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('plans');
  const [edited, deleted] = [await ada.say(channel, 'apple one'), await ada.say(channel, 'apple two')];
  await finds(ada, 'apple', 2);

  await ada.patch(`/messages/${edited.id}`, { text: 'pear' });
  await ada.delete(`/messages/${deleted.id}`);
  expect(await entryOf(deleted.id)).toBeUndefined();
  expect(await search(ada, 'apple')).toEqual([]);
  await finds(ada, 'pear');
  expect(await entryOf(deleted.id)).toBeUndefined();
});

test("a run's progress is not indexed piece by piece, and its answer is found", async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const dm = await ada.openDm(bot);
  const { agent_run: run } = await bot.post('/bot/agent_runs', {
    conversation_id: dm,
    idempotency_key: 'one',
  });
  let sequence = run.sequence;
  const report = (status: string, public_text: string) =>
    bot.patch(`/bot/agent_runs/${run.id}`, { status, sequence: ++sequence, public_text });
  const streamUntilIndexed = async (word: string) => {
    await report('writing', `piece ${sequence}`);
    await ada.say(dm, word);
    return eventually(async () => {
      await report('writing', `piece ${sequence}`);
      return (await search(ada, word)).length === 1 && entryOf(run.message_id);
    });
  };

  const entry = await streamUntilIndexed('first');
  expect(entry.words).toBeNull();
  expect(await streamUntilIndexed('second')).toEqual(entry);
  // On a busy node, seconds pass between two pieces.
  await sharedServer.sql("UPDATE messages SET edited_at = now() - interval '3 seconds' WHERE id = $1", [
    run.message_id,
  ]);
  for (const word of ['third', 'fourth']) await ada.say(dm, word).then(() => finds(ada, word));
  expect(await entryOf(run.message_id)).toEqual(entry);
  await report('completed', 'The final answer');
  await finds(ada, 'final');
});

test('a backlog and a burst are indexed whole, and an old rare word is found behind them', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('archive');
  const { id, msgIndex } = await ada.say(channel, 'rare');
  await finds(ada, 'rare');
  // They all share one time. The first 3,000 are left to the backlog, as after an upgrade.
  await sharedServer.sql(
    `WITH copies AS (
       INSERT INTO messages SELECT (jsonb_populate_record(m, jsonb_build_object(
         'id', 'f' || substr(gen_random_uuid()::text, 2), 'msg_index', msg_index + n, 'text', 'common'))).*
       FROM messages m, generate_series(1, 5500) n WHERE id = $1
     ), marked AS (UPDATE search_marks SET msg_index = $3 + 3000, backlog = $3 + 3000 WHERE conversation_id = $2)
     UPDATE conversations SET last_msg_index = $3 + 5500 WHERE id = $2`,
    [id, channel, msgIndex],
  );
  const count = 'SELECT count(*)::int FROM search_entries WHERE conversation_id = $1';
  await eventually(async () => (await sharedServer.sql(count, [channel]))[0].count === 5501);
  expect(await texts(ada, 'rare')).toEqual(['rare']);
  expect((await ada.get(pathOf('common'))).data).toHaveLength(50);
});

test('a message whose stored words were folded in an older way is indexed again from the backlog', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('old');
  const { id } = await ada.say(channel, 'Reim\u00ADbursement');
  await finds(ada, 'reimbursement');
  await sharedServer.sql("UPDATE search_entries SET words = 'reim:1 bursement:2' WHERE message_id = $1", [
    id,
  ]);
  expect(await texts(ada, 'reimbursement')).toEqual([]);
  await sharedServer.sql('UPDATE search_marks SET backlog = 1000 WHERE conversation_id = $1', [channel]);
  await finds(ada, 'reimbursement');
});
