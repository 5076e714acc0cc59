import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import fc from 'fast-check';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { observationSchema, safeParseEnvelope } from './envelope.js';
import { QUIET_PARSE } from './refusal.js';

const GOOD = {
  title: ['Koch', '  Köchin\u00ad  HF '],
  description: ['Sie kochen.\r\n\r\nWir zahlen.'],
  locations: [[{ city: 'Bern' }, { city: 'Basel', country: 'CH' }, { city: 'Bern' }]],
  employment_types: [['part_time', 'full_time']],
  workload: [{ max: 100, min: 80 }],
  salary: [{ min: 1, currency: 'CHF' }],
  valid_through: ['2027-03-01'],
  listing_status: ['open'],
};

const junk = fc.oneof(fc.constantFrom(undefined, null, '', [], {}, true), fc.jsonValue({ maxDepth: 2 }));
const mostly = (usual, ...rare) =>
  fc.oneof({ weight: 20, arbitrary: usual }, ...rare.map((arbitrary) => ({ weight: 1, arbitrary })));
/** An object that is now and then junk, or has one more member, of its own or inherited. */
const object = (usual, extras) =>
  mostly(
    usual,
    junk,
    fc
      .tuple(usual, fc.constantFrom(...extras), fc.boolean())
      .map(([members, extra, inherited]) =>
        inherited ? Object.assign(Object.create(extra), members) : { ...members, ...extra },
      ),
  );

function fieldOf(values) {
  const value = mostly(fc.constantFrom(...values), junk);
  const cell = object(fc.record({ value }), [
    { cleared: true },
    { value_hash: 'ab' },
    { cleared: undefined },
    { note: 1 },
  ]);
  return object(fc.record({ cell }), [
    { observed_at: '2027-01-03T09:00:00Z' },
    { evidence_ref_ids: ['e'] },
    { note: 1 },
  ]);
}

const fields = fc
  .shuffledSubarray(Object.keys(GOOD), { maxLength: 4 })
  .chain((keys) => fc.record(Object.fromEntries(keys.map((key) => [key, fieldOf(GOOD[key])]))));
const envelopes = object(
  fc.record({
    schema_version: mostly(fc.constant(1), junk),
    url: mostly(fc.constant('https://jobs.example.com/1'), junk),
    fields: object(fields, [{ status_id: {} }, ...PAYLOAD_KEYS.map((key) => ({ [key]: undefined }))]),
  }),
  [{ language: 'de' }, { language: 7 }, { notes: 'x' }, { chunk_refs: [{ id: 'c', text: 'a' }] }],
);

/** As JSON, so that the order of keys counts. */
const verdictOf = ({ success, output, issues }) =>
  JSON.stringify(success ? output : issues.map(({ message, path }) => [message, path?.map(({ key }) => key)]));

it('parses any envelope exactly as the schema does', () => {
  const counts = { true: 0, false: 0 };
  fc.assert(
    fc.property(envelopes, (envelope) => {
      const expected = v.safeParse(observationSchema, envelope, QUIET_PARSE);
      counts[expected.success] += 1;
      expect(verdictOf(safeParseEnvelope(envelope))).toBe(verdictOf(expected));
    }),
    { seed: 1, numRuns: 3_000 },
  );
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(500);
});
