import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PAGE_URL, payloadOf, posting, readPage, script } from '../../test/sites.js';
import { decodeBody, readJobPage } from '../index.js';

const PAGES = new URL('../../fixtures/job-pages/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, PAGES), 'utf8');
const NAMES = readdirSync(PAGES).filter((name) => name.endsWith('.html'));
const COOK = { title: 'Cook', listing_status: 'open' };
const CLOSED = { listing_status: 'closed' };
const BLOCK = JSON.stringify(posting());
const item = (inner, attributes = '') =>
  `<div itemscope itemtype="https://schema.org/JobPosting" ${attributes}>${inner}</div>`;
const reasonFor = (html) => readJobPage({ url: PAGE_URL, html }).reason?.code;

it.each(NAMES)('gives exactly the expected payload of %s, however the file is saved', (name) => {
  const html = fixture(name);
  const url = /rel="canonical" href="([^"]+)/.exec(html)[1];
  const expected = JSON.parse(fixture(name.replace('.html', '.expected.json')));
  for (const saved of [
    html,
    Buffer.from(`\ufeff${html.replaceAll('\n', '\r\n')}`),
    Buffer.from(`\ufeff${html}`, 'utf16le'),
  ]) {
    expect(readPage(saved, url)).toEqual(expected);
  }
  expect(readJobPage({ url, html }).language).toBe(name.slice(0, 2));
});

