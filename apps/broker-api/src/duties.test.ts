import { ADMIN_TOKEN, addDevice, putSource, testDatabase } from '@jobcache/cache-kit';
import { SECOND } from '@jobcache/observation-schema';
import { expect, it, onTestFinished } from 'vitest';
import { createBroker, stepDuties } from './index.js';

// CockroachDB bills a scan by the byte, so one that runs every few seconds costs more than the crawl.
it('scans no table in its polls, nor to save a source', async () => {
  const { database, clock, statementsOf, close } = await testDatabase({ server: null });
  const app = await createBroker({ database, adminToken: ADMIN_TOKEN });
  onTestFinished(() => app.close().then(close));
  const device = await addDevice(database, 'a');
  const step = stepDuties({ database, counters: app.counters });
  await step();

  clock.advance(10 * SECOND);
  const statements = await statementsOf(async () => {
    await step();
    await device.lease();
    await putSource(database, { name: 'example', hosts: ['jobs.example.com'] });
  });
  const scans = [];
  for (const { sql, parameters } of statements) {
    const explained = { sql: `explain query plan ${sql}`, parameters, query: { kind: 'RawNode' } };
    const { rows } = await database.kysely.executeQuery(explained);
    scans.push(...rows.map(({ detail }) => detail).filter((detail) => /^SCAN /.test(detail)));
  }
  expect(statements.length).toBeGreaterThan(10);
  // Partial indexes that are empty unless there is work, and a statement's own lists and subqueries.
  const bounded = /devices_to_undo|probed_hosts|VIRTUAL TABLE|^SCAN (ready|failing|CONSTANT ROW)$/;
  expect(scans.filter((scan) => !bounded.test(scan))).toEqual([]);
});
