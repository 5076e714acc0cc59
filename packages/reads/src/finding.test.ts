import { importObservation, observationOf } from '@jobcache/cache-kit';
import { DAY } from '@jobcache/observation-schema';
import { describe, expect, it } from 'vitest';
import { LONG_TEXT, useCache } from '../test/cache.js';
import { type SearchQuery, searchAds } from './index.js';

const cache = useCache();

async function putTitles(titles: string[]): Promise<void> {
  await Promise.all(titles.map((title, name) => cache.put(name, { title })));
}

async function expectFinds(cases: [SearchQuery | string, string[]][]): Promise<void> {
  for (const [query, titles] of cases) {
    const found = await cache.titles(typeof query === 'string' ? { q: query } : query);
    expect.soft(found.sort(), JSON.stringify(query)).toEqual(titles.sort());
  }
}

describe('words', () => {
  it('rank by tiers, and then by the day of posting', async () => {
    const ads = [
      { title: 'Data Engineers', date_posted: '2026-03-01' },
      { title: 'Senior Data-Engineer/in (m/w/d)', date_posted: '2026-02-01' },
      { title: 'Dataengineer', date_posted: '2026-06-01' },
      { title: 'Big Data Engineering Lead', date_posted: '2026-05-01' },
      { title: 'Engineer', company: 'Data AG', date_posted: '2026-07-01' },
      { title: 'Koch', description: 'No data, and no engineers.' },
    ];
    for (const at of [3, 0, 5, 2, 4, 1]) await cache.put(at, ads[at]);
    const titles = ads.map((ad) => ad.title);
    expect(await cache.titles({ q: 'data engineer' })).toEqual(titles);
    expect(await cache.titles({ q: 'data engineer', sort: 'posted' })).toEqual(
      [5, 4, 2, 3, 0, 1].map((at) => titles[at]),
    );
  });

  it('are found in compounds, joined and split, from five letters', async () => {
    await putTitles([
      ...['Pflegefachfrau', 'Altenpfleger', 'Full-Stack Developer', 'Fullstackentwickler', 'Frontend Lead Bern'],
      ...[
        'Senior JavaScript Developer',
        'Senior Java Developer',
        'Maintenance',
        'Gesamtprojekt-Leiterin',
        'Gebäudetechnik',
        'SAP S/4 HANA',
      ],
    ]);
    await expectFinds([
      ['pflege', ['Pflegefachfrau', 'Altenpfleger']],
      ['fullstack', ['Full-Stack Developer', 'Fullstackentwickler']],
      ['full stack', ['Full-Stack Developer', 'Fullstackentwickler']],
      ['bern front end', ['Frontend Lead Bern']],
      ['developer fullstack', ['Full-Stack Developer']],
      ['projektleiter', ['Gesamtprojekt-Leiterin']],
      ['gebaeude', ['Gebäudetechnik']],
      ['s4hana', ['SAP S/4 HANA']],
      ['java', ['Senior Java Developer']],
      ['senior java', ['Senior Java Developer']],
      ['ai', []],
    ]);
  });

  it('are read with phrases, exclusions and alternatives', async () => {
    await cache.put(1, { title: 'Koch', description: 'Night shifts, and a free lunch' });
    await cache.put(2, { title: 'Kellner', description: 'No shift at night', company: 'Lunch AG' });
    await cache.put(3, { title: 'Hilfskellner 80 -100%', company: 'Night', description: 'Shift work' });
    await expectFinds([
      ['"night shift"', ['Koch']],
      ['„night shift“', ['Koch']],
      ['night -"night shift"', ['Kellner', 'Hilfskellner 80 -100%']],
      ['-kellner', ['Koch']],
      ['"kellner"', ['Kellner']],
      ['koch OR kellner lunch', ['Koch', 'Kellner']],
      ['"free lunch" OR "shift work"', ['Koch', 'Hilfskellner 80 -100%']],
      ['kellner 80 -100%', ['Hilfskellner 80 -100%']],
      ['koch AND lunch', ['Koch']],
      ['OR koch OR - "', ['Koch']],
    ]);
  });

  it('are corrected only if no ad holds them, and the reply says so', async () => {
    await putTitles(['Python Developer', 'Kubernetes Architect', 'Tester', 'Tester', 'Texter']);
    const search = (q: string) => searchAds(cache.database, { q });
    expect(await search('pyhton develloper')).toMatchObject({
      total: 1,
      corrections: [
        { from: 'pyhton', to: 'python' },
        { from: 'develloper', to: 'developer' },
      ],
    });
    expect((await search('kuberneits')).corrections).toEqual([{ from: 'kuberneits', to: 'kubernetes' }]);
    expect((await search('phyton')).corrections).toEqual([{ from: 'phyton', to: 'python' }]);
    expect((await search('tezter')).corrections).toEqual([{ from: 'tezter', to: 'tester' }]);
    expect(await search('texter')).toMatchObject({ total: 1, corrections: [] });
    expect(await search('"pyhton"')).toMatchObject({ total: 0, corrections: [] });
    await cache.put(0, { title: 'Koch' });
    expect(await search('pyhton')).toMatchObject({ total: 0, corrections: [] });
  });
});

