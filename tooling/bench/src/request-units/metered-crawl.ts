import { join } from 'node:path';
import { createBroker } from '@jobcache/broker-api';
import { ADMIN_TOKEN, type CareersSite, testDatabase } from '@jobcache/cache-kit';
import { AdminClient, DeviceClient, runDevice, SYSTEM_CLOCK } from '@jobcache/device-runtime';
import { createFolderStore } from '@jobcache/object-store';
import { DAY, type Outcome } from '@jobcache/observation-schema';
import { searchAds } from '@jobcache/reads';
import pLimit from 'p-limit';
import { sum, type Usage } from './estimate.js';
import { Meter } from './meter.js';

export interface MeteredCrawl {
  /** One run of the device, three days after the last. Each ad must get this outcome. */
  run(outcome: Outcome): Promise<{ device: Usage; indexing: Usage }>;
  close(): Promise<void>;
}

/** A real device on a site's sitemap. Its requests go one at a time, so that a row written twice is counted twice. */
export async function startMeteredCrawl(server: string, site: CareersSite, intervalMs: number): Promise<MeteredCrawl> {
  const meter = new Meter();
  let shift = 0;
  const kit = await testDatabase({ server, now: () => Date.now() + shift, onStatement: meter.onStatement });
  const { database } = kit;
  const objects = createFolderStore(join(kit.directory, 'objects'));
  const app = await createBroker({ database, objects, adminToken: ADMIN_TOKEN });
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const admin = new AdminClient({ url, token: ADMIN_TOKEN });
  const { token } = await admin.registerDevice('crawler');
  await admin.addBoard({ url: site.boardUrl('sitemap'), adapter: 'sitemap', fetch_interval_ms: intervalMs });

  const usages: Usage[] = [];
  const oneAtATime = pLimit(1);
  class MeteredClient extends DeviceClient {
    override call<Reply>(...request: Parameters<DeviceClient['call']>): Promise<Reply> {
      return oneAtATime(async () => {
        let reply: unknown;
        const usage = await meter.measure(database, async () => {
          reply = await super.call(...request);
        });
        usages.push(usage);
        return reply as Reply;
      });
    }
  }

  const clock = { ...SYSTEM_CLOCK, now: () => SYSTEM_CLOCK.now() - meter.overheadMs };

  return {
    async run(outcome) {
      shift += 3 * DAY;
      const client = new MeteredClient({ url, token });
      const { outcomes } = await runDevice({ client, allowPrivate: true, untilIdle: true, clock });
      if (outcomes[outcome] !== site.ads.length) throw new Error(`Not all are ${outcome}: ${JSON.stringify(outcomes)}`);
      const indexing = await meter.measure(database, () => searchAds(database, { q: 'Referenz', limit: 1 }));
      return { device: sum(...usages.splice(0)), indexing };
    },
    close: () => app.close().then(kit.close),
  };
}
