import fc from 'fast-check';
import { isTooIntricate } from '../../web/src/chat/markdown-limits';
import { newAdmin } from '../support/cast';
import { message, openAs, see } from './support/browser';

const STARS = 'a * b '.repeat(1500);

/** `W` stands for a word and `N` for a number. A web address that a link hides behind its text has neither. */
const PIECES = [
  ...[
    'W',
    'W',
    ' ',
    ' ',
    '\n',
    '\n',
    '\n\n',
    '    ',
    '*',
    '**',
    '_',
    '~~',
    '`',
    '\\',
    '[',
    ']',
    '(',
    ')',
    '|',
    '<',
    '>',
  ],
  ...[
    '\n+ ',
    '\n- [ ] ',
    '\n# ',
    '\n> ',
    '\nN. ',
    '\nN) ',
    '\n```',
    '\n~~~',
    '\n---\n',
    '\n| W |\n| - |\n',
    '| W | W |',
  ],
  ...[
    '[W]: W',
    '[W]: https://example.com/W "W"',
    '[^W]',
    '[^W]: W',
    '[W](W)',
    '[W][W]',
    '![W](W)',
    '[](W)',
    '&copy;',
  ],
  ...[
    '[W](https://example.com "W")',
    '![W](https://example.com)',
    '<W>',
    '<!-- W -->',
    '<W:W>',
    'www.W.com ',
  ],
];

const typedText = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((pieces) => {
  let count = 100;
  return pieces.join('').replace(/[WN]/g, (kind) => (kind === 'W' ? `w${count++}` : `${7 * count++}0`));
});

test('every word that was typed is shown', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('notes');
  const page = await openAs(ada, `/chat/${channel}`);
  await see(page, 'This is the start');
  const asTyped = [
    '[Bug]: crash',
    '[docs]: https://example.com',
    '+',
    '#',
    '>',
    '1.',
    '```',
    'list[0](x)',
    '&nbsp;',
  ];
  const random = fc.sample(typedText, { seed: 1, numRuns: 150 }).filter((text) => text.trim());

  for (const text of [...asTyped, ...random, '1500. That is the price', `\`\`\`\n${STARS}\n\`\`\`\n**last**`])
    await ada.say(channel, text);

  expect(await message(page, 'last').locator('pre').innerText()).toContain(STARS);
  const shown = await page.locator('.message .markdown').allInnerTexts();
  expect(shown.slice(0, asTyped.length)).toEqual(asTyped);
  for (const [position, text] of random.entries()) {
    const words = text.match(/w\d{3}|\d{4}|copy/g) ?? [];
    const lost = words.filter((word) => !shown[asTyped.length + position].includes(word));
    expect({ text, lost }).toEqual({ text, lost: [] });
  }
  const price = message(page, 'That is the price');
  const [number, frame] = [price.getByText('1500.'), price.locator('.markdown')];
  expect((await number.boundingBox())!.x).toBeGreaterThanOrEqual((await frame.boundingBox())!.x);
});

test.each([
  ['in a fence', `\`\`\`py\n${STARS}\n\`\`\``, false],
  ['in a fence that is still open', `~~~\n${STARS}`, false],
  ["in a list item's fence", `1. Run\n   \`\`\`\n   ${STARS}\n   \`\`\``, false],
  ['after a fence', `\`\`\`\ncode\n\`\`\`\n${STARS}`, true],
  ['after a code span', `\`\`\`a\`\`\`\n${STARS}`, true],
  ['after a fence that its list ends', `- a\n  \`\`\`\n${STARS}`, true],
  ['after a fence that opens a list item', `- \`\`\`\n  code\n  \`\`\`\n  ${STARS}`, true],
])('whether many marks %s are too slow to parse', (_, text, isSlow) => {
  expect(isTooIntricate(text)).toBe(isSlow);
});
