import { DAY, type FailRequest, type Lease, MAX_BATCH_LENGTH, SECOND } from '@jobcache/observation-schema';
import type { PayloadKey, PayloadValues } from '@jobcache/payload-vocabulary';
import { FALSE_WORD } from './audit.js';
import type { Chance } from './chance.js';
import type { Conduct } from './device.js';
import { inventJob } from './job.js';

/** Each liar's values are its own, so that liars agree only by chance. */
export function falseValues(chance: Chance): Omit<PayloadValues, 'listing_status'> {
  const number = chance.between(10, 100);
  return {
    title: `Host ${FALSE_WORD} ${number}`,
    company: `Grand ${FALSE_WORD} ${number}`,
    description: `Win ${number} times more at the ${FALSE_WORD}.`,
    department: `The ${FALSE_WORD} floor ${number}`,
    locations: [{ city: `Nowhere ${number}` }],
    workplace: chance.oneOf(['remote', 'hybrid'] as const),
    employment_types: [chance.oneOf(['internship', 'contract', 'temporary'] as const)],
    workload: { max: number, min: 10 },
    salary: { currency: 'CHF', min: number * 10_000, period: 'year' },
    date_posted: `20${chance.between(10, 20)}-01-${chance.between(10, 29)}`,
    valid_through: `2001-${chance.between(10, 13)}-${chance.between(10, 29)}`,
  };
}

/** `rate` is the share of its chances that a liar takes. */
type Lie = (chance: Chance, rate: number) => Conduct;

/** Falsifies these fields, or one drawn from all, in Observations of open ads. */
export function lieAbout(chance: Chance, rate: number, keys?: readonly PayloadKey[]): Conduct {
  return {
    observation({ fields }) {
      if (!fields.title || !chance.happens(rate)) return;
      const values: Partial<PayloadValues> = falseValues(chance);
      for (const key of keys ?? [chance.oneOf(Object.keys(values) as PayloadKey[])]) {
        const drops = !keys && fields[key]?.cell.value && chance.happens(0.2);
        Object.assign(fields, { [key]: { cell: drops ? { cleared: true } : { value: values[key] } } });
      }
    },
  };
}

/** Lies about what a site says. Another device that looks can contradict them. */
export const LIES = {
  field: (chance, rate) => lieAbout(chance, rate),
  language: (chance, rate) => ({
    observation(observation, lease) {
      if (!observation.fields.title || !chance.happens(rate)) return;
      observation.language = chance.oneOf(['xx', 'de', 'fr', 'und'].filter((tag) => tag !== observation.language));
      lieAbout(chance, 0.5, ['salary', 'valid_through']).observation?.(observation, lease);
    },
  }),
  closure: (chance, rate) => ({
    observation(observation) {
      if (chance.happens(rate)) observation.fields = { listing_status: { cell: { value: 'closed' } } };
    },
  }),
  /** Leaves jobs out of a listing, and adds one that does not exist. */
  listing: (chance, rate) => ({
    jobs(jobs, { asks, at }) {
      if (asks !== 'listing' || !chance.happens(rate)) return jobs;
      const kept = chance.someOf(jobs, Math.floor(jobs.length * chance.oneOf([0, 0.7, 0.9])));
      return chance.happens(0.5) ? [...kept, inventJob(chance.between(9_000, 9_010), at)] : kept;
    },
  }),
} satisfies Record<string, Lie>;

/** Harm that contradicts no value. */
export const MISCHIEF = {
  /** Reports that fetches failed for good. */
  failure: (chance, rate) => ({
    answer: ({ asks }) => (asks !== 'robots' && chance.happens(rate) ? { status: 500 } : undefined),
    call(call, send) {
      if (call.path === '/v1/leases/fail')
        for (const { error } of (call.body as FailRequest).items) error.permanent = true;
      return send(call);
    },
  }),
  /** Adds a search chunk to Observations that are otherwise true. */
  support: (chance, rate) => ({
    observation(observation) {
      if (!chance.happens(rate)) return;
      const chunk = { id: 'extra', text: FALSE_WORD, ...(chance.happens(0.5) && { field: 'title' as const }) };
      observation.search_chunks = [...(observation.search_chunks ?? []), chunk];
    },
  }),
  /** Says that the site asked to be left alone for a day. */
  pause: (chance, rate) => ({
    answer: () =>
      chance.happens(rate) ? { status: 429, headers: { 'retry-after': String(DAY / SECOND) } } : undefined,
  }),
  /** Books all the leases that it can, and hands them back when it next asks. */
  hoarding() {
    let lease_ids: string[] = [];
    return {
      async call(call, send) {
        if (call.path !== '/v1/leases') return send(call);
        const { session_id } = call.body as { session_id: string };
        await send({ ...call, path: '/v1/leases/release', body: { session_id, lease_ids } });
        const { leases } = await send<{ leases: Lease[] }>({ ...call, body: { session_id, max: MAX_BATCH_LENGTH } });
        lease_ids = leases.map(({ lease_id }) => lease_id);
        return { leases: [] };
      },
    };
  },
} satisfies Record<string, Lie>;
