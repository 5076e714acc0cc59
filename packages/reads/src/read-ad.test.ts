import { addDevice } from '@jobcache/cache-kit';
import { roleIdFromUrl } from '@jobcache/identity';
import { HOUR } from '@jobcache/observation-schema';
import { hashCell } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { idOf, takeDown, urlOf, useCache } from '../test/cache.js';
import { adViewSchema, catchUp, lookUpAds, readAd, readAdByUrl, readRole, roleViewSchema } from './index.js';

const cache = useCache();
const FR = { language: 'fr' };
const pay = (min: number) => ({ currency: 'CHF', min });
const payloadOf = async (language: string) => (await readAd(cache.database, idOf(1, language)))?.payload;

describe('an ad', () => {
  it('tells who wrote and confirmed each cell, and how fresh it is', async () => {
    const [writer, confirmer] = [await addDevice(cache.database, 'a'), await addDevice(cache.database, 'b')];
    await writer.observe(urlOf(1), { title: 'Koch', salary: pay(5000) });
    cache.clock.advance(HOUR);
    await confirmer.observe(urlOf(1), { title: 'Koch', salary: pay(5000) });
    cache.clock.advance(2 * HOUR);

    const ad = v.parse(adViewSchema, await readAd(cache.database, idOf(1)));
    expect(ad).toMatchObject({ url: urlOf(1), language: 'de', status: 'open', payload: { title: 'Koch' } });
    expect(ad.cells.title).toEqual({
      level: 'ad',
      origin: null,
      source_ad_id: idOf(1),
      cleared: false,
      value_hash: hashCell('title', { value: 'Koch' }),
      writer: writer.device_id,
      adapter: 'job-page@1',
      written_at: '2027-01-04T09:00:00.000Z',
      confirmer: confirmer.device_id,
      confirmed_at: '2027-01-04T10:00:00.000Z',
      corroborated: true,
      disputed: false,
      fresh: true,
    });
    expect(ad.cells.salary?.fresh).toBe(false);
  });

  it('holds through its last day, and is expired after it', async () => {
    await cache.put(1, { valid_through: '2027-01-04' });
    cache.clock.now = Date.UTC(2027, 0, 5) - 1;
    expect((await readAd(cache.database, idOf(1)))?.status).toBe('open');
    cache.clock.advance(1);
    expect((await readAd(cache.database, idOf(1)))?.status).toBe('expired');
  });

  it('is undefined for an id that is unknown, malformed or taken down', async () => {
    await takeDown(cache.database, await cache.put(1, { title: 'Koch' }));
    for (const id of [idOf(1), idOf(2), '', 'a\0b']) expect(await readAd(cache.database, id)).toBeUndefined();
    expect(await readRole(cache.database, roleIdFromUrl(urlOf(1)))).toBeUndefined();
  });
});

