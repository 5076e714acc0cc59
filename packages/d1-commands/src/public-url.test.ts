import { normalizeUrl } from '@jobcache/identity';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { publicUrl } from './public-url.js';

const JOBS = 'https://jobs.example.com';
const GREENHOUSE = 'https://boards.greenhouse.io/embed/job_app';

test.each([
  [` ${JOBS}/de/stellen/4711\r\n`, `${JOBS}/de/stellen/4711`],
  [`${JOBS}/1?utm_source=ME&gclid=ME`, `${JOBS}/1`],
  [`${JOBS}/job?UTM%5Fterm=ME&id=007&lang=fr&trk=ME`, `${JOBS}/job?id=007&lang=fr`],
  [`${JOBS}/job?ref=newsletter&ref=2027-14&sid=9`, `${JOBS}/job?ref=2027-14&sid=9`],
  [`${JOBS}/job.do;JSESSIONID=ME?id=1&PHPSESSID=ME&session_id=ME&CFTOKEN=ME`, `${JOBS}/job.do?id=1`],
  [`${JOBS}/(S(me123))/job.aspx?id=1`, `${JOBS}/job.aspx?id=1`],
  [`${JOBS}/job?id=1;sessionid=ME`, `${JOBS}/job?id=1`],
  [`${JOBS}/1?email=me%40example.com&userId=ME&workspace_id=ME`, `${JOBS}/1`],
  [`${JOBS}/job?q=a+b%26c`, `${JOBS}/job?q=a+b%26c`],
  [`${JOBS}/1#:~:text=ME`, `${JOBS}/1`],
  [`${JOBS}/1#ME`, `${JOBS}/1`],
  [`${JOBS}/1#sessionid=ME1`, `${JOBS}/1`],
  [`${JOBS}/#/jobs/12?utm_source=ME&tab=2`, `${JOBS}/#/jobs/12?tab=2`],
  [`${GREENHOUSE}?for=acme&token=4012345&b=ME`, `${GREENHOUSE}?for=acme&token=4012345`],
  ['https://www.linkedin.com/jobs/view/12?refId=ME&eBP=ME', 'https://www.linkedin.com/jobs/view/12'],
  ['https://ch.indeed.com/jobs?q=ME&l=ME&vjk=ab12&tk=ME', 'https://ch.indeed.com/jobs?vjk=ab12'],
])('%j is shared as %s', (given, shared) => {
  expect(publicUrl(given)).toBe(shared);
});

const NOT_SHARED = {
  url_credentials: ['https://me:ME@jobs.example.com/1', 'https://ME@jobs.example.com/1'],
  url_secret: [
    ...['token=ME', 'token=123', 'Access_Token=ME', 'api-key=ME', 'X-Amz-Signature=ME', '%74oken=ME', 'sig=ME'].map(
      (pair) => `${JOBS}/1?${pair}`,
    ),
    `${JOBS}/1#access_token=ME`,
    `${JOBS}/1;auth=ME`,
    `${JOBS}/1?next=${encodeURIComponent(encodeURIComponent(`${JOBS}/?password=ME`))}`,
    `${JOBS}/1?next=${encodeURIComponent('https://me:ME@jobs.example.com/')}`,
    `${JOBS}/preview/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJNRSJ9.ME`,
    `${GREENHOUSE}?token=ME`,
    'https://boards.greenhouse.io.example.com/embed/job_app?token=4012345',
  ],
  private_host: [
    ...['localhost:3000', 'intranet', 'hr.corp', 'HR.Acme.Internal.', 'printer.local', 'a.home.arpa', '127.1'],
    ...['2130706433', '10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1', '[::1]', '[fd00::1]', '[::ffff:10.0.0.1]'],
  ].map((host) => `http://${host}/jobs/1`),
  invalid_url: [
    '',
    '/jobs/1',
    'file:///home/ME/job.html',
    `${JOBS}/${'x'.repeat(9_000)}`,
    `${JOBS}/?${'a=1&'.repeat(101)}`,
  ],
};

test.each(Object.entries(NOT_SHARED))('refuses with %s, and does not repeat the URL', (code, urls) => {
  for (const url of urls) {
    expect(publicUrl(url), url).toMatchObject({ code, message: expect.not.stringContaining('ME') });
  }
});

test('a shared URL names the same ad as the one that was visited, and is clean already', () => {
  const pair = fc.tuple(
    fc.constantFrom('id', 'jk', 'gh_jid', 'lang', 'ref', 'utm_source', 'q', ''),
    fc.constantFrom('', '1', '22', 'de', 'a+b', '%26', 'ü'),
  );
  const page = fc.constantFrom(`${JOBS}/de/job`, 'https://indeed.com/viewjob', GREENHOUSE);
  fc.assert(
    fc.property(page, fc.array(pair), fc.constantFrom('', '#top', '#/jobs/7'), (base, pairs, hash) => {
      const visited = `${base}?${pairs.map((parts) => parts.join('=')).join('&')}${hash}`;
      const shared = publicUrl(visited);
      expect(normalizeUrl(shared)).toBe(normalizeUrl(visited));
      expect(publicUrl(shared)).toBe(shared);
    }),
    { seed: 1, numRuns: 500 },
  );
});
