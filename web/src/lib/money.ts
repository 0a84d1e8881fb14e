/** Dollars as people read and type them. Sums stay whole micro-cents, so no float rounds one. */

const MICRO_CENT_DIGITS = 8;
const TEN_CENTS = 10_000_000;
const SMALLEST_SHOWN = 10_000;

/** The marks that may group thousands, for each mark of the fraction. */
const NOTATIONS = [
  /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.(\d*))?$/,
  /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+),(\d*)$/,
];

const COMPLAINTS = {
  ambiguous: '{text} can be read in two ways. Write {whole} or {decimal}.',
  unreadable: 'Write the amount in dollars, such as 25 or 1.50.',
  tooExact: 'An amount has at most {digits} decimals.',
  tooLarge: 'An amount can be {most} at most.',
} as const;

/** The console's `t`. It is passed in, because this file also runs outside a browser. */
type Wording = (
  text: (typeof COMPLAINTS)[keyof typeof COMPLAINTS],
  values?: Record<string, string | number>,
) => string;

function dollars(microCents: number, options: Intl.NumberFormatOptions): string {
  const exact = `${microCents}e-${MICRO_CENT_DIGITS}` as Intl.StringNumericLiteral;
  return new Intl.NumberFormat('en-US', { roundingMode: 'trunc', ...options }).format(exact);
}

const withSign = (microCents: number, maximumFractionDigits: number): string =>
  dollars(microCents, { style: 'currency', currency: 'USD', maximumFractionDigits });

/** Every digit, as a cap needs. */
export const formatExactMoney = (microCents: number): string => withSign(microCents, MICRO_CENT_DIGITS);

/** Never rounds up, and never hides that `cap` is reached. One run often costs less than a cent. */
export function formatMoney(microCents: number, cap: number | null = null): string {
  if (cap !== null && microCents >= cap && cap % (TEN_CENTS / 10) !== 0) return formatExactMoney(microCents);
  if (microCents > 0 && microCents < SMALLEST_SHOWN) return `<${withSign(SMALLEST_SHOWN, 4)}`;
  return withSign(microCents, microCents < TEN_CENTS ? 4 : 2);
}

/** What `parseMoney` reads back unchanged. */
export const moneyToEdit = (microCents: number): string =>
  dollars(microCents, { useGrouping: false, maximumFractionDigits: MICRO_CENT_DIGITS });

/** Takes a point or a comma before the cents. Throws, with a message for the person, when in doubt. */
export function parseMoney(typed: string, word: Wording): number {
  const text = typed.normalize('NFKC').replace(/^\s*\$?\s*|\s*\$?\s*$/g, '');
  if (/^[1-9]\d{0,2},\d{3}$/.test(text))
    throw new Error(
      word(COMPLAINTS.ambiguous, { text, whole: text.replace(',', ''), decimal: text.replace(',', '.') }),
    );
  const [, whole = '', fraction = ''] = NOTATIONS.map((notation) => notation.exec(text)).find(Boolean) ?? [];
  if (!whole && !fraction) throw new Error(word(COMPLAINTS.unreadable));
  if (fraction.length > MICRO_CENT_DIGITS)
    throw new Error(word(COMPLAINTS.tooExact, { digits: MICRO_CENT_DIGITS }));
  const microCents = Number(whole.replace(/\D/g, '') + fraction.padEnd(MICRO_CENT_DIGITS, '0'));
  if (!Number.isSafeInteger(microCents))
    throw new Error(word(COMPLAINTS.tooLarge, { most: formatMoney(Number.MAX_SAFE_INTEGER) }));
  return microCents;
}
