import fc from 'fast-check';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { markDifferences, markEdits } from './diff.js';

const sides = (before, after) => markDifferences(before, after).map((side) => render(h('p', null, side)));
const textOf = (html) => html.replace(/<summary>.*?<\/summary>|<[^>]*>/g, '');

it('loses and adds nothing on either side', () => {
  const words = fc.array(
    fc.constantFrom('Zürich', '82,000', ' ', '\n', '–', '😀', 'word '.repeat(200), 'x'.repeat(700)),
  );
  const text = words.map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (before, after) => {
      expect(sides(before, after).map(textOf)).toEqual([before, after]);
    }),
    { seed: 6, numRuns: 50 },
  );
});

it('keeps the words of a rewritten phrase together', () => {
  expect(render(h('p', null, markEdits('A junior cook in Bern', 'A head chef in Bern')))).toBe(
    '<p>A <del>junior cook</del><ins>head chef</ins> in Bern</p>',
  );
});

it('folds a long stretch that both sides share', () => {
  const shared = 'same '.repeat(500);
  expect(sides(`${shared}old`, `${shared}new`)[1]).toMatch(/<details.*<\/details>(same )+<ins>new<\/ins>/);
});

it('marks as a whole two long texts that have little in common', () => {
  const [before, after] = ['a', 'b'].map((letter) => `${letter} `.repeat(100_000));
  expect(sides(before, after)).toEqual([`<p><del>${before}</del></p>`, `<p><ins>${after}</ins></p>`]);
});
