import {
  ADMIN_TOKEN,
  brokerEnvironment,
  inventAds,
  runApp,
  scratchDatabase,
  spawnBroker,
  startCareersSite,
} from '@jobcache/cache-kit';
import { AdminClient, type DeviceStatus } from '@jobcache/device-runtime';
import { type Bench, spreadOf } from '../suite.js';

/** About 3 KB of description. */
const SENTENCES = 28;
const BOARDS = [
  { label: 'one feed', adapter: 'greenhouse', quick: 2_000, full: 10_000 },
  { label: 'a page each', adapter: 'sitemap', quick: 500, full: 2_000 },
] as const;
const PASSES = ['new', 'confirmed'] as const;

/**
 * A broker process on SQLite with a folder store, a device process, and a site in this one. Each pass is timed from the
 * site's first request to the last commit, so it leaves out the device's start.
 */
async function crawlOnce(adapter: (typeof BOARDS)[number]['adapter'], count: number): Promise<number[]> {
  const scratch = await scratchDatabase(null);
  const [broker, site] = await Promise.all([
    spawnBroker(brokerEnvironment(scratch)),
    startCareersSite(inventAds(count, SENTENCES)),
  ]);
  try {
    const admin = new AdminClient({ url: broker.url, token: ADMIN_TOKEN });
    const { device_id, token } = await admin.registerDevice('crawler');
    const rates: number[] = [];
    for (const outcome of PASSES) {
      // A board that is added anew has all its ads read at once.
      const { source_id } = await admin.addBoard({ url: site.boardUrl(adapter), adapter, fetch_interval_ms: 0 });
      site.log.length = 0;
      const flags = ['--broker', broker.url, '--token', token, '--allow-private', '--until-idle', '--json'];
      const { stdout, stderr } = await runApp('device-cli', ['run', ...flags]);
      const { outcomes }: DeviceStatus = JSON.parse(stdout);
      if (outcomes[outcome] !== count) throw new Error(`Expected ${count} ${outcome} ads: ${stdout}${stderr}`);
      const committedAt = Date.parse((await admin.getDevice(device_id)).last_observed_at ?? '');
      rates.push((1_000 * count) / (committedAt - performance.timeOrigin - (site.log[0]?.at ?? 0)));
      await admin.call('DELETE', `/v1/admin/sources/${source_id}`);
    }
    return rates;
  } finally {
    await Promise.all([broker.stop(), site.close()]);
    await scratch.remove();
  }
}

export async function run(bench: Bench): Promise<void> {
  for (const { label, adapter, quick, full } of BOARDS) {
    const count = bench.quick ? quick : full;
    const rounds: number[][] = [];
    while (rounds.length < (bench.quick ? 1 : 3)) rounds.push(await crawlOnce(adapter, count));
    for (const [pass, outcome] of PASSES.entries()) {
      const rates = spreadOf(rounds.map((round) => round[pass] ?? Number.NaN));
      bench.figure(`fetch to commit, ${count} ${outcome} ads, ${label}`, rates, 'ads/s');
    }
  }
}
