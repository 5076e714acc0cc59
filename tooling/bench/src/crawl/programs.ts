import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import {
  ADMIN_TOKEN,
  type BrokerProcess,
  brokerEnvironment,
  type CareersSite,
  runApp,
  type Scratch,
  scratchDatabase,
  spawnBroker,
} from '@jobcache/cache-kit';
import { AdminClient, type DeviceStatus } from '@jobcache/device-runtime';
import type { AdRecord } from '@jobcache/reads';
import { ReadClient } from '@jobcache/reads/client';
import Sqlite from 'better-sqlite3';
import { childrenCpuSeconds, cpuSecondsOf } from '../process-use.js';
import type { BenchAd } from './site.js';

export type Board = 'sitemap' | 'greenhouse';

/** Ads a second, and milliseconds of CPU for each. The device's CPU includes its start. */
export interface Pass {
  rate: number;
  brokerMs: number;
  deviceMs: number;
}

/** From the site's first request, which leaves out each program's start. */
function rateOf(site: CareersSite, endedAt: number): number {
  return (1_000 * site.ads.length) / (endedAt - performance.timeOrigin - (site.log[0]?.at ?? Number.NaN));
}

function expectAll(who: string, found: number, wanted: number): void {
  if (found !== wanted) throw new Error(`${who} has ${found} of ${wanted} ads`);
}

export async function crawlWithCrawlee(site: CareersSite, file: string): Promise<number> {
  site.log.length = 0;
  const script = fileURLToPath(new URL('crawlee-peer.mjs', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, site.boardUrl('sitemap'), file]);
  const database = new Sqlite(file, { readonly: true });
  const found = database.prepare("select count(*) from ad_words where ad_words match 'Referenz'").pluck().get();
  database.close();
  expectAll('Crawlee', Number(found), site.ads.length);
  return rateOf(site, Number(stdout));
}

/** The built `jobcache serve` on SQLite with a folder store, and the built `jobcache-device run`, with their defaults. */
export class Programs {
  private constructor(
    private readonly scratch: Scratch,
    private readonly broker: BrokerProcess,
    private readonly admin: AdminClient,
    private readonly reads: ReadClient,
    private readonly token: string,
  ) {}

  static async start(): Promise<Programs> {
    const scratch = await scratchDatabase(null);
    const broker = await spawnBroker(brokerEnvironment(scratch));
    const access = { url: broker.url, token: ADMIN_TOKEN };
    const admin = new AdminClient(access);
    return new Programs(scratch, broker, admin, new ReadClient(access), (await admin.registerDevice('crawler')).token);
  }

  /** Timed until the device has ended and a search has caught up with it. */
  async crawl(site: CareersSite, adapter: Board, outcome: 'new' | 'confirmed'): Promise<Pass> {
    const { admin, broker, reads } = this;
    // A board that is added anew has all its ads read at once.
    for (const { source_id } of await admin.listSources()) await admin.call('DELETE', `/v1/admin/sources/${source_id}`);
    await admin.addBoard({ url: site.boardUrl(adapter), adapter, fetch_interval_ms: 0 });
    site.log.length = 0;
    const before = { broker: cpuSecondsOf(broker.child), device: childrenCpuSeconds() };
    const flags = ['--broker', broker.url, '--token', this.token, '--allow-private', '--until-idle', '--json'];
    const { stdout, stderr } = await runApp('device-cli', ['run', ...flags]);
    while ((await reads.searchAds({ q: 'Referenz', limit: 1 })).behind);
    const rate = rateOf(site, Date.now());
    const count = site.ads.length;
    const { outcomes, failed }: DeviceStatus = JSON.parse(stdout);
    if (outcomes[outcome] !== count || failed > 0) throw new Error(`Expected ${count} ${outcome}: ${stdout}${stderr}`);
    return {
      rate,
      brokerMs: (1_000 * (cpuSecondsOf(broker.child) - before.broker)) / count,
      deviceMs: (1_000 * (childrenCpuSeconds() - before.device)) / count,
    };
  }

  /** Every ad has its whole text, and search finds it. */
  async check(ads: readonly BenchAd[]): Promise<void> {
    const lettersOf = (text = ''): string => text.replace(/\P{L}/gu, '');
    const lines = (await (await this.reads.exportAds()).text()).trim().split('\n');
    const records: AdRecord[] = lines.map((line) => JSON.parse(line));
    const stored = new Map(records.map(({ url, payload }) => [Number(/\d+$/.exec(url)), payload.description]));
    const whole = ads.filter(({ id, plain }) => lettersOf(stored.get(id)) === lettersOf(plain));
    expectAll('The cache', whole.length, ads.length);
    let found = 0;
    for (let cursor: string | undefined | null; cursor !== null; ) {
      const { results, next } = await this.reads.searchAds({ q: 'Referenz', fold: false, limit: 1_000, cursor });
      found += results.length;
      cursor = next;
    }
    expectAll('Search', found, ads.length);
  }

  /** Stops the broker, and gives the space that its files then take on the disk. */
  async stop(): Promise<{ objects: number; sql: number }> {
    await this.broker.stop();
    const bytes = { objects: 0, sql: 0 };
    for (const name of readdirSync(this.scratch.directory, { recursive: true, encoding: 'utf8' }))
      bytes[name.startsWith('objects') ? 'objects' : 'sql'] +=
        512 * statSync(join(this.scratch.directory, name)).blocks;
    await this.scratch.remove();
    return bytes;
  }
}
