export {
  type AdAddress,
  type Adapter,
  type Fragment,
  type Listing,
  type ListingEntry,
  type Problem,
  type Reading,
  SourceError,
  type SourceRequest,
  type SourceResponse,
  type Steps,
} from './adapter.js';
export { BOARD_ADAPTER_NAMES, type Board, type BoardAdapterName, forceBoard, recognizeBoard } from './boards.js';
export { BUILT_IN_ADAPTERS } from './built-in.js';
export { type BoardFacts, type Fetcher, listBoard, readAd } from './drive.js';
export { type Posting, type PostingContext, postingFragment } from './fragment.js';
export { feedEntry, findInListing, listingOf, walkPages } from './listing.js';
export { type LinksWalk, walkLinks } from './lists/links.js';
export { type RowsWalk, walkRows } from './lists/rows.js';
export { decodeBody } from './markup/decode.js';
export { type JobPage, readJobPage } from './page/read-job-page.js';
export { closedReading, isGone, jsonOf, openReading } from './responses.js';