describe('inheritance', () => {
  it('gives numbers at once and names once reduced, but never prose or status', async () => {
    const prose = { title: 'Koch', description: 'Kochen', department: 'Küche', listing_status: 'stale' } as const;
    await cache.put(1, { ...prose, company: 'Acme', salary: pay(5000) });
    await cache.put(1, { workplace: 'onsite' }, FR);
    const early = await readAd(cache.database, idOf(1, 'fr'));
    expect(early?.payload).toEqual({ workplace: 'onsite', salary: pay(5000) });
    expect(early?.cells.salary).toMatchObject({ level: 'role', origin: 'ad_propagation', source_ad_id: idOf(1) });

    await catchUp(cache.database);
    const late = await readAd(cache.database, idOf(1, 'fr'));
    expect(late?.payload).toEqual({ workplace: 'onsite', salary: pay(5000), company: 'Acme' });
    expect(late?.cells.salary).toMatchObject({ origin: 'reducer', writer: 'import' });
  });

  it("is blocked by the ad's own cleared cell", async () => {
    await cache.put(1, { salary: pay(5000) });
    await cache.put(1, { salary: null }, FR);
    await catchUp(cache.database);
    const ad = await readAd(cache.database, idOf(1, 'fr'));
    expect(ad?.payload).toEqual({});
    expect(ad?.cells.salary).toMatchObject({ level: 'ad', cleared: true });
  });

  it('passes over a reducer cell whose source has moved, cleared it or gone', async () => {
    await cache.put(1, { salary: pay(5000), company: 'Acme' });
    await cache.put(1, { title: 'Cuisinier' }, FR);
    await catchUp(cache.database);
    await cache.put(1, { salary: pay(6000) });
    expect((await payloadOf('fr'))?.salary).toEqual(pay(6000));
    await cache.put(1, { salary: null });
    expect(await payloadOf('fr')).toEqual({ title: 'Cuisinier', company: 'Acme' });
    await takeDown(cache.database, idOf(1));
    expect(await payloadOf('fr')).toEqual({ title: 'Cuisinier' });
  });

  it("gives another sibling's later value at once, as the reducer will", async () => {
    await cache.put(1, { salary: pay(5000) });
    await cache.put(1, { title: 'Cuisinier' }, FR);
    await catchUp(cache.database);
    await cache.put(1, { salary: pay(6000) }, { language: 'it' });
    expect((await payloadOf('fr'))?.salary).toEqual(pay(6000));
    await catchUp(cache.database);
    expect((await payloadOf('fr'))?.salary).toEqual(pay(6000));
  });

  it('takes nothing from a closed sibling, and falls back on an open one', async () => {
    await cache.put(1, { salary: pay(5000) });
    await cache.put(1, { salary: pay(4000), listing_status: 'closed' }, { language: 'it' });
    await cache.put(1, { title: 'Cuisinier' }, FR);
    expect((await payloadOf('fr'))?.salary).toBeUndefined();
    await catchUp(cache.database);
    expect((await payloadOf('fr'))?.salary).toEqual(pay(5000));
  });

  it.each(['direct', 'adapter'])('ignores a role row of origin %s', async (origin) => {
    await cache.put(1, { salary: pay(5000) });
    await cache.put(1, { title: 'Cuisinier' }, FR);
    await cache.database.kysely.updateTable('role_payloads').set({ origin }).execute();
    expect(await payloadOf('fr')).toEqual({ title: 'Cuisinier' });
  });
});

describe('look-ups by URL', () => {
  const languageAt = async (url: string, language?: string) =>
    (await readAdByUrl(cache.database, { url, language }))?.language;

  it('take any spelling, and choose by preference, then by the language in the URL', async () => {
    for (const language of ['de', 'fr', 'und']) await cache.put(1, { title: language }, { language });
    expect(await languageAt(' HTTP://Jobs.Example.com/jobs/1/?utm_source=x#top')).toBe('de');
    expect(await languageAt(urlOf(1), 'it,FR-ch,de')).toBe('fr');
    expect(await languageAt(urlOf(1), 'it')).toBe('de');
    expect(await languageAt('https://jobs.example.com/fr/jobs/1')).toBe('fr');
    expect(await languageAt('https://jobs.example.com/fr/jobs/1?utm_source=chef-de-partie')).toBe('fr');
    expect(await languageAt(urlOf(2))).toBeUndefined();
    await expect(languageAt('no url')).rejects.toMatchObject({ code: 'invalid_url', path: 'url' });
  });

  it('answer a long list in order, each miss with its reason, in a few statements', async () => {
    const names = Array.from({ length: 600 }, (_, index) => index);
    await Promise.all(names.map((name) => cache.put(name, { title: `Job ${name}` })));
    const items = [
      ...names.map((name) => (name % 2 ? { url: urlOf(name) } : { ad_id: idOf(name) })),
      { url: 'mailto:a@example.com' },
      { ad_id: 'gone' },
      { url: urlOf(0) },
    ];
    const statements = await cache.statementsOf(async () => {
      const { results } = await lookUpAds(cache.database, { items });
      expect(results.map(({ ad, error }) => ad?.payload.title ?? error?.code)).toEqual([
        ...names.map((name) => `Job ${name}`),
        'invalid_url',
        'unknown_ad',
        'Job 0',
      ]);
    });
    // CockroachDB gets its key ranges as a list of conditions, a limited number at a time.
    expect(statements).toHaveLength(cache.database.seam.ddl.engine === 'cockroach' ? 9 : 5);
  });
});

it('shows a role with its own cells, and its ads in the order of preference', async () => {
  await cache.put(1, { title: 'Koch', company: 'Acme' });
  await cache.put(1, { title: 'Cuisinier', salary: pay(5000) }, FR);
  const role = v.parse(roleViewSchema, await readRole(cache.database, roleIdFromUrl(urlOf(1)), { language: 'fr' }));
  expect(role.ads.map((ad) => ad.payload.title)).toEqual(['Cuisinier', 'Koch']);
  expect(role.payload).toEqual({ company: 'Acme', salary: pay(5000) });
  expect(role.cells.company).toMatchObject({ level: 'role', origin: 'reducer', source_ad_id: idOf(1) });
});
