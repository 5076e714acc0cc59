import { HOUR } from '@jobcache/observation-schema';
import { expect, it } from 'vitest';
import { judgeLanguage } from './index.js';

/** A page that was this ad, and the verdict of each read of it in turn. */
function pageOf(ad_id, hasCompany = true) {
  let task = { ad_id, doubt: null };
  return (device_id, found, now = 0) => {
    const candidates = [task.ad_id, ...(task.doubt?.rivals ?? [])].filter((adId) => adId !== found);
    const read = { device_id, found, expected: task.ad_id, closure: false, candidates, hasCompany };
    task = judgeLanguage(task.doubt, read, now);
    return task;
  };
}

it('supersedes an ad when a second device finds the new language too, and not when the first repeats itself', () => {
  const read = pageOf('ad_de');
  expect(read('a', 'ad_fr')).toMatchObject({ superseded: [], ad_id: 'ad_de', spotCheck: true });
  expect(read('a', 'ad_fr')).toMatchObject({ superseded: [], spotCheck: false });
  expect(read('b', 'ad_fr')).toMatchObject({ superseded: ['ad_de'], ad_id: 'ad_fr', doubt: null });
});

it('supersedes at once an ad without a language, and any ad when no other device is live', () => {
  expect(pageOf('ad_und')('a', 'ad_de')).toMatchObject({ superseded: ['ad_und'], spotCheck: true });
  expect(pageOf('ad_de', false)('a', 'ad_fr')).toMatchObject({ superseded: ['ad_de'], spotCheck: false });
});

it.each([
  [HOUR, 'liar'],
  [HOUR + 1, undefined],
])('that finds the old language %i ms later supersedes the new ad, and blames %s', (later, blamed) => {
  const read = pageOf('ad_de');
  read('liar', 'ad_xx');
  const verdict = read('b', 'ad_de', later);
  expect([verdict.superseded, verdict.refuted?.device_id]).toEqual([['ad_xx'], blamed]);
});

it('loses track of no ad, and keeps few in doubt, when every read gives another language', () => {
  const read = pageOf('ad_0');
  const verdicts = Array.from({ length: 30 }, (_, index) => read(`dev_${index}`, `ad_${index + 1}`));
  const { ad_id, doubt } = verdicts.at(-1);
  expect(doubt.rivals.length).toBeLessThanOrEqual(8);
  expect(new Set([ad_id, ...doubt.rivals, ...verdicts.flatMap(({ superseded }) => superseded)]).size).toBe(31);
});
