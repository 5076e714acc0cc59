import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { importObservation, scratchDatabase, startPostgres } from '@jobcache/cache-kit';
import { type Capture, shareCapture } from '@jobcache/d1-commands';
import { drainBacklog, drainCommands, MAX_BATCH_SIZE, type Query } from '@jobcache/d1-commands/drain';
import { openD1File } from '@jobcache/d1-drainer';
import { type Cloudflare, enqueueCaptures, PRIVATE_WRITE, startCloudflare } from '@jobcache/d1-kit';
import { connectDatabase, type Database, migrate } from '@jobcache/database';
import type { Observation } from '@jobcache/observation-schema';
import { alternate, type Bench, secondsOf } from '../suite.js';
import { Workload } from '../write-path/workload.js';

const RATE = 'Observations/s';
const BILLED_COMMANDS = 1_000;
const YEAR_MS = 365 * 86_400_000;

async function withDatabase<Result>(
  server: string | null,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const { url, remove } = await scratchDatabase(server);
  const database = await connectDatabase(url);
  await migrate(database);
  return work(database).finally(() => database.close().then(remove));
}

function capturesOf(observations: readonly Observation[]): Capture[] {
  return observations.map((observation) => ({ ...observation, captured_at: new Date().toISOString() }));
}

/** The same Observations, already in memory, a full transaction at a time. */
async function submitAll(database: Database, observations: readonly Observation[]): Promise<number> {
  let accepted = 0;
  for (let start = 0; start < observations.length; start += MAX_BATCH_SIZE) {
    const batch = observations.slice(start, start + MAX_BATCH_SIZE);
    const results = await Promise.all(batch.map((item, index) => importObservation(database, start + index + 1, item)));
    accepted += results.filter(({ status }) => status === 'accepted').length;
  }
  return accepted;
}

/** Has the producer fill workerd's D1, and keeps a copy of its file. */
async function saveBacklog(observations: readonly Observation[], path: string): Promise<void> {
  const cloudflare = await startCloudflare();
  try {
    await enqueueCaptures(cloudflare.d1, capturesOf(observations));
    const { query, close } = openD1File(cloudflare.file());
    await query('PRAGMA wal_checkpoint(TRUNCATE)', []).finally(close);
    copyFileSync(cloudflare.file(), path);
  } finally {
    await cloudflare.close();
  }
}

async function rates(bench: Bench, observations: readonly Observation[], postgres: string): Promise<void> {
  const [backlog, copy] = [join(bench.scratch, 'backlog.sqlite'), join(bench.scratch, 'queue.sqlite')];
  await saveBacklog(observations, backlog);
  async function rateOf(apply: () => Promise<number>): Promise<number> {
    let applied = 0;
    const seconds = await secondsOf(async () => {
      applied = await apply();
    });
    if (applied !== observations.length) throw new Error(`Only ${applied} of ${observations.length} were applied`);
    return applied / seconds;
  }

  for (const [engine, server, ratio] of [
    ['PostgreSQL', postgres, 'drain_vs_library'],
    ['SQLite', null, 'drain_vs_library_sqlite'],
  ] as const) {
    const { library, drain } = await alternate(bench.quick ? 3 : 5, {
      library: () => withDatabase(server, (database) => rateOf(() => submitAll(database, observations))),
      drain: () =>
        withDatabase(server, async (database) => {
          copyFileSync(backlog, copy);
          const { query, close } = openD1File(copy);
          // The copy is on disk before the clock starts, as a real backlog is.
          await query('PRAGMA user_version = 1', []);
          await query('PRAGMA wal_checkpoint(TRUNCATE)', []);
          return rateOf(async () => (await drainBacklog({ query, database })).applied).finally(close);
        }),
    });
    bench.figure(`new ads: library, ${engine}`, library, RATE);
    bench.figure(`new ads: drained from a local D1 file, ${engine}`, drain, RATE);
    bench.ratio(ratio, drain.median / library.median, { atLeast: 0.5 });
  }
}

/** What workerd's D1 counts for a command's whole life, in a table that also holds `others` rows. */
async function billedRows(
  { d1, rows, advance }: Cloudflare,
  captures: readonly Capture[],
  others: number,
): Promise<{ read: number; written: number; idle: number }> {
  const bill = { read: 0, written: 0 };
  const charge = ({ meta }: { meta: { rows_read: number; rows_written: number } }): void => {
    bill.read += meta.rows_read;
    bill.written += meta.rows_written;
  };
  const query: Query = async (sql, params) => {
    const results = await d1.batch([{ sql, params: [...params] }]);
    results.forEach(charge);
    return results[0]?.results ?? [];
  };
  await rows('DELETE FROM jobcache_commands');
  await rows(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
     INSERT INTO jobcache_commands (command_id, state, due_at)
     SELECT hex(randomblob(16)), iif(i % 10, 'finished', 'pending'), ? FROM n`,
    others,
    Date.now() + 2 * YEAR_MS,
  );
  const statements = captures
    .map((capture) => shareCapture(d1, capture))
    .flatMap((share) => (share.shared ? [PRIVATE_WRITE, share.statement] : []));
  (await d1.batch(statements)).filter((_, index) => statements[index] !== PRIVATE_WRITE).forEach(charge);

  return withDatabase(null, async (database) => {
    const { applied } = await drainBacklog({ query, database });
    await advance(YEAR_MS);
    const { pruned } = await drainCommands({ query, database });
    if (applied !== captures.length || pruned !== applied) throw new Error(`Applied ${applied}, pruned ${pruned}`);
    const { read, written } = bill;
    await drainCommands({ query, database });
    return { read: read / applied, written: written / applied, idle: bill.read - read };
  });
}

async function costs(bench: Bench, observations: readonly Observation[]): Promise<void> {
  const captures = capturesOf(observations.slice(0, BILLED_COMMANDS));
  const cloudflare = await startCloudflare();
  try {
    const measure = async (size: number): ReturnType<typeof billedRows> => {
      const cost = await billedRows(cloudflare, captures, size - captures.length);
      const table = `${size.toLocaleString('en')} in the table`;
      bench.figure(`D1 rows read, enqueue to prune, ${table}`, cost.read, 'a command');
      bench.figure(`D1 rows written, enqueue to prune, ${table}`, cost.written, 'a command');
      bench.figure(`D1 rows read when idle, ${table}`, cost.idle, 'a poll');
      return cost;
    };
    const [small, large] = [await measure(10_000), await measure(100_000)];
    bench.ratio('d1_rows_read_10x_vs_1x', large.read / small.read, { atMost: 1.05 });
    bench.ratio('d1_rows_written_10x_vs_1x', large.written / small.written, { atMost: 1.05 });
  } finally {
    await cloudflare.close();
  }
}

/** The drain beside `submitObservation` alone, with every commit synced on both sides, and what D1 bills for it. */
export async function run(bench: Bench): Promise<void> {
  const workload = new Workload(bench.quick ? 5_000 : 20_000);
  const observations = workload.urls().map((url) => workload.read(url));
  const postgres = await startPostgres();
  await rates(bench, observations, postgres.url).finally(postgres.stop);
  await costs(bench, observations);
}
