import { seededRandom } from '@jobcache/cache-kit';
import { roleIdFromUrl } from '@jobcache/identity';
import { keepApart } from '@jobcache/indexer';
import { DAY } from '@jobcache/observation-schema';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { idOf, LONG_TEXT, takeDown, urlOf, useCache } from '../test/cache.js';
import { readRole, type SearchQuery, type SearchResult, searchAds, searchReplySchema } from './index.js';

const cache = useCache();

async function allPages(query: SearchQuery, between?: () => Promise<unknown>): Promise<SearchResult[]> {
  const results: SearchResult[] = [];
  for (let cursor: string | undefined; ; await between?.()) {
    const page = await searchAds(cache.database, { ...query, cursor });
    results.push(...page.results);
    if (!page.next) return results;
    expect(page.results).toHaveLength(Number(query.limit));
    cursor = page.next;
  }
}

async function expectFinds(cases: [SearchQuery, string[]][]): Promise<void> {
  for (const [query, titles] of cases)
    expect((await cache.titles(query)).sort(), JSON.stringify(query)).toEqual(titles);
}

describe('words', () => {
  it('match whatever their accents, and other punctuation is only text', async () => {
    const titles = ['Koch Zürich', 'C++ Developer', 'C# Developer', 'C Developer', 'Œnologue Genève', '软件工程师'];
    for (const title of titles) await cache.put(titles.indexOf(title), { title });
    const zurich = [
      'Zurich',
      'ZUERICH',
      'zu\u0308rich',
      '"zürich',
      "zurich'",
      'koch:zurich*',
      '(-koch) & \\ \0 \ud800',
    ];
    await expectFinds([
      ...zurich.map((q): [SearchQuery, string[]] => [{ q }, ['Koch Zürich']]),
      [{ q: 'c++' }, ['C++ Developer']],
      [{ q: 'C#' }, ['C# Developer']],
      [{ q: 'c' }, ['C Developer']],
      [{ q: 'oenologue geneve' }, ['Œnologue Genève']],
      [{ q: '工程师' }, ['软件工程师']],
      ...['koch or developer', 'NOT koch', '"', '%', '_status_open', 'zur'].map((q): [SearchQuery, string[]] => [
        { q },
        [],
      ]),
    ]);
  });

  it('never fail, whatever the text', async () => {
    const random = seededRandom(6);
    const pieces = [...`"'\\:*&|!()<>-+#_^{}%\0 ½ﬁİßǅ́ªº⑴ﾞ𝐀中ก\u0345\u1fbe`, 'AND', 'NEAR', '++', '\udc00'];
    const text = () => Array.from({ length: 6 }, () => pieces[Math.floor(random() * pieces.length)]).join('');
    for (let round = 0; round < 60; round++) {
      // An excluded word would rule the ad out.
      const q = `x${round} ${text()}`.replaceAll(' -', '-');
      const title = q.toWellFormed().replaceAll('\0', ' ');
      const id = await cache.put(round, { title, locations: [{ text: title }] });
      const { results } = await searchAds(cache.database, { q, place: q });
      expect(
        results.map((result) => result.ad_id),
        q,
      ).toEqual([id]);
    }
  });

  it('may be as many as the query has room for', async () => {
    const text = String.fromCodePoint(...Array.from({ length: 2_000 }, (_, at) => 0x4e00 + at));
    await cache.put(1, { title: 'Long', description: text, locations: [{ text }] });
    expect(await cache.titles({ q: text, place: text })).toEqual(['Long']);
  });

  it('rank a match in the title above a newer one in the description, which gives the snippet', async () => {
    await cache.put(1, { title: 'Barista' });
    await cache.put(2, { title: 'Kellner', description: `${LONG_TEXT}\nAuch als Barista tätig. ${LONG_TEXT}` });
    const { results } = v.parse(searchReplySchema, await searchAds(cache.database, { q: 'barista' }));
    expect(results.map((result) => result.ad_id)).toEqual([idOf(1), idOf(2)]);
    expect(results[1]?.snippet).toMatch(/^….* canteen\. Auch als Barista tätig\..*…$/);
  });

  it('follow a change, and drop a search chunk whose value has moved', async () => {
    const search_chunks = [{ id: 's', text: 'gastronomy' }];
    await cache.put(1, { title: 'Koch', description: 'Suppen' }, { search_chunks });
    expect(await cache.titles({ q: 'koch suppen gastronomy' })).toEqual(['Koch']);
    await cache.put(1, { description: 'Saucen' });
    await expectFinds([
      [{ q: 'saucen' }, ['Koch']],
      [{ q: 'suppen' }, []],
      [{ q: 'gastronomy' }, []],
    ]);
  });

  it('index the largest ad that the write path takes', async () => {
    const words = (from: number, count: number) =>
      Array.from({ length: count }, (_, at) => `ö${from + at}жж`).join(' ');
    const search_chunks = Array.from({ length: 40 }, (_, at) => ({ id: `s${at}`, text: words(2e5 + at * 700, 700) }));
    await cache.put(1, { title: 'Big', description: `${'x'.repeat(5000)} ${words(1e5, 19_000)}` }, { search_chunks });
    expect(await cache.titles({ q: `${'x'.repeat(1000)} o118999жж` })).toEqual(['Big']);
  });
});

