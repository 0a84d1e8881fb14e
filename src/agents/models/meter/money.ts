const MILLION = 1_000_000n;
const MOST = BigInt(Number.MAX_SAFE_INTEGER);
/** An answer that the money would cut shorter than this is not worth its prompt. */
const SHORTEST_ANSWER_TOKENS = 256;

/** Micro-cents for a million tokens. */
export interface Prices {
  inputPrice: number;
  cachedInputPrice: number;
  outputPrice: number;
}

export interface Usage {
  /** The cached ones included. */
  inputTokens: number;
  cachedTokens: number;
  /** Reasoning included. */
  outputTokens: number;
}

/** The most tokens that a call may read and write. */
export interface Bounds {
  inputTokens: number;
  outputTokens: number;
}

export interface Account {
  cap: number | null;
  spent: number;
  reserved: number;
}

export type Verdict<Holder> =
  | { type: 'granted'; outputTokens: number; costMicroCents: number }
  | { type: 'refused'; by: Holder }
  | { type: 'wait' };

const times = (tokens: number, price: number): bigint => BigInt(tokens) * BigInt(price);

function roundedUp(millionths: bigint): number {
  const microCents = (millionths + MILLION - 1n) / MILLION;
  return Number(microCents < MOST ? microCents : MOST);
}

function worstInput({ inputPrice, cachedInputPrice }: Prices, inputTokens: number): bigint {
  return times(inputTokens, Math.max(inputPrice, cachedInputPrice));
}

export function costOf(prices: Prices, { inputTokens, cachedTokens, outputTokens }: Usage): number {
  return roundedUp(
    times(inputTokens - cachedTokens, prices.inputPrice) +
      times(cachedTokens, prices.cachedInputPrice) +
      times(outputTokens, prices.outputPrice),
  );
}

export function worstCost(prices: Prices, { inputTokens, outputTokens }: Bounds): number {
  return roundedUp(worstInput(prices, inputTokens) + times(outputTokens, prices.outputPrice));
}

/** How many tokens of output `money` buys once the input is paid for. */
function outputFor(money: number, prices: Prices, inputTokens: number): number {
  const rest = BigInt(money) * MILLION - worstInput(prices, inputTokens);
  if (rest < 0n) return 0;
  return prices.outputPrice === 0 ? Infinity : Number(rest / BigInt(prices.outputPrice));
}

/**
 * Decides a call against every account that it counts in. Others' reservations never shorten its answer: most of
 * that money comes back, so the call waits for it.
 */
export function decide<Holder extends Account>(
  prices: Prices,
  wanted: Bounds,
  accounts: Holder[],
): Verdict<Holder> {
  const { inputTokens } = wanted;
  const capped = accounts.flatMap((account) =>
    account.cap === null ? [] : { account, left: Math.max(0, account.cap - account.spent) },
  );
  let { outputTokens } = wanted;
  for (const { account, left } of capped) {
    outputTokens = Math.min(outputTokens, outputFor(left, prices, inputTokens));
    if (outputTokens < Math.min(SHORTEST_ANSWER_TOKENS, wanted.outputTokens))
      return { type: 'refused', by: account };
  }
  const costMicroCents = worstCost(prices, { inputTokens, outputTokens });
  const fits = capped.every(({ account, left }) => costMicroCents <= Math.max(0, left - account.reserved));
  return fits ? { type: 'granted', outputTokens, costMicroCents } : { type: 'wait' };
}
