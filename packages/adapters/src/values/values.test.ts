import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDate } from './date.js';
import { readLanguage } from './language.js';
import { readPlace } from './places.js';
import { readSalary } from './salary.js';
import { readEmploymentTypes, readWorkplace } from './terms.js';
import { readLine, readText } from './text.js';
import { readWorkload } from './workload.js';

it.each([
  [' R&amp;amp;D\u00a0 Lead\n', 'R&D Lead'],
  ['Zu\u0308\u00adrich&shy;\u200b – «Ost»', 'Zürich – «Ost»'],
  ['a\0b\ud800', 'ab\ufffd'],
  ['?a=1&region=2', '?a=1&region=2'],
  [8008, '8008'],
  ...['', ' - ', 'N/A', 'null', 'Unavailable', 'ANYWHERE', null, {}, true].map((value) => [value, undefined]),
])('reads the line %j as %j', (value, line) => {
  expect(readLine(value)).toBe(line);
});

it.each([
  ['one\\ntwo\r\n\r\n three', 'one\ntwo\nthree'],
  ['<p>one\ntwo\\nthree</p>', 'one two three'],
  ['a < b\n<3', 'a < b\n<3'],
  ['&lt;p&gt;a &amp;amp; b&lt;/p&gt;&lt;p&gt;c', 'a & b\nc'],
  ['<p>Know &lt;div&gt;</p>', 'Know <div>'],
  ['a<script>x("<p>")</script><style>p{}</style><!-- <p>no --><B>b</B><BR/>c', 'ab\nc'],
  ['<table><tr><th>a</th><td>b</td></tr><tr><td>c</td></tr></table>', 'a b\nc'],
  ['a</div>b<ul><li>c<li>d</ul><h3>e</h3><section>f</section>', 'a\nb\nc\nd\ne\nf'],
  ['<a title="x > y">a&#10;b</a><span sty', 'a b'],
  ['&amp;amp;lt;p&amp;amp;gt;a&amp;amp;lt;br&amp;amp;gt;b', 'a\nb'],
  ['a<blockquote>b</blockquote>c<hr>d<pre>e</pre>', 'a\nb\nc\nd\ne'],
  ['<p>&nbsp;</p>', undefined],
])('reads the text %j as %j', (value, text) => {
  expect(readText(value)).toBe(text);
});

it.each([
  ['2027-03-31T23:59:59-08:00', '2027-03-31'],
  ['2026-08-05 10:10:39 UTC', '2026-08-05'],
  ['31.03.2027', '2027-03-31'],
  ['1.4.2027', '2027-04-01'],
  ['Thu Oct 08 02:00:00 UTC 2026', '2026-10-08'],
  [1782753306506, '2026-06-29'],
  ['1782753306', '2026-06-29'],
  ['2028-02-29', '2028-02-29'],
  ...[
    'November 3, 2026',
    'Nov. 3rd 2026',
    'Tuesday, 3 November 2026',
    'Tue, 03 Nov 2026 23:00:00 -0500',
    'Di., 3. November 2026',
    '3 nov. 2026',
    '3 de noviembre de 2026',
    '03-Nov-2026',
    '2026-11-3',
    '20261103',
  ].map((written) => [written, '2026-11-03']),
  ['1er août 2027', '2027-08-01'],
  ['1. März 2027', '2027-03-01'],
  ['31-03-2027', '2027-03-31'],
  ...['03-04-2027', '3 jui 2027', 'November 2026', '31 April 2027'].map((value) => [value, undefined]),
  ...['03/04/2027', '2027/03/04', 'yesterday', '2027-02-29', '2027-13-01', '1999-12-31', '9999-12-31', 0, 1e30].map(
    (value) => [value, undefined],
  ),
])('reads the date %j as %j', (value, day) => {
  expect(readDate(value)).toBe(day);
});

it.each([
  ['Koch 80%', 80, 80],
  ['80 – 100 %', 80, 100],
  ['60%-80%', 60, 80],
  ['60 bis 80%', 60, 80],
  ['60 % à 80 %', 60, 80],
  ['60 to 80%', 60, 80],
  ['100-80%', 80, 100],
  ['100% Remote, Pensum 60%', 60, 60],
  ['80-100% (Remote möglich)', 80, 100],
  ['Microsoft 365 - 100%', 100, 100],
  ['Engineer 2 - 80%', 80, 80],
  ['Lehrstelle 2027,100%', 100, 100],
  ['Remote Engineer 80%', 80, 80],
  ['Engineer (Remote) 80%', 80, 80],
  ['Berater (Reisetätigkeit: bis zu 30%), 80-100%', 80, 100],
  ['Pensum 80% Homeoffice 40%', 80, 80],
  ...['(Remote 100%)', 'Home-Office bis 60%', '25% travel', 'Travel up to 50%', '100% da remoto'].map((text) => [text]),
  ...['100% Homeoffice', '40-60 % télétravail', '40 hours', 'full time', '120%', '2,5% Bonus'].map((text) => [text]),
])('reads the workload of %j', (text, min?, max?) => {
  expect(readWorkload(text)).toEqual(min && { min, max });
});

