export { PERIODS, type Period, readActivity, type Step, usualPeriod } from './activity.js';
export { COUNTS, Counters, FLUSH_INTERVAL_MS, pruneCounters, withCounters } from './counters.js';
export { AGE_BANDS, type Figure, readVitals, recordVitals, type Vitals } from './vitals.js';
