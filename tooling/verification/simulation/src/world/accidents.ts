import { SourceError } from '@jobcache/adapters';
import { BrokerError } from '@jobcache/device-runtime';
import { DAY } from '@jobcache/observation-schema';
import type { Chance } from './chance.js';
import type { Conduct } from './device.js';
import { dayOf, type Job } from './job.js';
import type { Distortion } from './site.js';
import { LOGIN_WALL, NOT_FOUND, pageOf } from './site-formats.js';

const reworded = (jobs: readonly Job[], ending: string): Job[] =>
  jobs.map((job) => ({ ...job, remark: `${job.remark} ${ending}` }));

/** What goes wrong with sites, with nobody to blame. */
export const ACCIDENTS = {
  outage: () => ({ answer: () => ({ status: 503 }) }),
  'no connection': () => ({
    answer() {
      throw new SourceError('network_error', 'The connection was refused');
    },
  }),
  'rate limit': () => ({ answer: () => ({ status: 429, headers: { 'retry-after': '1800' } }) }),
  'login wall': () => ({ answer: ({ asks }) => (asks === 'robots' ? undefined : LOGIN_WALL) }),
  'empty listing': () => ({ jobs: (jobs, { asks }) => (asks === 'listing' ? [] : jobs) }),
  'short listing': () => ({ jobs: (jobs, { asks }) => (asks === 'listing' ? jobs.slice(3) : jobs) }),
  'listing not found': () => ({ answer: ({ asks }) => (asks === 'listing' ? NOT_FOUND : undefined) }),
  'pages not found': () => ({ answer: ({ asks }) => (asks === 'page' ? NOT_FOUND : undefined) }),
  'two wordings': (chance) => ({ jobs: (jobs) => (chance.happens(0.5) ? jobs : reworded(jobs, 'Apply today.')) }),
  'random code': (chance) => ({ jobs: (jobs) => reworded(jobs, `Code ${chance.below(1e9)}.`) }),
  /** As a site that goes by the visitor's region does. */
  'pay by visitor': () => ({
    jobs: (jobs, { device }) => (/[02468]$/.test(device) ? jobs : jobs.map((job) => ({ ...job, salary: 50_000 }))),
  }),
  'rolling dates': () => ({
    jobs: (jobs, { at }) => jobs.map((job) => ({ ...job, posted: dayOf(at), validThrough: dayOf(at + 30 * DAY) })),
  }),
  /** Every page falls back to English. */
  'wrong language': () => ({
    answer({ site, path, asks }) {
      const job = asks === 'page' && site.jobs.find(({ id }) => path.endsWith(String(id)));
      return job ? pageOf(job, 'en', site.company) : undefined;
    },
  }),
} satisfies Record<string, (chance: Chance) => Distortion>;

/** An honest device on a bad line: requests and replies are lost, and requests arrive twice. */
export function badLine(chance: Chance): Conduct {
  const lost = new BrokerError(0, { code: 'broker_unreachable', message: 'The line dropped' });
  return {
    async call(call, send) {
      if (chance.happens(0.03)) throw lost;
      const reply = await send(call);
      if (chance.happens(0.03)) throw lost;
      return chance.happens(0.05) ? send(call) : reply;
    },
  };
}
