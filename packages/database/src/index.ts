export { backUp } from './backup.js';
export { connectDatabase, databaseUrl, dataDirectory, openDatabase } from './open-database.js';
export * from './portable.js';
