import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as v from 'valibot';
import { MAX_PAGES } from './limits.js';
import { migrate, requireMigrated } from './migration.js';
import { inspect, makePrivateDirectory, makePrivateFile, requirePrivate, restrict } from './private-files.js';
import { type Job, META_RECORDS, type MetaRecords, ROW_RECORDS, type RowRecords } from './records.js';
import { Refusal } from './refusal.js';

const BUSY_MS = 5000;
/** A session's start waits on the role reader. */
const READ_ONLY_BUSY_MS = 100;
const SIDECARS = ['-journal', '-wal', '-shm'];
const VACUUM_PAGES = 32;

export type Table = keyof RowRecords;

export interface Row<Value> {
  key: string;
  at: number;
  value: Value;
}

const databasePath = (root: string): string => join(root, 'observer.sqlite3');

function invalid(place: string): Refusal {
  return new Refusal(
    'store_record_invalid',
    `An unknown or malformed record in ${place} was refused and left as it is.`,
  );
}

function parse(json: unknown, place: string): unknown {
  try {
    if (typeof json === 'string') return JSON.parse(json);
  } catch {
    // The parser's own message quotes the record.
  }
  throw invalid(place);
}

function checkMeta<Key extends keyof MetaRecords>(key: Key, record: unknown): MetaRecords[Key] {
  if (!Object.hasOwn(META_RECORDS, key)) throw invalid('meta');
  if (!v.is(META_RECORDS[key], record)) throw invalid(`meta.${key}`);
  return record as MetaRecords[Key];
}

/** The observer's cache. Every record is validated as it is read and as it is written. */
export class Store {
  private readonly statements = new Map<string, Database.Statement>();
  /** SQLite's count of other connections' commits, when `meta` was last found whole. */
  private verifiedAt: unknown;

  private constructor(
    readonly root: string,
    private readonly db: Database.Database,
  ) {}

  /** Opens the store, creating it if need be. */
  static open(root: string): Store {
    makePrivateDirectory(root);
    for (const suffix of SIDECARS) inspect(databasePath(root) + suffix, 'file');
    makePrivateFile(databasePath(root));
    return Store.connect(root, new Database(databasePath(root), { timeout: BUSY_MS }), (store) => {
      migrate(store.db);
      store.db.pragma(`max_page_count = ${MAX_PAGES}`);
      // A commit is the journal's unlink, which only EXTRA syncs. A send intent must outlast a power cut.
      store.db.pragma('synchronous = EXTRA');
      store.requireKnown();
    });
  }

  /** Opens the store if there is one. Otherwise creates nothing, and reads as an empty store does. */
  static openOrEmpty(root: string): Store {
    if (restrict(root, 'directory') && restrict(databasePath(root), 'file')) return Store.open(root);
    return Store.connect(root, new Database(':memory:'), (store) => migrate(store.db));
  }

  /** Creates, repairs and migrates nothing. */
  static openReadOnly(root: string): Store {
    requirePrivate(root, 'directory');
    requirePrivate(databasePath(root), 'file');
    const db = new Database(databasePath(root), { readonly: true, timeout: READ_ONLY_BUSY_MS });
    return Store.connect(root, db, () => requireMigrated(db));
  }

  private static connect(root: string, db: Database.Database, prepare: (store: Store) => void): Store {
    const store = new Store(root, db);
    try {
      prepare(store);
    } catch (error) {
      db.close();
      throw error;
    }
    return store;
  }

  close(): void {
    this.db.close();
  }

  /** Runs `work` under the write lock, which is also the report-writer lock. It commits whole or not at all. */
  write<Result>(work: () => Result): Result {
    const transaction = this.db.transaction(() => {
      this.requireKnown();
      return work();
    });
    return transaction.immediate();
  }

  /** Refuses what `open` would now refuse. Whoever went on with such a store could not be stopped through it. */
  requireOpenable(): void {
    inspect(this.root, 'directory');
    for (const suffix of ['', ...SIDECARS]) inspect(databasePath(this.root) + suffix, 'file');
    this.requireKnown();
  }

  /** Differs in a copy of the store. */
  inode(): number {
    return inspect(databasePath(this.root), 'file')?.ino ?? 0;
  }

  /** Runs `work` on one version of the store. */
  read<Result>(work: () => Result): Result {
    return this.db.transaction(work).deferred();
  }

