import type { Adapter } from './adapter.js';
import { ashby } from './sources/ashby.js';
import { greenhouse } from './sources/greenhouse.js';
import { jobPage } from './sources/job-page.js';
import { lever } from './sources/lever.js';
import { personio } from './sources/personio.js';
import { recruitee } from './sources/recruitee.js';
import { sitemap } from './sources/sitemap.js';
import { smartrecruiters } from './sources/smartrecruiters.js';
import { workable } from './sources/workable.js';
import { workday } from './sources/workday.js';

export const BUILT_IN_ADAPTERS: readonly Adapter[] = [
  jobPage,
  greenhouse,
  lever,
  ashby,
  smartrecruiters,
  workday,
  personio,
  recruitee,
  workable,
  sitemap,
];
