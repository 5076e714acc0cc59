import type { Prices } from './prices.js';

/** What every `cost_usd` is. The date is the day that this version of the list was released. */
export const PRICE_LIST = {
  basis: 'list prices',
  source: '@pydantic/genai-prices 0.1.13',
  as_of: '2026-10-15',
} as const;

export type Tokens = Record<'input' | 'output' | 'cache_read' | 'cache_write', number>;

export interface Cost {
  /** What the tokens with a known price cost. Null if none has one: unknown is not zero. */
  cost_usd: number | null;
  /** The tokens that `cost_usd` leaves out. */
  unpriced_tokens: number;
}

export const tokenSumOf = (tokens: Tokens): number =>
  tokens.input + tokens.output + tokens.cache_read + tokens.cache_write;

/** Drops the noise that summing fractions leaves. */
export const roundedDollars = (dollars: number): number => Math.round(dollars * 1e10) / 1e10;

export function costOf(dollars: number, tokens: number, unpriced_tokens: number): Cost {
  return { cost_usd: tokens > 0 && unpriced_tokens >= tokens ? null : roundedDollars(dollars), unpriced_tokens };
}

export const priceGapOf = (model: string | null): string => `model_price_unknown:${model ?? 'unknown'}`;

let prices: Promise<Prices> | undefined;

/** The list takes as long to load as 30 MB of logs take to read, so it is loaded only when there is spend to price. */
export function loadPrices(): Promise<Prices> {
  prices ??= import('./prices.js').then(({ Prices }) => new Prices());
  return prices;
}
