import pRetry from 'p-retry';
import type { Connection, Engine, Run, StatementResult } from './engine.js';
import { isConnectionLoss, isContention } from './errors.js';
import { type Queries, queriesFor } from './queries.js';

const RETRY = { retries: 30, minTimeout: 2, maxTimeout: 500, maxRetryTime: 10_000, randomize: true };

export interface Statement extends StatementResult {
  sql: string;
  parameters: readonly unknown[];
}

export interface DatabaseOptions {
  /** Epoch milliseconds. Everything that works on this database takes its time from here. */
  now?: () => number;
  /** From 0 up to 1, for spot checks and backoff. Never for ids or tokens. */
  random?: () => number;
  /** If left out, the server's default on PostgreSQL, and READ COMMITTED on CockroachDB. */
  isolation?: 'read committed' | 'serializable';
  poolSize?: number;
  onStatement?: (statement: Statement) => void;
}

export interface Database extends Queries {
  /** The path of a SQLite database. */
  file?: string;
  now(): number;
  random(): number;
  /**
   * Runs `work` in a write transaction, and again after contention or a lost connection. A COMMIT whose reply was
   * lost may have taken effect, so `work` must be safe to repeat. It may use only `tx`: SQLite has one connection.
   */
  transaction<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result>;
  /**
   * What this process keeps in memory for the database, such as its group commit. `create` makes it on first use and
   * is also its key, so pass the same function each time.
   */
  attached<State>(create: (database: Database) => State): State;
  /** How often a transaction or statement has had to run again. */
  retries(): number;
  hasTable(name: string): Promise<boolean>;
  /** Has `close` wait for this first. It is for attached state that holds a file or a thread. */
  onClose(release: () => Promise<unknown>): void;
  close(): Promise<void>;
}

/**
 * Transactions are not kysely's, whose failing ROLLBACK hides the error that caused it, and which waits for each
 * statement before it sends the next.
 */
export function createDatabase(engine: Engine, options: DatabaseOptions): Database {
  const queriesOn = queriesFor(engine);
  const reported =
    (run: Run): Run =>
    async (sql, parameters, effect) => {
      const result = await run(sql, parameters, effect);
      options.onStatement?.({ sql, parameters, ...result });
      return result;
    };

  async function withConnection<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await engine.connect();
    let broken = false;
    try {
      return await work(connection);
    } catch (error) {
      broken = isConnectionLoss(error);
      throw error;
    } finally {
      connection.release(broken);
    }
  }

  async function attempt<Result>(connection: Connection, work: (tx: Queries) => Promise<Result>): Promise<Result> {
    let open = true;
    // Once a statement fails, so do those behind it, and any of them may be the first to be heard of.
    let cause: unknown;
    const fail = (error: unknown): never => {
      cause ??= error;
      throw cause;
    };
    const run: Run = (...statement) =>
      // A statement still on its way when a sibling fails must not run outside the transaction.
      open ? connection.run(...statement).catch(fail) : Promise.reject(new Error('The transaction has ended'));
    try {
      await connection.begin();
      const result = await work(queriesOn(reported(run)));
      await connection.run('commit', [], 'write');
      return result;
    } catch (error) {
      open = false;
      await connection.rollback().catch(() => {});
      throw error;
    }
  }

  let retries = 0;
  function retrying<Result>(work: () => Promise<Result>, shouldRetry: (error: unknown) => boolean): Promise<Result> {
    return pRetry(work, {
      ...RETRY,
      shouldRetry: ({ error }) => {
        const again = shouldRetry(error);
        if (again) retries += 1;
        return again;
      },
    });
  }

  const isPassing = (error: unknown): boolean => isContention(error) || isConnectionLoss(error);
  const alone: Run = (sql, parameters, effect) =>
    retrying(
      () => withConnection((connection) => connection.run(sql, parameters, effect)),
      effect === 'write' ? isContention : isPassing,
    );
  const queries = queriesOn(reported(alone));
  const attachments = new Map<unknown, unknown>();
  const releases: (() => Promise<unknown>)[] = [];

  const database: Database = {
    ...queries,
    file: engine.file,
    attached<State>(create: (database: Database) => State): State {
      if (!attachments.has(create)) attachments.set(create, create(database));
      return attachments.get(create) as State;
    },
    now: options.now ?? Date.now,
    random: options.random ?? Math.random,
    transaction: (work) => retrying(() => withConnection((connection) => attempt(connection, work)), isPassing),
    retries: () => retries,
    hasTable: async (name) => (await queries.select(engine.hasTable(name))).length > 0,
    onClose: (release) => void releases.push(release),
    close: () => Promise.all(releases.splice(0).map((release) => release())).then(engine.close),
  };
  return database;
}