describe('JSON-LD', () => {
  it.each([
    `<SCRIPT TYPE=Application/LD+JSON>${BLOCK}</SCRIPT >`,
    `<body><script data-x="a>b" type='application/ld+json; charset=utf-8'>${BLOCK}</script>`,
    `<!-- ${script(posting({ title: 'Old' }))} -->${script(BLOCK)}`,
    `<script>a = "<!--"</script><i title="<!--"></i>${script(BLOCK)}`,
    ...[
      `\ufeff${BLOCK};`,
      `//<![CDATA[ ${BLOCK} //]]>`,
      `/*<![CDATA[*/${BLOCK}/*]]>*/`,
      `<!--\n${BLOCK}\n-->`,
      '{"@type": "JobPosting", // the "type"\n /* a, b */ "title": "Cook", "a": [1, 2, /**/ ], }',
      BLOCK.replaceAll('"', '&quot;'),
      `{"@type": "WebSite"}\n${BLOCK}`,
      `{"@type": "WebSite"},${BLOCK}`,
      `${'['.repeat(50_000)}${BLOCK}${']'.repeat(50_000)}`,
      { '@graph': [{ mainEntity: { itemListElement: [{ item: posting() }] } }] },
      { '@type': ['Thing', 'http://schema.org/JobPosting'], Title: ['Cook'] },
      { '@type': 'schema:JobPosting', title: '', name: { '@value': 'Cook' } },
      posting({ url: 'https://elsewhere.example/', similar: posting({ title: 'Baker' }) }),
      [posting(), { title: 'Cook', '@type': 'JobPosting' }],
      [posting({ title: 'Baker', url: '4712' }), posting({ url: '/jobs/4711/?utm_source=x' })],
      [posting({ title: 'Koch', url: '/de/jobs/4711' }), posting({ url: PAGE_URL })],
    ].map(script),
    script('{"a": "b" "c"}') + script(BLOCK),
    script(BLOCK) + item('<b itemprop="title">Baker</b><b itemprop="workHours">80%</b>'),
    script(BLOCK.slice(0, -1)) + item('<b itemprop="title">Cook</b>'),
  ])('finds the posting in case %#', (html) => {
    expect(readPage(html)).toEqual(COOK);
  });

  it('repairs nothing inside a string but what JSON forbids', () => {
    const block = String.raw`{"@type":"JobPosting","title":"it\'s	a // b /* c */ ,} ]]> \u00e9 \\ \" C:\users",}`;
    expect(readPage(script(block)).title).toBe(String.raw`it's a // b /* c */ ,} ]]> é \ " C:users`);
  });

  it.each([
    '{"@type":"JobPosting","title":"The "best" cook"}',
    '{"@type":"JobPosting" "title":"Cook"}',
    BLOCK.slice(0, -3),
    `run(${BLOCK})`,
  ])('skips and reports %s', (block) => {
    expect(reasonFor(script(block))).toBe('invalid_json_ld');
  });

  it.each([
    [[posting(), posting({ title: 'Baker' })]],
    [[posting({ url: '/jobs/1' }), posting({ url: '/jobs/2' })]],
    [[posting({ url: '#a' }), posting({ url: '#b', title: 'Baker' })]],
  ])('emits nothing from list page %#', (postings) => {
    expect(reasonFor(script(postings))).toBe('several_postings');
  });

  it('resolves references across blocks', () => {
    const ad = posting({
      hiringOrganization: { '@id': '#org', '@type': 'Organization' },
      jobLocation: [{ '@id': '#p' }, '#p'],
    });
    const others = [
      { '@id': '#org', name: 'Muster AG', address: 'Zug' },
      { '@id': '#p', address: { addressLocality: 'Bern' } },
    ];
    expect(readPage(script(ad) + script(others))).toEqual({
      ...COOK,
      company: 'Muster AG',
      locations: [{ city: 'Bern' }],
    });
  });

  const BERN = { addressLocality: 'Bern' };
  it.each([
    [{ address: 'Weg 1, Bern' }, [{ text: 'Weg 1, Bern' }]],
    [
      { Address: [{ AddressLocality: ['Bern'], postalCode: 3000, addressCountry: 'Mars' }] },
      [{ city: 'Bern', postal_code: '3000' }],
    ],
    [BERN, [{ city: 'Bern' }]],
    [{ name: 'Campus', address: { addressLocality: '-' } }, [{ text: 'Campus' }]],
    [{ '@type': 'Country', name: 'Suisse' }, [{ country: 'CH' }]],
    [
      [
        { name: 'Bern', address: BERN },
        { name: 'Thun', address: BERN },
      ],
      [{ text: 'Bern' }, { text: 'Thun' }],
    ],
    [['A', 'B'].map((name) => ({ name, address: { ...BERN, streetAddress: name } })), [{ city: 'Bern' }]],
    [{ address: { streetAddress: 'Olten, CH' } }, [{ text: 'Olten, CH' }]],
    [{ address: { streetAddress: 'Weg 1', addressCountry: 'CH' } }, [{ country: 'CH' }]],
  ])('reads the place %j', (jobLocation, locations) => {
    expect(readPage(script(posting({ jobLocation }))).locations).toEqual(locations);
  });

  it.each([
    { baseSalary: 5000, salaryCurrency: 'CHF' },
    { baseSalary: { currency: '', value: { value: '5000', currency: 'CHF' } } },
    {
      baseSalary: [
        { currency: 'EUR', value: 0 },
        { currency: 'CHF', minValue: 5000, maxValue: 5000 },
      ],
    },
  ])('reads the pay of %j and says where it came from', (pay) => {
    const fragment = readJobPage({ url: PAGE_URL, html: script(posting(pay)) });
    expect(payloadOf(fragment).salary).toEqual({ currency: 'CHF', min: 5000, max: 5000 });
    expect(fragment.annotations).toMatchObject([
      { kind: 'salary_source', value: 'baseSalary', evidence_ref_ids: ['salary'] },
    ]);
    expect(fragment.evidence_refs[1]).toMatchObject({
      locator: 'script[0].baseSalary',
      excerpt: expect.stringContaining('5000'),
    });
  });

  it('adds the parts of the body that the description lacks', () => {
    const parts = {
      description: '<li>Soup</li><li>JavaScript</li>',
      responsibilities: '- Soup',
      skills: ['Java', { name: 'SQL' }],
    };
    expect(readPage(script(posting(parts))).description).toBe('Soup\nJavaScript\nJava\nSQL');
  });

  it('takes the workload from workHours before the title, and nothing from the description', () => {
    const payload = readPage(script(posting({ title: 'Cook 100%', workHours: '60%', description: '80%, CHF 5000' })));
    expect(payload).toMatchObject({ workload: { min: 60, max: 60 } });
    expect(payload.salary).toBeUndefined();
  });

  it('says why it leaves out a date with two readings', () => {
    const fragment = readJobPage({ url: PAGE_URL, html: script(posting({ datePosted: '03/04/2027' })) });
    expect(payloadOf(fragment)).toEqual(COOK);
    expect(fragment.diagnostics).toEqual([{ code: 'unreadable_date', message: expect.stringContaining('03/04/2027') }]);
  });

  it('leaves out a value over the limit, and does not claim that the ad lacks it', () => {
    const fragment = readJobPage({ url: PAGE_URL, html: script(posting({ description: 'word '.repeat(50_000) })) });
    expect(payloadOf(fragment)).toEqual(COOK);
    expect(fragment).toMatchObject({ unread: ['description'], diagnostics: [{ code: 'value_too_large' }] });
  });
});

