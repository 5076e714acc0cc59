import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_TOKEN, type App, brokerEnvironment, runApp, scratchDatabase, spawnBroker } from '@jobcache/cache-kit';
import { AdminClient, DeviceClient } from '@jobcache/device-runtime';
import { adIdFromUrl } from '@jobcache/identity';
import { DEFAULT_ADAPTER, parseObservation } from '@jobcache/observation-schema';
import { type Payload, resolvePayload } from '@jobcache/payload-vocabulary';
import { alternate, type Bench, secondsOf } from '../suite.js';
import { HOSTS, Workload } from '../write-path/workload.js';

const CALLS = 5_000;

async function time(bench: Bench, label: string, work: (round: number) => unknown, calls = 1): Promise<void> {
  const [scale, unit] = calls > 1 ? [1e6 / calls, 'µs'] : [1e3, 'ms'];
  const { taken } = await alternate(bench.quick ? 1 : 5, {
    taken: async (round) => scale * (await secondsOf(() => work(round))),
  });
  bench.figure(label, taken, unit);
}

async function functions(bench: Bench): Promise<void> {
  const workload = new Workload(CALLS);
  const observations = workload.urls().map((url) => workload.read(url));
  const ad = Object.fromEntries(
    Object.entries(observations[0]?.fields ?? {}).map(([key, field]) => [key, field?.cell]),
  ) as Payload;
  await time(bench, 'adIdFromUrl', () => observations.map(({ url }) => adIdFromUrl(url, 'de')), CALLS);
  await time(bench, 'parseObservation', () => observations.map(parseObservation), CALLS);
  await time(bench, 'resolvePayload', () => observations.map(() => resolvePayload({ role: ad, ad })), CALLS);
}

async function routes(bench: Bench, url: string): Promise<void> {
  const admin = new AdminClient({ url, token: ADMIN_TOKEN });
  const client = new DeviceClient({ url, token: (await admin.registerDevice('bench')).token });
  const { session_id } = await client.openSession([DEFAULT_ADAPTER]);
  await admin.putSource({ name: 'bench', hosts: HOSTS, fetch_interval_ms: 0 });
  await time(bench, 'POST /v1/leases, with nothing due', () => client.lease({ session_id, max: 100 }));
  for (const size of [1_000, 10_000]) {
    const urls = (round: number): string[] =>
      Array.from({ length: size }, (_, index) => `https://${HOSTS[0]}/${size}/${round}/${index}`);
    await time(bench, `POST /v1/admin/tasks, ${size} URLs`, (round) => admin.enqueue({ urls: urls(round) }));
  }
  for (const max of [1, 1_000]) {
    let lease_ids: string[] = [];
    await time(bench, `POST /v1/leases, ${max}`, async () => {
      lease_ids = (await client.lease({ session_id, max })).map((lease) => lease.lease_id);
    });
    await time(bench, `POST /v1/leases/renew, ${max}`, () => client.renew({ session_id, lease_ids }));
  }
  for (const path of ['/v1/admin/tasks?limit=1000', '/v1/admin/sources', '/metrics', '/openapi.json']) {
    await time(bench, `GET ${path}`, async () =>
      (await fetch(url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).text(),
    );
  }
}

/** What users call besides the paths that have a peer. It runs on SQLite, the default. */
export async function run(bench: Bench): Promise<void> {
  await functions(bench);
  const scratch = await scratchDatabase(null);
  const env = brokerEnvironment(scratch);
  const broker = await spawnBroker(env);
  const command = async (app: App, ...args: string[]): Promise<void> => {
    const { code, stderr } = await runApp(app, args, env);
    if (code !== 0) throw new Error(stderr);
  };
  try {
    await routes(bench, broker.url);
    await time(bench, 'jobcache --help', () => command('broker-api', '--help'));
    await time(bench, 'jobcache device list', () => command('broker-api', 'device', 'list'));
    await time(bench, 'jobcache search', () => command('broker-api', 'search', 'koch'));
    await time(bench, 'jobcache-device --help', () => command('device-cli', '--help'));
    await time(bench, 'jobcache-drainer --help', () => command('d1-drainer', '--help'));
    for (const size of bench.quick ? [1] : [1, 2_000, 20_000]) {
      const workload = new Workload(size);
      const file = join(bench.scratch, 'ads.jsonl');
      writeFileSync(
        file,
        workload
          .urls()
          .map((url) => JSON.stringify(workload.read(url)))
          .join('\n'),
      );
      await time(bench, `jobcache-device replay, ${size} lines`, () =>
        command('device-cli', 'replay', file, '--broker', broker.url),
      );
    }
  } finally {
    await broker.stop();
    await scratch.remove();
  }
}
