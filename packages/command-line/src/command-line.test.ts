import { expect, it } from 'vitest';
import { printable, wholeNumber } from './index.js';

it('takes whole numbers up to both ends of their range', () => {
  expect(['1', ' 07 ', '300'].map(wholeNumber(1, 300))).toEqual([1, 7, 300]);
});

it.each(['0', '301', '', '-1', '1.5', '1e2', '0x10', 'ten'])('refuses "%s", and names the range', (text) => {
  expect(() => wholeNumber(1, 300)(text)).toThrow('Give a whole number from 1 to 300.');
});

it('refuses a number that would be rounded', () => {
  expect(() => wholeNumber()('9007199254740993')).toThrow('Give a whole number from 0.');
});

it('prints any value as one line that cannot steer a terminal', () => {
  expect(['a\x1b[2J\r\nb\x9b', null, { a: '\x85' }, 0].map(printable)).toEqual(['a [2J  b ', '-', '{"a":" "}', '0']);
});
