import { dayOf } from '../../../platform/time.js';

const MILLION = 1_000_000n;
const MOST = BigInt(Number.MAX_SAFE_INTEGER);
/** An answer that the money would cut shorter than this is not worth its prompt. */
const SHORTEST_ANSWER_TOKENS = 256;
/** A silent model may be reasoning, which is billed as output. */
const TOKENS_A_SILENT_SECOND = 300;

/** Micro-cents for a million tokens. */
export interface Rates {
  inputPrice: number;
  cachedInputPrice: number;
  cacheWritePrice: number;
  outputPrice: number;
}

export interface LongPromptRates extends Rates {
  aboveTokens: number;
}

export interface Prices extends Rates {
  /** Micro-cents for each call, whatever its size. */
  callPrice: number;
  /** These replace the other rates for the whole of a call whose prompt is that long. */
  longPrompt?: LongPromptRates | null;
}

export interface TimedPrices extends Prices {
  /** The first UTC day, such as `2027-01-01`. */
  startsOn?: string;
  /** Of each UTC day, such as `16:30-00:30`. */
  hours?: string;
}

export interface Tariff extends Prices {
  /** The last of these that holds replaces the other prices. */
  schedule: TimedPrices[];
}

export interface Usage {
  /** Those read from the provider's cache and those written to it included. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  /** Reasoning included. */
  outputTokens: number;
}

/** The usage of a call that was never sent, or that the provider failed before any output. */
export const NO_OUTPUT: Usage = { inputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** What was seen of a call that the provider may bill, and that ended with no usage. */
export interface Observed {
  /** Of the text, reasoning and tool calls that arrived, without the protocol's frames. */
  outputBytes: number;
  /** The time, in all, for which the provider had the call and sent no output. */
  silentSeconds: number;
  /** The provider's own count of the input, if it came before the output. */
  inputUsage?: Usage;
}

/** The most tokens that a call may read and write. */
export interface TokenBounds {
  inputTokens: number;
  outputTokens: number;
  /** A shorter answer is of no use to this call. */
  leastOutputTokens?: number;
}

export interface CappedAccount {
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

function isWithin(hours: string, time: Date): boolean {
  const [start = '', end = ''] = hours.split('-');
  const clock = time.toISOString().slice(11, 16);
  return start <= end ? start <= clock && clock < end : start <= clock || clock < end;
}

export function pricesAt(tariff: Tariff, time: Date): Prices {
  const holds = ({ startsOn, hours }: TimedPrices): boolean =>
    (!startsOn || startsOn <= dayOf(time)) && (!hours || isWithin(hours, time));
  return tariff.schedule.findLast(holds) ?? tariff;
}

function ratesFor(prices: Prices, inputTokens: number): Rates {
  return prices.longPrompt && inputTokens > prices.longPrompt.aboveTokens ? prices.longPrompt : prices;
}

export function costOf(prices: Prices, usage: Usage): number {
  const { inputTokens, cachedTokens, cacheWriteTokens, outputTokens } = usage;
  if (inputTokens + outputTokens === 0) return 0;
  const rates = ratesFor(prices, inputTokens);
  return roundedUp(
    BigInt(prices.callPrice) * MILLION +
      times(Math.max(0, inputTokens - cachedTokens - cacheWriteTokens), rates.inputPrice) +
      times(cachedTokens, rates.cachedInputPrice) +
      times(cacheWriteTokens, rates.cacheWritePrice) +
      times(outputTokens, rates.outputPrice),
  );
}

const dearestInput = (rates: Rates): number =>
  Math.max(rates.inputPrice, rates.cachedInputPrice, rates.cacheWritePrice);

/** For a prompt of at most `inputTokens`: the millionths that come before any output, and the price of output. */
function worstTerms(prices: Prices, inputTokens: number): { start: bigint; outputPrice: number } {
  const longest = ratesFor(prices, inputTokens);
  const inputPrice = Math.max(dearestInput(prices), dearestInput(longest));
  return {
    start: BigInt(prices.callPrice) * MILLION + times(inputTokens, inputPrice),
    outputPrice: Math.max(prices.outputPrice, longest.outputPrice),
  };
}

export function worstCost(prices: Prices, { inputTokens, outputTokens }: TokenBounds): number {
  const { start, outputPrice } = worstTerms(prices, inputTokens);
  return roundedUp(start + times(outputTokens, outputPrice));
}

/** The most that an observed call can have used of what it reserved. A token is at least one byte. */
export function estimate(reserved: TokenBounds, { outputBytes, silentSeconds }: Observed): TokenBounds {
  const outputTokens = outputBytes + Math.ceil(silentSeconds * TOKENS_A_SILENT_SECOND);
  return { inputTokens: reserved.inputTokens, outputTokens: Math.min(outputTokens, reserved.outputTokens) };
}

/** The longest answer, up to the wanted one, that `money` pays for. It is 0 if that is too short to be worth it. */
function longestAnswer(money: number, prices: Prices, wanted: TokenBounds): number {
  const { start, outputPrice } = worstTerms(prices, wanted.inputTokens);
  const rest = BigInt(Math.max(0, money)) * MILLION - start;
  if (rest < 0n) return 0;
  const tokens = outputPrice === 0 ? Infinity : Number(rest / BigInt(outputPrice));
  if (tokens >= wanted.outputTokens) return wanted.outputTokens;
  return tokens < (wanted.leastOutputTokens ?? SHORTEST_ANSWER_TOKENS) ? 0 : tokens;
}

/** As `longestAnswer`, where the prompt's tokens are not paid for. Their number still sets the price of the output. */
export function longestOutput(money: number, prices: Prices, wanted: TokenBounds): number {
  const { outputPrice } = worstTerms(prices, wanted.inputTokens);
  return longestAnswer(money, { ...prices, outputPrice }, { ...wanted, inputTokens: 0 });
}

/**
 * Decides a call against every account that it counts in. Others' reservations never shorten its answer: most of
 * that money comes back, so the call waits for it.
 */
export function decide<Holder extends CappedAccount>(
  prices: Prices,
  wanted: TokenBounds,
  accounts: Holder[],
): Verdict<Holder> {
  const { inputTokens, leastOutputTokens } = wanted;
  const capped = accounts.flatMap((account) =>
    account.cap === null ? [] : { account, left: Math.max(0, account.cap - account.spent) },
  );
  let { outputTokens } = wanted;
  for (const { account, left } of capped) {
    outputTokens = longestAnswer(left, prices, { inputTokens, outputTokens, leastOutputTokens });
    if (outputTokens === 0) return { type: 'refused', by: account };
  }
  const costMicroCents = worstCost(prices, { inputTokens, outputTokens });
  const fits = capped.every(({ account, left }) => costMicroCents <= Math.max(0, left - account.reserved));
  return fits ? { type: 'granted', outputTokens, costMicroCents } : { type: 'wait' };
}
