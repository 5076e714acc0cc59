import { expect, it } from 'vitest';
import { fuzzUnderCaps } from './capped-fuzz.js';

it('gets only results and clean refusals from mutated and hostile input, within the caps', async () => {
  const verdicts = await fuzzUnderCaps(1_500);
  const seen = (...codes) => Object.fromEntries(codes.map((code) => [code, expect.any(Number)]));
  expect(verdicts).toMatchObject({
    envelopes: seen('accepted', 'invalid_value', 'metadata_in_payload', 'dangling_reference'),
    bodies: seen('accepted', 'invalid_json'),
    'lease ids': seen('accepted', 'unknown_lease'),
    'hostile shapes': seen('body_too_deep', 'body_too_large', 'observation_too_large'),
  });
});