describe('microdata', () => {
  it.each([
    [item('<h1 itemprop="name title"><b>Co</b>ok</h1>'), {}],
    [item('<p itemprop="title" content="Cook">Chef'), {}],
    [
      item('<ul><li itemprop=title>Cook<li itemprop=employmentType>Vollzeit<li itemprop=employmentType>stage</ul>'),
      { employment_types: ['full_time', 'internship'] },
    ],
    [item('<div itemscope><i itemprop="title">Other</i></div><i itemprop="title">Cook</i>'), {}],
    [
      `${item('', 'id="self" itemref="self a b"')}<p id="a"><i itemprop="title">Cook</i><p id="b" itemprop="hiringOrganization">A &amp; B`,
      { company: 'A & B' },
    ],
    [
      item('<i itemprop="title">Cook</i><i itemprop="jobLocation" itemscope>Bern</i>'),
      { locations: [{ text: 'Bern' }] },
    ],
    [
      item('<i itemprop="title">Baker</i><a itemprop="url" href="/jobs/1">x</a>') +
        item('<i itemprop="title">Cook</i><link itemprop="url" href="/jobs/4711">'),
      {},
    ],
    [`<template>${item('<i itemprop="title">{{title}}</i>')}</template>${item('<i itemprop="title">Cook</i>')}`, {}],
  ])('reads case %#', (html, more) => {
    expect(readPage(html)).toEqual({ ...COOK, ...more });
  });
});

