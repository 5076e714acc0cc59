import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler, sql } from 'kysely';
import type { PoolClient } from 'pg';
import { baseType, quoted } from './columns.js';
import { createDatabase, type Database, type DatabaseOptions } from './database.js';
import type { Connection, Seam } from './engine.js';
import { arrayOf } from './postgres-array.js';
import { PostgresConnection } from './postgres-connection.js';
import { openPool } from './postgres-pool.js';

const DEFAULT_POOL_SIZE = 10;

/**
 * Write transactions reach rows by key only. Left to itself, PostgreSQL plans each batch anew and scans any table
 * that it takes to be small, which at SERIALIZABLE also makes every two batches conflict.
 */
const PLAN_BY_KEY = [
  'plan_cache_mode = force_generic_plan',
  'enable_seqscan = off',
  'enable_bitmapscan = off',
  'enable_hashjoin = off',
  'enable_mergejoin = off',
  'jit = off',
];

function seamFor(engine: 'postgres' | 'cockroach'): Seam {
  const stock = engine === 'postgres';
  return {
    ddl: {
      engine,
      key: stock ? 'text collate "C"' : 'text',
      bytes: 'bytea',
      roomy: stock ? 'with (fillfactor = 70)' : '',
    },
    batch(columns, rows) {
      const arrays = Object.entries(columns).map(([name, type]) =>
        arrayOf(
          baseType(type),
          rows.map((row) => row[name]),
        ),
      );
      return sql`(select ${sql.raw(quoted(Object.keys(columns)))} from unnest(${sql.join(arrays)}) as u(${sql.raw(quoted(Object.keys(columns)))}))`;
    },
    anyOf: (column, values) => sql`${sql.ref(column)} = any(${arrayOf('text', values)})`,
    anyKey(column, keys, type = 'text') {
      const array = arrayOf(type, keys);
      // Shown a long list, PostgreSQL would sooner scan the table. CockroachDB needs to see it to use the index.
      return sql`${sql.ref(column)} = any(${stock ? sql`(select ${array})::${sql.raw(type)}[]` : array})`;
    },
    clock: sql`cast(extract(epoch from clock_timestamp()) * 1000 as int8)`,
    hex: (column) => sql`encode(${sql.ref(column)}, 'hex')`,
    lock: (query, table, busy) =>
      query.modifyEnd(sql`for update of ${sql.table(table)}${sql.raw(busy === 'skip' ? ' skip locked' : '')}`),
  };
}

/** Opens PostgreSQL or CockroachDB. It needs no file system, so it also runs in a Worker. */
export async function openPostgres(url: string, options: DatabaseOptions = {}): Promise<Database> {
  const { connect, close, engine, direct } = await openPool(url, options.poolSize ?? DEFAULT_POOL_SIZE);
  // At CockroachDB's default, SERIALIZABLE, a plain read waits for open writers, and the order of locks would not hold.
  const { isolation = engine === 'cockroach' ? 'read committed' : undefined } = options;
  const begin = [
    isolation ? `begin isolation level ${isolation}` : 'begin',
    ...(engine === 'postgres' ? PLAN_BY_KEY.map((setting) => `set local ${setting}`) : []),
  ].join('; ');
  const link = { direct, begin, beginsReads: engine === 'cockroach' };

  const connections = new WeakMap<PoolClient, Connection>();
  return createDatabase(
    {
      seam: seamFor(engine),
      dialect: {
        createAdapter: () => new PostgresAdapter(),
        createIntrospector: (kysely) => new PostgresIntrospector(kysely),
        createQueryCompiler: () => new PostgresQueryCompiler(),
      },
      async connect() {
        const client = await connect();
        const connection = connections.get(client) ?? new PostgresConnection(client, link);
        connections.set(client, connection);
        return connection;
      },
      hasTable: (name) =>
        sql`select 1 from information_schema.tables where table_schema = current_schema() and table_name = ${name}`,
      close,
    },
    options,
  );
}
