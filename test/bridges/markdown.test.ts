import fc from 'fast-check';
import { hyperlink } from '../../src/bridges/markdown';
import { splitMarkdown } from '../../src/bridges/outbox/split-markdown';
import { asHtml } from '../../src/bridges/telegram/html';

const MOST = 300;
const fits = (markdown: string) => markdown.length <= MOST;

const prose = fc.array(fc.constantFrom('word ', 'слово ', '😀', 'x'.repeat(40), '\n'), {
  minLength: 1,
  maxLength: 120,
  size: 'max',
});
const code = fc.integer({ min: 1, max: 80 }).map((lines) => `\`\`\`js\n${'step()\n'.repeat(lines)}\`\`\``);
const blocks = fc.array(
  fc.oneof(
    prose.map((words) => words.join('')),
    code,
  ),
  { minLength: 1, maxLength: 8 },
);

test('any text is split into whole parts that fit, with nothing lost, and code that fits is not cut', () => {
  const content = (text: string) => text.replace(/```(js)?|\s/g, '');
  const property = fc.property(blocks, (all) => {
    const parts = splitMarkdown(all.join('\n\n'), fits);
    expect(content(parts.join('\n'))).toBe(content(all.join('\n')));
    expect(
      parts.filter((part) => !fits(part) || !part.isWellFormed() || part.split('```').length % 2 === 0),
    ).toEqual([]);
    for (const block of all.filter((one) => one.startsWith('```') && fits(one)))
      expect(parts).toContainEqual(expect.stringContaining(block));
  });
  fc.assert(property, { seed: 24, numRuns: 300 });
});

test.each([
  ['# Plan\n\n*soon* ~~now~~', '<b>Plan</b>\n\n<i>soon</i> <s>now</s>'],
  ['3. a\n   - [x] b\n4. c', '3. a\n   ☑ b\n4. c'],
  ['> a\n> > b', '<blockquote>a\n\nb</blockquote>'],
  ['| a |\n|---|\n| 1 |', '<pre>| a |\n|---|\n| 1 |</pre>'],
  ['1 < 2 &amp; snake_case_name \\*', '1 &lt; 2 &amp; snake_case_name *'],
  ['<a href="tg://user?id=1">x</a>', '&lt;a href=&quot;tg://user?id=1&quot;&gt;x&lt;/a&gt;'],
  ['[Ada](tg://user?id=1)', 'Ada'],
  ['@**all** \\@ada `@code`', '@\u2060<b>all</b> @\u2060ada <code>@code</code>'],
  ['![plot](https://example.com/a.png?b=1&c=2)', '<a href="https://example.com/a.png?b=1&amp;c=2">plot</a>'],
  ['[only]: https://example.com', '<pre>[only]: https://example.com</pre>'],
])('Telegram gets %j as %j', (markdown, html) => {
  expect(asHtml(markdown)).toBe(html);
});

test('what would hold the parser up goes to Telegram as it was written', () => {
  const stars = '*'.repeat(1990);
  expect(asHtml(`${stars}a${stars}`)).toBe(`<pre>${stars}a${stars}</pre>`);
  const table = `**Wide**\n\n${'|a'.repeat(400)}\n${'|-'.repeat(400)}${'\na'.repeat(900)}`;
  expect(asHtml(table)).toBe(`<pre>${table}</pre>`);
});

test('an address keeps its meaning in a hyperlink, whatever kind of space it holds', () => {
  expect(hyperlink('a', 'https://example.com/a b\u00a0c\u3000(d)')).toBe(
    '[a](https://example.com/a%20b%C2%A0c%E3%80%80%28d%29)',
  );
});

test("whatever a model writes has only Telegram's tags, properly nested, and no mention outside code", () => {
  const pieces = [
    '**',
    '_',
    '~~',
    '`',
    '```',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '<b>',
    '</i>',
    '&',
    '&#64;',
    '@',
    'ada',
    ' ',
    '[',
    '](https://a.example)',
    '\\',
    '!',
  ];
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }),
    (written) => {
      const html = asHtml(`${written.join('')}.`);
      const open: string[] = [];
      for (const [, slash, tag] of html.matchAll(/<(\/?)(\w*)/g)) {
        expect(['a', 'b', 'i', 's', 'code', 'pre', 'blockquote']).toContain(tag);
        if (slash) expect(open.pop()).toBe(tag);
        else open.push(tag);
      }
      expect(open).toEqual([]);
      expect(html.replace(/<(pre|code)[^]*?<\/\1>/g, ' ').replace(/<[^>]*>/g, '')).not.toMatch(/(?<!\w)@\w/);
    },
  );
  fc.assert(property, { seed: 24, numRuns: 1000 });
});
