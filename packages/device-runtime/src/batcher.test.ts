import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Batcher } from './batcher.js';

/** Each sleep is when the next `perSleep` items come. Resolves to the length and the time of each request. */
async function requests({ total, perSleep, expectsMore }) {
  const sent = [];
  const results = [];
  let now = 0;
  const add = (count) => {
    while (count-- > 0 && results.length < total) results.push(batcher.add('session', results.length));
  };
  const client = {
    async call(_method, _path, body) {
      const { items } = JSON.parse(body);
      sent.push({ length: items.length, at: now });
      return { results: items };
    },
  };
  async function sleep(ms) {
    now += ms;
    add(perSleep);
    await nextTurn();
  }
  const batcher = new Batcher({ client, clock: { now: () => now, sleep }, expectsMore }, '/', 'items');
  add(1);
  await results[0];
  expect(await Promise.all(results)).toEqual(results.map((_, index) => index));
  return sent;
}

it('sends a lone item at once', async () => {
  expect(await requests({ total: 1, perSleep: 0, expectsMore: () => false })).toEqual([{ length: 1, at: 0 }]);
});

it('sends a batch as soon as it is long enough', async () => {
  expect(await requests({ total: 81, perSleep: 40, expectsMore: () => true })).toEqual([{ length: 81, at: 40 }]);
});

it('waits only a moment for a page that hangs', async () => {
  expect(await requests({ total: 1, perSleep: 0, expectsMore: () => true })).toEqual([{ length: 1, at: 260 }]);
});
