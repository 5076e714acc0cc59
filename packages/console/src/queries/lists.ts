/* Long lists, newest first, a page at a time along an index of their times. */
import { columnsOf, type DisputeRecord, decodeDispute, type Queries, type Row, sql } from '@jobcache/database';
import * as v from 'valibot';

export const PAGE_LENGTH = 50;

/** The time and the id of the last row of the page before. */
export const cursorQuery = afterQuery(/^\d{1,15}\.\w{1,64}$/);
/** For the short lists that are sorted in memory. */
export const offsetQuery = afterQuery(/^\d{1,9}$/);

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

async function pageOf<Table extends 'disputes' | 'tasks' | 'takedowns'>(
  { kysely }: Queries,
  table: Table,
  [time, id]: [keyof Row<Table> & string, keyof Row<Table> & string],
  filter: string,
  after: string | undefined,
): Promise<Page<Row<Table>>> {
  const [lastTime = Number.MAX_SAFE_INTEGER, lastId = ''] = after?.split('.') ?? [];
  const [at, key, bound] = [sql.ref(time), sql.ref(id), Number(lastTime)];
  const { rows } = await sql<Row<Table>>`
    select ${sql.join(columnsOf(table).map((column) => sql.ref(column)))} from ${sql.table(table)}
    where ${sql.raw(filter)} and ${at} <= ${bound} and (${at} < ${bound} or ${key} < ${lastId})
    order by ${at} desc, ${key} desc limit ${PAGE_LENGTH + 1}`.execute(kysely);
  const last = rows.length > PAGE_LENGTH ? rows[PAGE_LENGTH - 1] : undefined;
  return { items: rows.slice(0, PAGE_LENGTH), next: last && `${last[time]}.${last[id]}` };
}

export async function listDisputes(
  queries: Queries,
  state: 'open' | 'closed',
  after?: string,
): Promise<Page<DisputeRecord>> {
  const { items, next } = await (state === 'open'
    ? pageOf(queries, 'disputes', ['opened_at', 'dispute_id'], 'closed_at is null', after)
    : pageOf(queries, 'disputes', ['closed_at', 'dispute_id'], 'closed_at is not null', after));
  return { items: items.map(decodeDispute), next };
}

export function listParkedTasks(queries: Queries, after?: string): Promise<Page<Row<'tasks'>>> {
  return pageOf(queries, 'tasks', ['parked_at', 'task_id'], 'parked_at is not null', after);
}

export function listTakedowns(queries: Queries, after?: string): Promise<Page<Row<'takedowns'>>> {
  return pageOf(queries, 'takedowns', ['taken_down_at', 'ad_id'], 'true', after);
}
