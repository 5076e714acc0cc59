// Each kind of query over HTTP, on the real listings repeated to 10,000 and to a million ads.
import { join } from 'node:path';
import { type BrokerProcess, brokerEnvironment, importObservation, spawnBroker } from '@jobcache/cache-kit';
import { openDatabase } from '@jobcache/database';
import { hasShared } from '@jobcache/test-kit/shared';
import { peakMegabytesOf } from '../process-use.js';
import { multiply, ORIGINALS } from '../reads/corpus.js';
import { untilSearchable } from '../reads/http.js';
import { COMMON_KINDS, NEWER_KINDS, repeatListings, searchOver, timeQueries } from '../reads/listings.js';
import { alternate, type Bench, secondsOf } from '../suite.js';

async function serve(bench: Bench, copies: number, started: BrokerProcess[]): Promise<BrokerProcess> {
  const directory = join(bench.scratch, String(copies));
  const url = `sqlite:${join(directory, 'jobcache.sqlite3')}`;
  const database = await openDatabase(url);
  await repeatListings(ORIGINALS, (observation) => importObservation(database, 1, observation));
  if (copies > 1) await multiply(database, copies);
  await database.close();
  const broker = await spawnBroker(brokerEnvironment({ url, directory }));
  started.push(broker);
  bench.figure(
    `${(copies * ORIGINALS).toLocaleString('en')} ads: building the index`,
    await secondsOf(() => untilSearchable(broker)),
    's',
  );
  return broker;
}

export async function run(bench: Bench): Promise<void> {
  if (!hasShared()) return console.log('  Skipped: the real listings are not here.');
  const started: BrokerProcess[] = [];
  try {
    const small = await serve(bench, 1, started);
    const large = await serve(bench, bench.quick ? 10 : 100, started);
    const [rounds, roundMs] = bench.quick ? [5, 30] : [9, 60];
    const ratios: number[] = [];
    for (const [kind, queries] of Object.entries({ ...COMMON_KINDS, ...NEWER_KINDS })) {
      const contenders = (forMs: number) => ({
        small: () => timeQueries(small, queries, forMs),
        large: () => timeQueries(large, queries, forMs),
      });
      // A broker reads each word's ads from the file once, and then keeps them.
      const first = await alternate(1, contenders(0));
      await alternate(3, contenders(roundMs));
      const later = await alternate(rounds, contenders(roundMs));
      for (const size of ['small', 'large'] as const) {
        bench.figure(`${size}: ${kind}`, later[size], 'ms');
        bench.figure(`${size}: ${kind}, the first time`, first[size].median, 'ms');
      }
      ratios.push(later.large.median / later.small.median);
    }
    for (const query of COMMON_KINDS['two common words that never meet'])
      if ((await searchOver(large, query)).total > 0) throw new Error(`These words meet: ${query}`);
    bench.figure('large: peak memory', peakMegabytesOf(large.child), 'MB');
    bench.ratio('search_kinds_large_vs_small', Math.max(...ratios), { atMost: 3 });
  } finally {
    await Promise.all(started.map((broker) => broker.stop()));
  }
}
