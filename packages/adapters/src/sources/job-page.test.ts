import { hashCell } from '@jobcache/payload-vocabulary';
import { expect, it } from 'vitest';
import { PAGE_URL, posting, read, reply, script, verdict } from '../../test/sites.js';
import { SourceError } from '../index.js';

const AD = script(posting());
const TEXT = '<h1>Welcome</h1>';
const to = (path, body, status = 200) => reply(status, body, { url: new URL(path, PAGE_URL).href });

it.each([
  ['a posting', AD, 'open'],
  ['404 above intact markup', reply(404, AD), 'closed'],
  ['410', reply(410), 'closed'],
  ['a banner', `${AD}<p>Job expired`, 'closed'],
  ['a redirect to the list', to('/jobs', TEXT), 'closed'],
  ["a redirect to a list that has one other ad's markup", to('/jobs/', AD), 'closed'],
  ['a redirect to a search', to('https://example.com/de/offene-stellen?page=1', TEXT), 'closed'],
  ['a redirect with error=true', to('/muster?error=true', TEXT), 'closed'],
  ['a redirect to many postings', to('/work', script([posting(), posting({ title: 'Baker' })])), 'closed'],
  ["a redirect to the ad's new address", to('/jobs?id=4711', AD), 'open'],
  [
    'a redirect to the ad among similar ones',
    to('/ad/9', script([posting({ url: '/ad/9' }), posting({ title: 'Baker' })])),
    'open',
  ],
  ['a redirect that may be either', to('/cook/job', AD), 'ambiguous_redirect'],
  ['a redirect to a maintenance page', to('/maintenance', TEXT, 404), 'maintenance'],
  ['a redirect to a list that is down', to('/jobs', '<p>Wegen Wartungsarbeiten nicht erreichbar'), 'maintenance'],
  ['a maintenance page with status 404', reply(404, '<h1>Down for maintenance</h1>'), 'maintenance'],
  ['a closed ad for maintenance work', '<h1>Maintenance Technician</h1><p>This job has expired', 'closed'],
  ['a redirect to a home page with jobs', to('/', '<h1>Welcome</h1><a href="/jobs">Careers</a>'), 'closed'],
  ['a redirect to a home page that says nothing', to('/', '<h1>Zaraz wracamy</h1>'), 'ambiguous_redirect'],
  ['a redirect to another ad', to('/jobs/4712', AD), 'ambiguous_redirect'],
  ['a redirect to another ad by name', to('/jobs/truck-driver', AD), 'ambiguous_redirect'],
  ['a redirect to another ad that is closed', to('/jobs/4712', `${AD}<p>Job expired`), 'ambiguous_redirect'],
  ['a redirect to another ad that names this one', to('/jobs/4712-driver?from=4711', AD), 'ambiguous_redirect'],
  ['a redirect to a script shell', to('/careers', '<div id="app"></div><script src="a.js"></script>'), 'empty_shell'],
  ['a redirect to a barred country', to('/careers', '<h1>This site is not available in your region</h1>'), 'bot_check'],
  ["a server's stock 404", reply(404, '<p>The page might have been removed, or is temporarily unavailable.'), 'closed'],
  ['a redirect that adds a slug', to('/jobs/4711-cook', AD), 'open'],
  ['a redirect to a posting with the same id', to('/jobs/cook', script(posting({ identifier: 4711 }))), 'open'],
  ['a redirect to a posting that names the old address', to('/x/7', script(posting({ url: PAGE_URL }))), 'open'],
  ['a notice of downtime with status 404', reply(404, '<h2>Scheduled downtime</h2>'), 'maintenance'],
  ['404 with an offer to sign in', reply(404, '<h1>Not found</h1><p>Sign in to see more jobs'), 'closed'],
  [
    'a long login wall',
    reply(404, `<h1>Portal</h1><input type=password>${'<p>Terms apply.'.repeat(300)}`),
    'login_wall',
  ],
  ['a redirect to a notice', to('/gone', '<p>This job has expired'), 'closed'],
  ['a login wall', '<p>This job is no longer available.<form><input type=password></form>', 'login_wall'],
  ['a login wall with status 404', reply(404, '<p>Please log in to view this page'), 'login_wall'],
  ['404 under a menu with a login', reply(404, '<nav><input type=password></nav><h1>Not found</h1>'), 'closed'],
  ['a redirect to a login', to('/login?next=/jobs', TEXT, 404), 'login_wall'],
  ['a redirect to a home page with a login', to('/', '<input type=password>'), 'login_wall'],
  ['a redirect to a list that fails', to('/jobs', '', 503), 'server_error'],
  ['429', reply(429, 'Job expired'), 'rate_limited'],
  ['500', reply(500, 'No longer available'), 'server_error'],
  ['401', reply(401), 'login_wall'],
  ['403', reply(403), 'forbidden'],
  ['304', reply(304), 'unexpected_status'],
  ['a check for robots with status 404', reply(404, '<p>Verify you are human'), 'bot_check'],
  ['a challenge header', reply(200, '', { headers: { 'cf-mitigated': 'challenge' } }), 'bot_check'],
  ['a script shell', '<script src="a.js"></script>', 'empty_shell'],
])('judges %s', async (_name, answer, expected) => {
  expect(await verdict('job-page', { url: PAGE_URL }, answer)).toBe(expected);
});

it.each([
  ['/jobs/nurse', '/jobs/truck-driver', 'Truck driver', undefined, 'ambiguous_redirect'],
  ['/jobs/nurse', '/jobs/night-nurse', 'Night nurse', undefined, 'open'],
  ['/jobs/12-nurse', '/jobs/12-pflege', 'Pflege', undefined, 'open'],
  ['/jobs/12-nurse', '/stellen/13-nurse', 'Nurse', 'Nurse', 'ambiguous_redirect'],
  ['/jobs/1', '/jobs/2', 'Nurse', 'Nurse', 'ambiguous_redirect'],
  ['/jobs/1', '/ad/x', 'Truck driver', 'Nurse', 'ambiguous_redirect'],
  ['/jobs/a1b', '/jobs/nurse', 'Nurse', 'Nurse', 'open'],
])('judges a redirect from %s to %s, titled %s and once %s', async (from, path, title, before, expected) => {
  const ad = { url: new URL(from, PAGE_URL).href, title_hash: before && hashCell('title', { value: before }) };
  expect(await verdict('job-page', ad, to(path, script(posting({ title }))))).toBe(expected);
});

it.each([
  ['/jobs/4711-cook', 'open'],
  ['/privacy', 'ambiguous_redirect'],
  ['/jobs', 'closed'],
])('judges a redirect of an ad without markup to %s', async (path, expected) => {
  const page = to(path, '<h1>Cook</h1><p>You cook soup for forty guests every day.</p>');
  expect(await verdict('job-page', { url: PAGE_URL, fetch_url: `${PAGE_URL}#jobcache-ad` }, page)).toBe(expected);
});

it('closes the ad in the language asked for, whatever the error page speaks', async () => {
  for (const answer of [reply(404), '<html lang="en"><p>Job expired']) {
    expect((await read('job-page', { url: PAGE_URL, language: 'fr' }, answer)).fragment.language).toBe('fr');
  }
});

it("reports a fetcher's SourceError, and lets any other exception through", async () => {
  const failing = (error) => () => {
    throw error;
  };
  expect(await verdict('job-page', { url: PAGE_URL }, failing(new SourceError('timeout', 'No answer')))).toBe(
    'timeout',
  );
  await expect(read('job-page', { url: PAGE_URL }, failing(new Error('stopped')))).rejects.toThrow('stopped');
});
