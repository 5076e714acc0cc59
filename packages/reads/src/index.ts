export { addressesOf } from './csv.js';
export { exportAds } from './export-ads.js';
export { catchUp, followChanges } from './follower.js';
export {
  AD_STATUSES,
  type AdStatus,
  type ChangesQuery,
  changesQuerySchema,
  type ExportQuery,
  exportQuerySchema,
  type LookupRequest,
  lookupRequestSchema,
  type RoleQuery,
  roleQuerySchema,
  type SearchQuery,
  type SimilarQuery,
  searchQuerySchema,
  similarQuerySchema,
  type UrlQuery,
  urlQuerySchema,
} from './queries.js';
export { lookUpAds, readAd, readAdByUrl, UNKNOWN_AD } from './read-ad.js';
export { readChanges } from './read-changes.js';
export { readRole } from './read-role.js';
export * from './replies.js';
export { searchAds } from './search-ads.js';
export { similarAds } from './similar-ads.js';
export { termsOf } from './terms.js';