describe('pay', () => {
  it.each([
    ["CHF 82'000.– bis 96’500.- pro Jahr", 'CHF 82000 96500 year'],
    ['CHF 100 000 - 120 000 /year', 'CHF 100000 120000 year'],
    ["Fr. 5'200.- - Fr. 5'800.- / Monat", 'CHF 5200 5800 month'],
    ["CHF 5'200.-5'800.-", 'CHF 5200 5800 -'],
    ['3.500,50 € brutto monatlich', 'EUR 3500.5 3500.5 month'],
    ['$1,234.50 per week', 'USD 1234.5 1234.5 week'],
    ['$90,000 - $95,000 CAD', 'CAD 90000 95000 -'],
    ['ab 14,50 € pro Stunde', 'EUR 14.5 - hour'],
    ['dès CHF 28.50 de l’heure', 'CHF 28.5 - hour'],
    ['min. EUR 3.000', 'EUR 3000 - -'],
    ['From £300 a day', 'GBP 300 - day'],
    ['CHF 60 000 min. /year', 'CHF 60000 - year'],
    ['Jusqu’à 45 000 € par an selon profil', 'EUR - 45000 year'],
    ['BIS ZU 70.000 EUR p.a.', 'EUR - 70000 year'],
    ['up to USD 90k', 'USD - 90000 -'],
    ['ab 50.000 bis 60.000 €', 'EUR 50000 60000 -'],
    ['de 2 000 € à 2 500 € par mois', 'EUR 2000 2500 month'],
    ['€80-100k', 'EUR 80000 100000 -'],
    ['EUR 60000 - 50000', 'EUR 50000 60000 -'],
    ['EUR 0 - 50000', 'EUR - 50000 -'],
    ["13 x CHF 6'500 bei 80-100%", 'CHF 6500 6500 -'],
    ["CHF 90'000 inkl. 13. Monatslohn", 'CHF 90000 90000 -'],
    ['Bei 40 Stunden pro Woche: Jahresgehalt 60.000 €', 'EUR 60000 60000 year'],
    ['3.000 € angelehnt an den Tarif', 'EUR 3000 3000 -'],
    ['Lohnklasse 12, CHF 70000', 'CHF 70000 70000 -'],
    ['48 T€ - 54 T€', 'EUR 48000 54000 -'],
    ['48-54 TEUR p.a.', 'EUR 48000 54000 year'],
    ['60 bis 70 Tsd. Euro', 'EUR 60000 70000 -'],
    ['45K€ à 55K€ brut annuel', 'EUR 45000 55000 year'],
    ['£42k - 48', 'GBP 42000 48000 -'],
    ['£42k - 48,000 + benefits', 'GBP 42000 48000 -'],
    ['£50k+', 'GBP 50000 - -'],
    ['1,2 Mio. Ft', 'HUF 1200000 1200000 -'],
    ['₹8 - 12 lakh per annum', 'INR 800000 1200000 year'],
    ['8-12 LPA', 'INR 800000 1200000 year'],
    ['fino a 30.000 € lordi annui', 'EUR - 30000 year'],
    ['RAL tra 28 e 32 mila euro', 'EUR 28000 32000 year'],
    ['entre 24.000 y 28.000 € brutos al año', 'EUR 24000 28000 year'],
    ['hasta 2.000 € al mes', 'EUR - 2000 month'],
    ['vanaf € 3.200 bruto per maand', 'EUR 3200 - month'],
    ['€ 3.200 tot € 4.100 per maand', 'EUR 3200 4100 month'],
    ['od 8 000 do 12 000 zł brutto / mies.', 'PLN 8000 12000 month'],
    ['do 15 tys. zł', 'PLN - 15000 -'],
    ['90 000 $ CA', 'CAD 90000 90000 -'],
    ['£12.50 p/h', 'GBP 12.5 12.5 hour'],
    ['5.000 lei', 'RON 5000 5000 -'],
    ['$25 an hour', 'USD 25 25 hour'],
    ['$25/hr - $30/hr', 'USD 25 30 hour'],
    [{ min: 48, max: 54, currency: 'TEUR' }, 'EUR 48000 54000 -'],
    [{ min: '48', max: '54k', currency: 'EUR' }, 'EUR 48000 54000 -'],
    ...[
      '48 Riesen €',
      '48 - 54.000 €',
      'Bonus 5.000 €',
      '2 x 30.000 €',
      '3.000 € / Monat - 36.000 € / Jahr',
      'CHF 5000 - EUR 6000',
      '900 € im 1. Jahr, 1.000 € im 2. Jahr',
      '35 000 kr',
    ].map((text) => [text, undefined]),
    ['80000', undefined],
    ['CHF nach Vereinbarung', undefined],
    [{ amount: 'TVöD E 13', currency: 'EUR' }, undefined],
    [{ amount: 22.125, currency: 'usd', period: 'HOUR' }, 'USD 22.125 22.125 hour'],
    [{ amount: 'ab 25', currency: '€' }, 'EUR 25 - -'],
    [{ min: '4.500', currency: 'Fr.', period: 'MONTHLY' }, 'CHF 4500 - month'],
    [{ min: 0, max: 0, amount: 500, currency: 'EUR', period: '1 DAY' }, 'EUR 500 500 day'],
    [{ min: 1, currency: 'EUR', period: '2 WEEK' }, 'EUR 1 - -'],
    [{ min: 1, currency: 'EUR', period: 'semi-month-salary' }, 'EUR 1 - -'],
    [{ min: -5, max: '-5', currency: 'EUR' }, undefined],
    [{ min: 5, currency: 'XYZ' }, undefined],
  ])('reads %j as %s', (pay, expected) => {
    const salary = readSalary(typeof pay === 'string' ? { amount: pay } : pay);
    expect(
      salary && [salary.currency, salary.min, salary.max, salary.period].map((part) => part ?? '-').join(' '),
    ).toBe(expected);
  });

  it.each([
    ['$5000', ['CA'], 'CAD'],
    ['$5000', ['DE'], 'USD'],
    ['$5000', ['US', 'CA'], undefined],
    ['US$5000', ['AU'], 'USD'],
    ['5000 kr.', ['DK'], 'DKK'],
  ])('takes %s in %j for %s', (amount, countries, currency) => {
    expect(readSalary({ amount }, countries)?.currency).toBe(currency);
  });

  it('reads back any amount as five countries write it', () => {
    const locales = fc.constantFrom('de-CH', 'de-DE', 'fr-FR', 'en-US', 'en-IN');
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e9 }), locales, (cents, locale) => {
        const amount = (cents / 100).toLocaleString(locale, { style: 'currency', currency: 'EUR' });
        expect(readSalary({ amount })).toEqual({ currency: 'EUR', min: cents / 100, max: cents / 100 });
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it.each([
  ...['Schweiz', 'Suisse', 'Svizzera', 'switzerland', 'CHE', 'ch'].map((name) => [name, 'CH']),
  ['Österreich', 'AT'],
  ['Etats-Unis', 'US'],
  ['U.S.A.', 'US'],
  ['United States', 'US'],
  ['UK', 'GB'],
  ['Vereinigtes Königreich', 'GB'],
  ['Europe', undefined],
  ['XX', undefined],
  ['123', undefined],
])('maps the country %s to %s', (country, code) => {
  expect(readPlace({ country })[0]?.country).toBe(code);
});

it.each([
  [{ text: 'Bern; Thun | Remote' }, [{ text: 'Bern' }, { text: 'Thun' }]],
  [{ city: 'Remote', country: 'US' }, [{ country: 'US' }]],
  [{ text: 'Austin, TX, United States', text_country: 'US' }, [{ city: 'Austin', region: 'TX', country: 'US' }]],
  [{ text: 'Schweiz', text_country: 'CH' }, [{ country: 'CH' }]],
  [{ text: 'Plant 4 - Visp', text_country: 'CH' }, [{ text: 'Plant 4 - Visp' }, { country: 'CH' }]],
])('reads the place %j', (place, locations) => {
  expect(readPlace(place)).toEqual(locations);
});

it('matches whole employment types only', () => {
  expect(readEmploymentTypes(['Temps plein, CDI', 'unbefristet', 'PART-time', 'International'])).toEqual([
    'full_time',
    'part_time',
  ]);
  expect(readEmploymentTypes('CONTRACTOR,CDD, Praktikum ,Lehrstelle')).toEqual([
    'apprenticeship',
    'contract',
    'internship',
    'temporary',
  ]);
  expect(readEmploymentTypes('OTHER')).toBeUndefined();
});

it('gives a workplace only where the source names one', () => {
  expect(['On-site', 'TELECOMMUTE', 'unspecified', ['remote', 'hybrid']].map(readWorkplace)).toEqual([
    'onsite',
    'remote',
    undefined,
    undefined,
  ]);
});

const GERMAN = 'Sie betreuen unsere Kundschaft und führen ein kleines Team mit viel Freude an der Arbeit. ';
it.each([
  [{ stated: 'fr-CH', text: GERMAN, page: 'en' }, 'fr'],
  [{ stated: 'German' }, 'de'],
  [{ text: GERMAN, page: 'en', url: 'https://a.example/en/1' }, 'de'],
  [{ text: `We are the leading maker of things that people all over the world love. ${GERMAN.repeat(8)}` }, 'de'],
  [{ text: 'Wij zoeken een collega die onze klanten met plezier helpt.', page: 'en' }, 'nl'],
  [{ text: 'SQL', page: 'IT-ch', url: 'https://a.example/en/1' }, 'it'],
  [{ page: 'default', url: 'https://a.example/job?lang=fr' }, 'fr'],
  [{ url: 'https://de.indeed.com/jobs/it/1' }, 'und'],
  [{ page: 'de', text: 'Wir suchen eine Köchin für unsere Küche, mit Freude und Erfahrung.' }, 'de'],
  [
    {
      page: 'en',
      text: 'Vi søger en kok for vores køkken, som brænder for mad og for gæsterne, og som vil have ansvar.',
    },
    'da',
  ],
])('finds the language of case %#', (clues, language) => {
  expect(readLanguage({ url: 'https://a.example/1', ...clues })).toBe(language);
});
