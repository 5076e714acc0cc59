import { DAY, HOUR } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import { describe, expect, it } from 'vitest';
import { emptyAdState, nextChurn, nextRefreshAt, observeFields } from './index.js';

function observe(state, at, values) {
  const fields = Object.entries(values).map(([key, value]) => {
    const json = JSON.stringify(value);
    return { key, json, hash: sha256(json), observedAt: at };
  });
  return observeFields(
    state,
    { observer: { id: `dev_${at}`, adapter: 'job-page@1' }, fields, earliest: 0, latest: at },
    at,
  );
}

it('looks at a restless ad up to eight times as often, and at a quiet one half as often', () => {
  const hoursAfter = (changed) => {
    const churn = Array(10).fill(changed).reduce(nextChurn, 0);
    return nextRefreshAt({ ...emptyAdState(), churn }, 0, 12 * HOUR) / HOUR;
  };
  expect([hoursAfter(true), hoursAfter(false)]).toEqual([1.5, 24]);
});

it('slows down for a closed ad once a second look has confirmed it, and stops after thirty days', () => {
  const state = emptyAdState();
  observe(state, 0, { listing_status: 'closed' });
  expect(nextRefreshAt(state, 0, HOUR)).toBe(HOUR);
  observe(state, HOUR, { listing_status: 'closed' });
  expect(nextRefreshAt(state, HOUR, HOUR)).toBe(4.75 * HOUR);
  expect([9 * HOUR, DAY].map((at) => nextRefreshAt(state, at, HOUR) - at)).toEqual([9 * HOUR, 16 * HOUR]);
  expect(nextRefreshAt(state, 30 * DAY, HOUR)).toBeNull();
});

describe('a date that was 2027-01-31', () => {
  it.each([
    [25 * HOUR, { date_posted: '2027-02-01' }, false],
    [25 * HOUR, { date_posted: '2027-02-02' }, false],
    [2 * HOUR, { valid_through: '2027-02-01' }, false],
    [25 * HOUR, { date_posted: '2027-02-03' }, true],
    [25 * HOUR, { date_posted: '2027-01-30' }, true],
    [25 * HOUR, { date_posted: { cleared: true } }, true],
    [25 * HOUR, { date_posted: '2027-02-01', title: 'Koch' }, true],
  ])('and %d ms later is %j counts as an edit: %s', (at, values, edited) => {
    const state = emptyAdState();
    observe(state, 0, { date_posted: '2027-01-31', valid_through: '2027-01-31' });
    const comparison = observe(state, at, values);
    expect(comparison.moved).toHaveLength(Object.keys(values).length);
    expect(comparison.edited).toBe(edited);
  });
});
