import { expect, it } from 'vitest';
import { retryAfterOf } from './host-turns.js';

const date = 'Mon, 04 Jan 2027 09:00:00 GMT';

it.each([
  [429, { 'retry-after': '120' }, 120],
  [503, { 'retry-after': 'Mon, 04 Jan 2027 09:01:30 GMT', date }, 90],
  [429, { 'retry-after': 'soon' }, 10],
  [429, {}, 10],
  [503, {}, undefined],
  [200, { 'retry-after': '5' }, undefined],
])('takes status %i with %j as a pause of %s seconds', (status, headers, seconds) => {
  expect(retryAfterOf({ status, headers })).toBe(seconds);
});
