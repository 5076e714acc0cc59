import { closeSync, mkdirSync, openSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { BLOCK_DOCS, type Columns, emptyColumns } from './columns.js';

/** Raise it when the tables, the stems or the reading of places change. An index of another format is built again. */
const FORMAT = 6;
const CACHE_KIB = 16 * 1024;
const CHECKPOINT_PAGES = 10_000;
const BUSY_MS = 60_000;

const TABLES = `
  create table head (cursor text, version int, lap int, next_doc int, top int, ads int);
  insert into head values (null, 0, 0, 0, 0, 0);
  create table docs (doc integer primary key, arrival int unique, ad_id text, job int, fingerprint blob);
  create index docs_by_job on docs (job);
  create table blocks (block integer primary key, version int, checksum int, bytes blob);
  create index blocks_by_version on blocks (version);
  create table lists (id integer primary key, query text, checksum int, bytes blob);
  create index lists_by_query on lists (query);
  create table labels (id integer primary key, kind text, json text, unique (kind, json));
  create table words (word text primary key, stem text) without rowid;
  create table title_words (id integer primary key, word text unique, stem text);
  create table vectors (doc int, model text, vector blob, primary key (doc, model));
  create virtual table terms using fts5(text, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_=~+#'");
  insert into terms (terms, rank) values ('hashsize', 16000000), ('automerge', 8);
  create virtual table vocabulary using fts5vocab(terms, row);
  pragma user_version = ${FORMAT};`;

/**
 * A doc is an ad's number in the index. An ad whose words change gets the next free one, so what a reader has found
 * below `next_doc` stays true. When it reaches twice the number of ads, `next_doc` starts another lap from 0.
 */
export interface Head {
  /** Its place in the change feed. */
  cursor: string | null;
  version: number;
  lap: number;
  next_doc: number;
  /** Above every doc. */
  top: number;
  ads: number;
}

export interface BlockRow {
  block: number;
  checksum: number;
  bytes: Buffer;
}

/** The file cannot be used as it is. */
export class UnusableIndexError extends Error {}

export function isUnusable(error: unknown): boolean {
  if (error instanceof UnusableIndexError) return true;
  return (
    error instanceof Sqlite.SqliteError &&
    /^SQLITE_(CORRUPT|NOTADB|ERROR$|IOERR_SHORT|READONLY_DBMOVED)/.test(error.code)
  );
}

/** SQLite notices damage to its own structures, and none inside a blob. */
export function checked({ bytes, checksum }: { bytes: Buffer; checksum: number }): Buffer {
  if (crc32(bytes) !== checksum) throw new UnusableIndexError('A block of the search index is damaged');
  return bytes;
}

export function decodeBlock(row: BlockRow, into: Columns = emptyColumns(BLOCK_DOCS)): Columns {
  into.bytes.set(checked(row));
  return into;
}

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

function removeFiles(path: string, suffixes: readonly string[]): void {
  for (const suffix of suffixes) rmSync(path + suffix, { force: true });
}

/** One connection to the index. Several threads and processes may each have one. Without a path it is in memory. */
export class IndexFile {
  readonly #sqlite: Sqlite.Database;
  readonly #inode: bigint | undefined;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #prepared = false;

  constructor(readonly path: string | undefined) {
    if (path && inodeOf(path) === undefined) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Those of a deleted index may still be in use by a process that has not noticed.
      removeFiles(path, ['-wal', '-shm']);
      closeSync(openSync(path, 'a', 0o600));
    }
    this.#sqlite = new Sqlite(path ?? ':memory:', { timeout: BUSY_MS });
    this.#inode = path === undefined ? undefined : inodeOf(path);
  }

  /** Makes the tables if the file is new. */
  prepare(): void {
    if (this.#prepared) return;
    const sqlite = this.#sqlite;
    const format = (): unknown => sqlite.pragma('user_version', { simple: true });
    sqlite.pragma('journal_mode = WAL');
    // A power cut may lose the last steps, together with their cursor.
    sqlite.pragma('synchronous = NORMAL');
    sqlite.pragma(`cache_size = -${CACHE_KIB}`);
    sqlite.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    if (format() === 0) this.write(() => format() === 0 && sqlite.exec(TABLES));
    if (format() !== FORMAT) throw new UnusableIndexError('The search index has another format');
    this.#prepared = true;
  }

  /** False once the file has been deleted or replaced. */
  isInPlace(): boolean {
    return !this.path || inodeOf(this.path) === this.#inode;
  }

  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row> {
    const statement = this.#statements.get(text) ?? this.#sqlite.prepare(text);
    this.#statements.set(text, statement);
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  /** The first column of each row. */
  column<Value>(text: string, ...parameters: unknown[]): Value[] {
    return this.sql<Value>(text)
      .pluck()
      .all(...parameters);
  }

  head(): Head {
    const head = this.sql<Head>('select * from head').get();
    if (!head) throw new UnusableIndexError('The search index has lost its place in the feed');
    return head;
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    this.sql(begin).run();
    try {
      const result = work();
      this.sql('commit').run();
      return result;
    } finally {
      if (this.#sqlite.inTransaction) this.sql('rollback').run();
    }
  }

  read<Result>(work: () => Result): Result {
    return this.#transaction('begin', work);
  }

  write<Result>(work: () => Result): Result {
    return this.#transaction('begin immediate', work);
  }

  close(): void {
    this.#sqlite.close();
  }

  /** Deletes the file, unless another process has replaced it already. */
  discard(): void {
    if (this.path && this.isInPlace()) removeFiles(this.path, ['', '-wal', '-shm']);
    this.close();
  }
}
