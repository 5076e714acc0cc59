import { TEST_SERVER } from '@jobcache/cache-kit';
import { expect, it } from 'vitest';
import { useCache } from '../test/cache.js';
import { catchUp } from './index.js';

const cache = useCache();

it("replaces an ad's terms, and on a server writes none if they are the same", async () => {
  async function documentsWritten(values) {
    await cache.put(1, values);
    const statements = await cache.statementsOf(() => catchUp(cache.database));
    return statements.filter(({ sql }) => sql.includes('search_terms')).reduce((sum, { changes }) => sum + changes, 0);
  }
  expect(await documentsWritten({ title: 'Koch', date_posted: '2027-01-02' })).toBe(1);
  expect(await documentsWritten({ date_posted: '2027-01-03' })).toBe(TEST_SERVER ? 0 : 1);
  expect(await cache.titles({ q: 'koch' })).toEqual(['Koch']);
  expect(await documentsWritten({ title: 'Kellner' })).toBe(1);
  expect([await cache.titles({ q: 'koch' }), await cache.titles({ q: 'kellner' })]).toEqual([[], ['Kellner']]);
});
