import { hashCell } from './cell.js';
import { LISTING_STATUSES } from './values.js';

export type ListingStatus = (typeof LISTING_STATUSES)[number];

const BY_CELL = new Map<unknown, ListingStatus>(LISTING_STATUSES.map((value) => [JSON.stringify(value), value]));
const BY_HASH = new Map<unknown, ListingStatus>(
  LISTING_STATUSES.map((value) => [hashCell('listing_status', { value }), value]),
);

/** The status in a stored `listing_status` cell. An ad without one is open. */
export function statusOfCell(json: string | null | undefined): ListingStatus {
  return BY_CELL.get(json) ?? 'open';
}

/** The same, for a cell that is known by its hash. */
export function statusOfHash(hash: string | undefined): ListingStatus {
  return BY_HASH.get(hash) ?? 'open';
}
