import type { TieredPrices } from '@pydantic/genai-prices';

const MICRO_CENTS_PER_DOLLAR = 100_000_000;

export type PriceSuggestion = Record<
  'inputPrice' | 'outputPrice' | 'cachedInputPrice' | 'contextTokens',
  number | null
>;

/** Where a price rises for long prompts, this is that of short ones. */
function inMicroCents(dollars: number | TieredPrices | undefined): number | null {
  if (dollars === undefined) return null;
  return Math.round((typeof dollars === 'number' ? dollars : dollars.base) * MICRO_CENTS_PER_DOLLAR);
}

/** Looks in the price list that ships with the server: under this provider, else under the model's maker. */
export async function suggestPrices(providerApiUrl: string, model: string): Promise<PriceSuggestion> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const listed = calcPrice({}, model, { providerApiUrl }) ?? calcPrice({}, model);
  return {
    inputPrice: inMicroCents(listed?.model_price.input_mtok),
    outputPrice: inMicroCents(listed?.model_price.output_mtok),
    cachedInputPrice: inMicroCents(listed?.model_price.cache_read_mtok),
    contextTokens: listed?.model.context_window ?? null,
  };
}
