import { type InsertQueryBuilder, type InsertResult, type RawBuilder, sql } from 'kysely';
import { type Columns, quoted, type RowOf } from './columns.js';
import { LostRaceError } from './errors.js';
import type { Queries } from './queries.js';
import { columnsOf, type Row, TABLES, type TableName, type Tables } from './tables.js';

type ColumnOf<Table extends TableName> = keyof Row<Table> & string;

function batchOf(
  { seam }: Queries,
  table: TableName,
  names: readonly string[],
  rows: readonly object[],
): RawBuilder<unknown> {
  const all: Columns = TABLES[table];
  return seam.batch(Object.fromEntries(names.map((name) => [name, all[name] ?? 'text'])), rows as RowOf<Columns>[]);
}

/** One statement for any number of rows. Add `onConflict` or `returning` as needed. */
export function insertRows<Table extends TableName, Column extends ColumnOf<Table> = ColumnOf<Table>>(
  queries: Queries,
  table: Table,
  rows: readonly Pick<Row<Table>, NoInfer<Column>>[],
  columns: readonly Column[] = columnsOf(table) as Column[],
): InsertQueryBuilder<Tables, Table, InsertResult> {
  // Without a WHERE, SQLite takes a following ON CONFLICT for a join.
  const select = sql`select ${sql.raw(quoted(columns))} from ${batchOf(queries, table, columns, rows)} as b where true`;
  return queries.kysely
    .insertInto(table)
    .columns(columns as never)
    .expression(select);
}

/** Inserts rows that were found absent. That cannot be locked, so if another transaction was first, this one starts over. */
export async function insertAbsentRows<Table extends TableName>(
  queries: Queries,
  table: Table,
  rows: readonly Row<Table>[],
): Promise<void> {
  if (rows.length === 0) return;
  const [key] = columnsOf(table);
  const { numInsertedOrUpdatedRows } = await insertRows(
    queries,
    table,
    byKey(rows, (row) => String(key && row[key])),
  )
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (Number(numInsertedOrUpdatedRows) < rows.length)
    throw new LostRaceError(`A row of ${table} was created twice at once`);
}

export interface Upsert<Column> {
  /** The table's primary key. */
  key: readonly Column[];
  /** What is written to a row that exists. */
  set: readonly Column[];
  /** A null leaves the stored value as it is. */
  sparse?: boolean;
  /** A row that exists is written only if one of these changes. */
  ifChanged?: readonly Column[];
  /** Or only on this condition, in which `excluded` is the new row. */
  where?: string;
}

/** Inserts rows, or updates those that exist, in the order of their keys. No key may come twice. */
export async function upsertRows<Table extends TableName>(
  queries: Queries,
  table: Table,
  rows: Iterable<Partial<Row<Table>>>,
  { key, set, sparse, ifChanged, where }: Upsert<ColumnOf<Table>>,
): Promise<void> {
  const sorted = byKey(rows, (row) => key.map((column) => row[column]).join(' '));
  if (sorted.length === 0) return;
  const stored = (column: string): string => `"${table}"."${column}"`;
  const next = (column: string): string =>
    sparse ? `coalesce(excluded."${column}", ${stored(column)})` : `excluded."${column}"`;
  const changes =
    ifChanged?.map((column) => `${next(column)} is distinct from ${stored(column)}`).join(' or ') ?? where;
  const assignments = Object.fromEntries(set.map((column) => [column, sql.raw(next(column))]));
  await insertRows(queries, table, sorted as Row<Table>[])
    .onConflict((conflict) => {
      const update = conflict.columns(key as never).doUpdateSet(assignments as never);
      return changes ? update.where(sql.raw<boolean>(changes)) : update;
    })
    .execute();
}

/** Sets `columns` on rows that the transaction has locked, found by the table's first column. */
export async function updateRows<Table extends TableName, Column extends ColumnOf<Table>>(
  queries: Queries,
  table: Table,
  rows: readonly Pick<Row<Table>, NoInfer<Column>>[],
  columns: readonly Column[],
): Promise<void> {
  if (rows.length === 0) return;
  const [key = ''] = columnsOf(table);
  const assignments = columns.map((name) => `"${name}" = b."${name}"`).join(', ');
  const batch = batchOf(queries, table, [key, ...columns], rows);
  const match = sql.raw(`"${table}"."${key}" = b."${key}"`);
  await sql`update ${sql.table(table)} set ${sql.raw(assignments)} from ${batch} as b where ${match}`.execute(
    queries.kysely,
  );
}

/** Rows are written, and so locked, in the order of their keys. */
export function byKey<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  return [...items].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

/** Matches the keys that start with `prefix`, as an index range. Keys are ASCII and hold no tilde. */
export function keyRange(column: string, prefix: string | RawBuilder<string>): RawBuilder<boolean> {
  const end = typeof prefix === 'string' ? `${prefix}~` : sql`(${prefix} || '~')`;
  return sql`(${sql.ref(column)} >= ${prefix} and ${sql.ref(column)} < ${end})`;
}

/** A prefix and `bytes` random bytes in hex. Random keys spread over CockroachDB's ranges. */
export function randomId(prefix: string, bytes: number): string {
  return prefix + Buffer.from(crypto.getRandomValues(new Uint8Array(bytes))).toString('hex');
}

export function isoTime(time: number): string;
export function isoTime(time: number | null): string | null;
export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
