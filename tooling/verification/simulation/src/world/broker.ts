import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBroker, ROUTES, stepDuties } from '@jobcache/broker-api';
import { ADMIN_TOKEN, TEST_SERVER, type TestDatabase, testDatabase } from '@jobcache/cache-kit';
import { columnsOf, type Database, openDatabase, TABLES, type TableName } from '@jobcache/database';
import { BrokerError } from '@jobcache/device-runtime';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { configureSearch } from '@jobcache/search';
import { memoryStore } from './memory-store.js';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';
export type Backup = Map<TableName, object[]>;

export interface BrokerSetup {
  now(): number;
  random(): number;
  /** A database to work on, in place of an empty one. */
  url?: string;
}

interface Running {
  database: Database;
  app: Awaited<ReturnType<typeof createBroker>>;
  runDuties(): Promise<void>;
}

const TABLE_NAMES = Object.keys(TABLES) as TableName[];
const ROWS_PER_INSERT = 200;
const DEVICE_ROUTES = new Map(ROUTES.filter(({ access }) => access === 'device').map((route) => [route.path, route]));

const copyOf = (json: unknown): unknown => JSON.parse(JSON.stringify(json));

export async function putRows({ kysely }: Database, table: TableName, rows: readonly object[]): Promise<void> {
  await kysely.deleteFrom(table).execute();
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    await kysely
      .insertInto(table)
      .values(rows.slice(start, start + ROWS_PER_INSERT))
      .execute();
  }
}

/** The real broker on the suite's engine, reached without a socket. */
export class Broker {
  readonly objects: ReturnType<typeof memoryStore>;
  /** For the search index, which a restore of the database leaves as it is. */
  readonly #folder = mkdtempSync(join(tmpdir(), 'simulation-'));
  #running!: Running;

  private constructor(
    private readonly setup: BrokerSetup,
    private readonly kit: TestDatabase | undefined,
  ) {
    this.objects = memoryStore(setup.now);
  }

  static async start(setup: BrokerSetup): Promise<Broker> {
    const { now, random, url } = setup;
    const broker = new Broker(setup, TEST_SERVER && !url ? await testDatabase({ now, random }) : undefined);
    await broker.#start(broker.kit?.database ?? (await broker.#open()));
    return broker;
  }

  /** SQLite stays in memory, as no simulated fault is a power cut. */
  #open(): Promise<Database> {
    const { now, random, url = this.kit?.url ?? 'sqlite::memory:' } = this.setup;
    return openDatabase(url, { now, random });
  }

  get database(): Database {
    return this.#running.database;
  }

  async #start(database: Database): Promise<void> {
    configureSearch(database, { file: join(this.#folder, 'search.sqlite3') });
    const services = { database, objects: this.objects };
    const app = await createBroker({ ...services, adminToken: ADMIN_TOKEN });
    this.#running = { database, app, runDuties: stepDuties({ ...services, counters: app.counters }) };
  }

  async #stop(): Promise<void> {
    await this.#running.app.close();
    if (this.database !== this.kit?.database) await this.database.close();
  }

  /** An operator's or a reader's request, through the broker's HTTP side. */
  async call<Reply>(method: Method, url: string, payload?: object): Promise<Reply> {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const reply = await this.#running.app.inject({ method, url, headers, payload });
    if (reply.statusCode >= 300) throw new BrokerError(reply.statusCode, reply.json().error);
    return String(reply.headers['content-type']).includes('application/json') ? reply.json() : (reply.body as Reply);
  }

  /** A device's request. It goes straight to its route, as there are so many that HTTP would be a fifth of a run. */
  async callAs<Reply>(device_id: string, path: string, sent: object): Promise<Reply> {
    const route = DEVICE_ROUTES.get(path);
    if (!route?.body) throw new Error(`The simulation does not carry requests to ${path}`);
    try {
      const call = {
        database: this.database,
        objects: this.objects,
        device_id,
        body: parseOrRefuse(route.body, copyOf(sent)),
      };
      return copyOf(await route.handle(call as unknown as Parameters<typeof route.handle>[0])) as Reply;
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      throw new BrokerError(error.code === 'device_revoked' ? 403 : 400, error);
    }
  }

  runDuties(): Promise<void> {
    return this.#running.runDuties();
  }

  /** When a device may next find work. It only spares the polls that would find none. */
  async nextDue(): Promise<number> {
    const queues = this.database.kysely.selectFrom('queues').select('ready_at');
    return (await queues.orderBy('ready_at').limit(1).executeTakeFirst())?.ready_at ?? Infinity;
  }

  /** Every row of every table, as a dump of either engine holds them. */
  async backUp(): Promise<Backup> {
    const backup: Backup = new Map();
    for (const table of TABLE_NAMES)
      backup.set(table, await this.database.kysely.selectFrom(table).select(columnsOf(table)).execute());
    return backup;
  }

  /** Stops the broker, puts the rows back, and starts another. */
  async restore(backup: Backup): Promise<void> {
    await this.#stop();
    const database = await this.#open();
    for (const [table, rows] of backup) await putRows(database, table, rows);
    await this.#start(database);
  }

  /** The rows of each table, and the objects in the store. */
  async sizes(): Promise<Record<string, { count: number; bytes: number }>> {
    const { objects, bytes } = this.objects.size();
    const tables = [...(await this.backUp())].map(([table, rows]) => [
      table,
      { count: rows.length, bytes: JSON.stringify(rows).length },
    ]);
    return { ...Object.fromEntries(tables), 'object store': { count: objects, bytes } };
  }

  async close(): Promise<void> {
    await this.#stop();
    await this.kit?.close();
    rmSync(this.#folder, { recursive: true });
  }
}
