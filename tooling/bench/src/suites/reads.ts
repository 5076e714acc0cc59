import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import {
  type BrokerProcess,
  brokerEnvironment,
  type Scratch,
  scratchDatabase,
  seededRandom,
  spawnApp,
  spawnBroker,
  startPostgres,
} from '@jobcache/cache-kit';
import { connectDatabase, type Database, migrate, sql } from '@jobcache/database';
import { type AdView, catchUp, lookUpAds, readAd, readAdByUrl, readChanges, type SearchReply } from '@jobcache/reads';
import { idInCopy, multiply, ORIGINALS, submitOriginals, TEAM_SIZE, teamWord, urlOf } from '../reads/corpus.js';
import { fetchJson, untilSearchable } from '../reads/http.js';
import { tableScans } from '../reads/table-scans.js';
import { alternate, type Bench, secondsOf } from '../suite.js';

/** For the bulk load only. Nothing that is timed depends on them. */
const LOAD_SETTINGS = { max_wal_size: '8GB', maintenance_work_mem: '512MB' };
/** Sampled, because the system's own peak starts at that of the parent process. */
const PRINT_PEAK_MEMORY = `let peak = 0;
  setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10).unref();
  process.on('exit', () => console.error(peak));`;

interface Cache extends Scratch {
  database: Database;
  broker: BrokerProcess;
  copies: number;
  adIds: string[];
}

type Below = (bound: number) => number;
/** One call at random. It resolves to whether it found what it should. */
type Read = (cache: Cache, below: Below) => Promise<boolean>;

const anyAd = ({ adIds, copies }: Cache, below: Below): string =>
  idInCopy(adIds[below(ORIGINALS)] ?? '', below(copies));
const anyTeam = ({ copies }: Cache, below: Below): string => teamWord(below(ORIGINALS / TEAM_SIZE), below(copies));

const READS = {
  'look-up over HTTP': async (cache, below) =>
    (await fetchJson<AdView>(cache.broker, `/v1/ads/${anyAd(cache, below)}`)).payload !== undefined,
  'selective search over HTTP': async (cache, below) =>
    (await fetchJson<SearchReply>(cache.broker, `/v1/search?q=${anyTeam(cache, below)}`)).results.length === TEAM_SIZE,
  'look-up by id': async (cache, below) => (await readAd(cache.database, anyAd(cache, below))) !== undefined,
  'look-up by URL': async ({ database }, below) =>
    (await readAdByUrl(database, { url: urlOf(below(ORIGINALS)) })) !== undefined,
  'look-up of 200 URLs': async ({ database }, below) => {
    const items = Array.from({ length: 200 }, () => ({ url: urlOf(below(ORIGINALS)) }));
    return (await lookUpAds(database, { items })).results.every((result) => result.ad);
  },
  'page of changes': async ({ database }) => (await readChanges(database)).more,
} satisfies Record<string, Read>;

async function fill(bench: Bench, engine: string, server: string | null, copies: number): Promise<Cache> {
  const scratch = await scratchDatabase(server);
  const database = await connectDatabase(scratch.url);
  await migrate(database);
  const adIds = await submitOriginals(database);
  const seconds = await secondsOf(() => catchUp(database));
  if (copies === 1) bench.figure(`${engine}: follower`, ORIGINALS / seconds, 'ads/s');
  else bench.figure(`${engine}: bulk load`, await secondsOf(() => multiply(database, copies)), 's');
  // Reads get connections of their own, free of what the load left behind.
  await database.close();
  const broker = await spawnBroker(brokerEnvironment(scratch));
  await untilSearchable(broker);
  return { ...scratch, database: await connectDatabase(scratch.url), broker, copies, adIds };
}

/** Milliseconds a call, over as many calls as fit in the time. */
async function time(cache: Cache, read: Read, random: () => number, forMs: number): Promise<number> {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < forMs; calls++) {
    if (!(await read(cache, (bound) => Math.floor(random() * bound)))) throw new Error('A read gave a wrong answer');
  }
  return (performance.now() - start) / calls;
}

