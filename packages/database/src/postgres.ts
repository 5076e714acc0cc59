import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler, sql } from 'kysely';
import type { PoolClient } from 'pg';
import { baseType, quoted } from './columns.js';
import { createDatabase, type Database, type DatabaseOptions } from './database.js';
import type { Connection, Seam } from './engine.js';
import { DatabaseSetupError } from './errors.js';
import { arrayOf } from './postgres-array.js';
import { PostgresConnection } from './postgres-connection.js';

const DEFAULT_POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 10_000;
/** CockroachDB rebalances only when connections are made anew. */
const CONNECTION_LIFETIME_SECONDS = 15 * 60;
/** Left to the system, a server that vanished in mid-statement would hold up every write for two hours. */
const KEEP_ALIVE_MS = 10_000;
const INT8_OID = 20;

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
    hex: (column) => sql`encode(${sql.ref(column)}, 'hex')`,
    lock: (query, table, busy) =>
      query.modifyEnd(sql`for update of ${sql.table(table)}${sql.raw(busy === 'skip' ? ' skip locked' : '')}`),
  };
}

/** A password with a bare / ? or # would be read as a host or a database, and errors name those. */
function checkUrl(url: string): void {
  // A socket's URL may have a user and no host.
  if (URL.canParse(url.replace('@/', '@socket/')) && !/^\w+:\/\/[^/?#]*[/?#][^=]*@/.test(url)) return;
  throw new DatabaseSetupError(
    'invalid_database_url',
    'The database URL is malformed. Write postgres://USER:PASSWORD@HOST:PORT/NAME, with any / ? # @ in the password percent-encoded.',
  );
}

/** Opens PostgreSQL or CockroachDB. It needs no file system, so it also runs in a Worker. */
export async function openPostgres(url: string, options: DatabaseOptions = {}): Promise<Database> {
  checkUrl(url);
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8_OID, Number);
  const settings = {
    connectionString: url,
    max: options.poolSize ?? DEFAULT_POOL_SIZE,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    maxLifetimeSeconds: CONNECTION_LIFETIME_SECONDS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    pipeline: true,
    types,
  };
  const pool = new pg.Pool(settings);
  // A lost connection also fails its statements, and is dealt with there. Unheard, these events end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  const { rows } = await pool.query<{ version: string }>('select version()');
  const engine = rows[0]?.version.includes('CockroachDB') ? 'cockroach' : 'postgres';
  const begin = [
    options.isolation ? `begin isolation level ${options.isolation}` : 'begin',
    ...(engine === 'postgres' ? PLAN_BY_KEY.map((setting) => `set local ${setting}`) : []),
  ].join('; ');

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
        const client = await pool.connect();
        const connection = connections.get(client) ?? new PostgresConnection(client, begin);
        connections.set(client, connection);
        return connection;
      },
      hasTable: (name) =>
        sql`select 1 from information_schema.tables where table_schema = current_schema() and table_name = ${name}`,
      close: () => pool.end(),
    },
    options,
  );
}
