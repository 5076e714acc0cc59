export { beganOf, Catalog, type Listing } from './catalog.js';
export {
  type Cost,
  costOf,
  loadPrices,
  PRICE_LIST,
  priceGapOf,
  roundedDollars,
  type Tokens,
  tokenSumOf,
} from './cost.js';
export { COUNTERS, type Counter, type Figures, keepNewest, newContext, type RateLimit, sumOf } from './facts.js';
export { Ledger } from './ledger.js';
export { boundOf, periodNamer } from './periods.js';
export type { Prices } from './prices.js';
export { hasChanged, isReread, LogReader } from './reader.js';
export { type LogRoots, logRootsOf } from './roots.js';
export { isRuntime, type LogFile, RUNTIMES, type Runtime } from './runtime.js';
export { forEachFact, type Scan, type ScanJob, type ScannedFact } from './scan.js';
export { Scanner, serveScans } from './scanner.js';
export { type Counts, type Grouping, readUsage, type Usage } from './usage.js';
export { secondsOf } from './values.js';
export { measure } from './walk.js';
