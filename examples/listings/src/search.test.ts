import { readFileSync } from 'node:fs';
import { importObservation, testDatabase } from '@jobcache/cache-kit';
import { searchAds } from '@jobcache/reads';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readListings } from './index.js';

/** Model-written, like the shared ones. The pattern is the query itself unless one is given. */
const FURTHER =
  `ingenieur; berater; monteur; sicherheit; netzwerk; mechanik; zeichner; backend=back[ -]?end; dev ops=dev[ -]?ops
  projekt leiter=projekt[ -]?leiter; cybersecurity=cyber[ -]?security; postdoc=post[ -]?doc; entwicklerinnen=entwickler
  ingénieure=ingenieur; architektin=architekt; analysts=analyst; technicienne=technicien; sviluppatrice=sviluppat
  devloper=developer; secuirty=security; entwikler=entwickler; machine lerning=machine[ -]learning; product owner
  business analyst; c++=c\\+\\+; ai=\\bai\\b; ios=\\bios\\b; sales=\\bsales\\b`
    .split(/\s*[;\n]\s*/)
    .map((entry) => ({ q: entry.split('=')[0], relevant: entry.split('=').at(-1) }));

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
      const limit = titles.filter(isRelevant).length;
      const { results } = await searchAds(test.database, { q, limit, fold: false });
      sum += results.filter(({ payload }) => isRelevant(plain(payload.title))).length / limit;
    }
    return sum / queries.length;
  }

  it('scores at least 0.97 on the shared queries', async () => {
    const shared = JSON.parse(readFileSync(sharedPath('data/search/queries.json'), 'utf8'));
    expect(await meanRPrecision(shared)).toBeGreaterThan(0.97);
  });

  it('does as well on further queries of the same kinds', async () => {
    expect(await meanRPrecision(FURTHER)).toBeGreaterThan(0.97);
  });
});
