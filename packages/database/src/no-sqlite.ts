import { DatabaseSetupError } from './errors.js';

/** Takes the place of sqlite.ts in a Worker, which cannot load a native module. */
export function openSqlite(): never {
  throw new DatabaseSetupError('invalid_database_url', 'A Worker has no SQLite. The database URL must be postgres://…');
}
