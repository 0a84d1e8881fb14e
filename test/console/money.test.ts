import fc from 'fast-check';
import { formatExactMoney, formatMoney, moneyToEdit, parseMoney } from '../../web/src/lib/money';

const read = (typed: string) =>
  parseMoney(typed, (text, values = {}) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name])));

const CENT = 1_000_000;
const amount = fc.oneof(
  fc.nat(500 * CENT),
  fc.maxSafeNat(),
  fc.nat(500).map((cents) => cents * CENT),
);

test.each([
  ['1,50', 150],
  ['1.5', 150],
  [' $ 12 ', 1200],
  ['.25', 25],
  ['0,250', 25],
  ['1,500.25', 150_025],
  ['1.500,25', 150_025],
  ['1\u00a0500,25 $', 150_025],
  ['1,000,000', 100_000_000],
  ['１２', 1200],
  ['0', 0],
])('%s is %d cents', (typed, cents) => expect(read(typed)).toBe(cents * CENT));

test.each([
  ['1,500', 'Write 1500 or 1.500'],
  ['1,5,0', 'such as'],
  ['-1', 'such as'],
  ['1e3', 'such as'],
  ['$', 'such as'],
  ['0.000000001', '8 decimals'],
  ['100000000', 'at most'],
])('%s is refused', (typed, cause) => expect(() => read(typed)).toThrow(cause));

test('a sum is never rounded up, nor down to nothing', () => {
  expect([199_600_000, 123_456, 1, 0].map((sum) => formatMoney(sum))).toEqual([
    '$1.99',
    '$0.0012',
    '<$0.0001',
    '$0.00',
  ]);
});

test('a cap is read back as it is shown, and spend looks below it exactly when it is', () => {
  fc.assert(
    fc.property(amount, fc.integer({ min: -2 * CENT, max: 2 * CENT }), (cap, distance) => {
      const spent = cap + distance;
      fc.pre(spent >= 10_000 && Number.isSafeInteger(spent));
      expect([read(moneyToEdit(cap)), read(formatExactMoney(cap))]).toEqual([cap, cap]);
      expect(read(formatMoney(spent, cap)) < cap).toBe(spent < cap);
    }),
    { seed: 1 },
  );
});
