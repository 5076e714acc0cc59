import { HOUR } from '@jobcache/observation-schema';
import { expect, it } from 'vitest';
import { applyTrustEvent, INITIAL_TRUST, isNearStop, leaseAllowance, mayBeAccident } from './index.js';

const testimony = (site, subject = 'salary', at = 0) => ({ site, subjects: [subject], claims: [], at });
const lose = (trust, said, spares = false) =>
  applyTrustEvent(trust, { kind: 'loss', testimony: said, spares }, said.at);
const lostAt = (...sites) => ({
  ...sites.reduce((trust, site) => lose(trust, testimony(site)), INITIAL_TRUST),
  revoked_at: null,
});
const reversal = (...devices) => [{ site: 'board', subject: 'salary', devices }];

function judge({ devices = {}, working = 20, cooled = [], reversals = [], subject = 'salary' }) {
  const cooledLately = new Map(cooled.map((site) => [site, new Set(['salary'])]));
  const all = new Map(Object.entries({ own: lostAt('board'), ...devices }));
  return mayBeAccident('own', testimony('board', subject), { devices: all, working, cooledLately, reversals }, HOUR);
}

it.each([
  ['nobody else has met anything', {}, false],
  ['it is one of only two devices', { working: 2 }, false],
  ['another device has lost there', { devices: { other: lostAt('board') } }, true],
  ['that was about another field', { devices: { other: lostAt('board') }, subject: 'title' }, false],
  ['that device has lost elsewhere too', { devices: { other: lostAt('board', 'far') } }, false],
  ['that device was once stopped', { devices: { other: { ...lostAt('board'), suspended_until: 1 } } }, false],
  ['it has itself lost elsewhere', { devices: { own: lostAt('far'), other: lostAt('board') } }, false],
  ['the site has cooled down lately', { cooled: ['board'] }, true],
  ['both its sites have', { devices: { own: lostAt('far') }, cooled: ['board', 'far'] }, true],
  ['a value came back among others', { reversals: reversal('one', 'two') }, true],
  ['it had a part in that', { reversals: reversal('one', 'own') }, false],
  ['two of five have lost, at any site', { devices: { other: lostAt('far') }, working: 5 }, true],
  ['two of six have', { devices: { other: lostAt('far') }, working: 6 }, false],
])("a device's loss may be an accident if %s", (_, signs, expected) => {
  expect(judge(signs)).toBe(expected);
});

it('spares a device four losses in a row, and gives back what they cost once the site is found out', () => {
  let trust = INITIAL_TRUST;
  const allowances = Array.from({ length: 7 }, (_, hours) => {
    trust = lose(trust, testimony('board', 'salary', hours * HOUR), true);
    return leaseAllowance(trust, hours * HOUR);
  });
  expect(allowances).toEqual([...Array(6).fill(Infinity), 0]);
  const excused = applyTrustEvent(trust, { kind: 'excused', site: 'board', subject: 'salary' }, 7 * HOUR);
  expect(excused).toMatchObject({ trust_score: expect.closeTo(0.5), suspended_until: null });
});

it('knows that one batch can bring a loss at each of its sites', () => {
  expect([1, 2, 3].map((sites) => isNearStop(INITIAL_TRUST, sites))).toEqual([false, false, true]);
});
