import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeCursor, encodeCursor } from './cursor.js';

const positions = fc.array(fc.maxSafeNat(), { minLength: 1, maxLength: 2 });
const SEEDED = { seed: 6, numRuns: 1_000 };

it('gives back the position that went in', () => {
  fc.assert(
    fc.property(positions, (position) => {
      expect(decodeCursor('scope', encodeCursor('scope', position))).toEqual(position);
    }),
    SEEDED,
  );
});

it('refuses a cursor that was cut, added to or changed', () => {
  const damage = fc.tuple(fc.nat(40), fc.nat(40), fc.string({ unit: 'binary', maxLength: 3 }));
  fc.assert(
    fc.property(positions, damage, (position, [at, cut, added]) => {
      const cursor = encodeCursor('scope', position);
      const damaged = cursor.slice(0, at) + added + cursor.slice(at + cut);
      fc.pre(damaged !== cursor);
      expect(() => decodeCursor('scope', damaged)).toThrow(expect.objectContaining({ code: 'invalid_cursor' }));
    }),
    SEEDED,
  );
});
