import { EPOCH, iso, piResponse } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { usageOf } from '../../test/logs.js';

const file = (id: string) => `.pi/agent/sessions/--work--/2026-09-14T08-00-00-000Z_${id}.jsonl`;

it('tells entries apart by id and time together, and counts a copy once', async () => {
  const history = [piResponse(EPOCH, 'aa', 1), piResponse(EPOCH, 'bb', 1)];
  const { groups } = await usageOf(
    {
      [file('one')]: [{ type: 'session', cwd: '/work' }, ...history],
      [file('two')]: [{ type: 'session', cwd: '/work' }, ...history, piResponse(EPOCH + 1, 'aa', 10)],
    },
    'project',
  );
  expect(groups).toMatchObject([{ key: '/work', tokens: { output: 12 }, counts: { responses: 3 } }]);
});

it.each([
  ['its total shows it', { api: 'any' }, 1005, 200],
  ['a Google adapter gives no total', { api: 'google-vertex' }, undefined, 200],
  ['not when the total shows that they are apart', { api: 'google-vertex' }, 1805, 1000],
])('takes cache reads out of the input when %s', async (_, fields, totalTokens, input) => {
  const usage = { input: 1000, output: 5, cacheRead: 800, totalTokens };
  const { totals } = await usageOf({ [file('s')]: [piResponse(EPOCH, 'a', 0, { ...fields, usage })] });
  expect(totals.pi).toMatchObject({ input, cache_read: 800 });
});

it('credits history to the session that began first, whichever file is older', async () => {
  const header = (at: number) => ({ type: 'session', timestamp: iso(at) });
  const history = piResponse(EPOCH, 'aa', 100);
  const { groups } = await usageOf(
    {
      [file('fork')]: [header(EPOCH + 5), history, piResponse(EPOCH + 6, 'bb', 1)],
      [file('parent')]: [header(EPOCH), history],
    },
    'session',
  );
  expect(Object.fromEntries(groups.map(({ key, tokens }) => [key, tokens.output]))).toEqual({ parent: 100, fork: 1 });
});
