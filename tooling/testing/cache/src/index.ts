export { putSource } from '@jobcache/sources';
export * from './careers-site.js';
export * from './cockroach-traps.js';
export * from './fleet.js';
export * from './pgbouncer.js';
export * from './postgres-server.js';
export * from './programs.js';
export * from './scratch-database.js';
