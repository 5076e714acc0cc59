import { tokenSumOf } from '@jobcache/native-logs';
import type { Bin, Metrics } from '@jobcache/observer-store';
import { addMetrics, type Spend, spendOf } from '../metrics.js';

export type Ranked<Labels> = Labels & Spend & { metrics: Metrics };
export type Locator = { name: string; task: string | null; path: string; start: number; end: number };
export type ProfileLabels = Record<'provider' | 'role', string> & Record<'task' | 'model' | 'effort', string | null>;

/** Sums of metrics under sets of labels. */
class Sums<Labels extends object> {
  private readonly rows = new Map<string, { labels: Labels; metrics: Metrics }>();

  add(labels: Labels, metrics: Metrics): void {
    const key = JSON.stringify(labels);
    const row = this.rows.get(key) ?? { labels, metrics: {} };
    this.rows.set(key, row);
    addMetrics(row.metrics, metrics);
  }

  list(): Ranked<Labels>[] {
    return Array.from(this.rows.values(), ({ labels, metrics }) => ({ ...labels, metrics, ...spendOf(metrics) }));
  }
}

/** Largest first by tokens, then by time worked, then by time seen. Unlike units are never added together. */
function bySpend(a: Ranked<object>, b: Ranked<object>): number {
  const spend = ({ tokens }: Ranked<object>): number => (tokens ? tokenSumOf(tokens) : 0);
  const lead = (name: string): number => (b.metrics[name] ?? 0) - (a.metrics[name] ?? 0);
  return spend(b) - spend(a) || lead('working_seconds') || lead('sample_seconds');
}

function regroup<Field extends string>(
  rows: Ranked<Record<Field, string>>[],
  field: Field,
): Ranked<Record<Field, string>>[] {
  const sums = new Sums<Record<Field, string>>();
  for (const row of rows) sums.add({ [field]: row[field] as string } as Record<Field, string>, row.metrics);
  return sums.list().sort(bySpend);
}

export interface Rollup {
  /** Oldest first. */
  hours: Map<number, Metrics>;
  roles: Ranked<{ role: string }>[];
  providers: Ranked<{ provider: string }>[];
  agents: Ranked<{ name: string }>[];
  tasks: Ranked<{ task: string }>[];
  profiles: Ranked<ProfileLabels>[];
  /** Newest first. */
  locators: Locator[];
  sessionKeys: Set<string | undefined>;
}

/** Sums bins, given oldest first, in every way that the evidence shows them. */
export function rollUp(bins: Bin[]): Rollup {
  const hours = new Map<number, Metrics>();
  const subjects = new Sums<Record<'name' | 'provider' | 'role', string>>();
  const tasks = new Sums<{ task: string }>();
  const profiles = new Sums<ProfileLabels>();
  const locators: Locator[] = [];

  for (const bin of bins) {
    const { at, name, provider, role, task = null } = bin;
    const hour = hours.get(at) ?? {};
    hours.set(at, hour);
    addMetrics(hour, bin.metrics);
    subjects.add({ name, provider, role }, bin.metrics);
    if (task) tasks.add({ task }, bin.metrics);
    for (const { model, effort, metrics } of Object.values(bin.profiles)) {
      profiles.add({ provider, task, role, model, effort }, metrics);
    }
    for (const { path, start, end } of bin.locators) locators.push({ name, task, path, start, end });
  }

  const rows = subjects.list();
  const activity = ({ metrics }: Ranked<object>): number => (metrics.tool_calls ?? 0) + (metrics.output_tokens ?? 0);
  return {
    hours,
    roles: regroup(rows, 'role'),
    providers: regroup(rows, 'provider'),
    agents: regroup(rows, 'name'),
    tasks: tasks.list().sort(bySpend),
    profiles: profiles.list().sort((a, b) => activity(b) - activity(a)),
    locators: locators.reverse(),
    sessionKeys: new Set(bins.map((bin) => bin.session_key)),
  };
}
