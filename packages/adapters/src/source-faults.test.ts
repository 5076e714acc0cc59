import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readPage } from '../test/sites.js';

const FOLDER = new URL('../fixtures/source-faults/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const expectedOf = (name) => JSON.parse(fixture(name.replace(/\.\w+$/, '.expected.json')));
const NAMES = readdirSync(FOLDER);

it.each(NAMES.filter((name) => name.endsWith('.html')))('gives exactly the expected payload of %s', (name) => {
  const html = fixture(name);
  expect(readPage(html, /rel="canonical" href="([^"]+)/.exec(html)[1])).toEqual(expectedOf(name));
});
