import { brokerMigrations, type Migration } from '@jobcache/migrations';
import { sql } from 'kysely';
import pRetry from 'p-retry';
import { randomId } from './batch.js';
import type { Database } from './database.js';
import { DatabaseSetupError, LostRaceError } from './errors.js';
import type { Queries } from './queries.js';

/** Renewed before each statement. A migrator that dies blocks the others no longer than this. */
const LOCK_MS = 60_000;
const LOCK_POLLING = { retries: Infinity, minTimeout: 20, maxTimeout: 1_000, randomize: true };

const BOOKKEEPING = [
  'create table if not exists jobcache_migrations (version int8 primary key, name text not null, applied_at int8 not null)',
  'create table if not exists jobcache_migration_lock (lock_id int8 primary key, holder text not null, expires_at int8 not null)',
];

async function appliedVersion({ kysely }: Queries, known: number): Promise<number> {
  const row = await kysely
    .selectFrom('jobcache_migrations')
    .select('version')
    .orderBy('version', 'desc')
    .limit(1)
    .executeTakeFirst();
  const version = row?.version ?? 0;
  if (version <= known) return version;
  throw new DatabaseSetupError(
    'database_too_new',
    `The database is at version ${version}, and this program knows ${known}. It was left untouched: upgrade the program.`,
  );
}

async function currentVersion(database: Database, known: number): Promise<number> {
  return (await database.hasTable('jobcache_migrations')) ? appliedVersion(database, known) : 0;
}

/** Throws unless the database is at exactly this program's version. It writes nothing. */
export async function assertMigrated(database: Database): Promise<void> {
  const known = brokerMigrations.length;
  const version = await currentVersion(database, known);
  if (version === known) return;
  throw new DatabaseSetupError(
    'database_not_migrated',
    `The database is at version ${version}, and this program needs ${known}. Run: jobcache migrate`,
  );
}

/** SQLite has no `add column if not exists`. */
function unlessColumnExists(error: Error): void {
  if (!error.message.startsWith('duplicate column name')) throw error;
}

/** Advisory locks do nothing on CockroachDB, and its DDL ends the transaction that holds a row lock. */
async function holdLock({ kysely, now }: Database, holder: string): Promise<void> {
  const lock = { holder, expires_at: now() + LOCK_MS };
  const held = await kysely
    .insertInto('jobcache_migration_lock')
    .values({ lock_id: 1, ...lock })
    .onConflict((conflict) =>
      conflict
        .column('lock_id')
        .doUpdateSet(lock)
        .where((is) =>
          is('jobcache_migration_lock.holder', '=', holder).or('jobcache_migration_lock.expires_at', '<', now()),
        ),
    )
    .returning('holder')
    .execute();
  if (held.length === 0) throw new LostRaceError('Another migrator holds the lock');
}

export interface MigrationReport {
  from: number;
  to: number;
}

/** Brings the database up to date. Several callers may race. A newer database is refused untouched. */
export async function migrate(
  database: Database,
  migrations: readonly Migration[] = brokerMigrations,
): Promise<MigrationReport> {
  const to = migrations.length;
  const found = await currentVersion(database, to);
  const embedded = database.seam.ddl.engine === 'sqlite';
  // Also when up to date: a restored copy may be in another journal mode.
  if (embedded) await sql`pragma journal_mode = WAL`.execute(database.kysely);
  if (found === to) return { from: to, to };

  // Of two racing CREATE TABLE IF NOT EXISTS, PostgreSQL may fail one.
  for (const statement of BOOKKEEPING) {
    await pRetry(() => sql.raw(statement).execute(database.kysely), { retries: 3, minTimeout: 20 });
  }

  async function apply(queries: Queries, beforeStatement?: () => Promise<void>): Promise<MigrationReport> {
    const from = await appliedVersion(queries, to);
    for (const [index, { name, statements }] of migrations.entries()) {
      if (index < from) continue;
      for (const statement of statements(queries.seam.ddl)) {
        await beforeStatement?.();
        await sql.raw(statement).execute(queries.kysely).catch(unlessColumnExists);
      }
      await queries.kysely
        .insertInto('jobcache_migrations')
        .values({ version: index + 1, name, applied_at: database.now() })
        .execute();
    }
    return { from, to };
  }
  if (embedded) return database.transaction((tx) => apply(tx));

  const holder = randomId('', 8);
  const hold = (): Promise<void> => holdLock(database, holder);
  try {
    return await pRetry(() => hold().then(() => apply(database, hold)), {
      ...LOCK_POLLING,
      shouldRetry: ({ error }) => error instanceof LostRaceError,
    });
  } finally {
    await database.kysely.deleteFrom('jobcache_migration_lock').where('holder', '=', holder).execute();
  }
}
