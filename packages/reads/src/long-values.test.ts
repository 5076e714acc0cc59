import { HOUR } from '@jobcache/observation-schema';
import { beforeEach, describe, expect, it } from 'vitest';
import { idOf, urlOf, useCache } from '../test/cache.js';
import { exportAds, lookUpAds, lookUpInParts, readChanges, readHistory, searchAds, similarAds } from './index.js';

const cache = useCache();
const textOf = (index) => `Nummer ${index}. ${'Aufgaben und Bedingungen. '.repeat(7_000)}`.trim();
const range = (length) => Array.from({ length }, (_, index) => index);
const SLICE = 2.5e6;

/** Also checks that no statement brought more than a slice. */
async function inSlices(read) {
  let result;
  const statements = await cache.statementsOf(async () => {
    result = await read();
  });
  expect(Math.max(...statements.map(({ rows }) => JSON.stringify(rows).length))).toBeLessThan(SLICE);
  return result;
}

describe('ads with very long descriptions', () => {
  const ADS = range(60);
  beforeEach(async () => {
    await Promise.all(ADS.map((index) => cache.put(index, { title: `Koch ${index}`, description: textOf(index) })));
  });

  it('come in shorter pages of the feed, each of them once', async () => {
    const first = await readChanges(cache.database);
    const second = await readChanges(cache.database, { cursor: first.next });
    expect([first.more, second.more]).toEqual([true, false]);
    expect(JSON.stringify(first).length).toBeLessThan(9e6);
    const read = [...first.changes, ...second.changes].map(({ ad }) => ad.payload.description);
    expect(read.sort()).toEqual(ADS.map(textOf).sort());
  });

  it('are looked up in small parts, even if each item means the same ad', async () => {
    for (const asked of [ADS, ADS.map(() => 7)]) {
      const items = asked.map((index, at) => (at % 2 ? { url: urlOf(index) } : { ad_id: idOf(index) }));
      for await (const part of lookUpInParts(cache.database, { items }))
        expect(JSON.stringify(part).length).toBeLessThan(SLICE);
      const { results } = await inSlices(() => lookUpAds(cache.database, { items }));
      expect(results.map(({ ad }) => ad.payload.description)).toEqual(asked.map(textOf));
    }
  });

  it('are indexed, found and exported a slice at a time', async () => {
    const { results } = await inSlices(() => searchAds(cache.database, { q: 'Koch', limit: 100 }));
    expect(results.map(({ payload }) => payload.title).sort()).toEqual(ADS.map((index) => `Koch ${index}`).sort());
    expect((await inSlices(() => similarAds(cache.database, idOf(0), { limit: 50 }))).results).toHaveLength(50);
    const lines = [];
    for await (const piece of exportAds(cache.database)) {
      expect(piece.length).toBeLessThan(SLICE);
      lines.push(...piece.trim().split('\n'));
    }
    expect(lines.map((line) => JSON.parse(line).payload.description).sort()).toEqual(ADS.map(textOf).sort());
  });
});

it('gives a history of long values in shorter pages, and misses no change', async () => {
  for (const index of range(30)) {
    await cache.put('ad', { description: textOf(index) });
    cache.clock.advance(HOUR);
  }
  const first = await readHistory(cache.database, idOf('ad'), { field: 'description' });
  const second = await readHistory(cache.database, idOf('ad'), { field: 'description', cursor: first.next });
  expect([JSON.stringify(first).length < 9e6, second.next]).toEqual([true, null]);
  expect([...first.changes, ...second.changes].map(({ after }) => after.value)).toEqual(
    range(30).map(textOf).reverse(),
  );
});

it('lets short ads inherit from long ones without reading their descriptions', async () => {
  const ADS = range(30);
  for (const index of ADS) {
    await cache.put(index, { title: 'Koch', workplace: 'onsite', description: textOf(index) });
    await cache.put(index, { title: 'Cuisinier' }, { language: 'fr' });
  }
  const items = ADS.map((index) => ({ ad_id: idOf(index, 'fr') }));
  const { results } = await inSlices(() => lookUpAds(cache.database, { items }));
  expect(results.map(({ ad }) => ad.payload)).toEqual(ADS.map(() => ({ title: 'Cuisinier', workplace: 'onsite' })));
});
