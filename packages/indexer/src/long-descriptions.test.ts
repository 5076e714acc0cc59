import { importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { catchUp } from './follower.js';

it('indexes ads with very long descriptions a few at a time, and misses none', async () => {
  const { database, statementsOf, close } = await testDatabase();
  onTestFinished(close);
  const description = 'Aufgaben und Bedingungen. '.repeat(7_000).trim();
  const urls = Array.from({ length: 30 }, (_, index) => `https://jobs.example.com/stellen/${index}`);
  await Promise.all(urls.map((url) => importObservation(database, 1, observationOf(url, { description }))));
  const statements = await statementsOf(() => catchUp(database));
  expect(Math.max(...statements.map(({ rows }) => JSON.stringify(rows).length))).toBeLessThan(2.5e6);
  const indexed = await database.kysely.selectFrom('ad_index').select('seq').orderBy('seq').execute();
  expect(indexed.map(({ seq }) => seq)).toEqual(urls.map((_, index) => index + 1));
});
