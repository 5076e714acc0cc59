export { connectDatabase, databaseUrl, dataDirectory, openDatabase } from './open-database.js';
export * from './portable.js';