  get<Key extends keyof MetaRecords>(key: Key): MetaRecords[Key] | undefined {
    const json = this.sql('SELECT value FROM meta WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : checkMeta(key, parse(json, `meta.${key}`));
  }

  set<Key extends keyof MetaRecords>(key: Key, record: MetaRecords[Key]): void {
    const json = JSON.stringify(checkMeta(key, record));
    this.sql('INSERT OR REPLACE INTO meta VALUES (?, ?)').run(key, json);
  }

  /** Writes these fields over the stored ones, so that unknown fields survive. An undefined field is removed. */
  merge<Key extends keyof MetaRecords>(key: Key, fields: Partial<MetaRecords[Key]>): void {
    this.set(key, { ...this.get(key), ...fields, schema_version: 1 } as MetaRecords[Key]);
  }

  pendingJob(): Job | undefined {
    const pending = this.get('pending');
    return pending && 'id' in pending ? pending : undefined;
  }

  row<T extends Table>(table: T, key: string): Row<RowRecords[T]> | undefined {
    const row = this.sql(`SELECT key, at, value FROM ${table} WHERE key = ?`).get(key);
    return row === undefined ? undefined : this.decode(table, row);
  }

  /** Rows from `since` on, oldest first. Nothing can be written until the iteration ends. */
  *rows<T extends Table>(table: T, since: number = Number.NEGATIVE_INFINITY): Generator<Row<RowRecords[T]>> {
    const select = this.sql(`SELECT key, at, value FROM ${table} WHERE at >= ? ORDER BY at, rowid`);
    for (const row of select.iterate(since)) yield this.decode(table, row);
  }

  /** The newest rows from `since` on whose keys match a GLOB pattern. */
  newest<T extends Table>(table: T, since: number, limit: number, keys: string = '*'): RowRecords[T][] {
    const select = `SELECT key, at, value FROM ${table} WHERE at >= ? AND key GLOB ? ORDER BY at DESC, rowid DESC LIMIT ?`;
    return this.sql(select)
      .all(since, keys, limit)
      .map((row) => this.decode(table, row).value);
  }

  /** The bins of these tasks that are older than `before`. */
  binsOfTasks(tasks: string[], before: number): RowRecords['bins'][] {
    const select = `SELECT key, at, value FROM bins WHERE at < ?
      AND iif(json_valid(value), value ->> 'task', NULL) IN (SELECT atom FROM json_each(?))`;
    return this.sql(select)
      .all(before, JSON.stringify(tasks))
      .map((row) => this.decode('bins', row).value);
  }

  put<T extends Table>(table: T, row: Row<RowRecords[T]>): void {
    this.checkRow(table, row);
    this.sql(`INSERT OR REPLACE INTO ${table} VALUES (?, ?, ?)`).run(row.key, row.at, JSON.stringify(row.value));
  }

  /** How many rows there are, or how many are older than `before`. */
  count(table: Table, before: number = Number.POSITIVE_INFINITY): number {
    return this.sql(`SELECT count(*) FROM ${table} WHERE at < ?`).pluck().get(before) as number;
  }

  earliest(table: Table): number | null {
    return this.sql(`SELECT min(at) FROM ${table}`).pluck().get() as number | null;
  }

  /** Deletes the oldest rows and returns them. A record that cannot be read is refused, not deleted. */
  deleteOldest<T extends Table>(table: T, limit: number): RowRecords[T][] {
    if (limit <= 0) return [];
    const oldest = this.sql(`SELECT key, at, value FROM ${table} ORDER BY at, rowid LIMIT ?`).all(limit);
    const rows = oldest.map((row) => this.decode(table, row));
    for (const { key } of rows) this.sql(`DELETE FROM ${table} WHERE key = ?`).run(key);
    return rows.map((row) => row.value);
  }

  usedPages(): number {
    const pages = (pragma: string): number => this.db.pragma(pragma, { simple: true }) as number;
    return pages('page_count') - pages('freelist_count');
  }

  vacuumSome(): void {
    this.db.exec(`PRAGMA incremental_vacuum(${VACUUM_PAGES})`);
  }

  /** Reads every record, so that a collector refuses a foreign store before its first write. */
  verify(): void {
    this.verifyMeta();
    for (const table of Object.keys(ROW_RECORDS) as Table[]) for (const _ of this.rows(table));
  }

  reportPath(id: string): string {
    return join(this.root, 'reports', `${id}.md`);
  }

  /** A newer version may have migrated the file, or added to it, since it was opened. */
  private requireKnown(): void {
    const commits = this.sql('PRAGMA data_version').pluck().get();
    if (commits === this.verifiedAt) return;
    requireMigrated(this.db);
    this.verifyMeta();
    this.verifiedAt = commits;
  }

  private verifyMeta(): void {
    for (const key of this.sql('SELECT key FROM meta').pluck().all()) {
      if (!Object.hasOwn(META_RECORDS, String(key))) throw invalid('meta');
      this.get(key as keyof MetaRecords);
    }
  }

  private sql(source: string): Database.Statement {
    const statement = this.statements.get(source) ?? this.db.prepare(source);
    this.statements.set(source, statement);
    return statement;
  }

  private decode<T extends Table>(table: T, stored: unknown): Row<RowRecords[T]> {
    const { key, at, value } = stored as Row<unknown>;
    return this.checkRow(table, { key, at, value: parse(value, table) });
  }

  private checkRow<T extends Table>(table: T, row: Row<unknown>): Row<RowRecords[T]> {
    const { key, at, value } = row;
    if (!Number.isFinite(at) || !v.is(ROW_RECORDS[table], value)) throw invalid(table);
    if (table === 'sources' && value.key !== key) throw invalid(table);
    if (table === 'reports' && (value.id !== key || value.path !== this.reportPath(key))) throw invalid(table);
    return row as Row<RowRecords[T]>;
  }
}