describe('places', () => {
  const putPlaces = (texts: string[]) =>
    Promise.all(texts.map((text, name) => cache.put(name, { title: text, locations: [{ text }] })));

  it('are found by any of their names, their region and their country', async () => {
    const list = 'Salt Lake City, San Francisco';
    await putPlaces([
      ...['Genève', 'Route de Genève 5, 1003 Lausanne', 'Geneva, NY', 'London, UK', 'London, Ontario', 'NYC', 'York'],
      ...[list, 'Newark, DE', 'München', 'Remote in USA', 'Wangen bei Olten', 'Hinterpfuiteufel'],
    ]);
    await expectFinds([
      [{ place: 'Genf' }, ['Genève']],
      [{ place: 'GB' }, ['London, UK', 'York']],
      [{ place: 'London' }, ['London, UK', 'London, Ontario']],
      [{ place: 'London, Canada' }, ['London, Ontario']],
      [{ place: 'York' }, ['York']],
      [{ place: 'new york' }, ['NYC']],
      [{ place: 'Salt Francisco' }, []],
      [{ place: 'San Francisco' }, [list]],
      [{ place: 'Utah' }, [list]],
      [{ place: 'Deutschland' }, ['München']],
      [{ place: 'ch' }, ['Genève', 'Route de Genève 5, 1003 Lausanne', 'Wangen bei Olten']],
      [
        { place: ['Wangen', 'hinterpfuiteufel', '1003'] },
        ['Wangen bei Olten', 'Hinterpfuiteufel', 'Route de Genève 5, 1003 Lausanne'],
      ],
      [{ workplace: 'remote' }, ['Remote in USA']],
      ['muenchen OR geneva munich', ['München']],
    ]);
  });

  it('are found with the words that people put around their names', async () => {
    await putPlaces(['Zürich', 'Winterthur', 'Remote in USA', 'Mumbai', 'Canton, OH', 'Akron, OH', '79098 Freiburg']);
    await expectFinds([
      [{ place: 'Raum Zürich' }, ['Zürich']],
      [{ place: 'Greater Zurich Area, Switzerland' }, ['Zürich']],
      [{ place: 'Kanton Zürich' }, ['Zürich', 'Winterthur']],
      [{ place: 'Canton, OH' }, ['Canton, OH']],
      [{ place: 'IN' }, ['Mumbai']],
      [{ place: 'DE' }, ['79098 Freiburg']],
      [{ near: 'Freiburg im Breisgau' }, ['79098 Freiburg']],
      [{ near: 'Freiburg' }, ['79098 Freiburg']],
    ]);
  });

  it("are settled by a Swiss postal code, or by the country of the ad's domain", async () => {
    const swiss = ['5610 Wohlen', 'Kemptpark 9, 8310 Kemptthal', '4153 Reinach', 'Ostschweiz', 'Freiburg', 'Perlen LU'];
    for (const [name, text] of [...swiss, '8010 Graz', 'Remote'].entries()) {
      const observation = observationOf(`https://jobs.example.ch/${name}`, { title: text, locations: [{ text }] });
      await importObservation(cache.database, 1, observation);
    }
    await putPlaces(['8310 Irgendwo']);
    await expectFinds([
      [{ place: 'CH' }, swiss],
      [{ place: 'Aargau' }, ['5610 Wohlen']],
      [{ place: 'Kanton Luzern' }, ['Perlen LU']],
      [{ near: 'Zurich', radius_km: 30 }, ['5610 Wohlen', 'Kemptpark 9, 8310 Kemptthal']],
      [{ near: 'Basel' }, ['4153 Reinach']],
    ]);
  });

  it('are found around a town, which must be known and clear', async () => {
    const near = ['Winterthur', 'Hardstrasse 5, 8005 Zürich', 'Bern oder Baden', 'Zürich-Flughafen', '8630 Rüti ZH'];
    await putPlaces([...near, 'Bern', 'Baden', 'Zürichstrasse 1, 6004 Luzern', 'Lake Zurich, IL']);
    await expectFinds([
      [{ near: 'Zurich', radius_km: 30 }, near],
      [{ near: 'Berne, Suisse', radius_km: 0 }, ['Bern', 'Bern oder Baden']],
    ]);
    for (const [near, message] of [
      ['Nirgendwohausen', /near "Nirgendwohausen" is not/],
      ['Springfield', /ambiguous: say "Springfield, Missouri"/],
    ])
      await expect(cache.titles({ near })).rejects.toMatchObject({
        path: 'near',
        message: expect.stringMatching(message),
      });
  });
});

