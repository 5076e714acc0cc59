import { columnsOf, type Queries } from '@jobcache/database';
import type { Holder } from '@jobcache/devices';
import { type Refusal, RefusedError } from '@jobcache/observation-schema';
import { type LeaseRef, parseLeaseId, type TaskRow } from './task.js';

const MESSAGES = {
  unknown_lease: 'No lease has this id',
  lease_expired: 'The lease has expired',
  lease_closed: 'The lease is closed',
  lease_not_yours: 'The lease belongs to another device',
  session_mismatch: 'The lease belongs to another session',
  lease_limit: 'The lease cannot be extended any further',
};

export type LeaseRefusalCode = keyof typeof MESSAGES;

export function leaseRefusal(code: LeaseRefusalCode): Refusal<LeaseRefusalCode> {
  return { code, message: MESSAGES[code], path: code === 'session_mismatch' ? 'session_id' : 'lease_id' };
}

export const LEASE_COLUMNS = ['task_id', 'lease_seq', 'lease_device', 'lease_session', 'expires_at'] as const;

/** Why the lease is not active for this holder, if it is not. Without a session, any of the device's will do. */
export function checkLease(
  task: Pick<TaskRow, (typeof LEASE_COLUMNS)[number]>,
  { lease_seq }: LeaseRef,
  holder: Pick<Holder, 'device_id'> & Partial<Holder>,
  now: number,
): Refusal<LeaseRefusalCode> | undefined {
  if (lease_seq > task.lease_seq) return leaseRefusal('unknown_lease');
  if (lease_seq < task.lease_seq || (task.expires_at ?? 0) <= now) return leaseRefusal('lease_expired');
  if (task.lease_device === null) return leaseRefusal('lease_closed');
  if (task.lease_device !== holder.device_id) return leaseRefusal('lease_not_yours');
  if (holder.session_id !== undefined && task.lease_session !== holder.session_id)
    return leaseRefusal('session_mismatch');
  return undefined;
}

/** The task of an active lease, for a call that is refused whole without one. */
export async function leasedTask(
  { kysely, seam }: Queries,
  request: Holder & { lease_id: string },
  now: number,
  lock?: 'lock',
): Promise<TaskRow> {
  const ref = parseLeaseId(request.lease_id);
  const query = kysely.selectFrom('tasks').select(columnsOf('tasks')).where('task_id', '=', ref.task_id);
  const task = await (lock ? seam.lock(query, 'tasks') : query).executeTakeFirst();
  const inactive = task && checkLease(task, ref, request, now);
  if (task && !inactive) return task;
  const { code, message, path } = inactive ?? leaseRefusal('unknown_lease');
  throw new RefusedError(code, message, path);
}
