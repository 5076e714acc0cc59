import type { Database } from '@jobcache/database';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { bucketOf, COUNTS, type Count, type Gauge } from './counters.js';

export const PERIODS = {
  hour: { label: 'Hour', steps: 60, step_ms: MINUTE, span_ms: MINUTE },
  day: { label: 'Day', steps: 24, step_ms: HOUR, span_ms: HOUR },
  week: { label: 'Week', steps: 42, step_ms: 4 * HOUR, span_ms: HOUR },
  month: { label: 'Month', steps: 30, step_ms: DAY, span_ms: HOUR },
};
export type Period = keyof typeof PERIODS;

/** One step of a chart. A gauge is absent if no broker measured it then. */
export type Step = { starts_at: number } & Record<Count, number> & Partial<Record<Gauge, number>>;

const isCount = (name: string): name is Count => COUNTS.includes(name as Count);

/** Every step of the period, oldest first. The last one is still running. */
export async function readActivity(database: Database, period: Period): Promise<Step[]> {
  const { steps: length, step_ms, span_ms } = PERIODS[period];
  const first = bucketOf(database.now(), step_ms) - (length - 1) * step_ms;
  const rows = await database.kysely
    .selectFrom('counters')
    .select(['starts_at', 'name', 'amount'])
    .where('span_ms', '=', span_ms)
    .where('starts_at', '>=', first)
    .orderBy('starts_at')
    .execute();
  const zeros = Object.fromEntries(COUNTS.map((name) => [name, 0])) as Record<Count, number>;
  const steps = Array.from({ length }, (_, index): Step => ({ starts_at: first + index * step_ms, ...zeros }));
  for (const { starts_at, name, amount } of rows) {
    const step = steps[Math.floor((starts_at - first) / step_ms)];
    if (!step) continue;
    if (isCount(name)) step[name] += amount;
    else step[name as Gauge] = amount;
  }
  return steps;
}

/** A day, unless the cache is so young that its charts would be one or two bars. */
export async function usualPeriod({ kysely, now }: Database): Promise<Period> {
  const older = await kysely
    .selectFrom('counters')
    .select('starts_at')
    .where('span_ms', '=', HOUR)
    .where('starts_at', '<', now() - 2 * HOUR)
    .limit(1)
    .execute();
  return older.length > 0 ? 'day' : 'hour';
}
