export { findAdIds, findAds } from './find-ads.js';
export { findSimilar } from './find-similar.js';
export { EXACT_MATCHES, FACETS, type Facet } from './query/counts.js';
export { DEFAULT_RADIUS_KM, type Filter, type Filters, filterOf, LIVE_STATUSES } from './query/filters.js';
export { SIMILAR_CANDIDATES } from './query/neighbours.js';
export { configureSearch, type SearchIndexOptions, searchIndexOf } from './search-index.js';
export { factsOf } from './store/facts.js';
export type { Progress } from './store/fill.js';
export { wordFinder } from './words/word-finder.js';
