import type { Adapter } from './adapter.js';
import { ATS_ADAPTERS } from './sources/ats-adapters.js';
import { careers } from './sources/careers.js';
import { jobPage } from './sources/job-page.js';
import { sitemap } from './sources/sitemap.js';

export const BUILT_IN_ADAPTERS: readonly Adapter[] = [jobPage, ...ATS_ADAPTERS, sitemap, careers];
