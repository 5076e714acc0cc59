/*
 * Commits are tallied in memory and added to a few rows now and then, so the write path sends no statement for them.
 * A process that is killed loses its last seconds of counts: they draw charts, and nothing is decided by them.
 */
import { byKey, type Database, insertRows, sql } from '@jobcache/database';
import { DAY, HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';
import { onCommit } from '@jobcache/submit';

/** Everything is counted twice: by the minute for the latest hours, and by the hour for the weeks before. */
const RESOLUTIONS = [
  { span_ms: MINUTE, kept_ms: 3 * HOUR },
  { span_ms: HOUR, kept_ms: 35 * DAY },
];

export const FLUSH_INTERVAL_MS = 5 * SECOND;

export const COUNTS = ['confirmed', 'new', 'changed', 'verified', 'conflict', 'refused'] as const;
export type Count = (typeof COUNTS)[number];
/** A bucket keeps the latest measurement of each. */
export type Gauge = 'backlog' | 'fresh_share';

interface Tally {
  at: number;
  name: Count | Gauge;
  amount: number;
}

export const bucketOf = (at: number, spanMs: number): number => at - (at % spanMs);

function add(tallies: Map<string, Tally>, { at, name, amount }: Tally, spanMs: number = MINUTE): void {
  const start = bucketOf(at, spanMs);
  const key = `${start} ${name}`;
  tallies.set(key, { at: start, name, amount: amount + (tallies.get(key)?.amount ?? 0) });
}

async function write(database: Database, tallies: readonly Tally[], mode: 'add' | 'replace'): Promise<void> {
  const rows = RESOLUTIONS.flatMap(({ span_ms }) => {
    const buckets = new Map<string, Tally>();
    for (const tally of tallies) add(buckets, tally, span_ms);
    return byKey(buckets, ([key]) => key).map(([, { at, ...rest }]) => ({ span_ms, starts_at: at, ...rest }));
  });
  const amount = mode === 'add' ? sql<number>`counters.amount + excluded.amount` : sql<number>`excluded.amount`;
  await insertRows(database, 'counters', rows)
    .onConflict((conflict) => conflict.columns(['span_ms', 'starts_at', 'name']).doUpdateSet({ amount }))
    .execute();
}

/** Tallies the Observations that this process commits, from now until it is closed. */
export class Counters {
  readonly #database: Database;
  readonly #tallies = new Map<string, Tally>();
  readonly #stop: () => void;

  constructor(database: Database) {
    this.#database = database;
    this.#stop = onCommit(database, (results) => {
      const amounts = new Map<Count, number>();
      for (const result of results) {
        const name = result.status === 'accepted' ? result.outcome : result.status;
        if (name !== 'repeated') amounts.set(name, (amounts.get(name) ?? 0) + 1);
      }
      for (const [name, amount] of amounts) add(this.#tallies, { at: database.now(), name, amount });
    });
  }

  /** Stores the tallies with one statement, or none if there are none. If that fails, they wait for the next call. */
  async flush(): Promise<void> {
    const taken = [...this.#tallies.values()];
    if (taken.length === 0) return;
    this.#tallies.clear();
    try {
      await write(this.#database, taken, 'add');
    } catch (error) {
      for (const tally of taken) add(this.#tallies, tally);
      throw error;
    }
  }

  close(): Promise<void> {
    this.#stop();
    return this.flush();
  }
}

/** Counts and flushes while `work` runs, and once more after it, for a process that has no duties of its own. */
export async function withCounters<Result>(
  database: Database,
  onError: (error: Error) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const counters = new Counters(database);
  const timer = setInterval(() => counters.flush().catch(onError), FLUSH_INTERVAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await counters.close().catch(onError);
  }
}

export async function recordGauges(database: Database, gauges: Record<Gauge, number | null>): Promise<void> {
  const tallies = Object.entries(gauges).flatMap(([name, amount]) =>
    amount === null ? [] : { at: database.now(), name: name as Gauge, amount },
  );
  await write(database, tallies, 'replace');
}

export async function pruneCounters({ kysely, now }: Database): Promise<void> {
  for (const { span_ms, kept_ms } of RESOLUTIONS) {
    await kysely
      .deleteFrom('counters')
      .where('span_ms', '=', span_ms)
      .where('starts_at', '<', now() - kept_ms)
      .execute();
  }
}
