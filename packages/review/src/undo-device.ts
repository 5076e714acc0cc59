import type { Database } from '@jobcache/database';
import { advanceUndo } from '@jobcache/devices/internal';
import { dropRecordsOf, hasten } from '@jobcache/submit/internal';
import { undoDeviceTasks } from '@jobcache/tasks/internal';
import { giveLooks, readStatePage } from './looks.js';

/**
 * Takes one bounded step in undoing the work of a device that was revoked or stopped: first its leases, pauses and
 * parkings, then, a page of ads at a time, its support records and the values that it wrote or last confirmed, which
 * are read again. Returns whether there is more to do.
 */
export async function undoDevices(database: Database): Promise<boolean> {
  const waiting = database.kysely
    .selectFrom('devices')
    .select(['device_id', 'undo_after'])
    .where('undo_after', 'is not', null);
  const device = await waiting.limit(1).executeTakeFirst();
  if (!device) return false;
  const { device_id } = device;
  const after = device.undo_after ?? '';
  if (after === '' && (await undoDeviceTasks(database, device_id))) return true;

  const { states, next } = await readStatePage(database, after);
  const backed = [...states].flatMap(([adId, { fields }]) =>
    [...fields.values()].some(({ provenance }) => [provenance.writer, provenance.confirmer].includes(device_id))
      ? adId
      : [],
  );
  await giveLooks(database, backed, hasten);
  await database.transaction((tx) => dropRecordsOf(tx, device_id, states, database.now()));
  await advanceUndo(database, device_id, after, next ?? null);
  return true;
}
