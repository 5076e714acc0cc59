import { type D1Binding, drainCommands, queryBinding } from '@jobcache/d1-commands/drain';
import { assertMigrated, openPostgres } from '@jobcache/database';

export interface Env {
  DB: D1Binding;
  HYPERDRIVE?: { connectionString: string };
  /** A secret, for a Worker that connects without Hyperdrive. */
  JOBCACHE_DATABASE_URL?: string;
}

export default {
  /** One bounded pass. Runs that overlap or are missed do no harm. */
  async scheduled(_controller: unknown, env: Env): Promise<void> {
    const url = env.HYPERDRIVE?.connectionString ?? env.JOBCACHE_DATABASE_URL;
    if (!env.DB) throw new Error("Bind CareerVector's D1 database as DB");
    if (!url) throw new Error('Bind a Hyperdrive as HYPERDRIVE, or set the secret JOBCACHE_DATABASE_URL');
    // A Worker may not keep a socket from one invocation to the next.
    const database = await openPostgres(url, { poolSize: 1 });
    try {
      await assertMigrated(database);
      const report = await drainCommands({
        query: queryBinding(env.DB),
        database,
        onBatch: (batch) => console.log(JSON.stringify({ msg: 'batch', ...batch })),
      });
      console.log(JSON.stringify({ msg: 'pass', ...report }));
      // A failed run is what Cloudflare's dashboard and alerts show.
      if (report.ended === 'stalled') throw new Error('The JobCache database takes no writes; the commands will wait');
    } finally {
      await database.close();
    }
  },
};
