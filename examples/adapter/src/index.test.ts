import { readFileSync } from 'node:fs';
import { listBoard, readAd } from '@jobcache/adapters';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import noticeboard from './index.js';

const BOARD = 'https://board.example/vacancies.json';
const vacancy = {
  page: 'https://board.example/v/1',
  api: 'https://board.example/v/1.json',
  headline: 'Koch 80%',
  html: '<p>Sie kochen für unsere Gäste und führen die Küche.</p>',
  pay: "CHF 5'200.– pro Monat",
};
const answering =
  (status, json = {}) =>
  async ({ url }) => ({ url, status, headers: {}, body: Buffer.from(JSON.stringify(json)) });

it('lists an ad, reads it alike again and sees it close', async () => {
  const { entries, complete } = await listBoard(noticeboard, BOARD, answering(200, { vacancies: [vacancy] }));
  const [{ fragment, ...ad }] = entries;
  expect([complete, ad]).toEqual([true, { url: vacancy.page, fetch_url: vacancy.api, language: 'de' }]);
  expect(fragment.fields.salary.cell.value).toEqual({ currency: 'CHF', min: 5200, max: 5200, period: 'month' });
  expect(await readAd(noticeboard, ad, answering(200, vacancy))).toEqual({ outcome: 'open', fragment });
  expect(await readAd(noticeboard, ad, answering(410))).toMatchObject({ outcome: 'closed' });
});

it('turns a bad answer into an error', async () => {
  expect((await listBoard(noticeboard, BOARD, answering(429))).error.code).toBe('rate_limited');
  expect((await listBoard(noticeboard, BOARD, answering(200))).error.code).toBe('unexpected_format');
});

it('is the code that the manual shows', () => {
  const source = readFileSync(new URL('index.ts', import.meta.url), 'utf8');
  expect(readFileSync(repositoryPath('docs/adapters.md'), 'utf8')).toContain(source);
});
