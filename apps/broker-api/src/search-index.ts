import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Database, databaseUrl, dataDirectory } from '@jobcache/database';
import { sha256 } from '@jobcache/payload-vocabulary';
import { configureSearch, type Progress, type SearchIndexOptions, searchIndexOf } from '@jobcache/search';
import { createBirpc } from 'birpc';
import type { FastifyBaseLogger } from 'fastify';

const FIRST_REPORT_MS = 2_000;
const REPORT_EVERY_MS = 5_000;
const FILL_EVERY_MS = 1_000;
/** Far above what the thread needs. Under its default limit, V8 lets the heap grow to four times what is live. */
const THREAD_HEAP = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 24 };

export interface IndexThread {
  fill(): Promise<void>;
  /** Ends a fill after the page in hand. */
  close(): Promise<void>;
}
export type IndexListener = Required<Pick<SearchIndexOptions, 'onProgress' | 'onRebuild'>>;

/** A server's index is named after its database, so that two of them can share a data directory. */
export function indexFileOf(database: Database, env: NodeJS.ProcessEnv): string | undefined {
  if (database.seam.ddl.engine === 'sqlite') return undefined;
  const withoutLogin = databaseUrl(env).replace(/\/\/[^/]*@/, '//');
  return join(dataDirectory(env), `search-${sha256(withoutLogin).slice(0, 8)}.sqlite3`);
}

/** Passes on the progress of a fill that takes long, now and then, and its end. */
export function whenSlow(report: (progress: Progress) => void): (progress: Progress) => void {
  let dueAt: number | undefined;
  let reported = false;
  return (progress) => {
    const now = performance.now();
    dueAt ??= now + FIRST_REPORT_MS;
    const isDone = progress.left === 0;
    if (isDone ? reported : now >= dueAt) {
      report(progress);
      [dueAt, reported] = [now + REPORT_EVERY_MS, true];
    }
    if (isDone) [dueAt, reported] = [undefined, false];
  };
}

/** Keeps the search index up to date from a thread of its own, until the database closes. */
export function indexInBackground(database: Database, env: NodeJS.ProcessEnv, log: FastifyBaseLogger): void {
  const file = indexFileOf(database, env) ?? searchIndexOf(database).path;
  // Another thread could not see a database that is in memory.
  if (!file) return;
  const listener: IndexListener = {
    onProgress: whenSlow((progress) =>
      log.info(progress, progress.left ? 'building the search index' : 'search index built'),
    ),
    onRebuild: (reason) => log.warn({ reason }, 'rebuilding the search index'),
  };
  let running: { worker: Worker; thread: IndexThread } | undefined;

  function start(): { worker: Worker; thread: IndexThread } {
    const workerData = { url: databaseUrl(env), file };
    const worker = new Worker(new URL('./index-thread.js', import.meta.url), {
      workerData,
      resourceLimits: THREAD_HEAP,
    });
    const thread = createBirpc<IndexThread, IndexListener>(listener, {
      post: (message) => worker.postMessage(message),
      on: (receive) => void worker.on('message', receive),
      timeout: -1,
    });
    worker.on('error', (error) => log.error({ stack: error.stack }, 'the indexing thread failed'));
    worker.on('exit', () => {
      running = undefined;
      thread.$close(new Error('The indexing thread has ended'));
    });
    return { worker, thread };
  }

  function fill(): Promise<void> {
    running ??= start();
    return running.thread.fill();
  }

  configureSearch(database, { file, onRebuild: listener.onRebuild, fillElsewhere: fill });

  let timer: NodeJS.Timeout | undefined;
  async function keepFilling(): Promise<void> {
    await fill().catch((error: Error) => timer && log.error({ stack: error.stack }, 'indexing failed'));
    timer &&= setTimeout(keepFilling, FILL_EVERY_MS);
  }
  timer = setTimeout(keepFilling);
  database.onClose(async () => {
    clearTimeout(timer);
    timer = undefined;
    await running?.thread.close();
    await running?.worker.terminate();
  });
}
