import { testDatabase } from '@jobcache/cache-kit';
import { captureOf, enqueueCaptures, restError, startCloudflare, startRestFront } from '@jobcache/d1-kit';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { drainUntilStopped } from './drain-loop.js';
import { queryRest } from './rest.js';

const cloudflare = await startCloudflare();
const front = await startRestFront(cloudflare.d1);
afterAll(() => {
  front.close();
  return cloudflare.close();
});
beforeEach(() => {
  front.intercept = undefined;
});

/** The next requests get these replies, and later ones D1's own. */
function script(...replies) {
  front.intercept = async (_sql, answer) => (replies.length > 0 ? replies.shift() : answer());
}

const rateLimited = (headers) => restError(429, 971, 'Please wait and consider throttling your request speed', headers);

test("gives a statement's rows", async () => {
  expect(await queryRest(front.options)('SELECT CAST(? AS INTEGER) + 1 AS sum', ['41'])).toEqual([{ sum: 42 }]);
});

test.each([
  ['a wrong token', { token: 'wrong' }, 'SELECT 1', 'd1_unauthorized'],
  ['a wrong database', { databaseId: 'wrong' }, 'SELECT 1', 'd1_refused'],
  ['bad SQL', {}, 'SELEKT', 'd1_refused'],
  ['a missing queue', {}, 'SELECT 1 FROM jobcache_gone', 'd1_not_migrated'],
])('%s does not pass by itself', async (_title, options, sql, code) => {
  await expect(queryRest({ ...front.options, ...options })(sql, [])).rejects.toMatchObject({ code });
});

test.each([
  ['an internal error with the code of bad SQL', restError(500, 7500, 'something went wrong')],
  ['overload', restError(400, 7500, 'D1 DB is overloaded. Too many requests queued.')],
  ['overload with the status of the rate limit', restError(429, 7429, 'Requests queued for too long.')],
  ['the same under another code', restError(429, 7500, 'D1 DB is overloaded. Too many requests queued.')],
  ['an export', restError(400, 7500, 'Currently processing a long-running export.')],
  ['an import', restError(400, 7500, 'D1_ERROR: Currently processing a long-running import.')],
  ['a reset in an import', restError(400, 7500, '{"D1_RESET_DO":true}')],
  [
    "the free plan's daily limit",
    restError(400, 7500, "Your account has exceeded D1's free tier daily row write limit."),
  ],
  ["a proxy's page", { status: 502, body: '<html>Bad gateway</html>' }],
  ['a dropped connection', undefined],
])('%s is passing', async (_title, reply) => {
  script(reply);
  await expect(queryRest(front.options)('SELECT 1', [])).rejects.toMatchObject({ code: 'd1_unavailable' });
});

test('after a 429 it waits as long as it is told to, or five minutes, and asks again', async () => {
  script(rateLimited({ 'retry-after': '7' }), rateLimited());
  const pause = vi.fn(async () => {});
  expect(await queryRest({ ...front.options, pause })('SELECT 1 AS one', [])).toEqual([{ one: 1 }]);
  expect(pause.mock.calls).toEqual([[7_000], [300_000]]);
});

test('a stop ends that wait', async () => {
  script(rateLimited());
  const stopping = new AbortController();
  const query = queryRest({ ...front.options, signal: stopping.signal, onRateLimited: () => stopping.abort() });
  await expect(query('SELECT 1', [])).rejects.toMatchObject({ name: 'AbortError' });
});

test("sends at most half of the requests that Cloudflare's limit allows in five minutes", async () => {
  const sent = vi.fn(async () => Response.json({ success: true, result: [{ results: [] }] }));
  vi.stubGlobal('fetch', sent).useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const query = queryRest(front.options);
  for (let request = 0; request < 1_200; request++) query('SELECT 1', []);
  await vi.advanceTimersByTimeAsync(5 * 60_000 - 1);
  vi.clearAllTimers();
  expect(sent).toHaveBeenCalledTimes(600);
});

describe('the polling loop', () => {
  async function poll(options) {
    const { database, close } = await testDatabase();
    const [pauses, batches, stopping] = [[], [], new AbortController()];
    await drainUntilStopped({
      query: queryRest({ ...front.options, ...options }),
      database,
      batchSize: 8,
      pollMs: 123,
      signal: stopping.signal,
      onUnavailable() {},
      onBatch: ({ applied }) => batches.push(applied),
      async pause(ms) {
        if (pauses.push(ms) && ms === 123) stopping.abort();
      },
    }).finally(close);
    return { pauses, batches };
  }

  test('backs off, and shrinks its batches, while D1 is unavailable', async () => {
    await enqueueCaptures(
      cloudflare.d1,
      [1, 2, 3].map((ad) => captureOf(`https://jobs.example.com/${ad}`, { title: 'Koch' })),
    );
    script(
      restError(429, 7429, 'D1 DB is overloaded.'),
      restError(400, 7500, 'Currently processing a long-running export.'),
    );
    expect(await poll()).toEqual({ pauses: [1_000, 2_000, 123], batches: [2, 1] });
  });

  test('ends on a fault that needs an operator', async () => {
    await expect(poll({ token: 'wrong' })).rejects.toMatchObject({ code: 'd1_unauthorized' });
  });
});
