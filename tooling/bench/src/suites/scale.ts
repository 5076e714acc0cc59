import { ADMIN_TOKEN, startPostgres } from '@jobcache/cache-kit';
import { sql } from '@jobcache/database';
import { cpuSecondsOf, serverCpuSeconds } from '../process-use.js';
import { alternate, type Bench } from '../suite.js';
import { CacheUnderTest } from '../write-path/cache-under-test.js';
import { Workload } from '../write-path/workload.js';

const CHANGED_SHARE = 0.1;
const FLEET = 500;
const FLEET_BATCH = 20;
const RATE = 'Observations/s';

/** The same number of Observations from each, so the large one keeps nine tenths of its ads as backlog. */
async function largeAgainstSmall(bench: Bench, server: string): Promise<void> {
  const size = bench.quick ? 8_000 : 20_000;
  const caches = [new CacheUnderTest(new Workload(size)), new CacheUnderTest(new Workload(size * 10))] as const;
  try {
    for (const cache of caches) await (await (await cache.open(server)).enqueue()).crawl('library');
    const recrawl = (cache: CacheUnderTest) => async (): Promise<number> => {
      cache.workload.change(CHANGED_SHARE);
      await cache.letDaysPass();
      return cache.crawl('library', size);
    };
    const { small, large } = await alternate(bench.quick ? 3 : 5, {
      small: recrawl(caches[0]),
      large: recrawl(caches[1]),
    });
    bench.figure(`recrawl among ${size.toLocaleString('en')} ads`, small, RATE);
    bench.figure(`recrawl among ${(size * 10).toLocaleString('en')} ads`, large, RATE);
    bench.ratio('large_vs_small', large.median / small.median, { atLeast: 0.8 });
  } finally {
    await Promise.all(caches.map((cache) => cache.close()));
  }
}

async function retriesOf(brokerUrl: string): Promise<number> {
  const metrics = await fetch(`${brokerUrl}/metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  return Number(/^jobcache_database_retries_total (\d+)/m.exec(await metrics.text())?.[1]);
}

/** Seconds of CPU so far. */
async function cpuOf({ brokers, database }: CacheUnderTest): Promise<{ brokers: number; postgres: number }> {
  const { rows } = await sql<{ pid: number }>`select pid from pg_stat_activity`.execute(database.kysely);
  return {
    brokers: brokers.reduce((sum, { child }) => sum + cpuSecondsOf(child), 0),
    postgres: serverCpuSeconds(rows.map(({ pid }) => pid)),
  };
}

/** One more round, counted until its changes are indexed, and what the tables and indexes then hold. */
async function measureUse(bench: Bench, cache: CacheUnderTest): Promise<void> {
  const { size } = cache.workload;
  cache.workload.change(CHANGED_SHARE);
  await cache.letDaysPass();
  const before = await cpuOf(cache);
  await cache.crawl('http', size, FLEET_BATCH);
  const after = await cpuOf(cache);
  for (const part of ['brokers', 'postgres'] as const) {
    bench.figure(
      `CPU of an Observation, indexing included: ${part}`,
      ((after[part] - before[part]) * 1e6) / size,
      'µs',
    );
  }
  const { rows } = await sql<{ bytes: string }>`select sum(pg_total_relation_size(oid)) as bytes from pg_class
    where relkind = 'r' and relnamespace = current_schema()::regnamespace`.execute(cache.database.kysely);
  bench.figure('stored, without evidence', Number(rows[0]?.bytes) / size, 'bytes an ad');
}

/** Every ad is on one host, so all leases go through one queue. */
async function twoBrokers(bench: Bench, server: string): Promise<void> {
  const size = FLEET * FLEET_BATCH;
  const cache = await new CacheUnderTest(new Workload(size, 1)).open(server, {}, FLEET);
  try {
    await (await cache.enqueue()).crawl('library');
    const { brokers } = cache;
    for (const label of ['one broker', 'two brokers']) {
      while (brokers.length < (label === 'one broker' ? 1 : 2)) await cache.startBroker();
      await cache.settle();
      const { rate } = await alternate(bench.quick ? 2 : 3, {
        async rate() {
          cache.workload.change(CHANGED_SHARE);
          await cache.letDaysPass();
          return cache.crawl('http', size, FLEET_BATCH);
        },
      });
      bench.figure(`${label}, ${FLEET} devices, one host, ${FLEET_BATCH} leases a call`, rate, RATE);
    }
    if (process.platform === 'linux') await measureUse(bench, cache);
    const retries = await Promise.all(brokers.map(({ url }) => retriesOf(url)));
    bench.figure(
      'transactions run again',
      retries.reduce((total, count) => total + count),
      'in all',
    );
    const { rows } = await sql<{
      deadlocks: number;
    }>`select deadlocks from pg_stat_database where datname = current_database()`.execute(cache.database.kysely);
    bench.figure('deadlocks', Number(rows[0]?.deadlocks), 'in all');
  } finally {
    await cache.close();
  }
}

export async function run(bench: Bench): Promise<void> {
  const postgres = await startPostgres();
  try {
    await largeAgainstSmall(bench, postgres.url);
    await twoBrokers(bench, postgres.url);
  } finally {
    await postgres.stop();
  }
}
