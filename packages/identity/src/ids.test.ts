import { expect, it } from 'vitest';
import { adIdFromUrl, normalizeLanguage, normalizeUrl, parseAdId, parseRoleId, roleIdFromUrl } from './index.js';

// Stored ids depend on these. A change here needs a new version of the rules.
it.each([
  [
    'https://jobs.example.com/de/stellen/4711?utm_source=x',
    'https://jobs.example.com/stellen/4711',
    'bf9c7fda5ad3f5af2c39dea855cc4d11',
  ],
  [
    'http://www.a.example:8080/zürich/?b=2&a=1#!/jobs/7',
    'https://a.example:8080/z%C3%BCrich?a=1&b=2#/jobs/7',
    '428ebd5361ac5db7c55de5bc639752b7',
  ],
  [
    'https://job-boards.eu.greenhouse.io/muster/jobs/12',
    'https://boards.eu.greenhouse.io/embed/job_app?token=12',
    '8253cb6e54505c2717adbd1011b72be4',
  ],
  ['https://a.example/careers?gh_jid=12', 'https://a.example/?gh_jid=12', '95cd30b523e1cb8c15023412361a94c2'],
  [
    'https://jobs.lever.co/muster/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61',
    'https://jobs.lever.co/-/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61',
    'cb594cbceee95b2b42f9cbca89f0363f',
  ],
  [
    'https://jobs.ashbyhq.com/muster/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61',
    'https://jobs.ashbyhq.com/-/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61',
    'd8fbb06c7171c6bb0efa6c852f8708fd',
  ],
  [
    'https://jobs.smartrecruiters.com/Muster/12-koch',
    'https://jobs.smartrecruiters.com/-/12',
    '1589f0fc6784b52e44a2db8c915a2795',
  ],
  [
    'https://muster.wd3.myworkdayjobs.com/Careers/job/Basel/Koch_R-1',
    'https://wd1.myworkdaysite.com/recruiting/muster/careers/job/_R-1',
    '5d8b6091d904f949d38612562e7a005c',
  ],
  [
    'https://muster.jobs.personio.com/job/12',
    'https://muster.jobs.personio.de/job/12',
    '8e3230635ae7ea327e12c8fb9b583964',
  ],
  [
    'https://muster.recruitee.com/l/de/o/koch',
    'https://muster.recruitee.com/o/koch',
    '690dbeb23a84174211418f31dd88395c',
  ],
  ['https://apply.workable.com/muster/j/A1', 'https://apply.workable.com/j/A1', '3c73d5053f7a229bbae2fb7de789a019'],
  ['https://muster.icims.com/jobs/12/koch/job', 'https://muster.icims.com/jobs/12', '2c471146d01e0ee1f4e46f734a101f41'],
  [
    'https://ch.linkedin.com/jobs/view/koch-12',
    'https://linkedin.com/jobs/view/12',
    '6ff613474022110bcd172c8b090a5219',
  ],
  ['https://ch.indeed.com/rc/clk?jk=a1', 'https://indeed.com/viewjob?jk=a1', 'a02c8f7555835ab8369d7a305b073f28'],
  [
    'https://www.jobs.ch/de/stellenangebote/detail/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61/',
    'https://jobs.ch/en/-/detail/3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61',
    '483680e955f00c487e9a9517a536d166',
  ],
])('keeps the ids of %s frozen', (url, key, digest) => {
  expect(normalizeUrl(url)).toBe(key);
  expect(roleIdFromUrl(url)).toBe(`role1_${digest}`);
  expect(adIdFromUrl(url, 'DE-ch')).toBe(`ad1_${digest}_de`);
  expect(parseAdId(adIdFromUrl(url))).toEqual({ digest, language: 'und' });
  expect(parseRoleId(roleIdFromUrl(url))).toBe(digest);
});

it.each(['', 'ad1_abc_de', `ad2_${'0'.repeat(32)}_de`, `role1_${'0'.repeat(33)}`])('does not parse %j', (id) => {
  expect(parseAdId(id)).toBeUndefined();
  expect(parseRoleId(id)).toBeUndefined();
});

it.each([
  [' fr_CH ', 'fr'],
  ['GSW', 'gsw'],
  [' ', 'und'],
  [null, 'und'],
  [undefined, 'und'],
  ['x-default', 'und'],
  ['12', 'und'],
])('reads the language %j as %s', (tag, language) => {
  expect(normalizeLanguage(tag)).toBe(language);
});
