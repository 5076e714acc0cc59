export { catchUp, followChanges } from '@jobcache/indexer';
export { AD_STATUSES, type AdStatus } from '@jobcache/indexer/internal';
export { configureSearch, FACETS, type SearchIndexOptions } from '@jobcache/search';
export { addressesOf } from './csv.js';
export { exportAds } from './export-ads.js';
export {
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
export { LOOKUPS_PER_PART, lookUpAds, lookUpInParts, readAd, readAdByUrl, UNKNOWN_AD } from './read-ad.js';
export { readChanges } from './read-changes.js';
export {
  type HistoryEntry,
  type HistoryQuery,
  type HistoryReply,
  historyQuerySchema,
  historyReplySchema,
  readHistory,
} from './read-history.js';
export { readRole } from './read-role.js';
export {
  type AdIdentity,
  type AdRecord,
  type AdView,
  adRecordSchema,
  adViewSchema,
  type CellView,
  type ChangesReply,
  cellSchema,
  changesReplySchema,
  type ExportRecord,
  exportRecordSchema,
  type LookupReply,
  lookupReplySchema,
  type RoleView,
  roleViewSchema,
  type SearchReply,
  type SearchResult,
  type SimilarReply,
  searchReplySchema,
  similarReplySchema,
} from './replies.js';
export { searchAds } from './search-ads.js';
export { similarAds } from './similar-ads.js';
