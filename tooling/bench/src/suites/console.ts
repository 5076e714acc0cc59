import {
  ADMIN_TOKEN,
  brokerEnvironment,
  type Scratch,
  scratchDatabase,
  spawnBroker,
  startPostgres,
} from '@jobcache/cache-kit';
import { connectDatabase, type Database, migrate, sql } from '@jobcache/database';
import { listDevices } from '@jobcache/devices';
import { findSourceId } from '@jobcache/sources';
import { fillLargeCache } from '../console/large-cache.js';
import { untilSearchable } from '../reads/http.js';
import { type Bench, secondsOf, spreadOf } from '../suite.js';

const ROUNDS = 7;
const SOURCES = 10_000;

async function pagesOf(database: Database): Promise<Record<string, string>> {
  const devices = await listDevices(database);
  const [busy, idle] = ['device 0', 'device 19'].map(
    (name) => devices.find((device) => device.name === name)?.device_id,
  );
  const source = await findSourceId(database, 'https://jobs0.example/sitemap.xml');
  const open = database.kysely
    .selectFrom('disputes')
    .select(['dispute_id', 'ad_id', 'url'])
    .where('closed_at', 'is', null);
  const { dispute_id, ad_id, url } = await open.limit(1).executeTakeFirstOrThrow();
  return {
    overview: '',
    sources: '/sources',
    'a source': `/sources/${source}`,
    'changing it': `/sources/${source}/change`,
    'search for a word that all ads hold': '/search?q=mechanic',
    'search with no words': '/search',
    'search for a URL': `/search?q=${url}`,
    'an ad': `/ads/${ad_id}`,
    'its history': `/ads/${ad_id}/history`,
    'correcting it': `/ads/${ad_id}/correct/title`,
    disputes: '/disputes?state=closed',
    'a dispute': `/disputes/${dispute_id}`,
    'parked tasks': '/tasks',
    'parked tasks of a cause': '/tasks?code=no_posting',
    'parked tasks of a source': `/tasks?source=${source}`,
    devices: '/devices',
    'a device': `/devices/${busy}`,
    'its ads': `/devices/${busy}/ads`,
    'the ads of a device that wrote none': `/devices/${idle}/ads`,
    'its disputes': `/disputes?state=closed&device=${idle}`,
    tokens: '/tokens',
    takedowns: '/takedowns',
  };
}

/** PostgreSQL's own count, since its plans for a large cache are not those that a test sees on a small one. */
async function rowsScanned(url: string): Promise<number> {
  const database = await connectDatabase(url);
  const [row] = await database
    .select(sql<{ found: number }>`select cast(sum(seq_tup_read) as int8) as found from pg_stat_user_tables
      where schemaname = current_schema() and n_live_tup > ${2 * SOURCES}`)
    .finally(database.close);
  return row?.found ?? 0;
}

/** Through the built broker, with its duties running. */
export async function timePages(
  bench: Pick<Bench, 'figure'>,
  engine: string,
  scratch: Omit<Scratch, 'remove'>,
): Promise<void> {
  const database = await connectDatabase(scratch.url);
  const pages = await pagesOf(database).finally(database.close);
  const scanned = database.seam.ddl.engine === 'postgres' ? await rowsScanned(scratch.url) : undefined;
  const broker = await spawnBroker(brokerEnvironment(scratch));
  const load = async (path: string): Promise<string> => {
    const reply = await fetch(broker.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
    return reply.text();
  };
  try {
    await untilSearchable(broker);
    for (const [name, path] of [
      ...Object.entries(pages).map(([page, path]) => [page, `/console${path}`]),
      ['/metrics', '/metrics'],
    ]) {
      const samples: number[] = [];
      while (samples.length < ROUNDS) samples.push(1_000 * (await secondsOf(() => load(path ?? ''))));
      bench.figure(`${engine}: ${name}`, spreadOf(samples), 'ms');
    }
  } finally {
    await broker.stop();
  }
  if (scanned !== undefined)
    bench.figure(
      `${engine}: scanned in the tables that grow with the ads`,
      (await rowsScanned(scratch.url)) - scanned,
      'rows',
    );
}

export async function run(bench: Bench): Promise<void> {
  const [ads, sources] = bench.quick ? [20_000, 200] : [1_000_000, SOURCES];
  const postgres = await startPostgres();
  try {
    for (const [engine, server] of Object.entries({ SQLite: null, PostgreSQL: postgres.url })) {
      const scratch = await scratchDatabase(server);
      try {
        const database = await connectDatabase(scratch.url);
        await migrate(database);
        await fillLargeCache(database, ads, sources).finally(database.close);
        await timePages(bench, engine, scratch);
      } finally {
        await scratch.remove();
      }
    }
  } finally {
    await postgres.stop();
  }
}
