// Search on the real listings, beside the last build that kept its terms in the shared database.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BrokerProcess, brokerEnvironment, spawnBroker } from '@jobcache/cache-kit';
import { hasShared, repositoryPath } from '@jobcache/test-kit/shared';
import { cpuSecondsOf, peakMegabytesOf } from '../process-use.js';
import { compareRepeated, compareUnasked } from '../reads/compare.js';
import { untilSearchable } from '../reads/http.js';
import { COMMON_KINDS, NEWER_KINDS, repeatListings, searchOver } from '../reads/listings.js';
import { alternate, type Bench, secondsOf } from '../suite.js';

const BASELINE = 'a2855bd';
const DATABASE = 'jobcache.sqlite3';

function buildBaseline(folder: string): string {
  mkdirSync(folder);
  const script = `git -C "$0" archive ${BASELINE} | tar -x && pnpm install --frozen-lockfile && pnpm -s build:js`;
  execFileSync('sh', ['-c', script, repositoryPath()], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  return folder;
}

/** The baseline writes the ads, so that both builds can open the database. None is indexed yet. */
async function writeAds(checkout: string, directory: string, count: number): Promise<void> {
  const built = (name: string): string => pathToFileURL(join(checkout, 'packages', name, 'dist/index.js')).href;
  const { openDatabase }: typeof import('@jobcache/database') = await import(built('database'));
  const { submitObservation }: typeof import('@jobcache/submit') = await import(built('submit'));
  const database = await openDatabase(`sqlite:${join(directory, DATABASE)}`);
  const provenance = { kind: 'command', queue: 'bench', sequence: 1, created_at: Date.now() } as const;
  await repeatListings(count, (observation) => submitObservation(database, { provenance, observation }));
  await database.close();
}

export async function run(bench: Bench): Promise<void> {
  if (!hasShared()) return console.log('  Skipped: the real listings are not here.');
  const count = bench.quick ? 20_000 : 100_000;
  const checkouts = {
    baseline: process.env.BENCH_BASELINE ?? buildBaseline(join(bench.scratch, 'build')),
    ours: repositoryPath(),
  };
  const unindexed = join(bench.scratch, 'unindexed');
  await writeAds(checkouts.baseline, unindexed, count);

  const brokers = {} as Record<keyof typeof checkouts, BrokerProcess>;
  const index = (name: keyof typeof checkouts) => async (round: number) => {
    await brokers[name]?.stop();
    const directory = join(bench.scratch, `${name}-${round}`);
    cpSync(unindexed, directory, { recursive: true });
    const env = brokerEnvironment({ url: `sqlite:${join(directory, DATABASE)}`, directory });
    return secondsOf(async () => {
      brokers[name] = await spawnBroker(env, 0, [], checkouts[name]);
      await untilSearchable(brokers[name]);
    });
  };
  try {
    const indexing = await alternate(bench.quick ? 1 : 3, { baseline: index('baseline'), ours: index('ours') });
    for (const name of ['baseline', 'ours'] as const) {
      bench.figure(`${name}: from start until ${count.toLocaleString('en')} ads are searchable`, indexing[name], 's');
      bench.figure(`${name}: CPU for an ad`, (cpuSecondsOf(brokers[name].child) / count) * 1e6, 'µs');
      bench.figure(`${name}: peak memory`, peakMegabytesOf(brokers[name].child), 'MB');
    }
    bench.ratio('search_indexing_vs_baseline', indexing.ours.median / indexing.baseline.median, { atMost: 1 });
    const { total } = await searchOver(brokers.ours, 'fold=false');
    if (total < 0.99 * count) throw new Error(`Only ${total} ads are searchable`);

    bench.ratio('search_first_page_vs_baseline', await compareRepeated(bench, brokers, COMMON_KINDS), { atMost: 1.15 });
    bench.ratio('search_new_words_vs_baseline', await compareUnasked(bench, brokers), { atMost: 1.15 });
    await compareRepeated(bench, { ours: brokers.ours }, NEWER_KINDS);
  } finally {
    for (const broker of Object.values(brokers)) await broker.stop();
  }
  bench.figure(
    'ours: index for an ad',
    statSync(join(bench.scratch, 'ours-0/jobcache.search.sqlite3')).size / count,
    'bytes',
  );
}
