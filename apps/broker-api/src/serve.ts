import { databaseUrl, dataDirectory, openDatabase } from '@jobcache/database';
import { objectStoreFromEnvironment } from '@jobcache/object-store';
import closeWithGrace from 'close-with-grace';
import { keptAdminToken } from './admin-token.js';
import { createBroker } from './broker.js';
import type { CrawlOptions } from './crawl.js';
import { runDuties } from './duties.js';
import type { Services } from './route.js';
import { indexInBackground } from './search-index.js';

const SHUTDOWN_GRACE_MS = 20_000;

export interface ServeOptions extends Pick<CrawlOptions, 'allowPrivate' | 'contact' | 'version'> {
  host: string;
  port: number;
  rateLimit?: number;
  /** In milliseconds. */
  retention?: number;
  logLevel: string;
  /** Whether to run a device too. */
  crawl?: boolean;
}

/** Runs the broker until SIGINT or SIGTERM. It then answers the requests in hand, and closes the database last. */
export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, rateLimit, retention, logLevel, allowPrivate, contact, version } = options;
  const { env } = process;
  const objects = objectStoreFromEnvironment(env);
  const database = await openDatabase(databaseUrl(env));
  const given = env.JOBCACHE_ADMIN_TOKEN?.trim();
  const { token: adminToken, file } = given ? { token: given, file: undefined } : keptAdminToken(dataDirectory(env));
  const services: Services = { objects, retentionMs: retention, database };
  const app = await createBroker({
    ...services,
    adminToken,
    rateLimit,
    logger: { level: logLevel },
  });
  app.log.info({ engine: database.seam.ddl.engine, admin_token_file: file }, 'database ready');

  indexInBackground(database, env, app.log);
  const stopping = new AbortController();
  const duties = runDuties({ ...services, counters: app.counters }, app.log, stopping.signal);
  let crawling: Promise<void> | undefined;
  closeWithGrace({ delay: SHUTDOWN_GRACE_MS, logger: app.log }, async ({ signal, err }) => {
    app.log[err ? 'fatal' : 'info']({ signal, stack: err?.stack }, 'shutting down');
    stopping.abort();
    // The device needs the broker, to submit what it has read and hand its leases back.
    await crawling;
    await Promise.all([app.close(), duties]);
    await database.close();
  });
  const brokerUrl = await app.listen({ host, port });
  if (!options.crawl) return;
  const { crawl } = await import('./crawl.js');
  const place = { database, directory: dataDirectory(env), brokerUrl, log: app.log, signal: stopping.signal };
  crawling = crawl({ ...place, allowPrivate, contact, version });
  await crawling;
}
