import { startPostgres } from '@jobcache/cache-kit';
import type { Lease } from '@jobcache/observation-schema';
import { benchAds, startSite } from '../crawl/site.js';
import { DOLLARS_PER_MILLION_UNITS, Meter, requestUnits, scattered, sum } from '../request-units/index.js';
import { startMeteredCrawl } from '../request-units/metered-crawl.js';
import type { Bench } from '../suite.js';
import { CacheUnderTest } from '../write-path/cache-under-test.js';
import { Workload } from '../write-path/workload.js';

const ADS = 250;
/** Each of these takes its turn at the host, and comes in a request of its own. */
const POLITE_ADS = 25;
/** A row for one field would hold, besides its value: a key with the ad's id, a binary hash, an observer and two times. */
const FIELD_ROW_BYTES = 20 + 50 + 32 + 16 + 16;

/** All that a real device asks of the database, and indexing. Resolves to the units of a new ad. */
async function crawlCosts(bench: Bench, server: string, count: number, intervalMs: number): Promise<number> {
  const ads = benchAds(count);
  const site = await startSite(ads);
  const crawl = await startMeteredCrawl(server, site, intervalMs);
  async function measure(outcome: 'new' | 'confirmed' | 'changed'): Promise<number> {
    const { device, indexing } = await crawl.run(outcome);
    const label = `${outcome}, ${intervalMs ? 'in turns' : 'no politeness limit'}`;
    const units = requestUnits(sum(device, indexing)) / count;
    bench.figure(label, units, `RU  ($${(units * DOLLARS_PER_MILLION_UNITS).toFixed(2)} a million)`);
    bench.figure(`${label}: of that, indexing`, requestUnits(indexing) / count, 'RU');
    bench.figure(`${label}: a range for each key`, requestUnits(scattered(sum(device, indexing))) / count, 'RU');
    return units;
  }
  try {
    const units = await measure('new');
    await measure('confirmed');
    site.publish(ads.map((ad) => ({ ...ad, text: `${ad.text}<p>Neu mit Parkplatz.</p>`, salary: 70_000 })));
    await measure('changed');
    return units;
  } finally {
    await Promise.all([crawl.close(), site.close()]);
  }
}

/** A confirmation of every field, beside one that rewrote a row for each. */
async function confirmationSaving(bench: Bench, server: string): Promise<void> {
  const meter = new Meter();
  const workload = new Workload(ADS);
  const cache = await new CacheUnderTest(workload).open(server, { onStatement: meter.onStatement }, 1);
  try {
    await (await cache.enqueue()).crawl('library');
    await cache.letDaysPass();
    const [crawler] = await cache.crawlers('library');
    let leases: Lease[] = [];
    const lease = await meter.measure(cache.database, async () => {
      leases = (await crawler?.lease(ADS)) ?? [];
    });
    if (leases.length < ADS) throw new Error('Not every ad was due');
    const submit = await meter.measure(cache.database, async () => crawler?.submit(cache.itemsFor(leases)));
    const fieldRows = workload.urls().flatMap((url) =>
      Object.values(workload.read(url).fields).map((field) => ({
        writeRequests: 1,
        writeBytes: FIELD_ROW_BYTES + Buffer.byteLength(JSON.stringify(field?.cell.value)),
      })),
    );
    const rewriting = sum(submit, { writeBatches: 1 }, ...fieldRows);
    bench.figure("a confirmation's submit", requestUnits(submit) / ADS, 'RU');
    bench.figure('the same, if it rewrote a row for each field', requestUnits(rewriting) / ADS, 'RU');
    bench.ratio('confirm_ru_saving', requestUnits(rewriting) / requestUnits(submit), { atLeast: 5 });
    bench.ratio('confirm_ru_saving_with_lease', requestUnits(sum(rewriting, lease)) / requestUnits(sum(submit, lease)));
  } finally {
    await cache.close();
  }
}

/** Estimated Request Units for each ad. */
export async function run(bench: Bench): Promise<void> {
  const postgres = await startPostgres({ autovacuum: 'off' });
  try {
    bench.ratio('new_ad_ru', await crawlCosts(bench, postgres.url, ADS, 0), { atMost: 100 });
    if (!bench.quick) await crawlCosts(bench, postgres.url, POLITE_ADS, 1);
    await confirmationSaving(bench, postgres.url);
  } finally {
    await postgres.stop();
  }
}
