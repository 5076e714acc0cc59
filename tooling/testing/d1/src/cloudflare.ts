import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { build } from 'esbuild';
import { Miniflare, type WorkerOptions } from 'miniflare';

export const QUEUE_MIGRATION = repositoryPath('migrations/d1/0001_jobcache_commands.sql');
const JOBS_MIGRATION = repositoryPath('examples/careervector/migrations/0001_jobs.sql');
const SAMPLE = JSON.parse(readFileSync(repositoryPath('apps/d1-drainer/wrangler.sample.json'), 'utf8'));

export interface D1Result {
  results: Record<string, unknown>[];
  meta: { changes: number; rows_read: number; rows_written: number };
}

/** A statement as data, so that a whole batch reaches the Worker in one request. */
export interface Statement {
  sql: string;
  params: unknown[];
  all(): Promise<D1Result>;
}

/** workerd's D1, in the shape of a Worker's binding. */
export interface D1 {
  prepare(sql: string): { bind(...params: unknown[]): Statement };
  batch(statements: readonly Pick<Statement, 'sql' | 'params'>[]): Promise<D1Result[]>;
}

export interface Cloudflare {
  /** Migrated, and bound as DB to every Worker. */
  d1: D1;
  /** The rows of one statement. */
  rows(sql: string, ...params: unknown[]): Promise<D1Result['results']>;
  /** Moves the queue's times back, which to D1's own clock is the same as time passing. */
  advance(ms: number): Promise<unknown>;
  /** Sends a request to the example CareerVector Worker. */
  careerVector(method: string, path: string, body?: unknown): Promise<{ status: number; body: unknown }>;
  /** Fires the drainer Worker's cron trigger, and gives the outcome: `ok` or `exception`. */
  cron(): Promise<string>;
  /** What the Workers have printed. */
  log: string[];
  /** The SQLite file behind `d1`. */
  file(): string;
  close(): Promise<void>;
}

export interface CloudflareOptions {
  /** The example Worker's variables. It runs without `nodejs_compat`. */
  careerVector?: { JOBCACHE_URL: string; JOBCACHE_READ_TOKEN: string };
  /** The drainer Worker's way to PostgreSQL. The rest of its settings come from the sample configuration. */
  drainer?: Pick<WorkerOptions, 'bindings' | 'hyperdrives'>;
}

/** Miniflare's own type for this needs Cloudflare's global types. */
interface WorkerStub {
  fetch(url: string, init: RequestInit): Promise<Response>;
  scheduled(options: { cron: string }): Promise<{ outcome: string }>;
}

const BATCH_WORKER = `export default {
  async fetch(request, { DB }) {
    const statements = (await request.json()).map(({ sql, params }) => DB.prepare(sql).bind(...params));
    return DB.batch(statements).then(Response.json, (error) => new Response(error.message, { status: 400 }));
  },
};`;

/** Bundles a Worker from the built packages, with the export conditions that wrangler uses. */
export async function bundleWorker(entry: string, nodejsCompat = false): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    tsconfigRaw: {},
    logLevel: 'silent',
    ...(nodejsCompat && {
      external: [...builtinModules, 'node:*', 'cloudflare:*'],
      // pg is CommonJS, and requires Node's modules.
      banner: { js: "import { createRequire } from 'node:module'; const require = createRequire('/');" },
    }),
  });
  return { code: outputFiles[0]?.text ?? '', inputs: Object.keys(metafile.inputs) };
}

/** Sound for these files, in which a semicolon at the end of a line always ends a statement. */
function statementsIn(path: string): string[] {
  return readFileSync(path, 'utf8')
    .split(/;$/m)
    .filter((sql) => sql.trim());
}

function workerOf(name: string, contents: string): WorkerOptions {
  const modules = [{ type: 'ESModule' as const, path: `${name}.js`, contents }];
  return { name, modules, compatibilityDate: SAMPLE.compatibility_date, d1Databases: { DB: 'careervector' } };
}

async function workersFor({ careerVector, drainer }: CloudflareOptions): Promise<WorkerOptions[]> {
  const workers = [workerOf('batch', BATCH_WORKER)];
  if (careerVector) {
    const { code } = await bundleWorker(repositoryPath('examples/careervector/src/worker.ts'));
    workers.push({ ...workerOf('careervector', code), bindings: careerVector });
  }
  if (drainer) {
    const { code } = await bundleWorker(repositoryPath('apps/d1-drainer/dist/worker.js'), true);
    workers.push({ ...workerOf('drainer', code), compatibilityFlags: SAMPLE.compatibility_flags, ...drainer });
  }
  return workers;
}

/** Starts workerd on loopback, with a new D1 database. */
export async function startCloudflare(options: CloudflareOptions = {}): Promise<Cloudflare> {
  const folder = mkdtempSync(join(tmpdir(), 'd1-'));
  const log: string[] = [];
  const miniflare = new Miniflare({
    cf: false,
    d1Persist: folder,
    workers: await workersFor(options),
    handleRuntimeStdio(...streams: Readable[]) {
      for (const input of streams) createInterface({ input }).on('line', (line) => log.push(line));
    },
  });
  const stubOf = (name: string): Promise<WorkerStub> => miniflare.getWorker(name) as Promise<never>;
  const d1: D1 = {
    prepare: (sql) => ({
      bind: (...params) => ({ sql, params, all: async () => (await d1.batch([{ sql, params }]))[0] as D1Result }),
    }),
    async batch(statements) {
      const response = await miniflare.dispatchFetch(await miniflare.ready, {
        method: 'POST',
        body: JSON.stringify(statements),
      });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as D1Result[];
    },
  };
  const rows: Cloudflare['rows'] = async (sql, ...params) => (await d1.batch([{ sql, params }]))[0]?.results ?? [];
  await d1.batch([QUEUE_MIGRATION, JOBS_MIGRATION].flatMap(statementsIn).map((sql) => ({ sql, params: [] })));

  return {
    d1,
    rows,
    log,
    advance: (ms) => rows('UPDATE jobcache_commands SET created_at = created_at - ?1, due_at = due_at - ?1', ms),
    async careerVector(method, path, body) {
      const worker = await stubOf('careervector');
      const response = await worker.fetch(new URL(path, await miniflare.ready).href, {
        method,
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      return { status: response.status, body: await response.json() };
    },
    cron: async () => (await (await stubOf('drainer')).scheduled({ cron: SAMPLE.triggers.crons[0] })).outcome,
    file() {
      const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
      return join(folder, names.find((name) => /[0-9a-f]{64}\.sqlite$/.test(name)) ?? '');
    },
    close: () => miniflare.dispose().finally(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** Runs one Worker in workerd, without `nodejs_compat`. It takes JSON and answers with JSON. */
export async function startWorker(
  entry: string,
): Promise<{ post(body: unknown): Promise<unknown>; close(): Promise<void> }> {
  const miniflare = new Miniflare({ cf: false, workers: [workerOf('worker', (await bundleWorker(entry)).code)] });
  const url = await miniflare.ready;
  return {
    post: async (body) => (await miniflare.dispatchFetch(url, { method: 'POST', body: JSON.stringify(body) })).json(),
    close: () => miniflare.dispose(),
  };
}
