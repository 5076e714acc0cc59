import { pgbouncerProgram } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { suiteEngine, withoutPostgres } from '../test/engine.js';
import { cutCommits, fillDisk, killBroker, restartPostgres, throughPooler } from './faults.js';
import { Load } from './load.js';
import { mountSmallDisk } from './small-disk.js';
import { Stage } from './stage.js';

it('keeps every acknowledged Observation, once, when the broker is killed', async ({ skip }) => {
  expect((await killBroker(suiteEngine(skip), 3)).acknowledged).toBeGreaterThan(0);
});

it('does so when PostgreSQL crashes and restarts, and resumes by itself', async ({ skip }) => {
  skip(Boolean(withoutPostgres), withoutPostgres);
  expect((await restartPostgres(2)).acknowledged).toBeGreaterThan(0);
});

it('does so when connections are cut during COMMIT, and no device notices', async ({ skip }) => {
  skip(Boolean(withoutPostgres), withoutPostgres);
  expect(await cutCommits(30)).toMatchObject({ resent: 0 });
});

it('does so through PgBouncer in transaction mode', async ({ skip }) => {
  skip(Boolean(withoutPostgres), withoutPostgres);
  skip(!pgbouncerProgram(), 'PgBouncer is not installed');
  expect((await throughPooler()).acknowledged).toBeGreaterThan(500);
});

it('answers 503 while the disk is full, and resumes once there is room', async ({ skip }) => {
  const engine = suiteEngine(skip);
  const disk = mountSmallDisk();
  if (typeof disk === 'string') return skip(disk);
  onTestFinished(disk.unmount);
  expect((await fillDisk(engine, 1, disk)).unavailable).toBeGreaterThan(0);
});

it('would notice a counter that moved twice, and a lost Observation', () =>
  Stage.with('sqlite', async (stage) => {
    await stage.startBroker();
    const { ledger } = await Load.during(stage.broker.url, async () => {});
    await stage.inspect(async (database) => {
      await database.kysely
        .updateTable('devices')
        .set((is) => ({ success_count: is('success_count', '+', 1) }))
        .execute();
      await expect(ledger.check(database)).rejects.toThrow('a counter moved twice');
      await database.kysely.deleteFrom('ad_annotations').execute();
      await expect(ledger.check(database)).rejects.toThrow('are missing');
    });
  }));
