import type { Dispute } from '@jobcache/trust';
import type { Row } from './tables.js';

export type DisputeRecord = Omit<Row<'disputes'>, 'detail'> & { detail: Dispute };

export function decodeDispute(row: Row<'disputes'>): DisputeRecord {
  return { ...row, detail: JSON.parse(row.detail) };
}

export function encodeDispute(record: DisputeRecord): Row<'disputes'> {
  return { ...record, detail: JSON.stringify(record.detail) };
}