describe('filters', () => {
  it('narrow by language, place, workplace, employment type, workload and pay', async () => {
    await cache.put(1, {
      title: 'A',
      locations: [{ city: 'Zürich', postal_code: '8001', country: 'CH' }, { city: 'St. Gallen' }],
      workplace: 'remote',
      employment_types: ['full_time', 'part_time'],
      workload: { min: 65, max: 85 },
      salary: { currency: 'CHF', min: 90_000, max: 110_000, period: 'year' },
    });
    const salary = { currency: 'CHF', min: 45.5, period: 'hour' } as const;
    const b = { title: 'B', locations: [{ text: 'La Chaux-de-Fonds' }], workload: { min: 100, max: 100 }, salary };
    await cache.put(2, { ...b, workplace: 'onsite' }, { language: 'fr' });
    await cache.put(3, { title: 'C', description: 'Zürich', locations: [{ country: 'DE' }] });
    await expectFinds([
      [{}, ['A', 'B', 'C']],
      [{ language: 'FR-ch' }, ['B']],
      [{ language: 'fr,de', workplace: ['Remote', 'onsite'] }, ['A', 'B']],
      [{ place: 'zurich' }, ['A']],
      [{ place: '8001 Zürich, Schweiz' }, ['A']],
      [{ place: 'Zürich Gallen' }, []],
      [{ place: 'DE' }, ['C']],
      [{ place: ['st gallen', 'Germany'] }, ['A', 'C']],
      [{ employment_type: 'part-time,internship' }, ['A']],
      [{ workload_min: 85 }, ['A', 'B']],
      [{ workload_min: '86' }, ['B']],
      [{ workload_max: 65 }, ['A']],
      [{ workload_max: 64 }, []],
      [{ pay_min: 110_000, pay_currency: 'chf' }, ['A']],
      [{ pay_min: 110_001, pay_currency: 'CHF' }, []],
      [{ pay_min: 1, pay_currency: 'EUR' }, []],
      [{ pay_min: '45.50', pay_currency: 'CHF', pay_period: 'hour' }, ['A', 'B']],
      [{ pay_min: '45.51', pay_currency: 'CHF', pay_period: 'hour' }, ['A']],
    ]);
  });

  it('leave out closed, expired and taken-down ads unless asked, by the clock', async () => {
    for (const status of ['open', 'stale', 'closed'] as const)
      await cache.put(status, { title: status, listing_status: status });
    await cache.put(1, { title: 'dated', valid_through: '2027-01-04' });
    await cache.put(2, { title: 'removed' });
    expect(await cache.titles({})).toEqual(expect.arrayContaining(['dated', 'removed']));
    await expectFinds([[{ status: 'expired' }, []]]);
    cache.clock.advance(DAY);
    await takeDown(cache.database, idOf(2));
    await expectFinds([
      [{}, ['open', 'stale']],
      [{ status: 'open' }, ['open']],
      [{ status: 'closed,expired' }, ['closed', 'dated']],
      [{ status: 'any' }, ['closed', 'dated', 'open', 'stale']],
    ]);
  });

  it("count inherited cells, and follow the role's changes", async () => {
    await cache.put(1, { title: 'Cuisinier' }, { language: 'fr' });
    await expectFinds([[{ workplace: 'remote' }, []]]);
    await cache.put(1, { title: 'Koch', workplace: 'remote', company: 'Acme' });
    await expectFinds([[{ q: 'acme', language: 'fr', workplace: 'remote' }, ['Cuisinier']]]);
    await cache.put(1, { workplace: 'onsite' });
    await expectFinds([[{ language: 'fr', workplace: 'onsite' }, ['Cuisinier']]]);
  });

  it.each([
    [{ workplace: 'moon' }, 'workplace'],
    [{ status: 'open,gone' }, 'status'],
    [{ language: 'd' }, 'language'],
    [{ workload_min: '101' }, 'workload_min'],
    [{ workload_min: 80, workload_max: 60 }, 'workload_min'],
    [{ pay_min: '80.000', pay_currency: 'CHF' }, 'pay_min'],
    [{ pay_min: 80 }, 'pay_currency'],
    [{ place: '?' }, 'place'],
    [{ limit: 0 }, 'limit'],
    [{ q: 'x'.repeat(2001) }, 'q'],
    [{ colour: 'red' }, 'colour'],
  ])('refuse a bad one by its name (%#)', async (query, path) => {
    await expect(searchAds(cache.database, query)).rejects.toMatchObject({ code: 'invalid_request', path });
  });
});

