/*
 * Reads that go into an index once for each of many keys. SQLite and PostgreSQL do that for a join to the keys.
 * CockroachDB would read the whole table for a join on a range, and every match for a correlated LIMIT, so there each
 * key is a constant of the statement.
 */
import { type RawBuilder, sql } from 'kysely';
import { keyRange } from './batch.js';
import { quoted } from './columns.js';
import type { Queries } from './queries.js';
import { columnsOf, type Row, type TableName } from './tables.js';

/** Planning grows faster than the statement does. */
const KEYS_PER_STATEMENT = 64;

type Key = RawBuilder<string>;

interface Forms<Output> {
  /** For a table `b` whose column `wanted` holds the keys. */
  joined(batch: RawBuilder<unknown>): RawBuilder<Output>;
  constant(keys: Key[]): RawBuilder<Output>;
}

async function selectForKeys<Output>(
  { select, seam }: Queries,
  keys: Iterable<string>,
  forms: Forms<Output>,
): Promise<Output[]> {
  const wanted = [...new Set(keys)];
  if (wanted.length === 0) return [];
  if (seam.ddl.engine !== 'cockroach')
    return select(
      forms.joined(
        seam.batch(
          { wanted: 'text' },
          wanted.map((key) => ({ wanted: key })),
        ),
      ),
    );
  const reads: Promise<Output[]>[] = [];
  while (wanted.length > 0) {
    const some = wanted.splice(0, KEYS_PER_STATEMENT);
    // The first key fills up to a power of two, so that there are few texts to prepare.
    const padded = Array.from({ length: 2 ** Math.ceil(Math.log2(some.length)) }, (_, index) => some[index] ?? some[0]);
    reads.push(select(forms.constant(padded.map((key) => sql<string>`${key}::text`))));
  }
  return (await Promise.all(reads)).flat();
}

/** For each key, the one value that `query` selects, or null if it finds no row. */
export async function selectForEach<Value>(
  queries: Queries,
  keys: Iterable<string>,
  query: (key: Key) => RawBuilder<Value>,
): Promise<Map<string, Value | null>> {
  const pair = (key: Key): RawBuilder<unknown> => sql`select ${key} as wanted, (${query(key)}) as found`;
  const rows = await selectForKeys<{ wanted: string; found: Value | null }>(queries, keys, {
    joined: (batch) => sql`${pair(sql.ref('b.wanted'))} from ${batch} as b`,
    constant: (some) => sql`${sql.join(some.map(pair), sql` union all `)}`,
  });
  return new Map(rows.map(({ wanted, found }) => [wanted, found]));
}

/** The rows whose first column starts with one of the prefixes, none of which may start another. It locks nothing. */
export function selectByPrefixes<Table extends TableName>(
  queries: Queries,
  table: Table,
  prefixes: Iterable<string>,
): Promise<Row<Table>[]> {
  const names = columnsOf(table);
  const [columns, within] = [sql.raw(quoted(names)), (prefix: Key) => keyRange(names[0] ?? '', prefix)];
  return selectForKeys<Row<Table>>(queries, prefixes, {
    joined: (batch) =>
      sql`select ${columns} from ${batch} as b cross join ${sql.table(table)} where ${within(sql.ref('b.wanted'))}`,
    constant: (some) => sql`select ${columns} from ${sql.table(table)} where ${sql.join(some.map(within), sql` or `)}`,
  });
}
