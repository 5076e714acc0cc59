import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  connectDatabase,
  type Database,
  type DatabaseOptions,
  migrate,
  randomId,
  type Statement,
  sql,
} from '@jobcache/database';
import { cockroachTraps } from './cockroach-traps.js';

/** The server that the suite runs on. Without one, it runs on SQLite. */
export const TEST_SERVER: string | undefined = process.env.JOBCACHE_TEST_DATABASE_URL || undefined;

/** Whether PostgreSQL is to pass for CockroachDB, so that the code takes that dialect's branches, also in programs. */
const AS_COCKROACH = process.env.JOBCACHE_TEST_DIALECT === 'cockroach';

export interface Scratch {
  url: string;
  /** A temporary folder that goes with it. */
  directory: string;
  remove(): Promise<void>;
}

async function runOn(server: string, statement: string): Promise<void> {
  const database = await connectDatabase(server);
  await sql.raw(statement).execute(database.kysely).finally(database.close);
}

/** An empty database: a schema of its own on `server`, or a SQLite file if that is null. */
export async function scratchDatabase(server: string | null = TEST_SERVER ?? null): Promise<Scratch> {
  const directory = mkdtempSync(join(tmpdir(), 'jobcache-'));
  const removeDirectory = (): void => rmSync(directory, { recursive: true, force: true });
  if (!server)
    return { url: `sqlite:${join(directory, 'jobcache.sqlite3')}`, directory, remove: async () => removeDirectory() };

  const schema = randomId('test_', 6);
  await runOn(server, `create schema ${schema}`);
  if (AS_COCKROACH)
    await runOn(server, `create function ${schema}.version() returns text return 'CockroachDB in name only'`);
  const url = new URL(server);
  // Named last, the catalogue comes after the schema's own functions.
  const path = AS_COCKROACH ? `${schema},pg_catalog` : schema;
  url.searchParams.set('options', `${url.searchParams.get('options') ?? ''} -c search_path=${path}`.trim());
  // To psql, and so to us, a plus is no space.
  url.search = url.search.replaceAll('+', '%20');
  return {
    url: url.href,
    directory,
    remove: () => runOn(server, `drop schema ${schema} cascade`).finally(removeDirectory),
  };
}

/** A small seeded generator of numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

export interface TestDatabase extends Omit<Scratch, 'remove'> {
  database: Database;
  /** The database's time, which moves only when it is told to. */
  clock: { now: number; advance(ms: number): void };
  /** Runs `work`, and returns the statements that it sent. */
  statementsOf(work: () => Promise<unknown>): Promise<Statement[]>;
  /** Closes and removes the database. In CockroachDB's dialect, it throws if any statement would not do there. */
  close(): Promise<void>;
}

/** A migrated, empty database on the suite's engine. Its default `random` never asks for a spot check. */
export async function testDatabase(options: DatabaseOptions & { server?: string | null } = {}): Promise<TestDatabase> {
  const { url, directory, remove } = await scratchDatabase(options.server);
  const clock = {
    now: Date.UTC(2027, 0, 4, 9),
    advance(ms: number): void {
      clock.now += ms;
    },
  };
  const texts = new Set<string>();
  let recorded: Statement[] | undefined;
  const database = await connectDatabase(url, {
    now: () => clock.now,
    random: () => 0.999,
    ...options,
    onStatement(statement) {
      texts.add(statement.sql);
      recorded?.push(statement);
      options.onStatement?.(statement);
    },
  });
  await migrate(database);
  return {
    url,
    directory,
    database,
    clock,
    async statementsOf(work) {
      const statements: Statement[] = [];
      recorded = statements;
      await work();
      recorded = undefined;
      return statements;
    },
    async close() {
      await database.close();
      await remove();
      if (database.seam.ddl.engine !== 'cockroach') return;
      const faults = [...texts].flatMap((text) => cockroachTraps(text).map((trap) => `${trap}: ${text}`));
      if (faults.length > 0) throw new Error(`Not safe on CockroachDB:\n${faults.join('\n')}`);
    },
  };
}

/** The same database with its transactions stalled or broken, and so with a group commit of its own. */
export function withTransactions(database: Database, transaction: Database['transaction']): Database {
  const states = new Map<unknown, unknown>();
  const changed: Database = {
    ...database,
    transaction,
    attached<State>(create: (database: Database) => State): State {
      return (states.get(create) ?? states.set(create, create(changed)).get(create)) as State;
    },
  };
  return changed;
}
