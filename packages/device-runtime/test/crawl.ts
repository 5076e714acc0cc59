import { join } from 'node:path';
import { ADMIN_TOKEN, inventAds, startCareersSite, testDatabase } from '@jobcache/cache-kit';
import { createBroker } from '@jobcache/cache-kit/broker';
import { createFolderStore } from '@jobcache/object-store';
import { onTestFinished } from 'vitest';
import { AdminClient, DeviceClient, runDevice } from '../src/index.js';

export const HOUR = 3_600_000;
/** Only devices with one version of an adapter dispute each other. */
export const JOB_PAGE = { name: 'job-page', version: '2' };

/** A broker and a site on loopback. The broker's clock moves only when it is told to, unless `realTime` is set. */
export async function crawl({ ads = inventAds(3), realTime = false, random = undefined, objects = undefined } = {}) {
  const kit = await testDatabase({ ...(realTime && { now: Date.now }), ...(random && { random }) });
  const { database, clock } = kit;
  const store = objects ?? createFolderStore(join(kit.directory, 'objects'));
  const site = await startCareersSite(ads);
  const apps = [];
  onTestFinished(async () => {
    await Promise.all([site.close(), ...apps.map((app) => app.close())]);
    await kit.close();
  });
  async function startBroker(on = database, prepare = undefined) {
    const app = await createBroker({ database: on, objects: store, adminToken: ADMIN_TOKEN });
    apps.push(app);
    prepare?.(app);
    return app.listen({ host: '127.0.0.1', port: 0 });
  }
  const url = await startBroker();
  const admin = new AdminClient({ url, token: ADMIN_TOKEN });
  const notices = [];

  /** Each call of the result is one run of the device, by default until it is idle. */
  async function device(name = 'device', brokerUrl = url) {
    const { device_id, token } = await admin.registerDevice(name);
    const client = new DeviceClient({ url: brokerUrl, token });
    const defaults = {
      client,
      allowPrivate: true,
      untilIdle: true,
      pollMs: 40,
      onNotice: (notice) => notices.push(notice),
    };
    return Object.assign((options = {}) => runDevice({ ...defaults, ...options }), { device_id, client });
  }

  return {
    ...kit,
    url,
    databaseUrl: kit.url,
    store,
    site,
    admin,
    notices,
    device,
    startBroker,
    rows: (table, ...columns) => database.kysely.selectFrom(table).select(columns).execute(),
    addBoard: (adapter, options = {}) =>
      admin.addBoard({ url: site.boardUrl(adapter), adapter, fetch_interval_ms: 0, ...options }),
    /** Queues pages one by one, on a host with no limit. */
    async addPages(urls, options = {}) {
      await admin.putSource({ name: 'site', hosts: urls, fetch_interval_ms: 0 });
      return admin.enqueue({ urls, ...options });
    },
    health: async () => (await admin.listSources())[0].health,
    /** One cell of every ad, by title. */
    async cells(key = 'listing_status') {
      const ads = await database.kysely
        .selectFrom('ads')
        .select(['title', `${key} as cell`])
        .execute();
      return Object.fromEntries(ads.map(({ title, cell }) => [JSON.parse(title), JSON.parse(cell)]));
    },
    /** The paths that the site was asked for since the last call, without robots.txt. */
    fetched: () =>
      site.log
        .splice(0)
        .map(({ path }) => path)
        .filter((path) => path !== '/robots.txt'),
    later: (ms = 2 * HOUR) => clock.advance(ms),
  };
}
