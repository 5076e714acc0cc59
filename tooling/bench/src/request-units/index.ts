export { DOLLARS_PER_MILLION_UNITS, requestUnits, scattered, sum, type Usage } from './estimate.js';
export { Meter } from './meter.js';