it('filters by company, by the day of posting or else of first sight, and by pay in any period', async () => {
  const pay = (min: number, period: string, currency = 'CHF') => ({ salary: { currency, min, period } });
  await cache.put(1, { title: 'A', company: 'Müller & Co. AG', date_posted: '2026-12-28', ...pay(9_500, 'month') });
  await cache.put(2, { title: 'B', company: 'Müllerei', date_posted: '2026-12-27', ...pay(48, 'hour') });
  await cache.put(3, { title: 'C', ...pay(200_000, 'year', 'EUR') });
  await expectFinds([
    [{ company: 'mueller' }, ['A']],
    [{ company: ['Müller & Co. AG', 'müllerei'] }, ['A', 'B']],
    [{ posted_since: '7d' }, ['A', 'C']],
    [{ posted_since: '2027-01-04' }, ['C']],
    [{ pay_min: 100_000, pay_currency: 'CHF' }, ['A']],
    [{ pay_min: 8_320, pay_currency: 'CHF', pay_period: 'month' }, ['A', 'B']],
    [{ pay_period: 'hour' }, ['B']],
  ]);
  cache.clock.advance(DAY);
  await cache.put(2, { department: 'Changed, and no newer for it' });
  await expectFinds([[{ posted_since: '7d' }, ['C']]]);
  expect(await cache.titles({})).toEqual(['C', 'A', 'B']);
});

it('counts each job once, in the total and for each value of a facet', async () => {
  const job = { title: 'Nurse', company: 'Acme', description: LONG_TEXT, locations: [{ text: 'Genf / Bern' }] };
  await cache.put(1, job);
  await cache.put(1, job, { language: 'fr' });
  await cache.put(2, {
    title: 'Nurse',
    company: 'Beta',
    locations: [{ city: 'Geneva', country: 'CH' }],
    workplace: 'hybrid',
  });
  await cache.put(3, { title: 'Koch', company: 'Beta' });
  const facets = 'company,place,workplace,employment_type,language';
  const counted = (entries: object) => Object.entries(entries).map(([value, count]) => ({ value, count }));
  expect(await searchAds(cache.database, { q: 'nurse', facets, limit: 1 })).toMatchObject({
    total: 2,
    estimated: false,
    facets: {
      company: counted({ Acme: 1, Beta: 1 }),
      place: counted({ Genève: 2, Bern: 1 }),
      workplace: counted({ hybrid: 1 }),
      employment_type: [],
      language: counted({ de: 2, fr: 1 }),
    },
  });
  expect(await searchAds(cache.database, { q: 'nurse', facets: 'company', fold: false })).toMatchObject({
    total: 3,
    facets: { company: counted({ Acme: 2, Beta: 1 }) },
  });
});
