// The broker's thread. At a signal or a fault it answers the requests in hand, and closes the database last.
import { parentPort, workerData } from 'node:worker_threads';
import { databaseUrl, dataDirectory, openDatabase } from '@jobcache/database';
import { objectStoreFromEnvironment } from '@jobcache/object-store';
import closeWithGrace from 'close-with-grace';
import { keptAdminToken } from './admin-token.js';
import { createBroker } from './broker.js';
import { runDuties } from './duties.js';
import type { Services } from './route.js';
import { indexInBackground } from './search-index.js';
import type { ServeOptions } from './serve.js';

const SHUTDOWN_GRACE_MS = 20_000;

// Until the broker listens nothing handles a signal, and there is nothing to wait for.
parentPort?.once('message', (signal: NodeJS.Signals) => process.emit(signal, signal) || process.exit(1));

const options: ServeOptions = workerData;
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
const brokerUrl = await app.listen({ host, port });

let crawling: Promise<void> | undefined;
const graceful = closeWithGrace({ delay: SHUTDOWN_GRACE_MS, logger: app.log }, async ({ signal, err }) => {
  app.log[err ? 'fatal' : 'info']({ signal, stack: err?.stack }, 'shutting down');
  stopping.abort();
  // The device needs the broker, to submit what it has read and hand its leases back.
  await crawling;
  await Promise.all([app.close(), duties]);
  await database.close();
});
if (options.crawl) {
  const { crawl } = await import('./crawl.js');
  const place = { database, directory: dataDirectory(env), brokerUrl, log: app.log, signal: stopping.signal };
  crawling = crawl({ ...place, allowPrivate, contact, version });
  await crawling.catch((error: Error) => {
    // So that it reaches the command, which reports it as it does any failed start.
    graceful.uninstall();
    throw error;
  });
}
