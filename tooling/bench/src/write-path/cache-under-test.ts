import {
  ADMIN_TOKEN,
  addDevice,
  type BrokerProcess,
  brokerEnvironment,
  type Scratch,
  scratchDatabase,
  spawnBroker,
  type TestDevice,
} from '@jobcache/cache-kit';
import { connectDatabase, type Database, type DatabaseOptions, migrate, sql } from '@jobcache/database';
import { AdminClient, confirmationOf, DeviceClient } from '@jobcache/device-runtime';
import { openSession } from '@jobcache/devices';
import { DEFAULT_ADAPTER, type Lease, type SubmitRequest, type SubmitResult } from '@jobcache/observation-schema';
import { putSource } from '@jobcache/sources';
import { submitObservation } from '@jobcache/submit';
import { enqueueTasks, leaseTasks } from '@jobcache/tasks';
import { secondsOf } from '../suite.js';
import { HOSTS, type Workload } from './workload.js';

/** Longer than any refresh interval, so that every ad is due again, and a changed value is churn. */
const ROUND_MS = 3 * 86_400_000;
const ENQUEUE_LENGTH = 20_000;

export type Item = SubmitRequest['items'][number];

/** One device's way to the cache. */
export interface Crawler {
  lease(max: number): Promise<Lease[]>;
  submit(items: Item[]): Promise<SubmitResult[]>;
}

/** `one_by_one` gives each device a connection of its own and one Observation in each transaction. */
export type Way = 'library' | 'one_by_one' | 'http';

/** A JobCache database with a source that has no politeness limit, a task for each ad, and some devices. */
export class CacheUnderTest {
  readonly brokers: BrokerProcess[] = [];
  readonly #devices: TestDevice[] = [];
  readonly #handles: Database[] = [];
  #shift = 0;
  #scratch!: Scratch;
  database!: Database;

  constructor(readonly workload: Workload) {}

  async open(server: string | null, options: DatabaseOptions = {}, devices = 4): Promise<this> {
    this.#scratch = await scratchDatabase(server);
    this.database = await this.#connect(options);
    await migrate(this.database);
    await putSource(this.database, { name: 'bench', hosts: HOSTS, fetch_interval_ms: 0 });
    while (this.#devices.length < devices) this.#devices.push(await addDevice(this.database, 'bench'));
    return this;
  }

  async enqueue(urls: string[] = this.workload.urls()): Promise<this> {
    for (let start = 0; start < urls.length; start += ENQUEUE_LENGTH) {
      await enqueueTasks(this.database, { urls: urls.slice(start, start + ENQUEUE_LENGTH) });
    }
    return this;
  }

  async #connect(options: DatabaseOptions = {}): Promise<Database> {
    const database = await connectDatabase(this.#scratch.url, { now: () => Date.now() + this.#shift, ...options });
    this.#handles.push(database);
    return database;
  }

  /** The built `jobcache serve`, with all its background duties. */
  async startBroker(): Promise<BrokerProcess> {
    const broker = await spawnBroker({
      ...brokerEnvironment(this.#scratch),
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${new URL('shifted-clock.mjs', import.meta.url)}`,
      BENCH_CLOCK_SHIFT_MS: String(this.#shift),
      BENCH_CLOCK_STEP_MS: String(ROUND_MS),
    });
    this.brokers.push(broker);
    return broker;
  }

  /** Waits for the brokers to index what has been written, which would otherwise run into another contender's time. */
  async settle(): Promise<void> {
    const [broker] = this.brokers;
    const outbox = this.database.kysely.selectFrom('change_outbox').select('batch_id').limit(1);
    while (broker && (await outbox.execute()).length > 0) {
      await new AdminClient({ url: broker.url, token: ADMIN_TOKEN }).call('GET', '/v1/search?q=settle');
    }
  }

  /** Days pass, in which autovacuum would have come by. */
  async letDaysPass(): Promise<void> {
    this.#shift += ROUND_MS;
    for (const { child } of this.brokers) child.kill('SIGURG');
    if (this.database.seam.ddl.engine !== 'sqlite')
      await sql`vacuum analyze tasks, ad_state, queues`.execute(this.database.kysely);
  }

  crawlers(way: Way): Promise<Crawler[]> {
    return Promise.all(
      this.#devices.map(async ({ device_id, token }, index): Promise<Crawler> => {
        const { session_id } = await openSession(this.database, { device_id, adapters: [DEFAULT_ADAPTER] });
        if (way === 'http') {
          const client = new DeviceClient({ url: this.brokers[index % this.brokers.length]?.url ?? '', token });
          return {
            lease: (max) => client.lease({ session_id, max }),
            submit: (items) => client.submit({ session_id, items }),
          };
        }
        const database = way === 'library' ? this.database : await this.#connect({ poolSize: 1 });
        const submit = ({ lease_id, ...sent }: Item): Promise<SubmitResult> =>
          submitObservation(database, { provenance: { kind: 'lease', device_id, session_id, lease_id }, ...sent });
        return {
          lease: (max) => leaseTasks(database, { device_id, session_id, max }),
          async submit(items) {
            if (way === 'library') return Promise.all(items.map(submit));
            const results: SubmitResult[] = [];
            for (const item of items) results.push(await submit(item));
            return results;
          },
        };
      }),
    );
  }

  /** As a device does, it hashes what it has read, and sends the values only if they differ. */
  itemsFor(leases: readonly Lease[]): Item[] {
    return leases.map((lease) => {
      const { lease_id, url } = lease;
      const observation = this.workload.read(url);
      const confirmation = confirmationOf(lease, observation);
      return confirmation ? { lease_id, confirmation } : { lease_id, observation };
    });
  }

  /** Observations a second, from the first lease to the last commit. Any refusal fails the run. */
  async crawl(way: Way, count: number = this.workload.size, batch = 500): Promise<number> {
    const crawlers = await this.crawlers(way);
    let unleased = count;
    // Like the peer's job, it lets go of what it has read once that is handed over.
    const takeTurn = async (crawler: Crawler): Promise<SubmitResult[]> => {
      const max = Math.min(batch, unleased);
      unleased -= max;
      const leases = await crawler.lease(max);
      unleased += max - leases.length;
      return leases.length > 0 ? crawler.submit(this.itemsFor(leases)) : [];
    };
    const work = async (crawler: Crawler): Promise<void> => {
      while (unleased > 0) {
        const results = await takeTurn(crawler);
        if (results.length === 0) return;
        for (const result of results)
          if (result.status === 'refused') throw new Error(`Refused: ${result.error.message}`);
      }
    };
    const seconds = await secondsOf(() => Promise.all(crawlers.map(work)));
    if (unleased > count / 100) throw new Error(`${unleased} of ${count} ads were never leased`);
    await this.settle();
    return (count - unleased) / seconds;
  }

  async close(): Promise<void> {
    await Promise.all([
      ...this.brokers.map((broker) => broker.stop()),
      ...this.#handles.map((database) => database.close()),
    ]);
    await this.#scratch.remove();
  }
}
