import { startPostgres } from '@jobcache/cache-kit';
import { type Database, sql } from '@jobcache/database';
import type { Lease } from '@jobcache/observation-schema';
import { DOLLARS_PER_MILLION_UNITS, Meter, requestUnits, scattered, sum, type Usage } from '../request-units/index.js';
import type { Bench } from '../suite.js';
import { CacheUnderTest } from '../write-path/cache-under-test.js';
import { Workload } from '../write-path/workload.js';

const ADS = 250;
/** A row for one field would hold, besides its value: a key with the ad's id, a binary hash, an observer and two times. */
const FIELD_ROW_BYTES = 20 + 50 + 32 + 16 + 16;

async function walPosition({ kysely }: Database): Promise<number> {
  const { rows } = await sql<{ bytes: string }>`select pg_current_wal_insert_lsn() - '0/0' as bytes`.execute(kysely);
  return Number(rows[0]?.bytes);
}

/** What each kind of Observation costs in a batch of 250: estimated Request Units, and PostgreSQL's WAL. */
export async function run(bench: Bench): Promise<void> {
  const postgres = await startPostgres({ autovacuum: 'off' });
  const meter = new Meter();
  const workload = new Workload(ADS);
  const cache = await new CacheUnderTest(workload).open(postgres.url, { onStatement: meter.onStatement }, 1);
  const { database } = cache;
  const each = (usage: Usage): number => requestUnits(usage) / ADS;

  async function measure(kind: string): Promise<{ lease: Usage; submit: Usage }> {
    await cache.letDaysPass();
    const [crawler] = await cache.crawlers('library');
    const wal = await walPosition(database);
    let leases: Lease[] = [];
    const lease = await meter.measure(database, async () => {
      leases = (await crawler?.lease(ADS)) ?? [];
    });
    if (leases.length < ADS) throw new Error('Not every ad was due');
    const submit = await meter.measure(database, async () => crawler?.submit(cache.itemsFor(leases)));
    const both = sum(lease, submit);
    bench.figure(`${kind}: the submit, estimated`, each(submit), 'RU');
    bench.figure(
      `${kind}: with its lease`,
      each(both),
      `RU  ($${(each(both) * DOLLARS_PER_MILLION_UNITS).toFixed(2)} a million)`,
    );
    bench.figure(`${kind}: with its lease, each key in a range of its own`, each(scattered(both)), 'RU');
    bench.figure(`${kind}: WAL, with its lease`, ((await walPosition(database)) - wal) / ADS, 'bytes');
    return { lease, submit };
  }

  try {
    await cache.enqueue();
    await measure('a new ad');
    const { lease, submit } = await measure('a confirmation');
    const fieldRows = workload.urls().flatMap((url) =>
      Object.values(workload.read(url).fields).map((field) => ({
        writeRequests: 1,
        writeBytes: FIELD_ROW_BYTES + Buffer.byteLength(JSON.stringify(field?.cell.value)),
      })),
    );
    const rewriting = sum(submit, { writeBatches: 1 }, ...fieldRows);
    bench.figure("a confirmation's submit that rewrote a row for each field", each(rewriting), 'RU');
    bench.ratio('confirm_ru_saving', each(rewriting) / each(submit), { atLeast: 5 });
    bench.ratio('confirm_ru_saving_with_lease', each(sum(rewriting, lease)) / each(sum(submit, lease)));
    workload.change(1);
    await measure('a change');
  } finally {
    await cache.close();
    await postgres.stop();
  }
}
