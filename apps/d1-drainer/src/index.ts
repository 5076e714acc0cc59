export { openD1File } from './d1-file.js';
