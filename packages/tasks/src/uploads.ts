import type { Database } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import {
  MAX_OBJECT_BYTES,
  MAX_SUPPORT_RECORDS,
  parseOrRefuse,
  RefusedError,
  type UploadRequest,
  uploadRequestSchema,
} from '@jobcache/observation-schema';
import { LRUCache } from 'lru-cache';
import { leasedTask } from './check-lease.js';

export const MAX_UPLOAD_BYTES_PER_LEASE = 2 * MAX_OBJECT_BYTES;
const REMEMBERED_LEASES = 50_000;

/** The size of each object that a lease has sent. Each broker counts for itself, which spares the database a write. */
const uploadTallies = (): LRUCache<string, Map<string, number>> => new LRUCache({ max: REMEMBERED_LEASES });

/** Refuses an object unless its lease is active and has room for it. Sending one again takes no more room. */
export async function admitUpload(database: Database, request: UploadRequest & Holder): Promise<void> {
  const { lease_id, sha256, size_bytes } = parseOrRefuse(uploadRequestSchema, request);
  await leasedTask(database, request, database.now());
  const leases = database.attached(uploadTallies);
  const sizes = new Map(leases.get(lease_id)).set(sha256, size_bytes);
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  if (sizes.size > MAX_SUPPORT_RECORDS || total > MAX_UPLOAD_BYTES_PER_LEASE) {
    const limit = `${MAX_SUPPORT_RECORDS} objects and ${MAX_UPLOAD_BYTES_PER_LEASE} bytes`;
    throw new RefusedError('upload_limit', `One lease may upload ${limit}`, 'lease_id');
  }
  leases.set(lease_id, sizes);
}
