import { expect, it } from 'vitest';
import { languageOfUrl } from './index.js';

it.each([
  ['https://jobs.example.com/fr/stellen/chef-de-partie-5000?utm_source=mail', 'fr'],
  ['https://jobs.example.com/FR_ch/stellen/1?utm_campaign=de', 'fr'],
  ['https://jobs.example.com/de/it/stellen/1', 'de'],
  ['https://jobs.example.com/de/stellen/1?lang=it-CH', 'it'],
  ['https://jobs.example.com/app#/fr/job/1', 'fr'],
  ['https://jobs.example.com/app#/job/1?locale=en_GB', 'en'],
  ['https://acme.recruitee.com/l/fr/o/chef-de-rang', 'fr'],
  ['https://acme.wd3.myworkdayjobs.com/en-US/site/job/Rio-de-Janeiro/IT-Lead_R1', 'en'],
  ['https://de.example.it/jobs/it/chef-de-partie?team=it#en', undefined],
  ['no url', undefined],
])('%s names %s', (url, language) => expect(languageOfUrl(url)).toBe(language));
