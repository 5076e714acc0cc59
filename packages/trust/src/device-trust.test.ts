import { DAY, MINUTE } from '@jobcache/observation-schema';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyTrustEvent, INITIAL_TRUST, leaseAllowance, spotCheckChance } from './index.js';

const after = (kinds, trust = INITIAL_TRUST, gap = MINUTE) =>
  kinds.reduce((before, kind, index) => applyTrustEvent(before, { kind, refund: 0.025 }, index * gap), trust);

it.each([
  [['observed'], 0.5],
  [['agreement'], 0.51],
  [['conflict'], 0.475],
  [['schema_drift'], 0.475],
  [['conflict', 'win'], 0.5],
  [['conflict', 'refund'], 0.5],
  [['loss'], 0.35],
  [['violation'], 0.35],
  [['loss', 'loss', 'conflict'], 0.245],
])('scores %j at %d', (kinds, score) => {
  expect(after(kinds).trust_score).toBeCloseTo(score, 12);
});

it('lowers a score no further than 0.3 by conflicts alone', () => {
  expect(after(Array(50).fill('conflict')).trust_score).toBe(0.3);
});

it('takes one refusal penalty a minute', () => {
  expect(after(['violation', 'violation', 'schema_drift'], INITIAL_TRUST, 1).trust_score).toBe(0.35);
});

it('gives a device no leases for a day after its third loss, and then one at a time until it recovers', () => {
  expect(leaseAllowance(after(['loss', 'loss']), 0)).toBe(Infinity);
  const stopped = after(['loss', 'loss', 'loss'], INITIAL_TRUST, 0);
  expect([DAY - 1, DAY].map((now) => leaseAllowance(stopped, now))).toEqual([0, 1]);
  expect(leaseAllowance(after(['agreement', 'agreement'], stopped), DAY)).toBe(Infinity);
});

it('checks one write in twenty even of a fully trusted device', () => {
  expect([0.5, 1].map((trust_score) => spotCheckChance({ trust_score }))).toEqual([0.5, 0.05]);
});

it('never stops a device that has neither lost nor broken a rule', () => {
  const harmless = fc.constantFrom('observed', 'agreement', 'conflict', 'schema_drift', 'win', 'refund');
  const property = fc.property(fc.array(harmless, { maxLength: 200, size: 'max' }), (kinds) => {
    const trust = after(kinds);
    return trust.trust_score >= 0.3 && trust.trust_score <= 1 && leaseAllowance(trust, 0) === Infinity;
  });
  fc.assert(property, { seed: 1 });
});
