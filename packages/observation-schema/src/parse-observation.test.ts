import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseObservation } from './index.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const title = (cell, rest) => ({ fields: { title: { cell, ...rest } } });
const envelope = (rest) => ({
  schema_version: 1,
  url: 'https://jobs.example.com/1',
  ...title({ value: 'Koch' }),
  ...rest,
});
const annotated = (value) => ({ annotations: [{ id: 'n', kind: 'remark', value }] });
const loop = {};
loop.again = loop;

it('gives each value its canonical text, its hash and its time', () => {
  const { fields, language } = parseObservation(
    envelope({
      language: 'de-CH',
      observed_at: '2027-01-03T10:00:00+01:00',
      fields: {
        title: { cell: { value: ' Koch\u00a0 EFZ', value_hash: sha256('"Koch EFZ"').toUpperCase() } },
        salary: { cell: { cleared: true }, observed_at: '2027-01-02T00:00:00Z' },
      },
    }),
  );
  expect(language).toBe('de');
  expect(fields.map(({ key, json, hash, observedAt }) => [key, json, hash, observedAt])).toEqual([
    ['title', '"Koch EFZ"', sha256('"Koch EFZ"'), Date.UTC(2027, 0, 3, 9)],
    ['salary', '{"cleared":true}', sha256('{"cleared":true}'), Date.UTC(2027, 0, 2)],
  ]);
});

it('gives two spellings of a URL one identity, and an ad without a language `und`', () => {
  const plain = parseObservation(envelope());
  const tracked = parseObservation(envelope({ url: 'https://JOBS.example.com/1?utm_source=x' }));
  expect([tracked.digest, tracked.language]).toEqual([plain.digest, 'und']);
  expect(parseObservation(envelope({ url: 'https://jobs.example.com/2' })).digest).not.toBe(plain.digest);
});

it.each([
  ['unsupported_schema_version', 'schema_version', { schema_version: 2 }],
  ['invalid_url', 'url', { url: 'mailto:jobs@example.com' }],
  ['invalid_observation', 'fields', { fields: {} }],
  ['invalid_observation', 'fields.title.cell', title({ value: 'Koch', cleared: true })],
  ['invalid_observation', 'observed_at', { observed_at: '2027-01-03T09:00:00' }],
  ['unknown_payload_key', 'fields.mood', { fields: { mood: { cell: { value: 'good' } } } }],
  ['metadata_in_payload', 'fields.status_id', { fields: { status_id: { cell: { value: 3 } } } }],
  ['metadata_in_payload', 'annotations.0.value.a.0.workspace_id', annotated({ a: [{ workspace_id: 1 }] })],
  ['invalid_value', 'fields.title.cell.value', title({ value: 'a\0b' })],
  ['invalid_value', 'annotations.0.value', annotated(1n)],
  ['invalid_value', 'annotations.0.value.a.1', annotated({ a: [1, Object(2n)] })],
  ['invalid_value', 'annotations.0.value', annotated(() => 1)],
  ['invalid_value', 'annotations.0.value', annotated(Symbol('s'))],
  ['invalid_value', 'annotations.0.value.a', annotated({ a: Number.NaN })],
  ['invalid_value', 'annotations.0.value.toJSON', annotated({ toJSON: () => 1n })],
  ['hash_mismatch', 'fields.title.cell.value_hash', title({ value: 'Koch', value_hash: sha256('Koch') })],
  ['hash_mismatch', 'chunk_refs.0.sha256', { chunk_refs: [{ id: 'c', text: 'a', sha256: sha256('b') }] }],
  ['dangling_reference', 'fields.title.evidence_ref_ids.0', title({ value: 'Koch' }, { evidence_ref_ids: ['e'] })],
  ['duplicate_reference', 'chunk_refs.1.id', { chunk_refs: ['a', 'b'].map((text) => ({ id: 'c', text })) }],
  ['observation_too_large', 'fields.title.cell.value', title({ value: 'x'.repeat(2_001) })],
  ['observation_too_large', 'annotations.0.value', annotated('x'.repeat(8_000))],
  ['observation_too_large', `annotations.0.value${'.again'.repeat(13)}`, annotated(loop)],
])('refuses with %s at %s (%#)', (code, path, rest) => {
  expect(parseObservation(envelope(rest))).toMatchObject({ ok: false, error: { code, path } });
});

it('takes values at their limits', () => {
  const longest = envelope({ ...title({ value: 'x'.repeat(2_000) }), ...annotated('x'.repeat(7_998)) });
  expect(parseObservation(longest).ok).toBe(true);
});

it('never repeats a value in a refusal', () => {
  const { error } = parseObservation(envelope({ fields: { workplace: { cell: { value: 'my secret' } } } }));
  expect(error.code).toBe('invalid_value');
  expect(JSON.stringify(error)).not.toContain('secret');
});

it('answers anything that a program can pass, wherever it stands, without throwing', () => {
  const anything = fc.anything({
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withNullPrototype: true,
    withSparseArray: true,
  });
  fc.assert(
    fc.property(anything, (value) => {
      const places = [annotated(value), title({ value }), { fields: value }, { extra: value }, { embeddings: [value] }];
      for (const input of [value, ...places.map(envelope)]) expect(typeof parseObservation(input).ok).toBe('boolean');
    }),
    { seed: 1, numRuns: 500, examples: [[new BigInt64Array(1)]] },
  );
});
