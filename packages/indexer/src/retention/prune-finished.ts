import type { Database } from '@jobcache/database';
import { pruneReplayDevices } from '@jobcache/devices';
import { deleteOldDisputes } from '@jobcache/submit/internal';
import { pruneHosts } from '@jobcache/tasks';
import { DEFAULT_RETENTION_MS } from './prune-support.js';

/** Deletes some of the closed disputes, replay devices and idle hosts that are past their time. Returns whether more wait. */
export async function pruneFinished(database: Database, retentionMs: number = DEFAULT_RETENTION_MS): Promise<boolean> {
  await pruneReplayDevices(database, retentionMs);
  const moreHosts = await pruneHosts(database);
  return (await deleteOldDisputes(database, database.now() - retentionMs)) || moreHosts;
}
