import { expect, it } from 'vitest';
import { SYSTEM_CLOCK } from './clock.js';
import { Robots } from './robots.js';

function verdictOn(rules, path) {
  const fetcher = async () => ({ status: 200, body: Buffer.from(`User-agent: *\r\n${rules}\r\n`) });
  return new Robots(SYSTEM_CLOCK).check(new URL(`https://jobs.example.com${path}`), fetcher).then(
    () => 'allowed',
    ({ code }) => code,
  );
}

it.each([
  ['/*?filter[', '/jobs?filter[city]=bern'],
  ['/*?filter[', '/jobs?filter%5bcity%5d=bern'],
  ['/*?filter%5B', '/jobs?filter[city]=bern'],
  ['/%7Ehr/', '/~hr/1'],
  ['/~hr/', '/%7ehr/1'],
  ['/foo/bar/%62%61%7A', '/foo/bar/baz'],
  ['/file-with-a-%2A.html', '/file-with-a-*.html'],
  ['/file-with-a-%2A.html', '/file-with-a-%2a.html'],
  ['/foo-%24', '/foo-$'],
  ['/a$b', '/a%24b'],
  ['/a|b', '/a|b'],
  ['/*?in=a%7Cb', '/jobs?in=a|b'],
  ['/*?q={^`}', '/jobs?q={^`}'],
  ["/*?q=l'eau", "/jobs?q=l'eau"],
  ['/stellen/zürich', '/stellen/z%c3%bcrich'],
  ['/stellen/z%c3%bcrich', '/stellen/zürich'],
  ['/😀', '/%F0%9F%98%80'],
  ['/a b', '/a%20b'],
  ['/100%', '/100%25'],
  ['/100%25', '/100%'],
  ['/c%23', '/c%23-developer'],
  ['/go?to=https://a.example', '/go?to=https%3A%2F%2Fa.example'],
  ['/go?to=https%3A%2F%2Fa.example', '/go?to=https://a.example'],
  ['/*%2Flogin', '/go?to=%2Flogin'],
  ['/*/login', '/go?to=/login'],
  ['/*%2Flogin', '/a%2flogin'],
  ['/*.pdf$  # documents', '/a.pdf'],
])('Disallow: %s forbids %s', async (rule, path) => {
  expect(await verdictOn(`Disallow: ${rule}`, path)).toBe('robots_disallowed');
  expect(await verdictOn(`Disallow: /\r\n\tallow :${rule}`, path)).toBe('allowed');
});

it.each([
  ['', '/jobs'],
  ['/a%2Ab', '/a-b'],
  ['/a|b', '/a'],
  ['/a%24', '/a'],
  ['/a/b', '/a%2Fb'],
  ['/a%2Fb', '/a/b'],
  ['/*?', '/what%3F'],
  ['/a%2541', '/aA'],
  ['/Jobs', '/jobs'],
  ['/*.pdf$', '/a.pdf$'],
])('Disallow: %s leaves %s free', async (rule, path) => {
  expect(await verdictOn(`Disallow: ${rule}`, path)).toBe('allowed');
});

it('weighs rules by what they say, not by how they are spelled', async () => {
  expect(await verdictOn('Allow: /%7E%68r\nDisallow: /~hr/x', '/~hr/x')).toBe('robots_disallowed');
});

it('takes no rule from a line that its limit cuts short', async () => {
  const filler = '#'.repeat(512 * 1024 - 'User-agent: *\r\nDisallow: /\n\nAllow: /'.length);
  expect(await verdictOn(`Disallow: /\n${filler}\nAllow: /public`, '/private')).toBe('robots_disallowed');
});
