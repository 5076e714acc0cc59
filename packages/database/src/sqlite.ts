import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type RawBuilder, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from 'kysely';
import pLimit, { type LimitFunction } from 'p-limit';
import { baseType } from './columns.js';
import { createDatabase, type Database, type DatabaseOptions } from './database.js';
import type { Connection, Seam, StatementResult } from './engine.js';

const MAX_PREPARED_STATEMENTS = 500;
const CACHE_KIB = 32 * 1024;
/** A checkpoint costs two more syncs, and pages that change again before it are copied only once. */
const CHECKPOINT_PAGES = 10_000;

/** The rows of a batch, which reach SQLite through a table-valued function instead of as JSON to be parsed again. */
class BatchRows {
  constructor(readonly rows: unknown[][]) {}
}

/** Handles on one file take turns here. Waiting on SQLite's own lock would stop the thread that has to release it. */
const turns = new Map<string, LimitFunction>();

function anyOf(column: string, values: readonly unknown[]): RawBuilder<boolean> {
  return sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}

function openFile(path: string): Sqlite.Database {
  if (path !== ':memory:') {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, 'a', 0o600));
  }
  const file = new Sqlite(path);
  file.pragma('synchronous = FULL');
  file.pragma(`cache_size = -${CACHE_KIB}`);
  file.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  file.pragma('temp_store = MEMORY');
  return file;
}

interface Prepared {
  statement: Sqlite.Statement;
  /** Rows come as arrays and get these names here, which is quicker than the objects that the driver builds. */
  names: string[];
}

function prepare(file: Sqlite.Database, text: string): Prepared {
  const statement = file.prepare(text);
  const names = statement.reader
    ? statement
        .raw()
        .columns()
        .map(({ name }) => name)
    : [];
  return { statement, names };
}

export function openSqlite(path: string, options: DatabaseOptions): Database {
  const file = openFile(path);
  const statements = new Map<string, Prepared>();
  const widths = new Set<number>();
  let bound: readonly unknown[] = [];

  function batchFunction(width: number): string {
    const name = `batch_${width}`;
    if (widths.has(width)) return name;
    widths.add(width);
    file.table(name, {
      columns: Array.from({ length: width }, (_, index) => `c${index}`),
      parameters: ['parameter'],
      *rows(parameter: unknown) {
        yield* (bound[parameter as number] as BatchRows).rows;
      },
    });
    return name;
  }

  function run(text: string, parameters: readonly unknown[]): StatementResult {
    const prepared = statements.get(text) ?? prepare(file, text);
    if (statements.size < MAX_PREPARED_STATEMENTS) statements.set(text, prepared);
    const { statement, names } = prepared;
    bound = parameters;
    const values = parameters.map((value, index) => (value instanceof BatchRows ? index : value));
    if (!statement.reader) return { rows: [], changes: statement.run(values).changes };
    const rows = (statement.all(values) as unknown[][]).map((cells) => {
      const row: Record<string, unknown> = {};
      for (let index = 0; index < names.length; index++) row[names[index] as string] = cells[index];
      return row;
    });
    return { rows, changes: statement.readonly ? 0 : rows.length };
  }

  const seam: Seam = {
    ddl: { engine: 'sqlite', key: 'text', bytes: 'blob', roomy: '' },
    batch(columns, rows) {
      const names = Object.keys(columns);
      const selections = Object.entries(columns).map(
        ([name, type], index) => `${baseType(type) === 'bytes' ? `unhex(c${index})` : `c${index}`} as "${name}"`,
      );
      const values = new BatchRows(rows.map((row) => names.map((name) => row[name] ?? null)));
      return sql`(select ${sql.raw(selections.join(', '))} from ${sql.raw(batchFunction(names.length))}(${values}))`;
    },
    anyOf,
    anyKey: anyOf,
    clock: sql`cast(unixepoch('subsec') * 1000 as integer)`,
    hex: (column) => sql`lower(hex(${sql.ref(column)}))`,
    // A write transaction has the whole file to itself.
    lock: (query) => query,
  };

  let release = (): void => {};
  let begun = false;
  const connection: Connection = {
    async run(text, parameters) {
      // A full disk can make SQLite roll back by itself, and each later statement would then commit alone.
      if (begun && !file.inTransaction) throw new Error('The transaction has ended');
      return run(text, parameters);
    },
    async begin() {
      run('begin immediate', []);
      begun = true;
    },
    rollback: async () => file.inTransaction && run('rollback', []),
    release() {
      begun = false;
      release();
    },
  };
  const place = file.memory ? undefined : resolve(path);
  const oneAtATime = (place && turns.get(place)) || pLimit(1);
  if (place) turns.set(place, oneAtATime);

  return createDatabase(
    {
      file: place,
      seam,
      dialect: {
        createAdapter: () => new SqliteAdapter(),
        createIntrospector: (kysely) => new SqliteIntrospector(kysely),
        createQueryCompiler: () => new SqliteQueryCompiler(),
      },
      connect: () =>
        new Promise((granted) =>
          oneAtATime(
            () =>
              new Promise<void>((released) => {
                release = released;
                granted(connection);
              }),
          ),
        ),
      hasTable: (name) => sql`select 1 from sqlite_schema where name = ${name}`,
      close: () => oneAtATime(() => void file.close()),
    },
    options,
  );
}
