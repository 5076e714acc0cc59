import { expect, it } from 'vitest';
import { PAGE_URL, payloadOf } from '../../test/sites.js';
import { readJobPage } from '../index.js';

const readAd = (html) => readJobPage({ url: PAGE_URL, html, isAd: true });
const INTRO = 'We are a small hotel in the mountains, with forty beds, and we are looking for a cook to join us.';
const SECTIONS = `<div class="intro"><p>${INTRO}</p></div><div><h2>Tasks</h2><ul><li>Soup &lt;hot&gt;<li>Bread</ul></div>
  <div class="extra"><h2>We offer</h2><ul><li>A <a href="/rooms">room</a> of your own</ul></div><a class="button" href="/apply">Apply now</a>`;
const MENU = '<ul><li><a href="/">Home</a><li><a href="/about">About us</a></ul>';
const COOKIES =
  '<div id="cookie-notice"><p>This notice is long, and tells you, at length, what we store on your device, and why.</p></div>';
const FOOT = '<p>Muster Hotel AG, Dorfstrasse 1, 3000 Bern, a family business since 1950, open all year.</p>';

it.each([
  `<header><h1>Muster Hotel</h1><nav>${MENU}</nav></header>${COOKIES}<main><h1>Cook 80%</h1>${SECTIONS}</main><footer>${FOOT}</footer>`,
  `<body class="cookies-unset"><div>${MENU}</div><div class="hero"><h1>Cook 80%</h1></div><div id="c">${SECTIONS}</div><div class="footer">${FOOT}</div>${COOKIES}`,
  `<title>Cook 80% | Muster Hotel</title><h1>Careers</h1><form><div><h2>Cook 80%</h2>${SECTIONS}<p>© 2027 Muster</p></div></form>`,
  `<title>Jobs</title><meta property="og:title" content="Cook 80%">${MENU}<article>${SECTIONS}</article><aside>${FOOT}</aside>`,
  `<main><h1>Cook 80%</h1>${SECTIONS}<form><p>Your name</p></form><h2>Similar jobs</h2><p>Baker, Bern, full time</p></main>`,
  `<title>Muster | Jobs</title><h1><a href="/">Muster</a></h1><div><h2>Cook 80%</h2>${SECTIONS}</div><p>Muster, Bern <a href="/i">Imprint</a></p>`,
  `<div><h1>Your privacy</h1><p>Cookies help us.</p><button>OK</button></div><div><h1>Cook 80%</h1>${SECTIONS}</div>`,
  `<div><h1>Cook 80%</h1>${SECTIONS}<div><p>Nous utilisons des traceurs.</p><a href="#">Tout accepter</a></div><p>Cookies are stored on your device.</p></div>`,
  `<title>Cook 80% | Muster</title><main><h1>Join the team!</h1><h2>Cook 80%</h2>${SECTIONS}</main>`,
])('reads the title and the main text, and claims nothing else, in layout %#', (html) => {
  const fragment = readAd(html);
  expect(payloadOf(fragment)).toEqual({
    title: 'Cook 80%',
    description: `${INTRO}\nTasks\nSoup <hot>\nBread\nWe offer\nA room of your own`,
    workload: { min: 80, max: 80 },
    listing_status: 'open',
  });
  expect(fragment).toMatchObject({ language: 'en', whole: false });
  expect(readJobPage({ url: PAGE_URL, html }).reason.code).toBe('no_posting');
});

it.each([
  ['<h1>Page not found</h1><p>We looked everywhere, but this address leads nowhere.</p>', 'no_posting'],
  [
    `<h1>Kitchen</h1><p>These are the jobs in our kitchen.</p>${'<p><a href="/jobs/1">Cook in Bern</a>'.repeat(5)}`,
    'no_posting',
  ],
  ['<title>Cook</title><div id="app">Loading</div><script src="app.js"></script>', 'empty_shell'],
  ['<h1>Sign in</h1><p>Use the account that your employer gave you.</p>', 'login_wall'],
])('reads no ad from %s', (html, code) => {
  expect(readAd(html).reason.code).toBe(code);
});

it('takes an ad for maintenance work for no maintenance page, and still heeds a banner', () => {
  const html = `<h1>Maintenance Technician</h1>${`<p>You do the scheduled maintenance after a security check. ${INTRO}</p>`.repeat(2)}`;
  expect(payloadOf(readAd(html)).title).toBe('Maintenance Technician');
  expect(payloadOf(readAd(`<p>This job has expired.</p>${html}`))).toEqual({ listing_status: 'closed' });
});

it.each([
  'You lead the work on our new hospital, which is under construction in Leeds.',
  'You bake cookies and bread for our three shops.',
])('keeps an ad that says %j', (line) => {
  const { description } = payloadOf(readAd(`<div><h1>Lead</h1><p>${line}</p>${`<p>${INTRO}</p>`.repeat(3)}</div>`));
  expect(description).toContain(line);
});

it('gets through a page of deep nesting and very many lines', () => {
  expect(readAd(`<h1>Cook</h1>${'<div>Some more words'.repeat(50_000)}`).fields.title.cell.value).toBe('Cook');
}, 30_000);
