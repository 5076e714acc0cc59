import { copyFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importObservation, observationOf, seededRandom, testDatabase } from '@jobcache/cache-kit';
import { connectDatabase, type Database } from '@jobcache/database';
import { searchIndexOf } from '@jobcache/search';
import { expect, it, onTestFinished } from 'vitest';
import { idOf, takeDown, urlOf, useCache } from '../test/cache.js';
import { configureSearch, type SearchIndexOptions, searchAds } from './index.js';

const cache = useCache();
const fileOf = (name: string): string => join(cache.directory, `${name}.sqlite3`);
const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

/** Another process on the same database, with an index of this name. */
async function asBroker<Result>(
  name: string,
  work: (database: Database) => Promise<Result>,
  options?: SearchIndexOptions,
) {
  const database = await connectDatabase(cache.url, { now: cache.database.now });
  configureSearch(database, { file: fileOf(name), ...options });
  return work(database).finally(database.close);
}

const DAMAGE = {
  deleted: (file) => rmSync(file),
  emptied: (file) => writeFileSync(file, ''),
  'overwritten with text': (file) => writeFileSync(file, 'no index '.repeat(1_000)),
  'cut short': (file) => writeFileSync(file, readFileSync(file).subarray(0, statSync(file).size / 2)),
  'zeroed after its first page': (file) => writeFileSync(file, readFileSync(file).fill(0, 4_096)),
  'of another format': (file) => writeFileSync(file, readFileSync(file).fill(9, 60, 64)),
};

it.each(Object.keys(DAMAGE))('builds an index again that is %s', async (how) => {
  await Promise.all(range(50).map((name) => cache.put(name, { title: name % 2 ? 'Koch' : 'Kellner' })));
  const search = (database) => searchAds(database, { q: 'koch' });
  const before = await asBroker('a', search);
  DAMAGE[how](fileOf('a'));
  expect(await asBroker('a', search)).toEqual(before);
  expect(before.total).toBe(25);
});

it('makes a new file when its own is deleted while it is open', async () => {
  configureSearch(cache.database, { file: fileOf('a') });
  await cache.put(1, { title: 'Koch' });
  await cache.titles({});
  rmSync(fileOf('a'));
  await cache.put(2, { title: 'Kellner' });
  expect(await Promise.all([cache.titles({}), cache.titles({})])).toEqual(range(2).map(() => ['Kellner', 'Koch']));
  expect(existsSync(fileOf('a'))).toBe(true);
});

it.each([1, 3, 5])('does not believe the index of another database, which has %i ads to its 3', async (count) => {
  const other = await testDatabase();
  onTestFinished(other.close);
  for (const name of range(count))
    await importObservation(other.database, 1, observationOf(urlOf(name), { title: 'Koch' }));
  configureSearch(other.database, { file: join(other.directory, 'a.sqlite3') });
  await searchAds(other.database);
  await searchIndexOf(other.database).close();
  copyFileSync(join(other.directory, 'a.sqlite3'), fileOf('a'));

  for (const name of range(3)) await cache.put(name, { title: 'Kellner' });
  const reasons: string[] = [];
  const found = await asBroker('a', (database) => searchAds(database, { q: 'kellner' }), {
    onRebuild: (why) => reasons.push(why),
  });
  expect([found.total, reasons]).toEqual([3, [expect.stringContaining('another database')]]);
});

it('pages across brokers whose indexes have different histories, and a takedown leaves each', async () => {
  const page = (name: string, cursor?: string) =>
    asBroker(name, (database) => searchAds(database, { q: 'koch', limit: 4, cursor }));
  for (const name of range(12)) await cache.put(name, { title: name % 3 ? 'Koch' : 'Hilfskoch Koch' });
  await page('a');
  for (const name of [7, 2, 9]) await cache.put(name, { description: 'Neu' });
  await page('b');
  await takeDown(cache.database, idOf(5));
  const ids: string[] = [];
  for (let turn = 0, cursor: string | undefined; turn === 0 || cursor; turn++) {
    const { results, next, total } = await page('ab'.charAt(turn % 2), cursor);
    ids.push(...results.map((result) => result.ad_id));
    cursor = next ?? undefined;
    expect(total).toBe(11);
  }
  expect(ids).toEqual([11, 10, 9, 8, 7, 6, 4, 3, 2, 1, 0].map((name) => idOf(name)));
});

it('stays right and stays small while every ad is rewritten again and again', async () => {
  configureSearch(cache.database, { file: fileOf('a') });
  const random = seededRandom(4);
  const pick = (choices: string[]): string => choices[Math.floor(random() * choices.length)] ?? '';
  const code = (): string =>
    range(12)
      .map(() => pick([...'bcdfghklmprtw']))
      .join('');
  const truth = new Map<string, { title: string; company: string }>();
  const sizes: number[] = [];
  for (let round = 0; round < 24; round++) {
    const names = range(300).filter(() => round === 0 || random() < 0.6);
    await Promise.all(
      names.map((name) => {
        const values = {
          title: `${pick(['Koch', 'Kellner', 'Maler'])} ${code()}`,
          company: `${pick(['Acme', 'Beta'])} ${code()}`,
        };
        truth.set(idOf(name), values);
        return cache.put(name, values);
      }),
    );
    // Every other round, another process is the one that writes the file.
    if (round % 2) await asBroker('a', (database) => searchAds(database));
    const { results } = await searchAds(cache.database, { q: 'koch', company: 'acme', limit: 1_000 });
    const expected = [...truth].filter(([, ad]) => ad.title.startsWith('Koch') && ad.company.startsWith('Acme'));
    expect(results.map((result) => result.ad_id).sort()).toEqual(expected.map(([adId]) => adId).sort());
    const rows = 'select (select top from head) + (select count(*) from words) + (select count(*) from labels)';
    sizes.push(
      (await searchIndexOf(cache.database).read(({ file }) => ({ rows: file.column<number>(rows)[0] ?? 0 }))).rows,
    );
  }
  expect(Math.max(...sizes.slice(16))).toBeLessThan(1.25 * Math.max(...sizes.slice(0, 8)));
});

it('marks counts as estimates beyond 10,000 matches, and they are close', async () => {
  await Promise.all(
    range(10_400).map((name) =>
      cache.put(name, { title: name < 400 ? 'Maler' : 'Koch', company: `Firma ${name % 4}` }),
    ),
  );
  const exact = await searchAds(cache.database, { q: 'koch', facets: 'company' });
  expect(exact).toMatchObject({
    total: 10_000,
    estimated: false,
    facets: { company: range(4).map(() => ({ count: 2_500 })) },
  });
  const { total, estimated, facets } = await searchAds(cache.database, { facets: 'company' });
  expect([total, estimated]).toEqual([10_400, true]);
  expect(facets.company?.map(({ count }) => Math.abs(count - 2_600) < 50)).toEqual([true, true, true, true]);
});
