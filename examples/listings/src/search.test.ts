import { readFileSync } from 'node:fs';
import { importObservation, testDatabase } from '@jobcache/cache-kit';
import { searchAds } from '@jobcache/reads';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readListings } from './index.js';

/** Model-labelled, like the shared ones: for each kind, queries and the patterns of their relevant titles. */
const FURTHER: Record<string, Record<string, string>> = JSON.parse(
  readFileSync(new URL('../fixtures/further-queries.json', import.meta.url), 'utf8'),
);

const plain = (title = ''): string => title.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

describe.skipIf(!hasShared())('search on the real Swiss listings', () => {
  let test;
  let titles: string[];
  beforeAll(async () => {
    test = await testDatabase();
    const ads = new Map(readListings(sharedPath('data/job-sources/listings/swiss.jsonl')).map((ad) => [ad.url, ad]));
    await Promise.all([...ads.values()].map((ad) => importObservation(test.database, 1, { ...ad, language: 'und' })));
    titles = [...ads.values()].map((ad) => plain(ad.fields.title?.cell.value));
  });
  afterAll(() => test.close());

  async function meanRPrecision(queries: { q: string; relevant: string }[]): Promise<number> {
    let sum = 0;
    for (const { q, relevant } of queries) {
      const isRelevant = (title: string): boolean => new RegExp(relevant).test(title);
      const limit = Math.min(titles.filter(isRelevant).length, 1_000);
      const { results } = await searchAds(test.database, { q, limit, fold: false });
      sum += results.filter(({ payload }) => isRelevant(plain(payload.title))).length / limit;
    }
    return sum / queries.length;
  }

  it('scores at least 0.97 on the shared queries', async () => {
    const shared = JSON.parse(readFileSync(sharedPath('data/search/queries.json'), 'utf8'));
    expect(await meanRPrecision(shared)).toBeGreaterThan(0.97);
  });

  it.each(Object.keys(FURTHER))('scores at least 0.95 on further queries of the kind: %s', async (kind) => {
    const queries = Object.entries(FURTHER[kind]).map(([q, relevant]) => ({ q, relevant }));
    expect(await meanRPrecision(queries)).toBeGreaterThan(0.95);
  });
});
