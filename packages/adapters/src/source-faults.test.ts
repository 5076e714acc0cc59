import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { list, payloadOf, read, readPage, reply, workdayTenant } from '../test/sites.js';
import { recognizeBoard } from './index.js';

const FOLDER = new URL('../fixtures/source-faults/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const expectedOf = (name) => JSON.parse(fixture(name.replace(/\.\w+$/, '.expected.json')));
const NAMES = readdirSync(FOLDER);

it.each(NAMES.filter((name) => name.endsWith('.html')))('gives exactly the expected payload of %s', (name) => {
  const html = fixture(name);
  expect(readPage(html, /rel="canonical" href="([^"]+)/.exec(html)[1])).toEqual(expectedOf(name));
});

it.each(NAMES.filter((name) => /(?<!expected)\.json$/.test(name)))('reads the source of %s', async (name) => {
  const { url, responses, workday, adapter = recognizeBoard(url).adapter.name, read: one } = JSON.parse(fixture(name));
  const answer = (request) => {
    const found = responses.find(({ contains }) => request.url.includes(contains)) ?? { status: 404 };
    return reply(found.status ?? 200, found.body, { url: found.landed ?? request.url });
  };
  const site = workday ? workdayTenant(workday) : answer;
  const result = await (one ? read(adapter, { url }, site) : list(adapter, url, site));
  const { first: { locations_mention = [], countries, ...values } = {}, ...expected } = expectedOf(name);
  expect({ ...result, ads: result.entries?.length, error: result.error?.code }).toMatchObject(expected);

  const fragment = result.fragment ?? result.entries?.[0]?.fragment;
  const payload = fragment ? { language: fragment.language, ...payloadOf(fragment) } : {};
  expect(payload).toMatchObject(values);
  for (const place of locations_mention) expect(JSON.stringify(payload.locations)).toContain(place);
  if (countries) expect(payload.locations.map(({ country }) => country)).toEqual(countries);
});
