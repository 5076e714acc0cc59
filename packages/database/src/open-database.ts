import { join } from 'node:path';
import type { Database, DatabaseOptions } from './database.js';
import { DatabaseSetupError } from './errors.js';
import { assertMigrated, migrate } from './migrate.js';
import { openPostgres } from './postgres.js';

type Environment = Readonly<Record<string, string | undefined>>;

export function dataDirectory(env: Environment): string {
  return env.JOBCACHE_DATA_DIR || '.jobcache';
}

export function databaseUrl(env: Environment): string {
  return env.JOBCACHE_DATABASE_URL || `sqlite:${join(dataDirectory(env), 'jobcache.sqlite3')}`;
}

export function sqlitePathOf(url: string): string | undefined {
  return /^sqlite:(?:\/\/)?(.+)/i.exec(url)?.[1];
}

/** Connects to `sqlite:PATH` or `postgres://…`, whatever its version. */
export async function connectDatabase(url: string, options: DatabaseOptions = {}): Promise<Database> {
  if (/^postgres(ql)?:\/\//i.test(url)) return openPostgres(url, options);
  const path = sqlitePathOf(url);
  // The URL is not repeated, since it may hold a password.
  if (!path)
    throw new DatabaseSetupError('invalid_database_url', 'The database URL must be sqlite:PATH or postgres://…');
  return (await import('#sqlite')).openSqlite(path, options);
}

/** Opens a database that is ready for use. A SQLite file is migrated; a server, which others share, must be already. */
export async function openDatabase(url: string, options: DatabaseOptions = {}): Promise<Database> {
  const database = await connectDatabase(url, options);
  try {
    await (database.seam.ddl.engine === 'sqlite' ? migrate(database) : assertMigrated(database));
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
