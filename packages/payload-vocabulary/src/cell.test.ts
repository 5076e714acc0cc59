import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  canonicalJson,
  canonicalLine,
  canonicalText,
  canonicalValue,
  decodeCell,
  digestCell,
  encodeCell,
  hashCell,
  resolvePayload,
  sha256,
} from './index.js';
import { sha256 as portable } from './platform-portable.js';

const digest = (text) => createHash('sha256').update(text).digest('hex');
const awkward = fc.constantFrom(...'aZü–€"\\ \n\r\t\u00a0\u00ad\u200b\ufeff\u2028\u0085\u0301\u0001😀'.match(/./gsu));
const texts = fc
  .tuple(
    fc.constantFrom('', 'Wort '.repeat(60)),
    fc.string({ unit: awkward, maxLength: 6 }),
    fc.constantFrom('', 'x', ' Wort'.repeat(60)),
  )
  .map((parts) => parts.join(''));
const seeded = { seed: 1, numRuns: 3_000 };

describe('canonical values', () => {
  it.each([
    ['title', ' Pflege\u00adfach\u00a0 Zu\u0308rich\n', 'Pflegefach Zürich'],
    ['description', 'a \r\n\r\n\tb\u200b  c\n', 'a\nb c'],
    ['employment_types', ['part_time', 'full_time', 'part_time'], ['full_time', 'part_time']],
    [
      'locations',
      [{ text: 'Bern ' }, { country: 'CH', city: 'Zug' }, { text: 'Bern' }],
      [{ city: 'Zug', country: 'CH' }, { text: 'Bern' }],
    ],
    ['date_posted', '2028-02-29', '2028-02-29'],
  ])('settles the form of a %s', (key, value, canonical) => expect(canonicalValue(key, value)).toEqual(canonical));

  it.each([
    ['title', null],
    ['title', ' \u200b '],
    ['title', 'a\0b'],
    ['description', `${'a'.repeat(300)}\ud800`],
    ['locations', []],
    ['locations', [{}]],
    ['locations', [{ text: 'Bern', city: 'Bern' }]],
    ['locations', [{ country: 'Schweiz' }]],
    ['workload', { min: 100, max: 80 }],
    ['salary', { currency: 'CHF' }],
    ['salary', { currency: 'CHF', min: 0 }],
    ['date_posted', '2027-02-29'],
    ['date_posted', '2027-13-01'],
    ['date_posted', '2027-01-00'],
    ['valid_through', '1999-12-31'],
  ])('refuses the %s %j', (key, value) => expect(canonicalValue(key, value)).toBeUndefined());

  it('gives plain text the form that any other text would get', () => {
    const line = (text) =>
      text
        .replace(/\u00ad|\u200b|\ufeff/g, '')
        .replace(/\p{White_Space}+/gu, ' ')
        .trim()
        .normalize('NFC');
    fc.assert(
      fc.property(texts, (text) => {
        expect(canonicalLine(text)).toBe(line(text));
        expect(canonicalText(text)).toBe(
          text
            .split(/[\n\r\u0085\u2028]/)
            .map(line)
            .filter(Boolean)
            .join('\n'),
        );
      }),
      seeded,
    );
  });

  it('cuts a pile of combining marks short', () => {
    expect(canonicalLine(`x${'\u0316\u00ad'.repeat(50_000)}`)).toBe(`x${'\u0316'.repeat(30)}`);
  });
});

describe('hashes', () => {
  it('are SHA-256 over RFC 8785 JSON, whatever the order of the keys', () => {
    const value = { period: 'year', min: 82000.0, currency: 'CHF', max: 9.65e4 };
    const json = '{"currency":"CHF","max":96500,"min":82000,"period":"year"}';
    expect([hashCell('salary', { value }), canonicalJson(value)]).toEqual([digest(json), json]);
    expect(
      hashCell('locations', { value: [{ region: 'ZH', postal_code: '8008', country: 'CH', city: 'Zürich' }] }),
    ).toBe(digest('[{"city":"Zürich","country":"CH","postal_code":"8008","region":"ZH"}]'));
  });

  it('tell a cleared cell from every value', () => {
    expect(hashCell('title', { cleared: true })).not.toBe(hashCell('title', { value: '{"cleared":true}' }));
    expect(decodeCell(encodeCell({ cleared: true }))).toEqual({ cleared: true });
  });

  it('cover the same bytes as JSON.stringify gives, in Node and in a Worker', () => {
    fc.assert(
      fc.property(texts, (value) => {
        expect(encodeCell({ value })).toBe(JSON.stringify(value));
        expect(digestCell({ value }).hash).toBe(digest(JSON.stringify(value)));
        expect([portable(value), portable(Buffer.from(value))]).toEqual([sha256(value), sha256(value)]);
      }),
      seeded,
    );
  });

  it('are right for every UTF-16 unit in a long text', () => {
    const withUnit = Array.from({ length: 2 ** 16 }, (_, unit) => `${'a'.repeat(256)}${String.fromCharCode(unit)}a`);
    const wrong = [...withUnit, '€'.repeat(200_000)].filter(
      (value) => digestCell({ value }).hash !== digest(JSON.stringify(value)),
    );
    expect(wrong).toEqual([]);
  });
});

it('resolves role -> ad -> workspace job, says which level gave each cell, and lets a cleared cell block', () => {
  const salary = { value: { currency: 'CHF', min: 1 } };
  expect(
    resolvePayload({
      role: { workplace: { value: 'remote' }, salary, title: { value: 'role' } },
      ad: { salary: { cleared: true }, title: { value: 'ad' }, company: { value: 'Muster AG' } },
      workspaceJob: { title: { value: 'mine' } },
    }),
  ).toEqual({
    payload: { title: 'mine', company: 'Muster AG', workplace: 'remote' },
    levels: { title: 'workspaceJob', company: 'ad', workplace: 'role', salary: 'ad' },
  });
});
