export { PERIODS, type Period, readActivity, type Step, usualPeriod } from './activity.js';
export { COUNTS, Counters, FLUSH_INTERVAL_MS, pruneCounters, withCounters } from './counters.js';
export {
  AGE_BANDS,
  countAdsOfDevice,
  countBacklog,
  countParked,
  type Figure,
  readVitals,
  recordVitals,
  type Vitals,
} from './vitals.js';
