import { expect, it } from 'vitest';
import { isSamePlace } from './same-place.js';

const locationOf = (place) => (typeof place === 'string' ? { text: place } : place);

it.each([
  ['York', 'New York', false],
  ['Washington', 'Seattle, Washington', false],
  ['London', 'London, Ontario', false],
  ['London, UK', 'London, Ontario', false],
  ['London, UK', 'London, Canada', false],
  ['Portland, OR', 'Portland, ME', false],
  ['Bern', 'Muri bei Bern', false],
  ['Frankfurt', 'Frankfurt (Oder)', false],
  ['Basel', 'Basel Strasse 4, 6003 Luzern', false],
  ['8107 Buchs', '9470 Buchs', false],
  [{ city: 'York' }, { city: 'New York' }, false],
  [{ city: 'London' }, { city: 'London', region: 'Ontario' }, false],
  [{ city: 'London', country: 'GB' }, 'London, Canada', false],
  ['Zürich', 'Hardstrasse 5, CH-8005 Zurich', true],
  ['Zürich', 'Zurich, Switzerland', true],
  ['New York, NY', '350 Fifth Avenue, New York, NY 10118', true],
  [{ city: 'Genève', country: 'CH' }, 'Rue du Rhône 8, 1204 Genève, Suisse', true],
  [{ city: 'Baden', region: 'AG', country: 'CH' }, { city: 'Baden', country: 'CH' }, true],
])('%j and %j: %s', (a, b, same) => {
  const [x, y] = [a, b].map(locationOf);
  expect([isSamePlace(x, y), isSamePlace(y, x)]).toEqual([same, same]);
});