describe('closed banners', () => {
  it.each([
    'NO LONGER ACCEPTING APPLICATIONS',
    'This job is no&nbsp;longer\n <b>available</b>.',
    'The position has been filled',
    'This role is closed',
    'Job expired',
    'Die Stelle ist nicht mehr verf&uuml;g&shy;bar',
    'This job has expired',
    '⚠️ Sorry, the job you are looking for is no longer open. <a href="/jobs/9">Try this one</a>',
    'The Pastry Chef position has already been filled.',
    'This vacancy has now closed',
    '<div><a href="/jobs">Back to jobs</a> This job expired 3 days ago</div>',
    '<button disabled>Position filled</button>',
    'Eine Bewerbung auf diese Stelle ist nicht mehr möglich',
    'Les candidatures pour ce poste sont closes',
    'This job posting was withdrawn by the employer',
    'We are no longer accepting applications for this role.',
    'Applications for this position are closed.',
    '<span>Zurich</span><span>Position filled</span>',
    'Leider ist diese Stelle bereits vergeben.',
    'Die von Ihnen gesuchte Stellenanzeige wurde zurückgezogen.',
    'Die Stelle, die Sie suchen, ist leider nicht mehr online.',
    'Die Bewerbungsfrist ist abgelaufen.',
    'Ce poste a déjà été pourvu.',
    'Poste clôturé',
    'Cette annonce a été désactivée.',
    'Cette offre n’est plus d’actualité.',
    'Nous avons pourvu ce poste.',
    'Applications are no longer being accepted for this position.',
    'The closing date for this job has now passed.',
    'Sorry… this job has been deleted',
    'Diese Stelle haben wir bereits besetzt.',
    'Auf diese Stelle können Sie sich nicht mehr bewerben.',
    'Questo annuncio è stato eliminato.',
    'Cette offre a expire',
    'Cette offre a été retirée par le recruteur.',
    "Il n'est plus possible de postuler à cette offre.",
    'Dieser Ausbildungsplatz wurde anderweitig vergeben.',
    'Das Bewerbungsverfahren für diese Stelle ist abgeschlossen.',
    'La selezione per questa posizione è conclusa.',
    'The position of Cook has been filled.',
    '<div class="modal fade show">This job has expired</div>',
    'L’offre que vous recherchez a été retirée',
    'Questa offerta di lavoro è scaduta.',
    'Siamo spiacenti, la posizione non è più disponibile',
    "L'annuncio è stato chiuso",
    'Das Inserat ist nicht mehr aktiv',
    '<p hidden>x<p>Bereits besetzt',
    'Cette offre n’est plus disponible',
    'La place a e\u0301te\u0301 pourvue',
    '<svg><path/></svg><div class="hidden md:block">Cette offre a expiré</div>',
  ])('closes on %j, with or without markup', (banner) => {
    expect(readPage(script(BLOCK) + banner)).toEqual(CLOSED);
    expect(readPage(banner)).toEqual(CLOSED);
  });

  it.each([
    '<script>t = "@"</script>',
    '<template><p>@</p></template>',
    '<div hidden><div>a</div><p>@</p></div>',
    '<p style="color: red; DISPLAY: none">@</p>',
    '<p class="alert d-none">@</p>',
    '<dialog>@</dialog>',
    '<div class="modal fade"><p>@</p></div>',
    '<!-- @ --><title>@</title><noscript>@</noscript><img alt="@">',
  ])('stays open on %s', (unseen) => {
    expect(readPage(script(BLOCK) + unseen.replaceAll('@', 'Job expired'))).toEqual(COOK);
  });

  it.each([
    'No longer available in print',
    '<footer>No longer available</footer>',
    '<div class="site-footer"><p>This offer has expired.</p></div>',
    '<dl><dt>Parking</dt><dd>No longer available</dd></dl>',
    'Open until the position is filled.',
    'If this job is no longer available, we will tell you.',
    'Sobald wir fündig werden, ist die Stelle geschlossen.',
    'Jusqu’à ce que le poste soit pourvu',
    'Le candidature sono aperte finché la posizione è coperta.',
    'This position has not been filled.',
    'This role is filled with challenges.',
    'This position is closed to agencies.',
    'Has this job expired? Tell us.',
    'Report this job as expired',
    'The link to this job has expired.',
    'Your application has been withdrawn.',
    'The job alert is no longer active.',
    'We are no longer accepting applications by post.',
    'Our office is closed.',
    'Votre session a expiré.',
    'The vacancy is closed once enough applications arrive.',
    'Position filled: no',
    'This role is closed-loop control.',
    'This job is currently unavailable.',
    'Praktikum abgeschlossen',
    'This job expires on 1 March 2027.',
    'This vacancy closes on 1 March.',
    'Applications for this role close on 1 March.',
    '<dl><dt>Job expires</dt><dd>1 March</dd></dl>',
    'Cette offre expire le 1 mars.',
    'Cette offre arrive à expiration le 1 mars.',
    'Ist die Stelle bereits besetzt, erhalten Sie eine Absage.',
    'Die Ausschreibung ist beendet, sobald wir jemanden gefunden haben.',
    'The position of treasurer has been filled.',
    '<form><label><input type=radio>Job is no longer available</label><button>Job expired</button></form>',
    '<article><h3>Baker</h3><p>This job has expired</p><a href="/jobs/77">View</a></article>',
    '<section class="related"><h3>Baker</h3><span>Job expired</span></section>',
    '<ul><li><a href="/jobs/77">Baker</a><p>This job has expired</p></li></ul>',
    '<div><div class="x"><h3><a href="/jobs/baker">Baker</a></h3><p>Position filled</p></div></div>',
    '<div class="card"><p>Job expired</p><a href="/jobs/77">Baker</a></div>',
    '<h2>Similar jobs</h2><p>Baker</p><p>No longer accepting applications</p>',
  ])('takes %j for no banner', (text) => {
    expect(readPage(`${script(BLOCK)}<h1>Cook</h1><p>You cook for forty guests.</p>${text}`)).toEqual(COOK);
  });

  it('closes no page that is not about a job', () => {
    for (const text of ['No longer available', 'This offer has expired.', 'Dieses Angebot ist abgelaufen.'])
      expect(readPage(`<h1>Blue mug</h1><p>${text}`, 'https://shop.example.com/7')).toEqual({});
  });

  it("tells the description's own lines from a banner", () => {
    const line = 'Our last ad said: this position has been filled.';
    const described = script(posting({ description: `<p>You mend clocks. ${line}</p>` }));
    expect(readPage(`${described}<p>You mend clocks.<br>${line}</p>`).listing_status).toBe('open');
    expect(readPage(`${described}<li>• You mend clocks. ${line}</li>`).listing_status).toBe('open');
    expect(readPage(`${described}<p>No longer available</p>`)).toEqual(CLOSED);
    expect(readPage(`${script(`{"description": "${line}" "`)}<p>${line}</p>`)).toEqual({});
  });
});

it.each([
  ['', 'empty_shell'],
  ['<div id="root"></div><script src="app.js"></script><noscript>Enable JavaScript</noscript>', 'empty_shell'],
  ['<title>Just a moment...</title><p>This check is no longer available', 'bot_check'],
  ['<form>Sign in <input type="password"></form>', 'login_wall'],
  ['<h1>About us</h1>', 'no_posting'],
])('says why %j gives nothing', (html, code) => {
  expect(reasonFor(html)).toBe(code);
});

it.each([
  ['<meta charset="iso-8859-1">\xfc\x80\x96', ''],
  ['<meta charset="utf-8">\xfc\x80\x96', 'text/html; charset="Latin1"'],
  ['\xfc\x80\x96', ''],
  ['\xc3\xbc\xe2\x82\xac\xe2\x80\x93', ''],
  ['\xef\xbb\xbf\xc3\xbc\xe2\x82\xac\xe2\x80\x93', 'text/html; charset=latin1'],
  ['<?xml version="1.0" encoding="ISO-8859-15"?>\xfc\xa4', '', 'ü€'],
])('decodes the bytes of case %# as a browser does', (bytes, contentType, text = 'ü€–') => {
  expect(decodeBody(Buffer.from(bytes, 'latin1'), contentType).replace(/^<.*>/, '')).toBe(text);
});

describe('hostile pages', () => {
  it('gives a valid fragment or a reason for any damage to a page', () => {
    const junk = fc.constantFrom(
      '',
      '"',
      '<',
      '>',
      '{',
      '[',
      '\\',
      '\0',
      '\ud800',
      '&#0;',
      '&#xd800;',
      '<!--',
      '</script>',
      '\\u0000',
    );
    const cuts = fc.array(fc.tuple(fc.nat(1400), fc.nat(20), junk), { maxLength: 4 });
    fc.assert(
      fc.property(fc.constantFrom(...NAMES.map(fixture)), cuts, (page, edits) => {
        readPage(edits.reduce((html, [at, length, text]) => html.slice(0, at) + text + html.slice(at + length), page));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('gives a valid fragment or a reason for any shape of value', () => {
    const keys =
      'title name description url hiringOrganization jobLocation address addressCountry baseSalary value currency employmentType workHours datePosted inLanguage @id @value';
    const { node } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.constantFrom('#a', 'CHF 5', '80%'),
        fc.array(tie('value'), { maxLength: 2 }),
        tie('node'),
      ),
      node: fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 5 }),
    }));
    fc.assert(
      fc.property(fc.array(node, { maxLength: 2 }), (nodes) => void readPage(script(nodes.map(posting)))),
      { seed: 1, numRuns: 1000 },
    );
  });

  // At this size, quadratic work would take minutes.
  const MANY = 100_000;
  const described = (text) => script(posting({ title: text, description: text, baseSalary: text, workHours: text }));
  it.each([
    ['deep nesting and stray end tags', () => '<b>'.repeat(MANY) + '</i>'.repeat(MANY)],
    ['open comments and scripts', () => '<!--<script '.repeat(MANY)],
    ['open strings', () => script('"\\'.repeat(MANY * 5))],
    ['a string of a million escapes', () => script(`"${'\\"'.repeat(999_000)}`)],
    ['a string of millions of escapes', () => script(`"${'a\\"'.repeat(4_000_000)}`)],
    ['open block comments', () => script('/* '.repeat(MANY))],
    ['layers of escaping', () => described(`&${'amp;'.repeat(MANY)}&#38;${'#38;'.repeat(MANY)}`)],
    ['digits and spaces', () => described(`${'1 '.repeat(MANY)}${' '.repeat(MANY)}%`)],
    ['piled accents', () => described('\u0301\u0316'.repeat(MANY * 2)) + '\u0301\u200b\u0316'.repeat(MANY)],
    ['nested properties', () => item('<i itemprop="title">x'.repeat(MANY))],
    [
      'items that refer to each other',
      () => `<div id="a">${item('', 'itemprop="a" itemref="a"').repeat(MANY / 10)}</div>`,
    ],
    [
      'banners',
      () =>
        described('a job expired\n'.repeat(MANY)) +
        Array.from({ length: MANY / 2 }, (_, n) => `<p>${n} job expired`).join(''),
    ],
    [
      'one node referred to everywhere',
      () =>
        `${script([
          { '@id': '#a', name: 'x'.repeat(MANY * 5) },
          ...Array(MANY / 5).fill(posting({ description: { '@id': '#a' }, url: '/1' })),
        ])}<p>job expired`,
    ],
  ])(
    'gets through %s',
    (_name, html) => {
      expect(readPage(html())).toBeTypeOf('object');
    },
    30_000,
  );

  it('refuses a page over the limit', () => {
    expect(reasonFor(' '.repeat(20_000_001))).toBe('too_large');
  });
});

it.each([
  ['/jobs/4711-cook', { value: 4711 }, { source_id: '4711' }],
  ['/jobs/4711/cook', '4711', { source_id: '4711' }],
  ['/employers/4711/cook', '4711', { identifier: '4711' }],
  ['/jobs/cook', { name: 'Muster', value: 'R-7' }, { identifier: 'R-7' }],
  ['/jobs/cook', 'Muster', {}],
])('notes the id and the alternates of %s, with the identifier %j', (path, identifier, names) => {
  const links = [path, `/en${path}`, '/fr/emplois/cuisinier'].map(
    (href) => `<link rel="alternate" hreflang="x" href="${href}">`,
  );
  const { annotations } = readJobPage({
    url: new URL(path, PAGE_URL).href,
    html: links.join('') + script(posting({ identifier })),
  });
  expect(Object.fromEntries(annotations.map(({ kind, value }) => [kind, value]))).toEqual({
    ...names,
    alternates: ['https://jobs.example.com/fr/emplois/cuisinier'],
  });
});
