import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type BrokerProcess,
  brokerEnvironment,
  type PostgresServer,
  spawnBroker,
  startPostgres,
} from '@jobcache/cache-kit';
import { connectDatabase, type Database, migrate } from '@jobcache/database';

export const ENGINES = ['sqlite', 'postgres'] as const;
export type Engine = (typeof ENGINES)[number];

/** A database of its own with durability on, and a broker process in front of it. */
export class Stage {
  #broker: BrokerProcess | undefined;

  private constructor(
    readonly directory: string,
    readonly databaseUrl: string,
    readonly postgres: PostgresServer | undefined,
  ) {}

  /** Runs `work` on a new stage with its files under `parent`, and leaves nothing behind. */
  static async with<Result>(
    engine: Engine,
    work: (stage: Stage) => Promise<Result>,
    parent = tmpdir(),
  ): Promise<Result> {
    const postgres = engine === 'postgres' ? await startPostgres({}, parent) : undefined;
    const directory = mkdtempSync(join(parent, 'faults-'));
    const stage = new Stage(directory, postgres?.url ?? `sqlite:${join(directory, 'jobcache.sqlite3')}`, postgres);
    try {
      await stage.inspect(migrate);
      return await work(stage);
    } catch (error) {
      console.error(`The broker's log ends:\n${stage.#broker?.log.slice(-3).join('\n')}`);
      throw error;
    } finally {
      await stage.#broker?.stop('SIGKILL');
      await postgres?.stop();
      rmSync(directory, { recursive: true, force: true });
    }
  }

  get broker(): BrokerProcess {
    if (!this.#broker) throw new Error('No broker has been started');
    return this.#broker;
  }

  /** Linux keeps the high-water mark of a process's resident memory. */
  get peakMb(): number {
    const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.broker.child.pid}/status`, 'utf8')) ?? [];
    return Math.round((Number(kilobytes) * 1_024) / 1e6);
  }

  get environment(): Record<string, string> {
    return brokerEnvironment({ url: this.databaseUrl, directory: this.directory });
  }

  /** A later start takes the same port, as under a supervisor. */
  async startBroker(databaseUrl = this.databaseUrl): Promise<void> {
    const port = this.#broker ? Number(new URL(this.#broker.url).port) : 0;
    this.#broker = await spawnBroker({ ...this.environment, JOBCACHE_DATABASE_URL: databaseUrl }, port);
  }

  /** Works on the database itself, past the broker. */
  async inspect<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    const database = await connectDatabase(this.databaseUrl);
    return work(database).finally(database.close);
  }
}
