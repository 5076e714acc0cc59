import { type Cost, priceGapOf, roundedDollars } from '@jobcache/native-logs';
import type { Bin, Metrics, Store } from '@jobcache/observer-store';
import { addMetrics, spendOf } from '../metrics.js';

export interface MergedClosure extends Cost {
  task: string | null;
  /** The hour in which it was recorded. */
  at: number;
  closures: number;
}

export interface CostGap {
  gap: string;
  agents: string[];
  tokens: number;
}

/** Each task merged in these bins, newest first, with all that is retained of its cost, also from before `start`. */
export function mergedClosuresOf(store: Store, bins: Bin[], start: number): MergedClosure[] {
  const merged = new Map<string | null, { at: number; closures: number; metrics: Metrics }>();
  for (const { task = null, at, metrics } of bins.filter((bin) => bin.metrics.merged_task_closures)) {
    const closures = (merged.get(task)?.closures ?? 0) + (metrics.merged_task_closures ?? 0);
    merged.set(task, { at, closures, metrics: {} });
  }
  const tasks = [...merged.keys()].filter((task) => task !== null);
  for (const { task, metrics } of tasks.length > 0 ? [...store.binsOfTasks(tasks, start), ...bins] : []) {
    const sum = task && merged.get(task)?.metrics;
    if (sum) addMetrics(sum, metrics);
  }
  return Array.from(merged, ([task, { at, closures, metrics }]) => {
    const { cost_usd, unpriced_tokens } = spendOf(metrics);
    return { task, at, closures, cost_usd, unpriced_tokens };
  }).sort((a, b) => b.at - a.at);
}

/** The mean over the closures whose cost is known. */
export function meanCostOf(merged: MergedClosure[]): number | null {
  const known = merged.filter(({ cost_usd }) => cost_usd !== null);
  const dollars = known.reduce((sum, { cost_usd }) => sum + (cost_usd ?? 0), 0);
  return known.length > 0 ? roundedDollars(dollars / known.reduce((sum, { closures }) => sum + closures, 0)) : null;
}

/** The models whose tokens no cost holds, and who spent them, largest first. */
export function costGapsOf(bins: Bin[]): CostGap[] {
  const gaps = new Map<string | null, { agents: Set<string>; tokens: number }>();
  for (const { name, profiles } of bins) {
    for (const { model, metrics } of Object.values(profiles)) {
      const { unpriced_tokens } = spendOf(metrics);
      if (unpriced_tokens === 0) continue;
      const { agents = new Set<string>(), tokens = 0 } = gaps.get(model) ?? {};
      gaps.set(model, { agents: agents.add(name), tokens: tokens + unpriced_tokens });
    }
  }
  return Array.from(gaps, ([model, { agents, tokens }]) => ({
    gap: priceGapOf(model),
    agents: [...agents],
    tokens,
  })).sort((a, b) => b.tokens - a.tokens);
}
