import type { Figures, Runtime, Tokens } from '@jobcache/native-logs';
import { HOUR_SECONDS, type Metrics } from '@jobcache/observer-store';

export const hourOf = (at: number): number => Math.floor(at / HOUR_SECONDS) * HOUR_SECONDS;

export function addMetrics(sum: Metrics, part: Metrics): void {
  for (const name in part) sum[name] = (Object.hasOwn(sum, name) ? (sum[name] ?? 0) : 0) + (part[name] ?? 0);
}

/** Bins use each runtime's own names and meanings: Codex's input includes its cache, and Claude's does not. */
export function tokenMetricsOf(runtime: Runtime, [input, output_tokens, read, written]: Figures): Metrics {
  if (runtime === 'claude') {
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
