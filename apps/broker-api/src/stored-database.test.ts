import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDevice, scratchDatabase } from '@jobcache/cache-kit';
import { columnsOf, openDatabase } from '@jobcache/database';
import { listDevices } from '@jobcache/devices';
import { readAd, searchAds } from '@jobcache/reads';
import { expect, it, onTestFinished } from 'vitest';

// Each fixture is a `jobcache backup` of the demo's broker, beside what it held when it was written.
it.each(['broker-v4'])('opens %s whole, and goes on working in it', async (name) => {
  const fixture = (extension) => new URL(`../fixtures/${name}.${extension}`, import.meta.url);
  const { rows, devices, ads } = JSON.parse(readFileSync(fixture('json'), 'utf8'));
  const { url, directory, remove } = await scratchDatabase(null);
  copyFileSync(fixture('sqlite3'), join(directory, 'jobcache.sqlite3'));
  const database = await openDatabase(url, { now: () => Date.parse(devices[0].created_at) + 60_000 });
  onTestFinished(() => database.close().then(remove));

  // The vectors are derived, and have moved to the search index.
  const { ad_vectors: _, ...kept } = rows;
  for (const [table, count] of Object.entries(kept)) {
    expect(await database.kysely.selectFrom(table).select(columnsOf(table)).execute(), table).toHaveLength(count);
  }
  expect(await listDevices(database)).toMatchObject(devices);
  for (const ad of ads) expect(await readAd(database, ad.ad_id)).toMatchObject(ad);

  const stored = ads.find((ad) => ad.url === 'https://jobs.example.com/de/stellen/4711');
  expect((await searchAds(database, { q: stored.payload.title })).results.map((ad) => ad.ad_id)).toContain(
    stored.ad_id,
  );
  const device = await addDevice(database, 'later', [{ name: 'demo', version: '1' }]);
  expect(await device.observe(stored.url, stored.payload)).toMatchObject({ ad_id: stored.ad_id, outcome: 'confirmed' });
});
