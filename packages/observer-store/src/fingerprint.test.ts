import { expect, it } from 'vitest';
import { canonicalJson, fingerprint } from './index.js';

it('hashes as the original does', () => {
  expect(fingerprint(['café', null, 3600])).toBe('97f4d0b5c65959cc38a97593');
});

it('sorts keys and escapes everything outside printable ASCII', () => {
  expect(canonicalJson({ b: '\x7f😀\n', a: { 10: 1, 9: [true] } })).toBe(
    '{"a":{"10":1,"9":[true]},"b":"\\u007f\\ud83d\\ude00\\n"}',
  );
});
