import fc from 'fast-check';
import { splitMarkdown } from '../../sdk/src/split-markdown';
import { sdkScene } from '../support/sdk';
import { eventually } from '../support/wait';

const LONG_CODE = '```py\n' + '# step\nprint(1)\n'.repeat(1001) + '```\nDone.';

test.each(['reply', 'run'] as const)(
  'a %s that is cut in a code block closes and reopens it',
  async (way) => {
    const { ada, dm, bot, texts } = await sdkScene();
    bot.onMessage((_message, chat) => (way === 'run' ? chat.run(() => LONG_CODE) : chat.reply(LONG_CODE)));
    void bot.start();
    await ada.say(dm, 'Go');

    await eventually(async () => (await texts()).length === 2);
    const [first, second] = await texts();
    expect(first).toMatch(/^```py\n[^`]+\n```$/);
    expect(second).toMatch(/^```py\n[^`]+\n```\nDone\.$/);
    expect((first + second).replace('``````py\n', '')).toBe(LONG_CODE);
  },
);

test('every part fits, and every line of code stays in a block of its language', () => {
  const block = fc.record({
    fence: fc.constantFrom('', '```', '````', '~~~'),
    line: fc.constantFrom('x', '😀'.repeat(40), 'a b c'),
    count: fc.integer({ min: 1, max: 4000 }),
  });
  /** Each line with the fence that it is inside. */
  function linesOf(text: string) {
    let open = '';
    const lines = text.split('\n').flatMap((line) => {
      if (!/^[`~]/.test(line)) return line ? `${open}:${line}` : [];
      open = open ? '' : line;
      return [];
    });
    expect(open).toBe('');
    return lines;
  }
  const property = fc.property(fc.array(block, { maxLength: 4 }), (blocks) => {
    const text = blocks
      .map(({ fence, line, count }) => `${fence && `${fence}js`}\n${`${line}\n`.repeat(count)}${fence}\n`)
      .join('');
    const parts = [...splitMarkdown(text)];
    for (const part of parts) expect([...part].length).toBeLessThanOrEqual(16_000);
    expect(parts.flatMap(linesOf).join()).toBe(linesOf(text).join());
  });
  fc.assert(property, { seed: 12, numRuns: 30 });
});

test('broken characters are replaced, and an empty reply sends nothing', async () => {
  const { ada, dm, bot, texts, errors } = await sdkScene();
  const ids: string[] = [];
  bot.onMessage(async (_message, chat) => {
    for (const text of ['', ' \n', 'a\0b\ud83d']) ids.push(await chat.reply(text));
    await chat.createTask({ title: 'c\0' });
  });
  void bot.start();
  await ada.say(dm, 'Go');

  await eventually(async () => (await texts()).length === 2);
  expect(await texts()).toEqual(['a\uFFFDb\uFFFD', 'c\uFFFD']);
  expect(ids).toEqual(['', '', expect.stringMatching(/./)]);
  expect(errors).toEqual([]);
});

test('an empty attachment is left out, and the run completes with the rest', async () => {
  const { ada, dm, bot, said, errors } = await sdkScene();
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => {
      await run.attach({ name: 'empty.txt', data: '' });
      await run.attach({ name: 'full.txt', data: 'a' });
      return 'Done';
    }),
  );
  void bot.start();
  await ada.say(dm, 'Go');

  await eventually(async () => (await said())[0]?.text === 'Done');
  expect((await said())[0].attachments).toMatchObject([{ fileName: 'full.txt' }]);
  expect(errors).toMatchObject([{ message: 'empty.txt is empty, so it was not attached.' }]);
});

test('a handler whose request can never succeed is not tried again', async () => {
  const { ada, dm, bot, errors } = await sdkScene();
  let attempts = 0;
  bot.onMessage((_message, chat) => (attempts++, chat.createTask({ title: 'x'.repeat(201) })));
  void bot.start();
  await ada.say(dm, 'Go');

  await eventually(() => errors.length > 0);
  expect([attempts, errors[0].message]).toEqual([1, expect.stringContaining('title')]);
});
