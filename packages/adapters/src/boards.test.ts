import { expect, it } from 'vitest';
import { forceBoard, recognizeBoard } from './boards.js';

it.each([
  [
    'greenhouse',
    'https://boards-api.greenhouse.io/v1/boards/muster/jobs',
    ['https://job-boards.eu.greenhouse.io/Muster/jobs/1', 'https://boards.greenhouse.io/embed/job_board?for=muster'],
  ],
  ['lever', 'https://api.eu.lever.co/v0/postings/muster', [' https://jobs.eu.lever.co/muster/?team=a ']],
  ['ashby', 'https://api.ashbyhq.com/posting-api/job-board/muster', ['https://jobs.ashbyhq.com/muster']],
  [
    'smartrecruiters',
    'https://api.smartrecruiters.com/v1/companies/Muster/postings',
    ['https://careers.smartrecruiters.com/Muster'],
  ],
  [
    'workday',
    'https://t.wd3.myworkdayjobs.com/wday/cxs/t/Careers/jobs',
    ['https://t.wd3.myworkdayjobs.com/de-DE/Careers/job/A_1'],
  ],
  [
    'workday',
    'https://wd3.myworkdaysite.com/wday/cxs/t/Careers/jobs',
    ['https://wd3.myworkdaysite.com/recruiting/t/Careers'],
  ],
  ['personio', 'https://t.jobs.personio.de/xml?language=fr', ['https://t.jobs.personio.de/job/1?language=fr']],
  ['recruitee', 'https://t.recruitee.com/api/offers/', ['http://t.recruitee.com']],
  [
    'workable',
    'https://apply.workable.com/api/v1/widget/accounts/t',
    ['https://apply.workable.com/t/', 'https://t.workable.com/'],
  ],
  ['sitemap', 'https://jobs.example.com/robots.txt', ['https://jobs.example.com']],
  ['sitemap', 'http://127.0.0.1:8080/jobs.xml.gz', []],
])('recognises %s at %s from each of its addresses', (name, url, others) => {
  for (const address of [url, ...others])
    expect(recognizeBoard(address)).toMatchObject({ adapter: { name, version: '2' }, url });
});

it.each(['https://example.com/jobs/1', 'https://jobs.lever.co.example.com/muster', 'https://apply.workable.com/j/A1'])(
  'knows no board at %s',
  (url) => {
    expect(recognizeBoard(url)).toBeUndefined();
  },
);

it('takes an unknown URL as the listing of a named adapter', () => {
  const url = 'http://127.0.0.1:8080/v0/postings/x';
  expect(forceBoard(url, 'lever')).toMatchObject({ url, hosts: ['127.0.0.1:8080', 'jobs.lever.co'] });
  expect(() => forceBoard('file:///jobs', 'lever')).toThrow(/scheme/);
});
