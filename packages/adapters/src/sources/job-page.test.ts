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
  ['a redirect to a maintenance page', to('/maintenance', TEXT), 'no_posting'],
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
