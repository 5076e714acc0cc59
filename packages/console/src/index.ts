export { correctValue } from '@jobcache/review';
export { CONSOLE_PATH } from './paths.js';
export { serveConsole } from './serve-console.js';
