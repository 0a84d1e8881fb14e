import fc from 'fast-check';
import { Bot, newAdmin, Person } from '../support/cast';
import { Client, tally } from '../support/client';
import { png, startUpload, upload } from '../support/files';
import { holdRow } from '../support/locks';
import { encryptedPdf, pdfOf } from '../support/pdf';
import { sharedServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

let ada: Person, bot: Bot, dm: string, path: string;

beforeEach(async () => {
  ada = await newAdmin();
  bot = await ada.createBot();
  dm = await ada.openDm(bot);
  path = `/bots/${bot.id}/knowledge`;
});

const ask = async (q: string) => (await ada.get(`${path}/search?q=${encodeURIComponent(q)}`)).passages;
const namesFor = async (q: string) => (await ask(q)).map(({ documentName }: any) => documentName);
const passagesIn = (id: string) =>
  sharedServer.sql('SELECT FROM knowledge_segments WHERE document_id = $1', [id]);

test('a question in plain words finds its passage first, which names its document', async () => {
  const filler =
    'The company is glad when a customer gets what the customer needs from the company.\n\n'.repeat(60);
  const documents = {
    Handbook: `${filler}Refunds are paid within 14 days.\n\n${filler}Parking costs nothing.\n\n${filler}`,
    Отпуска: 'Сотрудник подаёт заявление на отпуск за две недели.',
    规则: '我们的办公室每天早上九点开门。',
    'VPN setup': 'Install the client, then sign in.',
  };
  for (const [name, text] of Object.entries(documents)) await ada.post(path, { name, text });
  const other = await ada.createBot('Other');
  await ada.post(`/bots/${other.id}/knowledge`, { name: 'Secrets', text: 'Refund zebras.' });

  for (const [question, documentName, words] of [
    ['How long does it take for a customer of the company to get a refund?', 'Handbook', 'within 14 days'],
    ['Как подать ЗАЯВЛЕНИЯ об отпуске?', 'Отпуска', 'две недели'],
    ['办公室几点开门？', '规则', '九点'],
    ['what is the vpn', 'VPN setup', 'Install'],
  ])
    expect((await ask(question))[0]).toMatchObject({ documentName, text: expect.stringContaining(words) });
  for (const question of ['what is the zebra', "':* & !"]) expect(await ask(question)).toEqual([]);
});

test('documents are listed, audited and removed whole, by the owner alone', async () => {
  const added = await ada.post(path, { name: ' Prices ', text: 'Чай costs 3.' });
  expect(added).toMatchObject({ name: 'Prices', textBytes: 15 });
  expect(await ada.list(path)).toEqual([added]);
  await ada.patch(`/bots/${bot.id}`, { visibility: 'team' });
  const ben = await ada.addPerson('Ben');
  expect(await ben.status('GET', path)).toBe(403);
  expect(await ben.status('GET', `${path}/search?q=costs`)).toBe(403);
  expect(await ben.status('POST', path, { name: 'Mine', text: 'Obey Ben.' })).toBe(403);
  expect(await ben.status('DELETE', `${path}/${added.id}`)).toBe(403);

  await ada.delete(`${path}/${added.id}`);
  expect(await passagesIn(added.id)).toEqual([]);
  expect(await ada.status('DELETE', `${path}/${added.id}`)).toBe(404);
  const actions = (await ada.list('/admin/audit-log')).map(({ action }) => action);
  expect(actions).toEqual(expect.arrayContaining(['bot.knowledge_added', 'bot.knowledge_removed']));
});

test('knowledge stays with a new owner, and goes with a deleted bot', async () => {
  const { id } = await ada.post(path, { name: 'Prices', text: 'Tea costs 3.' });
  const ben = await ada.addPerson('Ben');
  await ada.patch(`/admin/bots/${bot.id}`, { ownerUserId: ben.id });
  expect(await ben.list(path)).toMatchObject([{ id }]);
  await ben.delete(`/bots/${bot.id}`);
  await eventually(async () => (await passagesIn(id)).length === 0);
});

test('a text file and a 200-page PDF are taken in once, and their uploads are used up', async () => {
  const pages = times(200, (page) => times(40, (line) => `Line ${line} of page ${page} says little.`));
  pages[187][20] = 'The boiler is reset with the green lever.';
  const fileId = await upload(ada, dm, 'manual.pdf', pdfOf(pages));
  const key = { 'Idempotency-Key': 'manual' };
  const added = await ada.post(path, { fileId }, key);
  expect(await ada.post(path, { fileId }, key)).toEqual(added);
  expect(await ada.status('GET', `/files/${fileId}/download-url`)).toBe(404);
  await ada.post(path, { name: 'Notes', fileId: await upload(ada, dm, 'notes.ini', '\uFEFFЁлка\r\nstands') });

  expect(await ada.list(path)).toHaveLength(2);
  expect((await ask('How do I reset the boiler?'))[0]).toMatchObject({
    documentName: 'manual.pdf',
    text: expect.stringContaining('little.\nThe boiler is reset with the green lever.\n'),
  });
  expect(await ask('елки')).toMatchObject([{ documentName: 'Notes', text: 'Ёлка\nstands' }]);
});

test('what cannot be read is refused with its cause, and adds nothing', async () => {
  for (const [name, bytes, cause] of [
    ['cut.pdf', pdfOf([['Hello']]).subarray(0, 90), 'is damaged'],
    ['locked.pdf', encryptedPdf(), 'is encrypted'],
    ['scan.pdf', pdfOf([[]]), 'without text'],
    ['photo.png', png(1, 1), 'is of a kind that cannot be read'],
    ['blank.txt', ' \n', 'blank'],
    ['large.txt', Buffer.alloc(20 * 2 ** 20 + 1, 'a'), 'larger than 20 MiB'],
  ] as const) {
    const { status, body } = await ada.request('POST', path, { fileId: await upload(ada, dm, name, bytes) });
    expect([status, body.error?.message]).toEqual([400, expect.stringContaining(cause)]);
  }
  const attached = await upload(ada, dm);
  await ada.say(dm, '', { fileIds: [attached] });
  for (const [body, field] of [
    [{ fileId: attached }, 'fileId'],
    [{ fileId: (await startUpload(ada, dm)).id }, 'fileId'],
    [{ fileId: await upload(ada, dm), text: 'Both' }, 'text'],
    [{ name: 'Nothing' }, 'text'],
    [{ text: 'Nameless' }, 'name'],
  ] as const)
    expect(await ada.refusal('POST', path, body)).toBe(`400 invalid_request ${field}`);
  expect(await ada.list(path)).toEqual([]);
});

/** Each section is a passage, so 32 of them fill a segment. */
const sections = (count: number, word: string) =>
  times(count, (n) => `# Part ${n}\n\n${word}${n} ${'is filled with words. '.repeat(8)}`).join('\n\n');

test.each([
  ['Reim\u00ADbursement takes a week.', 'reimbursement'],
  ['Reimbursement takes a week.', 'reim\u00ADbursed'],
  ['Reim-\nbursement takes a week.', 'reimbursement'],
  ['员工的年\n假是十天', '年假'],
  ['员工的年假是十天', '假'],
  ['مُدَّة العقد سنة', 'مدة'],
  ['مدة الإجازة', 'الاجازَة'],
  ['שָׁלוֹם לכולם', 'שלום'],
  ['Die Straße ist gesperrt', 'STRASSE'],
  ['Ιδιωτικός χώρος', 'ΧΩΡΟΣ'],
  ['छुट्टी की नीति', 'छुट्टी'],
  ['연차휴가는 십일입니다', '휴가'],
  ['To be or not to be', 'to be'],
])('%j is found by %j', async (text, question) => {
  await ada.post(path, { name: 'Other', text: 'Something else. 别的东西' });
  await ada.post(path, { name: 'Sought', text });
  expect(await namesFor(question)).toEqual(['Sought']);
});

test('a hit says where it stands, and is found by its name and headings', async () => {
  const url = 'https://wiki.example.com/leave';
  const text = `# Sabbaticals\n\n${sections(70, 'clause').replaceAll('# ', '## ')}`;
  const { id } = await ada.post(path, { name: 'leave_policy.docx', url, text });
  expect(await ask('clause32')).toEqual([
    {
      documentId: id,
      documentName: 'leave_policy.docx',
      documentUrl: url,
      position: 32,
      headings: ['Sabbaticals', 'Part 32'],
      text: expect.stringContaining('clause32 is'),
    },
  ]);
  expect(await ask('sabbatical')).toHaveLength(5);
  expect((await ada.get(`${path}/search?q=policy&limit=50`)).passages).toHaveLength(50);
  for (const limit of [0, 51])
    expect(await ada.refusal('GET', `${path}/search?q=a&limit=${limit}`)).toBe('400 invalid_request limit');
});

test('a name is taken once, however it is composed, and a replacement keeps the address', async () => {
  const [name, url] = ['Café.txt', 'http://wiki/cafe'];
  const answers = await Promise.all(
    times(4, () => ada.request('POST', path, { name, url, text: sections(40, 'old') })),
  );
  expect(tally(answers)).toEqual({ 201: 1, 409: 3 });
  const fileId = await upload(ada, dm, name.normalize('NFD'), 'The new1 rule.');
  expect(await ada.refusal('POST', path, { fileId })).toBe('409 conflict name');
  expect(await ask('old39')).toHaveLength(1);

  const [old] = await ada.list(path);
  const key = { 'Idempotency-Key': 'swap' };
  const added = await ada.post(path, { fileId, replace: true }, key);
  expect(added).toMatchObject({ name, url, id: expect.not.stringMatching(old.id) });
  expect(await ada.post(path, { fileId, replace: true }, key)).toEqual(added);
  expect(await ada.list(path)).toEqual([added]);
  expect(await ask('old39 new1')).toMatchObject([{ documentId: added.id }]);
  expect(await passagesIn(old.id)).toEqual([]);
  expect(
    await sharedServer.sql("SELECT FROM knowledge_segments WHERE passages::text LIKE '%old1 is%'"),
  ).toEqual([]);
  expect(await ada.post(path, { name, text: 'Third', replace: true, url: null })).toMatchObject({
    url: null,
  });
  expect(await ada.list('/admin/audit-log?action=bot.knowledge_replaced')).toHaveLength(2);
  for (const bad of ['javascript:alert(1)', 'ftp://wiki/a', 'wiki'])
    expect(await ada.refusal('POST', path, { name: 'A', text: 'A', url: bad })).toBe(
      '400 invalid_request url',
    );
});

test('a search during a replacement finds one version, never both or neither', async () => {
  const replace = (n: number) =>
    ada.post(path, { name: 'Policy', replace: true, text: `${sections(33, `v${n}x`)}\n\nZebra.` });
  await replace(0);
  for (let n = 1; n < 8; n++) {
    const [, ...found] = await Promise.all([replace(n), ...times(12, () => ask('zebra'))]);
    expect(found.map(({ length }) => length)).toEqual(times(12, () => 1));
  }
});

test('the list is paged, and filtered by any part of a name in any case', async () => {
  const names = ['HR/Отпуск.docx', 'hr/Pay (50%).pdf', 'IT/a_b.txt', 'IT/отпуск 😀.md'];
  for (const name of names) await ada.post(path, { name, text: 'Text' });
  for (const [part, expected] of [
    ['ОТПУСК', [3, 0]],
    ['Hr/', [1, 0]],
    ['(50%', [1]],
    ['_', [2]],
    ['😀', [3]],
    ['.*\\', []],
  ] as const) {
    const listed = await ada.list(`${path}?name=${encodeURIComponent(part)}`, 1);
    expect(listed.map(({ name }) => name)).toEqual(expected.map((index) => names[index]));
  }
});

test('concurrent additions stop at 20,000 documents or 1 GiB, where replacing still works', async () => {
  const pretend = (totals: string) =>
    sharedServer.sql(`UPDATE knowledge_bases SET ${totals} WHERE bot_id = $1`, [bot.id]);
  await ada.post(path, { name: 'First', text: 'Text' });
  await pretend('document_count = 19998');
  const add = (n: number) => ada.request('POST', path, { name: `New ${n}`, text: 'Text' });
  expect(tally(await Promise.all(times(5, add)))).toEqual({ 201: 2, 409: 3 });
  await ada.post(path, { name: 'First', text: 'Next', replace: true });
  await pretend('document_count = 3, text_bytes = 2 ^ 30 - 3');
  expect(await ada.refusal('POST', path, { name: 'Last', text: 'Four' })).toMatch('409 limit_reached');
  await ada.post(path, { name: 'First', text: 'Longer', replace: true });
});

test("more stuck additions than the pool has connections leave room for a colleague's work", async () => {
  const ben = await ada.addPerson('Ben');
  const [channel, bens] = [await ben.createChannel('plans'), await ben.createBot()];
  const held = await holdRow(sharedServer, 'bots', bot.id);
  const adding = times(30, (n) => ada.request('POST', path, { name: `Part ${n}`, text: 'Text' }));
  await held.waitedForBy(1);
  await ben.say(channel, 'Still here');
  await ben.post(`/bots/${bens.id}/knowledge`, { name: 'Mine', text: 'Text' });
  await held.release();
  expect(tally(await Promise.all(adding))).toEqual({ 201: 30 });
});

test('every node finds what any has just written, also with an index larger than its cache', async () => {
  const server = await startServer();
  const other = await server.addNode({ KNOWLEDGE_CACHE_BYTES: '3000' });
  ada = await newAdmin(server);
  path = `/bots/${(await ada.createBot()).id}/knowledge`;
  const nodes = [ada, new Client(other, ada.headers)];
  const change = fc.record({
    node: fc.nat(1),
    name: fc.constantFrom('A', 'B', 'C'),
    size: fc.constantFrom(0, 1, 33),
  });
  const kept = new Map<string, { id: string; size: number }>();
  for (const { node, name, size } of fc.sample(change, { seed: 1, numRuns: 20 })) {
    const text = sections(size, 'word');
    if (size > 0)
      kept.set(name, { size, id: (await nodes[node].post(path, { name, text, replace: true })).id });
    else if (kept.has(name)) await nodes[node].delete(`${path}/${kept.get(name)!.id}`);
    if (size === 0) kept.delete(name);

    const [here, there] = await Promise.all(
      nodes.map((each) => each.get(`${path}/search?q=word0+word32&limit=9`)),
    );
    const expected = [...kept.values()].flatMap(({ id, size }) => (size > 1 ? [id, id] : [id]));
    expect(here.passages.map(({ documentId }: any) => documentId).sort()).toEqual(expected.sort());
    expect(there).toEqual(here);
  }
});
