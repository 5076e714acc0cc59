import { importObservation, observationOf, type TestDatabase, testDatabase, type Values } from '@jobcache/cache-kit';
import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { MAX_NAMESAKES } from './link-roles.js';
import { keepApart, readLinks } from './links.js';
import { reduceRoles } from './reduce-roles.js';

let test: TestDatabase;
let sequence = 0;
beforeEach(async () => {
  test = await testDatabase();
});
afterEach(() => test.close());

const reduce = (url: string) =>
  test.database.transaction((tx) => reduceRoles(tx, [roleIdFromUrl(url)], test.clock.now));

async function put(url: string, values: Values, language = 'de'): Promise<void> {
  const result = await importObservation(test.database, ++sequence, observationOf(url, values, { language }));
  expect(result.status).toBe('accepted');
  await reduce(url);
}

const [A, B, C] = ['https://acme.example.com/jobs/1', 'https://board.example.org/ad/2', 'https://list.example.net/3'];
const linksOf = async (url: string) => (await readLinks(test.database, roleIdFromUrl(url))).linked;

describe('role cells', () => {
  const reduced = () =>
    test.database.kysely
      .selectFrom('role_payloads')
      .select(['title', 'company', 'workplace', 'workplace_ad_id'])
      .where('origin', '=', 'reducer')
      .execute();

  it('come from the sibling that wrote last, and from the one before if it clears', async () => {
    await put(A, { title: 'Koch', company: 'Acme', workplace: 'onsite' });
    expect(await reduced()).toEqual([]);
    await put(A, { workplace: 'hybrid' }, 'fr');
    expect(await reduced()).toEqual([
      { title: null, company: '"Acme"', workplace: '"hybrid"', workplace_ad_id: adIdFromUrl(A, 'fr') },
    ]);
    await put(A, { workplace: null }, 'fr');
    expect(await reduced()).toMatchObject([{ workplace: '"onsite"' }]);
  });

  it('are not written again when nothing has moved', async () => {
    for (const language of ['de', 'fr']) await put(A, { title: 'Koch', company: 'Acme' }, language);
    test.clock.advance(1);
    expect((await test.statementsOf(() => reduce(A))).filter((statement) => statement.changes > 0)).toEqual([]);
  });
});

describe('links', () => {
  const words = (name: string, count: number) => Array.from({ length: count }, (_, at) => name + at).join(' ');
  const job: Values = {
    title: 'Koch (m/w/d) 80-100%',
    company: 'Acme AG',
    description: words('a', 60),
    locations: [{ city: 'Zürich' }],
    workload: { min: 80, max: 100 },
    date_posted: '2027-01-01',
  };
  const SAME_SITE = 'https://acme.example.com/jobs/2';

  it.each<[string, boolean, Values, string?]>([
    [
      'a copy on a board, spelled its way',
      true,
      { title: 'KOCH', company: 'Acme', locations: [{ text: 'Seeweg 1, Zurich' }] },
    ],
    ['a copy with a paragraph added', true, { description: `${words('a', 60)} ${words('b', 30)}` }],
    ['a copy without text, of the same week and place', true, { description: null, date_posted: '2027-01-05' }],
    ['a later posting on the same site', true, { date_posted: '2027-01-20' }, SAME_SITE],
    ['an exact twin on the same site', true, {}, SAME_SITE],
    ['a near twin on the same site and day', false, { description: words('a', 61) }, SAME_SITE],
    ['another employer', false, { company: 'Apex AG' }],
    ['another seniority', false, { title: 'Senior Koch' }],
    ['another town', false, { locations: [{ city: 'Bern' }] }],
    ['another workload', false, { workload: { min: 40, max: 60 } }],
    ['another text', false, { description: `${words('a', 30)} ${words('b', 30)}` }],
    ['a long text that only quotes the other', false, { description: `${words('a', 60)} ${words('b', 300)}` }],
    ["last year's posting", false, { date_posted: '2026-01-01' }],
    ['no text and no place', false, { description: null, locations: null }],
    ['no text and only a country', false, { description: null, locations: [{ country: 'CH' }] }],
  ])('%s: %s', async (_name, linked, values, url = B) => {
    await put(A, job);
    await put(url, { ...job, ...values });
    expect(await linksOf(A)).toEqual(linked ? [roleIdFromUrl(url)] : []);
  });

  it('go when their reason goes, and come back with it', async () => {
    for (const url of [A, B, C]) await put(url, job);
    for (const change of [{ title: 'Kellner' }, { description: words('b', 60) }, { company: null }]) {
      await put(B, change);
      expect([await linksOf(A), await linksOf(B)]).toEqual([[roleIdFromUrl(C)], []]);
      await put(B, job);
      expect(await linksOf(A)).toHaveLength(2);
    }
  });

  it('are not made through an ad that fits two different jobs', async () => {
    await put(A, job);
    await put(B, { ...job, locations: null });
    await put(C, { ...job, locations: [{ city: 'Bern' }] });
    for (const url of [A, B, C]) expect(await linksOf(url)).toEqual([]);
  });

  it('are dropped once a title turns out to be a template', async () => {
    for (let count = 0; count < MAX_NAMESAKES; count++) await put(A + count, job);
    expect(await linksOf(`${A}0`)).toHaveLength(MAX_NAMESAKES - 1);
    await put(B, job);
    expect(await linksOf(`${A}0`)).toEqual([]);
  });

  it("stay undone by an operator's word, also after the ad changes", async () => {
    for (const url of [A, B]) await put(url, job);
    await keepApart(test.database, roleIdFromUrl(A), true);
    await put(A, { title: 'Kellner' });
    await put(A, job);
    expect(await linksOf(B)).toEqual([]);
    await expect(keepApart(test.database, roleIdFromUrl(C), true)).rejects.toMatchObject({ code: 'unknown_role' });
  });
});
