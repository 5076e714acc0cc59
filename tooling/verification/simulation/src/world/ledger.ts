import {
  type FailRequest,
  type FinishListing,
  HOUR,
  type Lease,
  type ListingPart,
  type Observation,
  type SubmitRequest,
  type SubmitResult,
  VALUES_NEEDED,
} from '@jobcache/observation-schema';
import type { Device } from './device.js';
import type { Trace } from './trace.js';
import type { Call } from './wired-clients.js';

/** One lease that a device answered. */
export interface Work {
  at: number;
  device: Device;
  lease: Lease;
  /** An Observation's outcome, `listed`, or the code of a refusal or a failure. */
  outcome: string;
  /** A verification, or a look at what was read less than an hour before: no refresh comes that soon. */
  check: boolean;
}

const REMEMBERED_LEASES = 20_000;
const MAX_VALUE_LENGTH = 40;

function summaryOf({ language, fields, search_chunks }: Observation, { snapshot }: Lease): string {
  const cells = Object.entries(fields).map(([key, { cell }]) => {
    const text = JSON.stringify(cell.value ?? null).replace(/"\w+":|"/g, '');
    return `${key}=${text.slice(-MAX_VALUE_LENGTH)}`;
  });
  const chunks = search_chunks?.flatMap(({ text }) => (text ? `chunk=${text}` : [])) ?? [];
  return `[${language}${snapshot ? '' : ', no snapshot'}] ${[...cells, ...chunks].join(' ')}`;
}

/** What the devices did, as the wire between them and the broker shows it. */
export class Ledger {
  readonly work: Work[] = [];
  /** How many leases have been granted. */
  granted = 0;
  readonly #leases = new Map<string, Lease>();
  readonly #readAt = new Map<string, number>();

  constructor(
    private readonly now: () => number,
    private readonly trace: Trace,
  ) {}

  leaseOf(leaseId: string): Lease {
    return this.#leases.get(leaseId) as Lease;
  }

  record(device: Device, { path, body }: Call, reply: { leases?: Lease[]; results?: SubmitResult[] }): void {
    for (const lease of reply.leases ?? []) {
      this.granted += 1;
      this.#leases.set(lease.lease_id, lease);
      if (this.#leases.size > REMEMBERED_LEASES) this.#leases.delete(this.#leases.keys().next().value as string);
    }
    if (path === '/v1/observations') this.#submitted(device, body as SubmitRequest, reply.results ?? []);
    else if (path === '/v1/leases/fail') {
      for (const { lease_id, error } of (body as FailRequest).items)
        this.#answered(device, lease_id, error.code, `fails${error.permanent ? ' for good' : ''}`);
    } else if (path === '/v1/listings') {
      const { lease_id, ads, complete } = body as ListingPart;
      const text = `${device.name} lists ${ads.length} ads${complete ? '' : ', not complete'}`;
      this.trace.note(text, new URL(this.leaseOf(lease_id).url).origin);
    } else if (path === '/v1/listings/finish') {
      const { lease_id, error } = body as FinishListing;
      this.#answered(device, lease_id, error?.code ?? 'listed');
    }
  }

  #submitted(device: Device, { items }: SubmitRequest, results: readonly SubmitResult[]): void {
    for (const [index, result] of results.entries()) {
      const { lease_id, observation } = items[index] as { lease_id: string; observation?: Observation };
      const outcome = result.status === 'accepted' ? result.outcome : result.error.code;
      if (outcome === VALUES_NEEDED.code) continue;
      this.#answered(
        device,
        lease_id,
        outcome,
        observation ? summaryOf(observation, this.leaseOf(lease_id)) : 'as it stands',
      );
    }
  }

  #answered(device: Device, leaseId: string, outcome: string, detail?: string): void {
    const [at, lease] = [this.now(), this.leaseOf(leaseId)];
    const subject = `${lease.url} ${lease.language}`;
    const check = lease.kind === 'verify-observation' || at - (this.#readAt.get(subject) ?? 0) < HOUR;
    // Nobody has read an ad that a listing lacks.
    if (!lease.absence) this.#readAt.set(subject, at);
    this.work.push({ at, device, lease, outcome, check });
    const task = `${lease.kind} ${lease.adapter.name}@${lease.adapter.version} ${lease.ad_id?.split('_')[2] ?? '?'}`;
    if (detail) this.trace.note(`${device.name} (${task}) ${outcome}: ${detail}`, lease.url);
  }
}