describe('folding', () => {
  const job = { title: 'Nurse', company: 'Acme AG', description: LONG_TEXT };
  const board = { url: 'https://board.example.org/ad/7' };

  it('shows linked ads and translations once, until an operator parts them', async () => {
    const ids = [await cache.put(1, job), await cache.put(1, job, { language: 'fr' }), await cache.put(0, job, board)];
    const { results } = await searchAds(cache.database, { q: 'nurse' });
    expect(results).toHaveLength(1);
    expect(
      results
        .flatMap((result) => [result, ...result.folded])
        .map((ad) => ad.ad_id)
        .sort(),
    ).toEqual(ids.sort());
    expect(await cache.titles({ q: 'nurse', fold: false })).toHaveLength(3);
    const roleId = roleIdFromUrl(urlOf(1));
    expect((await readRole(cache.database, roleId))?.linked).toMatchObject([board]);

    await keepApart(cache.database, roleId, true);
    expect(await cache.titles({ q: 'nurse' })).toHaveLength(2);
    expect(await readRole(cache.database, roleId)).toMatchObject({ linked: [], kept_apart: true });
    await keepApart(cache.database, roleId, false);
    expect(await cache.titles({ q: 'nurse' })).toHaveLength(1);
  });

  it('never hides an ad behind one that does not match', async () => {
    await cache.put(1, job);
    await cache.titles({});
    await cache.put(0, { ...job, valid_through: '2026-01-01' }, board);
    expect((await searchAds(cache.database, { q: 'nurse' })).results).toMatchObject([{ ad_id: idOf(1), folded: [] }]);
  });
});

describe('paging', () => {
  it('gives each job once, at any page length, while ads change and arrive', async () => {
    const random = seededRandom(1);
    const expected = new Set<string>();
    for (const language of ['de', 'fr', 'it']) {
      const puts = Array.from({ length: 30 }, (_, name) => {
        const [title = '', description = ''] = [0, 0].map(() => (random() < 0.3 ? 'needle' : 'hay'));
        const expired = random() < 0.3;
        if (!expired && (title + description).includes('needle')) expected.add(roleIdFromUrl(urlOf(name)));
        return cache.put(name, { title, description, valid_through: expired ? '2026-01-01' : null }, { language });
      });
      await Promise.all(puts);
    }
    let changes = 0;
    const churn = () =>
      Promise.all([
        cache.put(++changes % 30, { department: `D${changes}` }),
        cache.put(`n${changes}`, { title: 'hay' }),
      ]);
    for (const limit of [1, 4, expected.size]) {
      const results = await allPages({ q: 'needle', limit }, churn);
      expect(results.map((result) => result.role_id).sort()).toEqual([...expected].sort());
    }
  });

  it('finds old matches behind thousands of newer ads', async () => {
    const names = Array.from({ length: 2_500 }, (_, name) => name);
    for (const part of [names.slice(0, 10), names.slice(10)]) {
      await Promise.all(
        part.map((name) => cache.put(name, { title: `all ${name < 10 || name % 500 === 0 ? 'few' : ''}` })),
      );
      await cache.titles({});
    }
    expect(await allPages({ q: 'few', limit: 3 })).toHaveLength(14);
    expect(new Set((await allPages({ q: 'all', limit: 900 })).map((result) => result.ad_id)).size).toBe(2_500);
  });

  it('refuses a cursor from another query', async () => {
    await Promise.all([1, 2].map((name) => cache.put(name, { title: 'a b' })));
    const cursor = (await searchAds(cache.database, { q: 'a', limit: 1 })).next ?? '';
    expect(await cache.titles({ q: 'a', limit: 5, cursor })).toHaveLength(1);
    await expect(cache.titles({ q: 'b', cursor })).rejects.toMatchObject({ code: 'invalid_cursor', path: 'cursor' });
  });
});
