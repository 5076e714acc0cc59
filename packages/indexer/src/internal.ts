export { decodeCursor, encodeCursor } from './cursor.js';
export { readFeed } from './feed.js';
export { readHead } from './index-ads.js';
export {
  type AdRow,
  fieldsOf,
  IDS_PER_STATEMENT,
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
export { AD_STATUSES, type AdStatus, isExpired, statusOf } from './status.js';
export { payStep, placeText, placeWords, reach, term, topPay } from './terms/facets.js';
export { termsOf, tiersOf } from './terms/terms.js';
export { bandTerms, decodeVector, dot, spaceTerm } from './terms/vectors.js';
