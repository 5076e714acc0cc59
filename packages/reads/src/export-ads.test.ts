import { addDevice, observationOf } from '@jobcache/cache-kit';
import { addBoard, reportListing } from '@jobcache/sources';
import { parse } from 'csv-parse/sync';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { idOf, LONG_TEXT, takeDown, urlOf, useCache } from '../test/cache.js';
import { adRecordSchema, type ExportQuery, exportAds } from './index.js';

const cache = useCache();

async function exported(query?: ExportQuery): Promise<string> {
  let text = '';
  for await (const piece of exportAds(cache.database, query)) text += piece;
  return text;
}

const records = async (query?: ExportQuery) =>
  (await exported(query))
    .split('\n')
    .filter(Boolean)
    .map((line) => v.parse(adRecordSchema, JSON.parse(line)));
const rows = async (delimiter = ','): Promise<Record<string, string>[]> =>
  parse(await exported({ format: 'csv', delimiter: delimiter === ',' ? 'comma' : 'semicolon' }), {
    bom: true,
    columns: true,
    delimiter,
  });

it('writes every ad once, by id, reading only as far as its reader has got', async () => {
  const ids = await Promise.all(Array.from({ length: 1_001 }, (_, name) => cache.put(name, { title: 'Koch' })));
  expect((await records()).map((ad) => ad.ad_id)).toEqual(ids.sort());
  const statements = await cache.statementsOf(() => exportAds(cache.database).next());
  expect(statements.filter(({ sql }) => /from "?ads/.test(sql)).map(({ rows }) => rows.length)).toEqual([
    200, 200, 200,
  ]);
});

it('includes closed ads and inherited cells, takes filters, and leaves out what was taken down', async () => {
  await cache.put(1, { listing_status: 'closed' });
  await cache.put(1, { workplace: 'remote' }, { language: 'en' });
  await cache.put(1, { title: 'Cuisinier' }, { language: 'fr' });
  await takeDown(cache.database, await cache.put(2, { title: 'Koch' }));
  expect((await records()).map((ad) => ad.status)).toEqual(['closed', 'open', 'open']);
  expect(await records({ workplace: 'remote', language: 'fr' })).toMatchObject([{ ad_id: idOf(1, 'fr') }]);
  expect(() => exportAds(cache.database, { format: 'xlsx' })).toThrow(/^format /);
});

it.each([',', ';'])('writes CSV with "%s" that reads back the same', async (delimiter) => {
  const [title, description] = ['Köchin, "Chef"; 80%', 'One\n- two, three'];
  const locations = [{ city: 'Bern', postal_code: '3000', country: 'CH' }, { text: 'Thun' }];
  await cache.put(1, { title, description, locations, salary: { currency: 'CHF', min: 4500 } });
  expect(await rows(delimiter)).toMatchObject([
    { title, description, locations: '3000 Bern, CH | Thun', salary_min: '4500', salary_max: '' },
  ]);
  expect(await exported({ format: 'csv' })).toMatch(/^\ufeffad_id,[^\n]*\r\n.*\r\n$/s);
});

it.each(['=1+1', '+1', '-1', '@SUM(A1)', '＝1+1', '\t =1'])('keeps %j from running as a formula', async (text) => {
  await cache.put(1, { title: text, company: text, description: text, locations: [{ city: text }] });
  const safe = `'${text.trim()}`;
  expect(await rows()).toMatchObject([{ title: safe, company: safe, description: safe, locations: safe }]);
});

it('hides no formula from a spreadsheet that expects the other delimiter', async () => {
  await cache.put(1, { title: 'a;=1+1;b,=2', description: 'a\n=1+1\n-HYPERLINK(A1)\n- Java (Spring)' });
  const description = "a\n'=1+1\n'-HYPERLINK(A1)\n- Java (Spring)";
  expect(await rows()).toMatchObject([{ title: "a;'=1+1;b,=2", description }]);
  expect(await rows(';')).toMatchObject([{ title: "a;=1+1;b,'=2", description }]);
});

it('cuts a text that no spreadsheet cell holds, and says so', async () => {
  const description = 'a'.repeat(40_000);
  await cache.put(1, { description });
  expect((await rows())[0]?.description).toMatch(/^a{32000} \[cut here/);
  expect((await records())[0]?.payload.description).toBe(description);
});

it('takes q, and gives the ads of one job one id', async () => {
  const job = { title: 'Pflegefachfrau', company: 'Acme', description: LONG_TEXT, locations: [{ text: 'Genève' }] };
  const ids = [await cache.put(1, job), await cache.put(0, job, { url: 'https://board.example.org/ad/7' })];
  await cache.put(2, { title: 'Koch' });
  for (const query of [{ q: 'pflege' }, { place: 'Genf' }]) {
    const rows = (await exported(query))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows).toMatchObject(ids.toSorted().map((ad_id) => ({ ad_id, job_id: rows[0].job_id, source: null })));
  }
  expect(await exported({ q: 'pflege -acme' })).toBe('');
});

it('names the source of an ad, by which search filters too, also if the ad came first', async () => {
  await Promise.all([1, 2].map((name) => cache.put(name, { title: `Koch ${name}` })));
  await cache.titles({});
  const adapter = { name: 'board', version: '1' };
  const { source_id } = await addBoard(cache.database, { url: 'https://jobs.example.com/feed', name: 'acme', adapter });
  const device = await addDevice(cache.database, 'a', [adapter]);
  const { lease_id } = await device.leaseOne();
  const ads = [{ url: urlOf(1), language: 'de', fingerprint: 'one' }];
  const { device_id, session_id } = device;
  const { leases } = await reportListing(cache.database, {
    device_id,
    session_id,
    lease_id,
    complete: true,
    last: true,
    ads,
  });
  await device.submit(leases[0], observationOf(urlOf(1), { title: 'Koch 1' }));

  expect(JSON.parse(await exported({ source: source_id }))).toMatchObject({
    ad_id: idOf(1),
    source: 'acme',
    source_id,
  });
  expect(await cache.titles({ source: 'acme' })).toEqual(['Koch 1']);
  await expect(cache.titles({ source: 'nobody' })).rejects.toMatchObject({ code: 'unknown_source', path: 'source' });
});
