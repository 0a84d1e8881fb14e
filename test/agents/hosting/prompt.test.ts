import fc from 'fast-check';
import { intoMessages } from '../../../src/agents/hosting/loop/into-messages';
import { buildPrompt, sizeOf } from '../../../src/agents/hosting/prompt/build-prompt';

const SEEDED = { seed: 13, numRuns: 200 };
const repeated = (most: number) =>
  fc
    .tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.integer({ min: 1, max: most }))
    .map(([text, count]) => text.repeat(count));
const utterance = fc.record({
  role: fc.constantFrom('user' as const, 'assistant' as const),
  text: repeated(60),
  images: fc.constant([]),
});
const round = fc.record({
  text: fc.string(),
  calls: fc.array(
    fc.record({
      request: fc.record({
        id: fc.uuid(),
        type: fc.constant('function' as const),
        function: fc.record({ name: fc.constant('look'), arguments: fc.constantFrom('{}', '{"broken') }),
      }),
      result: repeated(400),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

test('a prompt fits, alternates its roles, keeps the newest, and never parts a call from its result', () => {
  const facts = fc.record({
    system: fc.constant('Be brief.'),
    history: fc.array(utterance, { maxLength: 40 }),
    request: repeated(600).map((text) => ({ role: 'user' as const, text: `NEWEST ${text}`, images: [] })),
    rounds: fc.array(round, { maxLength: 3 }),
    room: fc.integer({ min: 4000, max: 40_000 }),
  });
  fc.assert(
    fc.property(facts, (given) => {
      const prompt = buildPrompt(given);
      const [system, ...rest] = prompt;
      const turns = rest.filter(({ role, tool_calls }) => role !== 'tool' && !tool_calls);
      expect(sizeOf(prompt)).toBeLessThanOrEqual(given.room);
      expect(system).toEqual({ role: 'system', content: 'Be brief.' });
      expect(turns.map(({ role }) => role[0]).join('')).toMatch(/^u(au)*$/);
      expect(turns.at(-1)!.content).toContain('NEWEST');
      expect(prompt.every(({ content }) => String(content).isWellFormed())).toBe(true);
      expect(
        rest
          .slice(turns.length)
          .map((message) => message.tool_call_id ?? message.tool_calls!.map(({ id }) => id)),
      ).toEqual(
        given.rounds.flatMap(({ calls }) => {
          const ids = calls.map(({ request }) => request.id);
          return [ids, ...ids];
        }),
      );
      const everything = buildPrompt({ ...given, room: 10 ** 7 })
        .map(({ content }) => content)
        .join();
      for (const { text } of given.history) expect(everything).toContain(text);
    }),
    SEEDED,
  );
});

test('a long answer is split into messages that fit, and loses nothing but the gaps that it is split at', () => {
  const answer = fc
    .array(repeated(2000), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join('\n').replace(/[`~]/g, ''));
  fc.assert(
    fc.property(answer, (text) => {
      const parts = intoMessages(text);
      expect(parts.every((part) => part.isWellFormed() && [...part].length <= 16_000)).toBe(true);
      expect(parts.join('').replace(/[ \n]/g, '')).toBe(text.replace(/[ \n]/g, ''));
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
