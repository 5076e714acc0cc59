export { type Filter, filterOf, LIVE_STATUSES } from './filters.js';
export { findAds } from './find-ads.js';
export { findSimilar, SIMILAR_CANDIDATES } from './find-similar.js';
