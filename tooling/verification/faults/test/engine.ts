import { postgresPrograms, TEST_SERVER } from '@jobcache/cache-kit';
import type { Engine } from '../src/stage.js';

/** These tests do harm to their server, so on PostgreSQL they start one of their own. This is why they cannot. */
export const withoutPostgres: string | undefined = TEST_SERVER
  ? postgresPrograms()
    ? undefined
    : "PostgreSQL's server programs are not installed"
  : 'the suite is running on SQLite: set JOBCACHE_TEST_DATABASE_URL';

export function suiteEngine(skip: (reason: string) => void): Engine {
  if (!TEST_SERVER) return 'sqlite';
  if (withoutPostgres) skip(withoutPostgres);
  return 'postgres';
}
