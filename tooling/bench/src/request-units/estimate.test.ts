import { addDevice, observationOf, TEST_SERVER, testDatabase } from '@jobcache/cache-kit';
import { connectDatabase } from '@jobcache/database';
import { expect, it } from 'vitest';
import { Meter, requestUnits, sum } from './index.js';

it("gives 18.55 units for the example in CockroachDB's documentation", () => {
  expect(
    requestUnits(sum({ writeBatches: 2, writeRequests: 2, writeBytes: 2_048, cpuMs: 1.5, egressBytes: 50 })),
  ).toBeCloseTo(18.55, 2);
});

it.skipIf(!TEST_SERVER)(
  'sees a confirmation put three keys, and none of an index (needs JOBCACHE_TEST_DATABASE_URL)',
  async ({ onTestFinished }) => {
    const { url, database: migrated, clock, close } = await testDatabase();
    // The meter's own statements read PostgreSQL's catalogue, so they stay away from the check for CockroachDB.
    const meter = new Meter();
    const database = await connectDatabase(url, { now: migrated.now, onStatement: meter.onStatement });
    onTestFinished(() => database.close().then(close));
    const device = await addDevice(database, 'a');
    await device.observe('https://jobs.example.com/1', { title: 'Koch' });
    clock.advance(12 * 3_600_000);
    const lease = await device.leaseOne();
    const usage = await meter.measure(database, () =>
      device.submit(lease, observationOf(lease.url, { title: 'Koch' })),
    );
    expect(usage).toMatchObject({ writeRequests: 3, writeBatches: 3 });
  },
);
