import { canonicalJson, type Job } from '@jobcache/observer-store';
import type { Evidence } from '../reading/evidence.js';

const MAX_PAYLOAD_BYTES = 48 * 1024;
const MAX_CURRENT_AGENTS = 32;
/** Each list that may be shortened, and its name among the omissions. */
const LISTS = {
  by_agent: 'agents',
  by_task: 'tasks',
  merged_closures: 'merged_closures',
  cost_gaps: 'cost_gaps',
  profiles: 'profiles',
  log_coverage: 'log_coverage',
  quota_history: 'quota_history',
};
const CURRENT_LISTS = {
  agents: 'current_agents',
  quota: 'quota',
  factories: 'factories',
  duplicates: 'duplicates',
  unverified_agents: 'unverified_agents',
};

const sizeOf = (value: unknown): number => canonicalJson(value).length;

/** The evidence as a job's data, shortened until it fits. Whatever is dropped is counted. */
export function payloadOf(evidence: Evidence): Job['data'] {
  const data = JSON.parse(JSON.stringify(evidence)) as Job['data'] & Evidence;
  if (sizeOf(data) <= MAX_PAYLOAD_BYTES) return data;

  data.context_truncated = true;
  delete data.current.departed;
  const omitted: Record<string, number | boolean> = data.omitted;
  const shorten = (list: unknown, name: string, length: number): void => {
    if (Array.isArray(list)) omitted[name] = Number(omitted[name] ?? 0) + list.splice(length).length;
  };
  shorten(data.source_locators, 'locators', 0);
  shorten(data.current.agents, CURRENT_LISTS.agents, MAX_CURRENT_AGENTS);

  const lists = [
    ...Object.entries(LISTS).map(([field, name]) => ({ list: data[field], name })),
    ...Object.entries(CURRENT_LISTS).map(([field, name]) => ({ list: data.current[field], name })),
  ].filter((entry): entry is { list: unknown[]; name: string } => Array.isArray(entry.list));
  while (sizeOf(data) > MAX_PAYLOAD_BYTES) {
    const [largest] = lists.filter(({ list }) => list.length > 0).sort((a, b) => sizeOf(b.list) - sizeOf(a.list));
    if (!largest) {
      const { as_of, total_metrics, tokens, cost_usd, comparisons } = data;
      const current = { at: data.current.at, healthy: data.current.healthy, coverage: data.current.coverage };
      return {
        schema_version: 1,
        as_of,
        total_metrics,
        tokens,
        cost_usd,
        comparisons,
        current,
        context_truncated: true,
      };
    }
    shorten(largest.list, largest.name, Math.floor(largest.list.length / 2));
  }
  return data;
}
