import type { Database } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import {
  MAX_OBJECT_BYTES,
  MAX_SUPPORT_RECORDS,
  parseOrRefuse,
  type Refusal,
  RefusedError,
  type UploadRequest,
  uploadRequestSchema,
} from '@jobcache/observation-schema';
import { LRUCache } from 'lru-cache';
import { checkLease, LEASE_COLUMNS, leaseRefusal } from './check-lease.js';
import { parseLeaseId } from './task.js';

export const MAX_UPLOAD_BYTES_PER_LEASE = 2 * MAX_OBJECT_BYTES;
const REMEMBERED_LEASES = 50_000;

/** The size of each object that a lease has sent. Each broker counts for itself, which spares the database a write. */
const uploadTallies = (): LRUCache<string, Map<string, number>> => new LRUCache({ max: REMEMBERED_LEASES });

type Upload = Omit<UploadRequest, 'session_id'>;

/** Sending an object again takes no more room. */
function takeRoom(database: Database, { lease_id, sha256, size_bytes }: Upload): Refusal | undefined {
  const leases = database.attached(uploadTallies);
  const sizes = new Map(leases.get(lease_id)).set(sha256, size_bytes);
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  if (sizes.size > MAX_SUPPORT_RECORDS || total > MAX_UPLOAD_BYTES_PER_LEASE) {
    const limit = `${MAX_SUPPORT_RECORDS} objects and ${MAX_UPLOAD_BYTES_PER_LEASE} bytes`;
    return { code: 'upload_limit', message: `One lease may upload ${limit}`, path: 'lease_id' };
  }
  leases.set(lease_id, sizes);
}

/** For each object, why it is refused, unless its lease is active and has room for it. */
export async function admitUploads(
  database: Database,
  holder: Holder,
  uploads: readonly Upload[],
): Promise<(Refusal | undefined)[]> {
  const { kysely, seam, now } = database;
  const taskIds = uploads.map(({ lease_id }) => parseLeaseId(lease_id).task_id);
  const rows = await kysely.selectFrom('tasks').select(LEASE_COLUMNS).where(seam.anyOf('task_id', taskIds)).execute();
  const tasks = new Map(rows.map((task) => [task.task_id, task]));
  return uploads.map((upload) => {
    const ref = parseLeaseId(upload.lease_id);
    const task = tasks.get(ref.task_id);
    return task ? (checkLease(task, ref, holder, now()) ?? takeRoom(database, upload)) : leaseRefusal('unknown_lease');
  });
}

export async function admitUpload(database: Database, request: UploadRequest & Holder): Promise<void> {
  const [refusal] = await admitUploads(database, request, [parseOrRefuse(uploadRequestSchema, request)]);
  if (refusal) throw new RefusedError(refusal.code, refusal.message, refusal.path);
}
