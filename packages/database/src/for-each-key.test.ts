import { testDatabase } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { insertRows, keyRange, selectByPrefixes, selectForEach, sql } from './index.js';

it.each([0, 1, 3, 70])('reads the ranges and the first rows of %i keys', async (count) => {
  const { database, close } = await testDatabase();
  onTestFinished(close);
  const prefixes = Array.from({ length: count }, (_, index) => `${index}_`);
  const stored = [...prefixes, 'other_'].flatMap((prefix) => [`${prefix}b`, `${prefix}a`]);
  const rows = stored.map((batch_id) => ({ batch_id, ad_ids: '[]', created_at: 1 }));
  await insertRows(database, 'change_outbox', rows).execute();
  const keys = count > 0 ? [...prefixes, 'absent_', prefixes[0]] : [];

  const found = await selectByPrefixes(database, 'change_outbox', keys);
  expect(found.map((row) => row.batch_id).sort()).toEqual(stored.slice(0, -2).sort());
  const first = (key) =>
    sql`select batch_id from change_outbox where ${keyRange('batch_id', key)} order by batch_id limit 1`;
  expect(await selectForEach(database, keys, first)).toEqual(
    new Map(keys.map((key) => [key, key === 'absent_' ? null : `${key}a`])),
  );
});
