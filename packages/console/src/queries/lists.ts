/* Long lists, newest first, a page at a time along an index of their times. */
import { columnsOf, type DisputeRecord, decodeDispute, type Queries, type Row, sql } from '@jobcache/database';
import type { ParkedFilter } from '@jobcache/tasks';
import { isParked } from '@jobcache/tasks/internal';
import * as v from 'valibot';

export const PAGE_LENGTH = 50;
/** How many disputes one page looks through for those of a device. */
const DISPUTES_SEARCHED = 2_000;

/** The time and the id of the last row of the page before. */
export const cursorQuery = afterQuery(/^\d{1,15}\.\w{1,64}$/);
/** For the short lists that are sorted in memory. */
export const offsetQuery = afterQuery(/^\d{1,9}$/);
export const keyQuery = afterQuery(/^[\w-]{1,100}$/);

function afterQuery(form: RegExp): v.GenericSchema<{ after?: string }> {
  return v.object({ after: v.optional(v.pipe(v.string(), v.regex(form, 'is not a cursor of this list'))) });
}

export interface Page<Item> {
  items: Item[];
  next?: string;
}

export function sliceOf<Item>(all: readonly Item[], after = '0'): Page<Item> {
  const end = Number(after) + PAGE_LENGTH;
  return { items: all.slice(Number(after), end), next: end < all.length ? String(end) : undefined };
}

export type Sql = ReturnType<typeof sql>;

interface Walk<Table extends 'disputes' | 'tasks' | 'takedowns'> {
  table: Table;
  order: [time: keyof Row<Table> & string, id: keyof Row<Table> & string];
  /** What an index answers. */
  where: Sql;
  after: string | undefined;
}

/** The next `length` rows of the walk, with these columns. */
async function walk<Table extends 'disputes' | 'tasks' | 'takedowns', Output>(
  { select }: Queries,
  { table, order, where, after }: Walk<Table>,
  columns: Sql[] = columnsOf(table).map((column) => sql.ref(column)),
  length = PAGE_LENGTH,
): Promise<Page<Output>> {
  const [lastTime = Number.MAX_SAFE_INTEGER, lastId = ''] = after?.split('.') ?? [];
  const [at, key, bound] = [sql.ref(order[0]), sql.ref(order[1]), Number(lastTime)];
  const rows = await select(sql<Output & Row<Table>>`select ${sql.join(columns)} from ${sql.table(table)}
    where ${where} and ${at} <= ${bound} and (${at} < ${bound} or ${key} < ${lastId})
    order by ${at} desc, ${key} desc limit ${length + 1}`);
  const last = rows.length > length ? rows[length - 1] : undefined;
  return { items: rows.slice(0, length), next: last && `${last[order[0]]}.${last[order[1]]}` };
}

/** With a device, a page may be short or empty and still have a next one. */
export async function listDisputes(
  queries: Queries,
  { state, device }: { state: 'open' | 'closed'; device?: string },
  after?: string,
): Promise<Page<DisputeRecord>> {
  const time = state === 'open' ? 'opened_at' : 'closed_at';
  const where = state === 'open' ? sql`closed_at is null` : sql`closed_at is not null`;
  const all: Walk<'disputes'> = { table: 'disputes', order: [time, 'dispute_id'], where, after };
  if (!device) {
    const { items, next } = await walk<'disputes', Row<'disputes'>>(queries, all);
    return { items: items.map(decodeDispute), next };
  }
  const involved = sql`case when verifier = ${device} or detail like ${`%"device_id":"${device}"%`} then 1 else 0 end as involved`;
  type Marked = Pick<Row<'disputes'>, 'dispute_id' | typeof time> & { involved: number };
  const searched = await walk<'disputes', Marked>(
    queries,
    all,
    [sql.ref(time), sql`dispute_id`, involved],
    DISPUTES_SEARCHED,
  );
  const ids = searched.items.filter((row) => row.involved === 1).map((row) => row.dispute_id);
  const found = await queries.kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where(queries.seam.anyKey('dispute_id', ids.slice(0, PAGE_LENGTH)))
    .execute();
  const items = found.map(decodeDispute).sort((a, b) => ids.indexOf(a.dispute_id) - ids.indexOf(b.dispute_id));
  const last = ids.length > PAGE_LENGTH ? items.at(-1) : undefined;
  return { items, next: last ? `${last[time]}.${last.dispute_id}` : searched.next };
}

export function listParkedTasks(queries: Queries, filter: ParkedFilter, after?: string): Promise<Page<Row<'tasks'>>> {
  return walk(queries, { table: 'tasks', order: ['parked_at', 'task_id'], where: isParked(queries, filter), after });
}

export function listTakedowns(queries: Queries, after?: string): Promise<Page<Row<'takedowns'>>> {
  return walk(queries, { table: 'takedowns', order: ['taken_down_at', 'ad_id'], where: sql`true`, after });
}
