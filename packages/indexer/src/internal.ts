export { decodeCursor, encodeCursor } from './cursor.js';
export { changesAfter, type FeedEntry, readEntries, readFeed } from './feed.js';
export {
  type AdRow,
  fieldsOf,
  type LoadedAd,
  loadAds,
  payloadOf,
  ROLE_ORIGINS,
  type RoleCell,
  roleCells,
} from './load-ads.js';
export { SHARED_KEYS } from './roles/reduce-cells.js';
export { reduceRoles } from './roles/reduce-roles.js';
export { adIdsOfRoles } from './roles/siblings.js';
export { slicesOf, splitByBytes } from './slices.js';
export { announceAdoption, sourcesOf } from './sources-of-ads.js';
export { AD_STATUSES, type AdStatus, expiresAt, statusOf } from './status.js';