/** Runs `jobcache export` in a heap far smaller than its output, and resolves to its peak resident MiB. */
async function exportMemory(bench: Bench, label: string, cache: Cache): Promise<number> {
  const NODE_OPTIONS = `--max-old-space-size=64 --import=data:text/javascript,${encodeURIComponent(PRINT_PEAK_MEMORY)}`;
  const child = spawnApp('broker-api', ['export'], { ...brokerEnvironment(cache), NODE_OPTIONS });
  const errors = child.stderr ? text(child.stderr) : '';
  let lines = 0;
  child.stdout?.on('data', (chunk: Buffer) => {
    for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) lines += 1;
  });
  const seconds = await secondsOf(() => once(child, 'close'));
  if (lines !== cache.copies * ORIGINALS) throw new Error(`The export has ${lines} lines: ${await errors}`);
  const peak = Number(await errors) / 2 ** 20;
  bench.figure(`${label}: export`, lines / seconds, 'ads/s');
  bench.figure(`${label}: export's peak memory`, peak, 'MiB');
  return peak;
}

/** For each read, and for the export's memory, what the large cache takes against the small one. */
async function measure(bench: Bench, engine: string, server: string | null): Promise<Record<string, number>> {
  const small = await fill(bench, engine, server, 1);
  const large = await fill(bench, engine, server, bench.quick ? 10 : 100);
  const labelOf = ({ copies }: Cache): string => `${engine}, ${(copies * ORIGINALS).toLocaleString('en')} ads`;
  const ratios: Record<string, number> = {};
  try {
    // What autovacuum does to a live database.
    if (server) await sql`vacuum analyze`.execute(large.database.kysely);
    // Both sizes are timed from memory. A load can leave much of its file outside the system's cache.
    else await finished(createReadStream(large.url.slice('sqlite:'.length), { highWaterMark: 2 ** 20 }).resume());
    const random = seededRandom(2);
    const [rounds, roundMs] = bench.quick ? [5, 30] : [15, 100];
    for (const [name, read] of Object.entries(READS)) {
      for (const cache of [small, large]) await time(cache, read, random, (rounds * roundMs) / 2);
      const times = await alternate(rounds, {
        small: () => time(small, read, random, roundMs),
        large: () => time(large, read, random, roundMs),
      });
      bench.figure(`${labelOf(small)}: ${name}`, times.small, 'ms');
      bench.figure(`${labelOf(large)}: ${name}`, times.large, 'ms');
      ratios[name] = times.large.median / times.small.median;
    }
    const scans = await tableScans(large);
    bench.figure(`${labelOf(large)}: plans that scan a table`, scans.length, '');
    if (scans.length > 0) throw new Error(scans.join('\n'));
    const least = await exportMemory(bench, labelOf(small), small);
    ratios.export = (await exportMemory(bench, labelOf(large), large)) / least;
    return ratios;
  } finally {
    for (const cache of [small, large]) await cache.broker.stop().then(cache.database.close).then(cache.remove);
  }
}

/** Each ratio is that of the engine on which it is worse. */
export async function run(bench: Bench): Promise<void> {
  const engines = [await measure(bench, 'SQLite', null)];
  const postgres = await startPostgres(LOAD_SETTINGS);
  engines.push(await measure(bench, 'PostgreSQL', postgres.url).finally(postgres.stop));
  const worst = (name: keyof typeof READS | 'export'): number =>
    Math.max(...engines.map((ratios) => ratios[name] ?? Number.NaN));
  bench.ratio('lookup_large_vs_small', worst('look-up over HTTP'), { atMost: 1.5 });
  bench.ratio('search_large_vs_small', worst('selective search over HTTP'), { atMost: 3 });
  bench.ratio('library_lookup_large_vs_small', worst('look-up by id'));
  bench.ratio('export_memory_large_vs_small', worst('export'));
}
