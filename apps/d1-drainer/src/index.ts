export { openD1File } from './d1-file.js';
export { queryRest, type RestOptions } from './d1-rest.js';
export { drainBacklog } from './drain-loop.js';
