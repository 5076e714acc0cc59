import type { Fragment } from '@jobcache/adapters';
import { adapterKey, type Lease, type TaskError, VALUES_NEEDED } from '@jobcache/observation-schema';
import type { DeviceClient } from './broker-client.js';
import { BrokerError } from './broker-connection.js';
import type { Evidence } from './evidence.js';
import { HandBack, type Held, type HeldLeases } from './held-leases.js';
import { absenceFragment, compareFragment } from './observation.js';
import type { Outbox } from './outbox.js';
import type { Runner } from './runners.js';
import type { Sites, Visit } from './sites.js';
import { SortedListing } from './sorted-listing.js';
import { type DeviceStatus, type Notice, type Notify, noticeOf } from './status.js';

/** For a URL that has never given an ad, these mean that it is some other page, of which sitemaps hold many. */
const NOT_AN_AD = new Set(['no_posting', 'several_postings']);
const HOPELESS = new Set(['unsupported_url', 'observation_too_large']);
const BROKER_BUSY = new Set([0, 429, 503]);
const MAX_CODE_LENGTH = 64;
const MAX_MESSAGE_LENGTH = 500;

export interface Workshop {
  client: DeviceClient;
  outbox: Outbox;
  adapters: readonly Runner[];
  leases: HeldLeases;
  sites: Sites;
  evidence: Evidence;
  status: DeviceStatus;
  notify: Notify;
}

const storable = (text: string, length: number): string => text.slice(0, length).replaceAll('\0', '').toWellFormed();

/** Takes a lease from its grant to its end: an Observation, a failure, or back to the broker. */
export class Worker {
  readonly #shop: Workshop;
  readonly #adapters: Map<string, Runner>;

  constructor(shop: Workshop) {
    this.#shop = shop;
    this.#adapters = new Map(shop.adapters.map((adapter) => [adapterKey(adapter), adapter]));
  }

  /** Never rejects. `onRead` is called when an ad's site is needed no more. */
  work(lease: Lease, sessionId: string, onRead: () => void): Promise<void> {
    return this.#hold(lease, sessionId, (held) => {
      const adapter = this.#adapters.get(adapterKey(lease.adapter));
      if (!adapter) throw new HandBack('The device lacks the adapter');
      const visit = this.#shop.sites.visit(held);
      const job =
        lease.kind === 'discover' ? this.#discover(held, adapter, visit) : this.#observe(held, adapter, visit, onRead);
      return job.finally(visit.end);
    });
  }

  #hold(lease: Lease, sessionId: string, job: (held: Held) => Promise<void>): Promise<void> {
    const { leases, status, notify } = this.#shop;
    const report = (error: unknown): void => notify({ ...noticeOf(error, 'failed'), url: lease.url });
    return leases.hold(lease, sessionId, async (held) => {
      try {
        await job(held);
      } catch (error) {
        // A lease that is handed back is due at once, so what would only happen again has to back off instead.
        const passing = error instanceof BrokerError && (BROKER_BUSY.has(error.status) || error.path === 'lease_id');
        if (!passing && !(error instanceof HandBack))
          return this.#fail(held, noticeOf(error, 'adapter_failed')).catch(report);
        if (passing) report(error);
        status.handed_back += 1;
        // Should the broker be away, the lease runs out by itself.
        if (!passing || error.status > 0) await this.#shop.outbox.release(held).catch(report);
      }
    });
  }

  #taskError({ lease }: Held, { code, message }: Notice, visit?: Visit): TaskError {
    const error = { code: storable(code, MAX_CODE_LENGTH), message: storable(message || code, MAX_MESSAGE_LENGTH) };
    this.#shop.status.failed += 1;
    this.#shop.notify({ ...error, url: lease.url });
    const permanent = HOPELESS.has(code) || (NOT_AN_AD.has(code) && !lease.snapshot);
    return { ...error, permanent, retry_after_seconds: visit?.retryAfterSeconds };
  }

  async #fail(held: Held, problem: Notice, visit?: Visit): Promise<void> {
    await this.#shop.outbox.fail(held, this.#taskError(held, problem, visit));
  }

  async #observe(held: Held, adapter: Runner, visit: Visit, onRead: () => void): Promise<void> {
    const { url, language, fetch_url, snapshot, company } = held.lease;
    const ad = { url, language, fetch_url, title_hash: snapshot?.hashes.title };
    const reading = await adapter.read(ad, visit.fetcher, { company });
    onRead();
    if (reading.outcome === 'error') return this.#fail(held, reading.error, visit);
    if (reading.outcome !== 'absent') return this.#submit(held, reading.fragment, visit);
    if (snapshot) return this.#submit(held, absenceFragment(held.lease), visit);
    return this.#fail(held, { code: 'not_listed', message: "The board's feed does not hold this ad" });
  }

  async #submit(held: Held, fragment: Fragment, { responses }: Visit): Promise<void> {
    const { evidence, status } = this.#shop;
    const draft = compareFragment(held.lease, fragment);
    let result = draft.confirmation && (await this.#shop.outbox.confirm(held, draft.confirmation));
    if (!result || (result.status === 'refused' && result.error.code === VALUES_NEEDED.code))
      result = await this.#shop.outbox.submit(held, await evidence.attach(held, draft, fragment, responses));
    if (result.status === 'accepted') status.outcomes[result.outcome] = (status.outcomes[result.outcome] ?? 0) + 1;
    else if (result.error.code === 'overloaded') throw new HandBack(result.error.message);
    // A refusal leaves the lease open.
    else await this.#fail(held, result.error);
  }

  async #discover(held: Held, adapter: Runner, visit: Visit): Promise<void> {
    const { client, status, notify } = this.#shop;
    const { session_id, lease } = held;
    const listing = await adapter.list(lease.url, visit.fetcher, { company: lease.company });
    const { complete, error = { code: 'short_listing', message: 'The listing is not complete' } } = listing;
    const sorted = new SortedListing(listing);
    const answer = (granted: Lease): Promise<void> =>
      this.#hold(granted, session_id, (ad) => {
        const fragment = granted.absence ? absenceFragment(granted) : sorted.fragmentFor(granted);
        if (fragment) return this.#submit(ad, fragment, visit);
        return this.#fail(ad, { code: 'not_listed', message: 'The listing does not hold this ad' });
      });

    const under = { session_id, lease_id: lease.lease_id };
    let from: string | undefined;
    do {
      held.signal.throwIfAborted();
      const { leases, refused, next } = await client.reportListing({
        ...under,
        complete,
        from,
        ...sorted.partFrom(from),
      });
      if (refused[0])
        notify({ code: refused[0].code, message: `${refused.length} listed URLs were refused`, url: lease.url });
      await Promise.all(leases.map(answer));
      from = next ?? undefined;
    } while (from);
    await client
      .finishListing({ ...under, error: complete ? undefined : this.#taskError(held, error, visit) })
      .catch((refusal) => {
        // The reply to an earlier try was lost.
        if (!(refusal instanceof BrokerError) || refusal.code !== 'lease_closed') throw refusal;
      });
    status.listings += 1;
  }
}
