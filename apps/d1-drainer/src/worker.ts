import { type D1Binding, drainCommands, queryBinding } from '@jobcache/d1-commands/drain';
import { assertMigrated, openPostgres } from '@jobcache/database';
import { withCounters } from '@jobcache/monitoring';
import pTimeout from 'p-timeout';

export interface Env {
  DB: D1Binding;
  HYPERDRIVE?: { connectionString: string };
  /** A secret, for a Worker that connects without Hyperdrive. */
  JOBCACHE_DATABASE_URL?: string;
}

/** No batch is begun after this, so that a run is over before the next one. */
const CLAIMING_MS = 45_000;
/** In a Worker, pg can miss that the server has hung up, and would wait until Cloudflare ends the run. */
const DEADLINE_MS = 120_000;

async function drainOnce(d1: D1Binding, url: string): Promise<void> {
  const signal = AbortSignal.timeout(CLAIMING_MS);
  // A Worker may not keep a socket from one invocation to the next.
  const database = await openPostgres(url, { poolSize: 1 });
  try {
    await assertMigrated(database);
    const report = await withCounters(database, console.warn, () =>
      drainCommands({
        query: queryBinding(d1),
        database,
        signal,
        onBatch: (batch) => console.log(JSON.stringify({ msg: 'batch', ...batch })),
      }),
    );
    console.log(JSON.stringify({ msg: 'pass', ...report }));
    // A failed run is what Cloudflare's dashboard and alerts show.
    if (report.ended === 'stalled') throw new Error('The JobCache database takes no writes; the commands will wait');
  } finally {
    await database.close();
  }
}

export default {
  /** One bounded pass. Runs that overlap, fail or are missed do no harm. */
  async scheduled(_controller: unknown, env: Env): Promise<void> {
    const url = env.HYPERDRIVE?.connectionString ?? env.JOBCACHE_DATABASE_URL;
    if (!env.DB) throw new Error("Bind CareerVector's D1 database as DB");
    if (!url) throw new Error('Bind a Hyperdrive as HYPERDRIVE, or set the secret JOBCACHE_DATABASE_URL');
    await pTimeout(drainOnce(env.DB, url), {
      milliseconds: DEADLINE_MS,
      message: 'The run got no answer in time; the next one takes its commands over',
    });
  },
};
