import { importObservation, observationOf, type TestDatabase, testDatabase } from '@jobcache/cache-kit';
import { roleIdFromUrl } from '@jobcache/identity';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { keepApart, readLinks } from './links.js';
import { reduceRoles } from './reduce-roles.js';

let test: TestDatabase;
let sequence = 0;
/** The job of each ad, as the reducer last gave it. */
let jobs: Map<string, string>;
beforeEach(async () => {
  test = await testDatabase();
  jobs = new Map();
});
afterEach(() => test.close());

async function reduce(url) {
  const given = await test.database.transaction((tx) => reduceRoles(tx, [roleIdFromUrl(url)], test.clock.now));
  for (const [adId, job] of given) jobs.set(adId, job);
}

async function put(url, values, names = {}) {
  const annotations = Object.entries(names).map(([kind, value]) => ({ id: kind, kind, field: 'title', value }));
  test.clock.advance(1);
  const result = await importObservation(test.database, ++sequence, { ...observationOf(url, values), annotations });
  expect(result.status).toBe('accepted');
  await reduce(url);
}

const [A, B, C] = ['cook', 'chef', 'baker'].map((slug) => `https://acme.example.com/o/${slug}`);
const ELSEWHERE = 'https://board.example.org/ad/2';
const linksOf = async (url) => (await readLinks(test.database, roleIdFromUrl(url))).linked;
const countJobs = () => new Set(jobs.values()).size;

it("links the URLs that have one id on one host, until the id or an operator's word parts them", async () => {
  await put(A, { title: 'Cook' }, { source_id: '7' });
  await put(B, { title: 'Chef' }, { source_id: '7' });
  await put(ELSEWHERE, { title: 'Cook' }, { source_id: '7' });
  expect([await linksOf(A), await linksOf(ELSEWHERE), countJobs()]).toEqual([[roleIdFromUrl(B)], [], 2]);

  for (const [apart, count] of [
    [true, 3],
    [false, 2],
  ]) {
    await keepApart(test.database, roleIdFromUrl(B), apart);
    await reduce(B);
    expect(countJobs()).toBe(count);
  }
  await put(B, { title: 'Driver' });
  expect([await linksOf(A), countJobs()]).toEqual([[], 3]);
});

it('links by an identifier only where the text is the same too', async () => {
  await put(A, { title: 'Cook', description: 'Soup' }, { identifier: '55' });
  await put(B, { title: 'Chef', description: 'Soup' }, { identifier: '55' });
  await put(C, { title: 'Baker', description: 'Bread' }, { identifier: '55' });
  expect([await linksOf(A), await linksOf(C)]).toEqual([[roleIdFromUrl(B)], []]);
});

it('links alternates that name each other, and no page that only names them', async () => {
  await put(A, { title: 'Cook' }, { alternates: [B, 'no URL', 7] });
  await put(ELSEWHERE, { title: 'Spam' }, { alternates: [A, B] });
  expect(await linksOf(A)).toEqual([]);
  await put(B, { title: 'Cuisinier' }, { alternates: [A] });
  expect([await linksOf(A), countJobs()]).toEqual([[roleIdFromUrl(B)], 2]);
});

it('makes one job of links by content and by claim, and parts it when the bridge goes', async () => {
  const same = { title: 'Cook', company: 'Acme', locations: [{ city: 'Bern' }], date_posted: '2027-01-01' };
  await put(ELSEWHERE, same);
  await put(B, { title: 'Cuisinier' }, { source_id: '7' });
  await put(A, same, { source_id: '7' });
  expect([await linksOf(ELSEWHERE), countJobs()]).toEqual([[A, B].map(roleIdFromUrl).sort(), 1]);
  await put(A, { title: 'Driver' });
  expect(countJobs()).toBe(3);
});
