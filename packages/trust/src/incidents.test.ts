import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { describe, expect, it } from 'vitest';
import { applyTrustEvent, benchedSites, INITIAL_TRUST, incidentsOf, isFickle, leaseAllowance } from './index.js';

const lose = (trust, at, { site = 'board', subjects = ['salary'], claims = [], saidAt = at } = {}) =>
  applyTrustEvent(trust, { kind: 'loss', testimony: { site, subjects, claims, at: saidAt } }, at);
const excuse = (trust, subject, at) => applyTrustEvent(trust, { kind: 'excused', site: 'board', subject }, at);

it('counts thirty losses at one site as one, however late they are verified, and benches the device there', () => {
  let trust = INITIAL_TRUST;
  for (let ad = 0; ad < 30; ad++) trust = lose(trust, ad * 10 * MINUTE, { saidAt: 0 });
  expect(trust).toMatchObject({ trust_score: 0.35, verification_loss_count: 1 });
  expect([HOUR - 1, HOUR].map((now) => benchedSites(trust, now))).toEqual([['board'], []]);
});

it('counts a loss at another site, and one for what was said an hour later, and undoes the device that they stop', () => {
  const trust = lose(lose(lose(INITIAL_TRUST, 0), 0, { site: 'other' }), HOUR);
  expect(leaseAllowance(trust, HOUR)).toBe(0);
  expect(trust.undo_after).toBe('');
});

it('takes back the losses that a site caused, but not one that was also about another field', () => {
  const stopped = lose(lose(lose(INITIAL_TRUST, 0), HOUR), 2 * HOUR, { subjects: ['salary', 'title'] });
  const excused = excuse(stopped, 'salary', 2 * HOUR);
  expect([excused.verification_loss_count, leaseAllowance(excused, 2 * HOUR)]).toEqual([1, Infinity]);
  expect(excuse(excused, 'title', 2 * HOUR)).toMatchObject({ trust_score: expect.closeTo(0.5), incidents: null });
});

describe('a device that was stopped and has won its score back', () => {
  const stopped = lose(lose(lose(INITIAL_TRUST, 0), HOUR), 2 * HOUR);
  const trusted = { ...stopped, trust_score: 1 };

  it('is stopped for a week by two losses within two days, and not by one', () => {
    const once = lose(trusted, 5 * DAY);
    expect(leaseAllowance(once, 5 * DAY)).toBe(Infinity);
    const twice = lose(once, 6 * DAY);
    expect([13 * DAY - 1, 13 * DAY].map((now) => leaseAllowance(twice, now))).toEqual([0, 1]);
    expect(lose(twice, 6 * DAY + HOUR).suspended_until).toBe(13 * DAY);
    expect(leaseAllowance(excuse(twice, 'salary', 6 * DAY), 6 * DAY)).toBe(Infinity);
  });

  it('is like any other after thirty days', () => {
    expect(leaseAllowance(lose(lose(trusted, 32 * DAY), 33 * DAY), 33 * DAY)).toBe(Infinity);
  });
});

it('forgets incidents after two days', () => {
  expect(applyTrustEvent(lose(INITIAL_TRUST, 0), { kind: 'observed' }, 2 * DAY).incidents).toBeNull();
});

describe('a site', () => {
  const isFickleWith = (losers, fleet, upheld = [], cooledLately = false) => {
    const lost = incidentsOf(lose(INITIAL_TRUST, 0, { claims: ['wording B'] }), 0);
    const devices = Array.from({ length: fleet }, (_, index) => `dev_${index}`);
    const incidents = new Map(devices.slice(0, losers).map((id) => [id, lost]));
    return isFickle({ site: 'board', subject: 'salary', upheld: new Set(upheld) }, incidents, devices, cooledLately);
  };

  it.each([
    [1, 1, false],
    [2, 3, true],
    [2, 4, false],
    [3, 4, true],
    [4, 20, false],
    [11, 20, true],
  ])('at which %i of %i devices have lost is to blame: %s', (losers, fleet, fickle) => {
    expect(isFickleWith(losers, fleet)).toBe(fickle);
  });

  it('is to blame again once three devices have lost, if it has cooled down lately', () => {
    expect([2, 3].map((losers) => isFickleWith(losers, 20, [], true))).toEqual([false, true]);
  });

  it('is to blame as soon as a value that lost is upheld', () => {
    expect([['wording A'], ['wording B']].map((upheld) => isFickleWith(1, 20, upheld))).toEqual([false, true]);
  });
});
