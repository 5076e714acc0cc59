import { startPostgres } from '@jobcache/cache-kit';
import { peakMegabytesOf } from '../process-use.js';
import { alternate, type Bench, secondsOf, spreadOf } from '../suite.js';
import { CacheUnderTest, type Way } from '../write-path/cache-under-test.js';
import { GraphilePeer } from '../write-path/graphile-peer.js';
import { Workload } from '../write-path/workload.js';

const ADS = 20_000;
const CHANGED_SHARE = 0.1;
const LONE_SAMPLES = 500;
const RATE = 'Observations/s';

async function newAds(bench: Bench, server: string, rounds: number): Promise<void> {
  const workload = new Workload(bench.quick ? ADS / 2 : ADS);
  const { peer, ours } = await alternate(rounds, {
    async peer() {
      const graphile = await new GraphilePeer(server, workload).open();
      return graphile.crawl().finally(() => graphile.close());
    },
    async ours() {
      const cache = await (await new CacheUnderTest(workload).open(server)).enqueue();
      return cache.crawl('library').finally(() => cache.close());
    },
  });
  bench.figure('new ads: graphile-worker', peer, RATE);
  bench.figure('new ads: library, PostgreSQL', ours, RATE);
  bench.ratio('new_vs_graphile', ours.median / peer.median, { atLeast: 1.2 });
}

async function medianMs<Input>(inputs: readonly Input[], act: (input: Input) => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  for (const input of inputs) samples.push(1_000 * (await secondsOf(() => act(input))));
  return spreadOf(samples).median;
}

/** The usual Observation is a confirmation. The upsert gets a changed ad, or it would have nothing to commit. */
async function loneLatency(bench: Bench, cache: CacheUnderTest, graphile: GraphilePeer, rounds: number): Promise<void> {
  const { workload } = cache;
  await cache.letDaysPass();
  const lone = (way: Way, changedShare: number) => async (): Promise<number> => {
    workload.change(changedShare);
    const [crawler] = await cache.crawlers(way);
    const items = cache.itemsFor((await crawler?.lease(LONE_SAMPLES)) ?? []);
    return medianMs(items, async (item) => crawler?.submit([item])).finally(() => cache.settle());
  };
  const peerUrls = workload.urls().slice(-LONE_SAMPLES);
  const { upsert, library, http, changed } = await alternate(rounds, {
    upsert() {
      workload.change(1);
      return medianMs(peerUrls, (url) => graphile.upsert(graphile.client, url));
    },
    library: lone('library', 0),
    http: lone('http', 0),
    changed: lone('http', 1),
  });
  bench.figure('alone: a committed upsert', upsert, 'ms');
  bench.figure('alone: a confirmation, library', library, 'ms');
  bench.figure('alone: a confirmation, HTTP', http, 'ms');
  bench.figure('alone: a change, HTTP', changed, 'ms');
  bench.ratio('lone_library_latency_vs_upsert', library.median / upsert.median);
  bench.ratio('lone_latency_vs_upsert', http.median / upsert.median);
}

async function recrawls(bench: Bench, server: string, rounds: number): Promise<void> {
  const workload = new Workload(bench.quick ? ADS / 2 : ADS);
  const graphile = await new GraphilePeer(server, workload).open();
  const caches: CacheUnderTest[] = [];
  const loaded = async (at: string | null, size: number = workload.size): Promise<CacheUnderTest> => {
    const cache = await new CacheUnderTest(workload).open(at);
    caches.push(cache);
    await (await cache.enqueue(workload.urls().slice(0, size))).crawl('library', size);
    return cache;
  };
  const recrawl = (cache: CacheUnderTest, way: Way, count?: number) => async (): Promise<number> => {
    await cache.letDaysPass();
    return cache.crawl(way, count);
  };
  try {
    await graphile.crawl();
    const few = workload.size / 10;
    const [library, served, embedded, single] = [
      await loaded(server),
      await loaded(server),
      await loaded(null),
      await loaded(server, few),
    ];
    const broker = await served.startBroker();
    await served.settle();
    const rates = await alternate(rounds, {
      peer() {
        workload.change(CHANGED_SHARE);
        return graphile.crawl();
      },
      library: recrawl(library, 'library'),
      http: recrawl(served, 'http'),
      sqlite: recrawl(embedded, 'library'),
      single: recrawl(single, 'one_by_one', few),
    });
    bench.figure('recrawl: graphile-worker', rates.peer, RATE);
    bench.figure('recrawl: library, PostgreSQL', rates.library, RATE);
    bench.figure('recrawl: HTTP, PostgreSQL', rates.http, RATE);
    bench.figure('recrawl: library, SQLite', rates.sqlite, RATE);
    bench.figure('recrawl: library, PostgreSQL, one to a transaction', rates.single, RATE);
    bench.ratio('recrawl_vs_graphile', rates.library.median / rates.peer.median, { atLeast: 2 });
    bench.ratio('http_recrawl_vs_graphile', rates.http.median / rates.peer.median, { atLeast: 2 });
    bench.ratio('http_vs_library', rates.http.median / rates.library.median);
    bench.ratio('sqlite_vs_postgres', rates.sqlite.median / rates.library.median);
    bench.ratio('grouped_vs_one_by_one', rates.library.median / rates.single.median, { atLeast: 8 });
    if (process.platform === 'linux')
      bench.figure("the broker's peak memory (limit 512)", peakMegabytesOf(broker.child), 'MB');
    await loneLatency(bench, served, graphile, rounds);
  } finally {
    await Promise.all([graphile.close(), ...caches.map((cache) => cache.close())]);
  }
}

/** Lease to commit, beside graphile-worker, on one PostgreSQL with stock settings. */
export async function run(bench: Bench): Promise<void> {
  const postgres = await startPostgres();
  try {
    await recrawls(bench, postgres.url, bench.quick ? 3 : 5);
    await newAds(bench, postgres.url, bench.quick ? 3 : 5);
  } finally {
    await postgres.stop();
  }
}
