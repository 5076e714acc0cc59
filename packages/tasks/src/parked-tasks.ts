/* Parked tasks, by source and by the code of their last error. Each of the two has an index. */
import { type Database, type Queries, sql } from '@jobcache/database';
import { retryTasks } from './list-tasks.js';

const RETRY_BATCH = 1_000;

export interface ParkedFilter {
  code?: string;
  source_id?: string;
  task_id?: string;
}

/** Spelled as the index `parked_by_cause` has it. */
export function errorCodeSql({ seam }: Queries): ReturnType<typeof sql<string>> {
  return seam.ddl.engine === 'sqlite' ? sql`(last_error ->> 'code')` : sql`(last_error::jsonb ->> 'code')`;
}

/** A condition on `tasks`. */
export function isParked(
  queries: Queries,
  { code, source_id, task_id }: ParkedFilter,
): ReturnType<typeof sql<boolean>> {
  const conditions = [
    sql`parked_at is not null`,
    ...(code === undefined ? [] : [sql`${errorCodeSql(queries)} = ${code}`]),
    ...(source_id === undefined ? [] : [sql`source_id = ${source_id}`]),
    ...(task_id === undefined ? [] : [sql`task_id = ${task_id}`]),
  ];
  return sql`${sql.join(conditions, sql` and `)}`;
}

/** Retries every such task that is parked by now, and returns how many were queued. */
export async function retryParkedTasks(database: Database, filter: ParkedFilter = {}): Promise<number> {
  const parked = database.kysely
    .selectFrom('tasks')
    .select('task_id')
    .where(isParked(database, filter))
    .where('parked_at', '<=', database.now())
    .where('lease_device', 'is', null)
    .orderBy('parked_at')
    .limit(RETRY_BATCH);
  let count = 0;
  for (let rows = await parked.execute(); rows.length > 0; rows = await parked.execute()) {
    const tasks = await retryTasks(
      database,
      rows.map((row) => row.task_id),
    );
    // Those of a removed source are finished instead.
    count += tasks.filter(({ state }) => state === 'queued').length;
  }
  return count;
}
