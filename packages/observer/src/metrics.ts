import { type Cost, costOf, type Figures, type Runtime, type Tokens, tokenSumOf } from '@jobcache/native-logs';
import { HOUR_SECONDS, type Metrics } from '@jobcache/observer-store';

export const QUARTER_SECONDS = HOUR_SECONDS / 4;

export const hourOf = (at: number): number => Math.floor(at / HOUR_SECONDS) * HOUR_SECONDS;

export function addMetrics(sum: Metrics, part: Metrics): void {
  for (const name in part) sum[name] = (Object.hasOwn(sum, name) ? (sum[name] ?? 0) : 0) + (part[name] ?? 0);
}

/** Bins keep Codex's own names and meanings, where the input includes the cache. All other runtimes have Claude's. */
export function tokenMetricsOf(runtime: Runtime, [input, output_tokens, read, written]: Figures): Metrics {
  if (runtime !== 'codex') {
    return { input_tokens: input, output_tokens, cache_read_input_tokens: read, cache_creation_input_tokens: written };
  }
  const metrics = { input_tokens: input + read + written, output_tokens, cached_input_tokens: read };
  return written > 0 ? { ...metrics, cache_write_input_tokens: written } : metrics;
}

/** Disjoint figures from any mix of runtimes, or null if no token was ever counted: unknown is not zero. */
export function tokensOf(metrics: Metrics): Tokens | null {
  if (metrics.input_tokens === undefined && metrics.output_tokens === undefined) return null;
  const { input_tokens = 0, output_tokens = 0, cached_input_tokens = 0, cache_write_input_tokens = 0 } = metrics;
  return {
    input: Math.max(input_tokens - cached_input_tokens - cache_write_input_tokens, 0),
    output: output_tokens,
    cache_read: (metrics.cache_read_input_tokens ?? 0) + cached_input_tokens,
    cache_write: (metrics.cache_creation_input_tokens ?? 0) + cache_write_input_tokens,
  };
}

export interface Spend extends Cost {
  tokens: Tokens | null;
}

/** Tokens and their cost. With none counted both are unknown, unless a log `wasRead`: then they are zero. */
export function spendOf(metrics: Metrics, wasRead: boolean = false): Spend {
  const tokens = tokensOf(metrics) ?? (wasRead ? tokensOf({ input_tokens: 0 }) : null);
  if (!tokens) return { tokens, cost_usd: null, unpriced_tokens: 0 };
  // Bins count what was priced, so the tokens that another collector binned have no price.
  const sum = tokenSumOf(tokens);
  return { tokens, ...costOf(metrics.cost_usd ?? 0, sum, Math.max(sum - (metrics.priced_tokens ?? 0), 0)) };
}
