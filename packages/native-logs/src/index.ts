export { hasChanged } from './blocks.js';
export { Catalog, type Listing, type LogFile, measure } from './catalog.js';
export { type LogRoots, logRootsOf } from './directories.js';
export {
  type Fact,
  type Figures,
  newContext,
  type Place,
  type RateLimit,
  RUNTIMES,
  type Runtime,
  type Sink,
} from './facts.js';
export { Ledger } from './ledger.js';
export { LogReader } from './reader.js';
export { keepNewest, type ScannedFile, type ScanShare, scanShare } from './scan.js';
export { type Counts, type Grouping, readUsage, type Tokens, tokenSumOf, type Usage } from './usage.js';
export { secondsOf } from './values.js';
