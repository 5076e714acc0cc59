import { readFileSync } from 'node:fs';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InvalidUrlError, isTrackingParameter, MAX_URL_LENGTH, normalizeUrl } from './index.js';

const cases = JSON.parse(readFileSync(new URL('../fixtures/url-identity.json', import.meta.url), 'utf8'));
const UUID = '3f6c1a52-7b0e-4d19-9a44-0c5e8d2b7f61';
const at = (rest) => (rest.includes('://') ? rest : `https://a.example${rest}`);

describe('normalizeUrl', () => {
  it.each([
    ...cases.same,
    [' https://user:secret@a.example./x\n', '/x'],
    ['https://bücher.example/1', 'https://xn--bcher-kva.example/1'],
    ['/zu\u0308rich?q=e%CC%81', '/z%C3%BCrich?q=é'],
    ['/%7Ea%2db?x=%41', '/~a-b?x=A'],
    ['/a%2fb?q=a+b', '/a%2Fb?q=a%20b'],
    ['/x?a=1&&a=1&', '/x?a=1'],
    ['/x?UTM_Source=1&PHPSESSID=2&lever-source[]=3&source=Job%20B%C3%B6rse', '/x'],
    ['/DE_ch?hl=en-US', '/'],
    ['/de/it/12', '/fr/it/12'],
    ['/x#job-7:~:text=Koch', '/x#job-7'],
    ['/x#section-2', '/x#/'],
    ['/#/de/jobs/12?utm_source=a&b=1', '/#/jobs/12?b=1'],
    [`https://jobs.eu.lever.co/a/${UUID.toUpperCase()}`, `https://jobs.lever.co/b/${UUID}`],
    [`https://jobs.ashbyhq.com/a/${UUID}?ashby_jid=${UUID}`, `https://jobs.ashbyhq.com/a/${UUID}`],
    [
      'https://wd3.myworkdaysite.com/nl-NL/recruiting/t/Ext/job/A_R_1/apply/x',
      'https://t.wd5.myworkdayjobs.com/ext/job/B/C_R_1',
    ],
    ['https://t.recruitee.com/l/nl/o/kok', 'https://t.recruitee.com/o/kok'],
    ['https://t.workable.com/j/123', 'https://apply.workable.com/j/123'],
    ['https://indeed.com/jobs?vjk=ab', 'https://de.indeed.com/viewjob?jk=ab&vjk=cd'],
  ])('joins %s and %s', (a, b) => {
    expect(normalizeUrl(at(a))).toBe(normalizeUrl(at(b)));
  });

  it.each([
    ...cases.different,
    ['/a%2Fb', '/a/b'],
    ['/x?q=a%2Bb', '/x?q=a+b'],
    ['/x?id=007', '/x?id=7'],
    ['/x?4711', '/x?4712'],
    ['/z%FCrich', '/z%E4rich'],
    ['/x?lang=java', '/x'],
    ['/es/1', '/1'],
    ['/de/it/12', '/it/12'],
    ['/a?gh_jid=', '/b?gh_jid='],
    ['/?gh_jid=1', 'https://b.example/?gh_jid=1'],
    ['https://boards.eu.greenhouse.io/a/jobs/1', 'https://boards.greenhouse.io/a/jobs/1'],
    ['https://notlinkedin.com/jobs/view/1', 'https://linkedin.com/jobs/view/1'],
    ['https://indeed.com.a.example/?jk=1', 'https://indeed.com/?jk=1'],
  ])('keeps %s and %s apart', (a, b) => {
    expect(normalizeUrl(at(a))).not.toBe(normalizeUrl(at(b)));
  });

  it.each([
    ['ftp://secret.example/', /scheme/],
    ['/secret/1', /absolute/],
    ['', /absolute/],
    [`https://a.example/${'secret'.repeat(MAX_URL_LENGTH)}`, /longer than 8192/],
  ])('names the cause of refusal %# without the URL', (url, cause) => {
    expect(() => normalizeUrl(url)).toThrow(InvalidUrlError);
    expect(() => normalizeUrl(url)).toThrow(cause);
    expect(() => normalizeUrl(url)).not.toThrow(/secret/);
  });

  it('gives a key that is its own key', () => {
    const hosts = [
      'a.example',
      'www.www.a.example.',
      'jobs.lever.co',
      't.wd1.myworkdayjobs.com',
      'jobs.ch',
      'x.indeed.com',
    ];
    const pieces = `/ / / ? & = # % %2 %2F %41 %cc%81 %FF + é e . .. de it-CH job _ 7 jk gh_jid ref ;jsessionid=1 ' \\ ${UUID}`;
    const tail = fc.array(fc.constantFrom(...pieces.split(' '), ' '), { maxLength: 14 });
    fc.assert(
      fc.property(fc.constantFrom(...hosts), tail, (host, parts) => {
        const key = normalizeUrl(`http://${host}/${parts.join('')}`);
        expect(normalizeUrl(key)).toBe(key);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });

  it('throws nothing but its own error', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: 'binary' }),
        fc.constantFrom('', 'https://', 'https://a.example/#/'),
        (text, start) => {
          try {
            expect(normalizeUrl(start + text)).toMatch(/^https:\/\/[!-~]+$/);
          } catch (error) {
            expect(error).toBeInstanceOf(InvalidUrlError);
          }
        },
      ),
      { seed: 1, numRuns: 2000 },
    );
  });

  it.skipIf(!hasShared())('keeps about 10,800 of 10,861 real URLs apart', () => {
    const urls = readFileSync(sharedPath('data/job-sources/urls.txt'), 'utf8').trim().split('\n');
    const keys = [...new Set(urls.map(normalizeUrl))];
    expect(Math.abs(keys.length - 10_800)).toBeLessThan(30);
    expect(keys.map(normalizeUrl)).toEqual(keys);
  });
});

it('takes ref for tracking only when it holds no number', () => {
  expect(isTrackingParameter('REF', 'homepage')).toBe(true);
  expect(isTrackingParameter('ref', '2027-14')).toBe(false);
  expect(isTrackingParameter('token', 'abc')).toBe(false);
});
