import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import type { Database } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { changesAfter } from '@jobcache/indexer/internal';
import { RefusedError, SECOND } from '@jobcache/observation-schema';
import pLimit from 'p-limit';
import { IndexReader } from './query/index-reader.js';
import { fillPage, type Progress } from './store/fill.js';
import { IndexFile, isUnusable } from './store/index-file.js';
import { IndexWriter } from './store/index-writer.js';

/** A broker's search waits for so many changes to be indexed. Behind more, it waits a moment and says so. */
const AWAITED_CHANGES = 50_000;
const MOMENT_MS = SECOND;
/** The first try may find the file damaged, and the second that another process has just replaced it. */
const TRIES = 3;

export interface SearchIndexOptions {
  /** Where the index is kept. By default it is beside a SQLite database, and in memory for a server. */
  file?: string;
  /** Called after each page of the feed that this thread indexes. */
  onProgress?(progress: Progress): void;
  /** Called when the index is thrown away, to be built again. */
  onRebuild?(reason: string): void;
  /** Has another thread run `fill` on the same file. A search then never indexes, and may answer `behind`. */
  fillElsewhere?(): Promise<void>;
}

interface Opened {
  file: IndexFile;
  reader: IndexReader;
  writer: IndexWriter;
}

const isRefusedCursor = (error: unknown): boolean => error instanceof RefusedError && error.code === 'invalid_cursor';

/** A database's search index. It is derived from the change feed, and built again whenever it cannot be used. */
export class SearchIndex {
  readonly #database: Database;
  readonly #inTurn = pLimit(1);
  #options: SearchIndexOptions = {};
  #opened: Opened | undefined;
  #closed = false;

  constructor(database: Database) {
    this.#database = database;
  }

  configure(options: SearchIndexOptions): void {
    this.#options = options;
  }

  get path(): string | undefined {
    return this.#options.file ?? this.#database.file?.replace(/(\.\w+)?$/, '.search$1');
  }

  #open(): Opened {
    if (this.#closed) throw new Error('The database has been closed');
    if (this.#opened?.file.path === this.path && this.#opened?.file.isInPlace()) return this.#opened;
    this.#opened?.file.close();
    this.#opened = undefined;
    const file = new IndexFile(this.path);
    this.#opened = { file, reader: new IndexReader(file), writer: new IndexWriter(file) };
    return this.#opened;
  }

  async #using<Result>(work: (opened: Opened) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      const opened = this.#open();
      try {
        opened.file.prepare();
        return await work(opened);
      } catch (error) {
        const replaced = opened !== this.#opened;
        if (tries === TRIES || !(replaced || isUnusable(error) || isRefusedCursor(error))) throw error;
        if (replaced) continue;
        this.#options.onRebuild?.(
          isRefusedCursor(error) ? 'It is from another database, or from before a restore' : String(error),
        );
        opened.file.discard();
        this.#opened = undefined;
      }
    }
  }

  /** Indexes the feed up to its end, on this thread. */
  fill(): Promise<void> {
    return this.#inTurn(async () => {
      while (!this.#closed) {
        const progress = await this.#using(({ writer }) => fillPage(this.#database, writer));
        this.#options.onProgress?.(progress);
        if (progress.left === 0) return;
        await nextTurn();
      }
    });
  }

  /** Resolves to whether the index is still behind. */
  async #catchUp({ file }: Opened, whole: boolean): Promise<boolean> {
    const { fillElsewhere } = this.#options;
    const mayLag = fillElsewhere !== undefined && !whole;
    let unfollowed = await catchUp(this.#database);
    while (unfollowed && !mayLag) unfollowed = await catchUp(this.#database);
    const left = await changesAfter(this.#database, file.head().cursor ?? undefined);
    if (left === 0) return unfollowed;
    const filled = (fillElsewhere ? fillElsewhere() : this.fill()).then(() => unfollowed);
    return mayLag && left > AWAITED_CHANGES ? Promise.race([filled, pause(MOMENT_MS, true)]) : filled;
  }

  /**
   * Runs `work` on an index that holds every write that committed before the call, or says that it is `behind`. With
   * `whole` it waits however long that takes.
   */
  read<Result>(work: (reader: IndexReader) => Result, { whole = false } = {}): Promise<Result & { behind: boolean }> {
    return this.#using(async (opened) => {
      const behind = await this.#catchUp(opened, whole);
      if (this.#open() !== opened) throw new Error('The search index was replaced while it was read');
      return { ...opened.reader.read(work), behind };
    });
  }

  /** The database calls this when it closes. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#inTurn(() => this.#opened?.file.close());
  }
}

function createIndex(database: Database): SearchIndex {
  const index = new SearchIndex(database);
  database.onClose(() => index.close());
  return index;
}

export const searchIndexOf = (database: Database): SearchIndex => database.attached(createIndex);

/** Says where this database's search index is kept, and who hears of its progress. Call it before the first search. */
export function configureSearch(database: Database, options: SearchIndexOptions): void {
  searchIndexOf(database).configure(options);
}
