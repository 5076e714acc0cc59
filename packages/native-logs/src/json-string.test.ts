import fc from 'fast-check';
import { expect, it } from 'vitest';
import { measureString } from './json-string.js';

it('measures any string as decoding it would, unless it has a \\u escape', () => {
  const unit = fc.oneof(fc.constantFrom(...'"\\\n\tu#]!['), fc.string({ unit: 'grapheme', maxLength: 2 }));
  fc.assert(
    fc.property(fc.array(unit, { maxLength: 40 }), (units) => {
      const text = units.join('');
      const json = Buffer.from(`${JSON.stringify(text)}}]}`);
      expect(measureString(json, 1)).toEqual({ end: json.length - 4, bytes: Buffer.byteLength(text) });
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(['"a\\u001b"}]}', '"never ends\\"}]}'].map((json) => measureString(Buffer.from(json), 1))).toEqual([
    undefined,
    undefined,
  ]);
});
