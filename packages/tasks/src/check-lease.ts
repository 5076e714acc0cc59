import type { Holder } from '@jobcache/devices';
import type { Refusal } from '@jobcache/observation-schema';
import type { LeaseRef, TaskRow } from './task.js';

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

/** Why the lease is not active for this holder, if it is not. Without a session, any of the device's will do. */
export function checkLease(
  task: TaskRow,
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
