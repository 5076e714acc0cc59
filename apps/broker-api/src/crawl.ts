import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import type { Database } from '@jobcache/database';
import { DeviceClient, type DeviceOptions, runDevice } from '@jobcache/device-runtime';
import { authenticate, registerDevice } from '@jobcache/devices';
import type { FastifyBaseLogger } from 'fastify';

/** Short enough for the device to hand its leases back within the broker's own grace. */
const PATIENCE_MS = 10_000;

export interface CrawlOptions extends Pick<DeviceOptions, 'allowPrivate' | 'contact' | 'version' | 'signal'> {
  database: Database;
  /** The data folder. */
  directory: string;
  brokerUrl: string;
  log: FastifyBaseLogger;
}

/** The same device at each start, so that it keeps its trust. A database that does not know it gets a new one. */
async function keptDeviceToken(database: Database, file: string): Promise<{ token: string; revoked: boolean }> {
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  const known = await authenticate(database, kept);
  if (known) return { token: kept, revoked: known.revoked };
  const { token } = await registerDevice(database, { name: `serve --crawl on ${hostname()}` });
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${token}\n`, { mode: 0o600, flush: true });
  renameSync(draft, file);
  return { token, revoked: false };
}

/**
 * Runs a device beside the broker until the signal. It is a device like any other, and speaks HTTP. If it is revoked
 * the broker goes on without it.
 */
export async function crawl({ database, directory, brokerUrl: url, log, ...options }: CrawlOptions): Promise<void> {
  const file = join(directory, 'device-token');
  const isRevoked = (): void =>
    log.error({ file }, 'not crawling: the device is revoked; remove its file for a new one');
  const { token, revoked } = await keptDeviceToken(database, file);
  if (revoked) return isRevoked();
  try {
    const status = await runDevice({
      ...options,
      client: new DeviceClient({ url, token, patienceMs: PATIENCE_MS }),
      onStart: (_status, device_id) => log.info({ device_id }, 'crawling'),
      onNotice: (notice) => log.warn(notice, 'crawl notice'),
    });
    log.info(status, 'crawl stopped');
  } catch (error) {
    if (!(await authenticate(database, token))?.revoked) throw error;
    isRevoked();
  }
}
