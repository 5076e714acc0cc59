// Each kind of query over HTTP, on the real listings repeated to 10,000 and to a million ads.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type BrokerProcess, brokerEnvironment, importObservation, spawnBroker } from '@jobcache/cache-kit';
import { openDatabase } from '@jobcache/database';
import { hasShared } from '@jobcache/test-kit/shared';
import { peakMegabytesOf } from '../process-use.js';
import { compareRepeated, compareUnasked } from '../reads/compare.js';
import { multiply, ORIGINALS } from '../reads/corpus.js';
import { untilSearchable } from '../reads/http.js';
import { COMMON_KINDS, NEWER_KINDS, repeatListings, searchOver } from '../reads/listings.js';
import { type Bench, secondsOf } from '../suite.js';

async function load(url: string, copies: number): Promise<void> {
  const database = await openDatabase(url);
  await repeatListings(ORIGINALS, (observation) => importObservation(database, 1, observation));
  if (copies > 1) await multiply(database, copies);
  await database.close();
}

async function serve(bench: Bench, copies: number, started: BrokerProcess[]): Promise<BrokerProcess> {
  const directory = join(process.env.BENCH_CACHES ?? bench.scratch, String(copies));
  const url = `sqlite:${join(directory, 'jobcache.sqlite3')}`;
  if (!existsSync(directory)) await load(url, copies);
  const broker = await spawnBroker(brokerEnvironment({ url, directory }));
  started.push(broker);
  bench.figure(
    `${(copies * ORIGINALS).toLocaleString('en')} ads: from start until searchable`,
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
    const repeated = await compareRepeated(bench, { small, large }, { ...COMMON_KINDS, ...NEWER_KINDS });
    bench.ratio('search_kinds_large_vs_small', repeated, { atMost: 3 });
    bench.ratio('search_new_words_large_vs_small', await compareUnasked(bench, { small, large }), { atMost: 3 });
    for (const query of COMMON_KINDS['two common words that never meet'])
      if ((await searchOver(large, query)).total > 0) throw new Error(`These words meet: ${query}`);
    bench.figure('large: peak memory', peakMegabytesOf(large.child), 'MB');
  } finally {
    await Promise.all(started.map((broker) => broker.stop()));
  }
}
