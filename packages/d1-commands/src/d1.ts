/** The part of a Worker's `D1PreparedStatement` that is used here. */
export interface D1Statement<Bound = unknown> {
  bind(...values: unknown[]): Bound;
}

/** The part of a Worker's `D1Database` that is used here. */
export interface D1Binding<Bound = { all(): Promise<{ results: unknown[] }> }> {
  prepare(sql: string): D1Statement<Bound>;
}

/**
 * Runs one statement on D1 and gives its rows, or throws a `D1Error`. This is all that the REST API promises:
 * parameters are strings, and only a single statement is atomic.
 */
export type Query = (sql: string, parameters: readonly string[]) => Promise<unknown[]>;

/** D1's time in epoch milliseconds. It stands still within a statement. */
export const NOW = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

export class D1Error extends Error {
  override readonly name = 'D1Error';

  /** Only `d1_unavailable` passes by itself. */
  constructor(
    readonly code: 'd1_unavailable' | 'd1_not_migrated' | 'd1_unauthorized' | 'd1_refused',
    message: string,
  ) {
    super(message);
  }
}

export const NOT_MIGRATED =
  'This D1 database has no command queue. Apply d1/0001_jobcache_commands.sql of @jobcache/migrations to it.';

const PASSING =
  /connection lost|\breset\b|D1_RESET_DO|transient|disconnected|overloaded|timed? ?out|internal error|database is locked|processing a long-running|free tier daily/i;

/** D1 tells its faults apart only by their wording. What is long-running is an export or an import. */
export function d1ErrorOf(message: string): D1Error {
  if (/no such table: jobcache_/.test(message)) return new D1Error('d1_not_migrated', NOT_MIGRATED);
  return new D1Error(PASSING.test(message) ? 'd1_unavailable' : 'd1_refused', message);
}

export function queryBinding(d1: D1Binding): Query {
  return async (sql, parameters) => {
    try {
      const statement = d1.prepare(sql).bind(...parameters);
      return (await statement.all()).results;
    } catch (error) {
      throw d1ErrorOf((error as Error).message);
    }
  };
}
