import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { idsOf, newAdmin, Person } from '../support/cast';
import { times } from '../support/wait';

interface List {
  path: string;
  add: () => Promise<{ id: string }>;
  isLog?: boolean;
}

const addUser = (ada: Person) =>
  ada.post('/users', { email: `${randomUUID()}@example.com`, name: 'Colleague' });
const posting = (ada: Person, path: string, body: object) => ({ path, add: () => ada.post(path, body) });

const LISTS: Record<string, (ada: Person) => List | Promise<List>> = {
  bots: (ada) => posting(ada, '/bots', { from: 'profile', name: 'Scout' }),
  keys: (ada) => posting(ada, '/api-keys', { name: 'Script', scope: 'read' }),
  machines: (ada) => posting(ada, '/machines', { name: 'Laptop' }),
  conversations: (ada) => posting(ada, '/conversations', { type: 'channel', name: 'news' }),
  people: (ada) => ({ path: '/users', add: () => addUser(ada) }),
  templates: async (ada) => {
    const { id } = await ada.createBot();
    return { path: '/bot-templates', add: () => ada.post(`/bots/${id}/template-shares`) };
  },
  members: async (ada) => {
    const path = `/conversations/${await ada.createChannel('team')}/members`;
    // They join newest first, so that the order of joining is not that of their ids.
    const waiting = idsOf(await Promise.all(times(9, () => addUser(ada)))).sort();
    return { path, add: () => ada.post(path, { userId: waiting.pop() }) };
  },
  messages: async (ada) => ({
    ...posting(ada, `/conversations/${await ada.createChannel('team')}/messages`, { text: 'Hello' }),
    isLog: true,
  }),
};

test.each(Object.keys(LISTS))(
  'paging through %s while more are added skips and repeats none',
  async (name) => {
    const walk = async (size: number, limit: number, additions: number) => {
      const ada = await newAdmin();
      const { path, add, isLog } = await LISTS[name](ada);
      // Made at once, so that some share a millisecond.
      await Promise.all(times(size, add));
      const expected = idsOf(await ada.list(path));

      const seen: string[] = [];
      for (let cursor = ''; ;) {
        const { data, nextCursor } = await ada.get(`${path}?limit=${limit}&cursor=${cursor}`);
        seen.push(...idsOf(data));
        if (nextCursor === null) break;
        expect(data).toHaveLength(limit);
        cursor = nextCursor;
        // A log is read from its newest end, so what is added lies behind the reader.
        if (additions-- > 0) expected.push(...idsOf([await add()]).slice(isLog ? 1 : 0));
      }
      expect(seen).toEqual(expected);
      expect(seen.length).toBeGreaterThanOrEqual(size);
    };
    await fc.assert(fc.asyncProperty(fc.nat(6), fc.integer({ min: 1, max: 4 }), fc.nat(3), walk), {
      seed: 2,
      numRuns: 6,
      examples: [[4, 2, 3]],
    });
  },
);

test('a page holds fifty unless told otherwise, and a full last page has no cursor', async () => {
  const ada = await newAdmin();
  await Promise.all(times(51, () => ada.post('/machines', { name: 'Laptop' })));

  expect((await ada.get('/machines')).data).toHaveLength(50);
  expect((await ada.get('/machines?limit=51')).nextCursor).toBeNull();
  for (const limit of [0, 101])
    expect(await ada.refusal('GET', `/machines?limit=${limit}`)).toBe('400 invalid_request limit');
});

test('a cursor still works when its row is gone', async () => {
  const ada = await newAdmin();
  const [first, second] = [
    await ada.post('/machines', { name: 'One' }),
    await ada.post('/machines', { name: 'Two' }),
  ];
  const { nextCursor } = await ada.get('/machines?limit=1');
  await ada.delete(`/machines/${first.id}`);

  expect(await ada.get(`/machines?cursor=${nextCursor}`)).toEqual({ data: [second], nextCursor: null });
});

test('every list refuses a cursor that it did not give', async () => {
  const ada = await newAdmin();
  const cursors = ['page-2', Buffer.from('9'.repeat(30)).toString('base64url')];
  for (const list of Object.values(LISTS)) {
    const { path } = await list(ada);
    for (const cursor of cursors)
      expect(await ada.refusal('GET', `${path}?cursor=${cursor}`)).toBe('400 invalid_request cursor');
  }
});
