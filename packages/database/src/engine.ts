import type { Ddl } from '@jobcache/migrations';
import type { Dialect, RawBuilder, SelectQueryBuilder } from 'kysely';
import type { Columns, RowOf } from './columns.js';

/** All that differs between the engines' SQL. */
export interface Seam {
  ddl: Ddl;
  /** Rows as a table, in a statement whose text does not depend on their number. */
  batch<Spec extends Columns>(columns: Spec, rows: readonly RowOf<Spec>[]): RawBuilder<RowOf<Spec>>;
  anyOf(column: string, values: readonly string[]): RawBuilder<boolean>;
  /** `anyOf` for a read outside a transaction, whose plan must not depend on the length of the list. */
  anyKey(column: string, keys: readonly string[] | readonly number[], type?: 'text' | 'int8'): RawBuilder<boolean>;
  /** Epoch milliseconds by the database's own clock, on which all brokers agree. */
  clock: RawBuilder<number>;
  hex(column: string): RawBuilder<string>;
  /** Locks the selected rows of `table` until the transaction ends. Order the query by key. */
  lock<Db, From extends keyof Db, Output>(
    query: SelectQueryBuilder<Db, From, Output>,
    table: From & string,
    busy?: 'wait' | 'skip',
  ): SelectQueryBuilder<Db, From, Output>;
}

export interface StatementResult {
  rows: unknown[];
  /** How many rows the statement wrote. */
  changes: number;
}

/** A `lock` is a read that locks its rows. */
export type Effect = 'read' | 'lock' | 'write';

export type Run = (sql: string, parameters: readonly unknown[], effect: Effect) => Promise<StatementResult>;

export interface Connection {
  /** Statements run in the order of their calls, also when the caller does not wait in between. */
  run: Run;
  begin(): Promise<unknown>;
  /** Does nothing if the engine has ended the transaction by itself. */
  rollback(): Promise<unknown>;
  release(broken: boolean): void;
}

export interface Engine {
  file?: string;
  seam: Seam;
  dialect: Omit<Dialect, 'createDriver'>;
  connect(): Promise<Connection>;
  hasTable(name: string): RawBuilder<unknown>;
  close(): Promise<void>;
}
