import { type Database, type Statement, sql } from '@jobcache/database';
import { sum, type Usage } from './estimate.js';

/** The table and index prefix and the MVCC timestamp of each key, and the checksum of its value. */
const ENTRY_OVERHEAD_BYTES = 20;
const NUMBER_BYTES = 8;
/** The length that goes before each value on the wire. */
const WIRE_BYTES = 4;

/** Each key that CockroachDB would hold for a schema's rows and index entries, with its value. */
type Entries = Map<string, { value: string; bytes: number }>;

function bytesOf(values: readonly unknown[], overhead = 0): number {
  const sizeOf = (value: unknown): number =>
    value === null
      ? 0
      : typeof value === 'string' || value instanceof Uint8Array
        ? Buffer.byteLength(value)
        : NUMBER_BYTES;
  return values.reduce((total: number, value) => total + sizeOf(value) + overhead, 0);
}

async function readEntries({ kysely }: Database): Promise<Entries> {
  const { rows: indexes } = await sql<{
    name: string;
    table: string;
    primary: boolean;
    columns: string[];
    predicate: string | null;
  }>`
    select indexrelid::regclass::text as name, indrelid::regclass::text as table, indisprimary as primary,
      array(select pg_get_indexdef(indexrelid, n, true) from generate_series(1, indnkeyatts) as n) as columns,
      pg_get_expr(indpred, indrelid) as predicate
    from pg_index join pg_class on pg_class.oid = indrelid where relnamespace = current_schema()::regnamespace`.execute(
    kysely,
  );
  const entries: Entries = new Map();
  for (const { name, table, primary, columns, predicate } of indexes) {
    const primaryKey = indexes.find((index) => index.table === table && index.primary)?.columns ?? [];
    const key = primary ? columns : [...columns, ...primaryKey];
    const selected = [...key.map((column, place) => `${column} as "#${place}"`), ...(primary ? ['*'] : [])];
    const { rows } = await sql
      .raw<object>(`select ${selected.join(', ')} from ${table} where ${predicate ?? 'true'}`)
      .execute(kysely);
    for (const values of rows.map(Object.values)) {
      const stored = primary ? values.slice(key.length) : values;
      entries.set(name + JSON.stringify(values.slice(0, key.length)), {
        value: JSON.stringify(stored),
        bytes: bytesOf(stored, 1) + ENTRY_OVERHEAD_BYTES,
      });
    }
  }
  return entries;
}

/** Meters work on PostgreSQL. Pass `onStatement` to the database that is to be measured. */
export class Meter {
  #statements: Statement[] = [];

  /** Kept until something is written. */
  #entries: Entries | undefined;
  /** The time that reading the entries has taken, which a device should not notice. */
  overheadMs = 0;

  readonly onStatement = (statement: Statement): void => {
    this.#statements.push(statement);
    if (statement.changes > 0) this.#entries = undefined;
  };

  async #currentEntries(database: Database): Promise<Entries> {
    const start = performance.now();
    this.#entries ??= await readEntries(database);
    this.overheadMs += performance.now() - start;
    return this.#entries;
  }

  /**
   * Writes are the rows and index entries that differ afterwards, so `work` should write each row once. Every row that
   * a statement returns or changes counts as a read. The time that `work` takes stands in for SQL CPU.
   */
  async measure(database: Database, work: () => Promise<unknown>): Promise<Usage> {
    const before = await this.#currentEntries(database);
    this.#statements = [];
    const start = performance.now();
    await work();
    const cpuMs = performance.now() - start;
    const statements = this.#statements.splice(0);
    const after = await this.#currentEntries(database);

    const put = [...after].filter(([key, { value }]) => before.get(key)?.value !== value).map(([, { bytes }]) => bytes);
    const deleted = [...before.keys()].filter((key) => !after.has(key)).map((key) => key.length);
    const writes = [...put, ...deleted].map((writeBytes) => ({ writeRequests: 1, writeBytes, readBytes: writeBytes }));
    const reads = statements.map(({ rows, changes }) => {
      const values = rows.flatMap((row) => Object.values(row as object));
      return {
        readBatches: 1,
        readRequests: Math.max(1, rows.length, changes),
        readBytes: bytesOf(values),
        egressBytes: bytesOf(values, WIRE_BYTES),
        writeBatches: changes > 0 ? 1 : 0,
      };
    });
    return sum({ cpuMs }, ...writes, ...reads);
  }
}
