import { addDevice, importObservation, observationOf, withEvidence } from '@jobcache/cache-kit';
import { columnsOf, TABLES } from '@jobcache/database';
import { adIdFromUrl } from '@jobcache/identity';
import { objectKey } from '@jobcache/object-store';
import { DAY } from '@jobcache/observation-schema';
import { catchUp, readAd, readChanges, searchAds } from '@jobcache/reads';
import { addBoard, reportListing } from '@jobcache/sources';
import { enqueueTasks } from '@jobcache/tasks';
import { expect, it } from 'vitest';
import { AD, URL_DE, URL_FR, useFleet } from '../test/fleet.js';
import { takeDownAd } from './index.js';

const fleet = useFleet();
const takeDown = () => takeDownAd(fleet, AD, { reason: 'Asked for' });
const isStored = (page) => fleet.objects.has(objectKey(Buffer.from(page)));

async function observe(device, url, values, page) {
  await enqueueTasks(fleet.database, { urls: [url] });
  return device.submit(await device.leaseOne(), await withEvidence(fleet.objects, url, values, page));
}

it("leaves none of the ad's content in any table, in search or in its sibling", async () => {
  const salary = { currency: 'CHF', min: 987_654_321 };
  await observe(fleet.a, URL_DE, { title: 'Geheim eins', company: 'Geheim AG', salary }, 'Geheim page');
  await fleet.a.observe(URL_FR, { title: 'Cuisinier' }, { language: 'fr' });
  await observe(fleet.b, URL_DE, { title: 'Geheim zwei' }, 'Geheim again');
  const { next } = await readChanges(fleet.database, {});

  expect(await takeDown()).toMatchObject({ ad_id: AD, url: URL_DE, objects_deleted: 2, objects_kept: 0 });
  expect(await readAd(fleet.database, AD)).toBeUndefined();
  expect((await readAd(fleet.database, adIdFromUrl(URL_FR, 'fr'))).payload).toEqual({ title: 'Cuisinier' });
  expect([await isStored('Geheim page'), await isStored('Geheim again')]).toEqual([false, false]);
  await catchUp(fleet.database);
  for (const table of Object.keys(TABLES)) {
    const rows = await fleet.database.kysely.selectFrom(table).select(columnsOf(table)).execute();
    expect(JSON.stringify(rows), table).not.toMatch(/geheim|987654321/i);
  }
  expect((await searchAds(fleet.database, { q: 'geheim', status: 'any' })).results).toEqual([]);
  expect((await readChanges(fleet.database, { cursor: next })).changes).toContainEqual({
    ad_id: AD,
    removed: true,
    ad: null,
  });
});

it('refunds the penalty of the dispute that it ends', async () => {
  await fleet.a.observe(URL_DE, { title: 'Koch' });
  await fleet.b.observe(URL_DE, { title: 'Wirt' });
  await takeDown();
  expect((await fleet.b.trust()).trust_score).toBeCloseTo(0.5);
  expect(await fleet.c.lease()).toEqual([]);
});

it('keeps an object that another ad cites', async () => {
  await observe(fleet.a, URL_DE, { title: 'Koch' }, 'One feed');
  await observe(fleet.a, `${URL_DE}2`, { title: 'Wirt' }, 'One feed');
  expect(await takeDown()).toMatchObject({ objects_deleted: 0, objects_kept: 1 });
  expect(await isStored('One feed')).toBe(true);
});

it('deletes at the next call the objects that a failing store kept', async () => {
  await observe(fleet.a, URL_DE, { title: 'Koch' }, 'A page');
  const objects = { ...fleet.objects, delete: () => Promise.reject(new Error('The store is away')) };
  await expect(takeDownAd({ ...fleet, objects }, AD, { reason: 'First' })).rejects.toThrow('away');
  expect(await readAd(fleet.database, AD)).toBeUndefined();
  expect(await takeDown()).toMatchObject({ reason: 'First', objects_deleted: 1 });
  expect(await isStored('A page')).toBe(false);
});

it('keeps the ad from every way back in, while its sibling is still refreshed', async () => {
  await fleet.a.observe(URL_DE, { title: 'Koch' });
  await fleet.a.observe(URL_FR, { title: 'Cuisinier' }, { language: 'fr' });
  await enqueueTasks(fleet.database, { urls: [URL_DE] });
  const held = await fleet.b.leaseOne();
  await takeDown();

  const observation = observationOf(URL_DE, { title: 'Koch' });
  expect(await fleet.b.submit(held, observation)).toMatchObject({ status: 'refused' });
  expect(await fleet.b.trust()).toMatchObject({ trust_score: 0.5 });
  expect(await importObservation(fleet.database, 1, observation)).toMatchObject({ error: { code: 'ad_taken_down' } });
  const tasks = await enqueueTasks(fleet.database, { urls: [URL_DE, `${URL_DE}?utm_source=x`, URL_FR] });
  expect(tasks.map((task) => task.last_error?.code)).toEqual(['ad_taken_down', 'ad_taken_down', undefined]);

  const lister = await addDevice(fleet.database, 'lister', [{ name: 'sitemap', version: '1' }]);
  await addBoard(fleet.database, { url: 'https://jobs.example.com/sitemap.xml' });
  const { lease_id } = await lister.leaseOne();
  const listing = { ...lister, lease_id, ads: [{ url: URL_DE }], last: true, complete: true };
  expect((await reportListing(fleet.database, listing)).leases).toEqual([]);

  fleet.clock.advance(DAY / 2);
  const leases = [...(await fleet.c.lease(10)), ...(await lister.lease(10))];
  expect(leases.filter(({ kind }) => kind === 'observe').map(({ url }) => url)).toEqual([URL_FR]);
});

it('refuses an unknown ad, and a takedown without a reason', async () => {
  for (const reason of ['   ', '\u200b']) {
    await expect(takeDownAd(fleet, AD, { reason })).rejects.toMatchObject({ path: 'reason' });
  }
  await expect(takeDown()).rejects.toMatchObject({ code: 'unknown_ad' });
  await expect(takeDownAd(fleet, AD, { reason: '' })).rejects.toMatchObject({ path: 'reason' });
});
