import {
  type BatchReport,
  type DrainReport,
  drainBacklog,
  drainUntilStopped,
  MAX_BATCH_SIZE,
} from '@jobcache/d1-commands/drain';
import { databaseUrl, openDatabase } from '@jobcache/database';
import { withCounters } from '@jobcache/monitoring';
import { RefusedError } from '@jobcache/observation-schema';
import closeWithGrace from 'close-with-grace';
import { destination, pino } from 'pino';
import { type QueueSettings, withQueue } from './open-queue.js';

const SHUTDOWN_GRACE_MS = 20_000;

export interface RunSettings extends QueueSettings {
  once?: boolean;
  batchSize?: number;
  poll: number;
  logLevel: string;
}

/** Drains until SIGINT or SIGTERM, or with `once` until nothing is due. The batch in hand is always settled. */
export async function run(settings: RunSettings): Promise<DrainReport | undefined> {
  const { once, batchSize = MAX_BATCH_SIZE, poll, logLevel } = settings;
  if (batchSize > MAX_BATCH_SIZE) {
    throw new RefusedError('invalid_configuration', `--batch-size may be ${MAX_BATCH_SIZE} at most`);
  }
  const log = pino({ level: logLevel }, destination({ dest: process.stderr.fd, sync: true }));
  const stopping = new AbortController();
  const { signal } = stopping;
  const onRateLimited = (seconds: number): void => log.warn({ seconds }, 'rate limited');
  const onBatch = (batch: BatchReport): void =>
    log[batch.parked + batch.deferred > 0 ? 'warn' : 'info'](batch, 'batch');
  const onUnavailable = ({ message }: Error): void => log.warn({ cause: message }, 'D1 unavailable');
  const onUncounted = ({ message }: Error): void => log.warn({ cause: message }, 'counters not stored');

  const draining = withQueue(settings, { signal, onRateLimited }, async (query) => {
    const database = await openDatabase(databaseUrl(process.env));
    log.info({ engine: database.seam.ddl.engine }, 'draining');
    const options = { query, database, batchSize, signal, onBatch };
    try {
      return await withCounters(database, onUncounted, async () => {
        if (once) return drainBacklog(options);
        await drainUntilStopped({ ...options, pollMs: poll * 1_000, onUnavailable });
        return undefined;
      });
    } finally {
      await database.close();
    }
  });
  closeWithGrace({ delay: SHUTDOWN_GRACE_MS, logger: log }, async ({ err }) => {
    log[err ? 'fatal' : 'info']({ stack: err?.stack }, 'shutting down');
    stopping.abort();
    await draining;
  });
  return draining;
}
