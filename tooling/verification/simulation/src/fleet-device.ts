import assert from 'node:assert/strict';
import type { TestDevice } from '@jobcache/cache-kit';
import type { Database } from '@jobcache/database';
import { openSession } from '@jobcache/devices';
import { DEFAULT_ADAPTER, type Lease, type SubmitResult } from '@jobcache/observation-schema';
import { submitObservation } from '@jobcache/submit';
import { expireLeases, failLeases, leaseTasks, renewLeases } from '@jobcache/tasks';
import { CLEARED, CLOSED, falsify, type Page } from './boards.js';
import { type Chance, DAY, HOUR, MINUTE, SECOND } from './chance.js';
import type { Clock } from './clock.js';
import type { Liar } from './figures.js';
import type { Referee, Report } from './referee.js';
import type { Lie } from './scenarios.js';

const LEASES_A_CALL = 8;
const FETCH_MS = 5 * SECOND;
/** How often a flaky device meets each of its mishaps. */
const MISHAP_CHANCE = 0.1;
/** The most readings of the clock that a submit and a sweep take between them. */
const RACE_READS = 5;

/** What the devices of one run share. */
export interface World {
  database: Database;
  clock: Clock;
  chance: Chance;
  referee: Referee;
  pages: ReadonlyMap<string, Page>;
  /** Each false cell that was ever sent, as URL, key and value. */
  lies: Set<string>;
  /** Submits that are held up until the next device has had its turn. */
  delayed: (() => Promise<unknown>)[];
}

export type Conduct =
  { kind: 'honest' | 'flaky' | 'slow' } | { kind: 'liar'; lie: Lie; lieChance: number; from: number; record: Liar };

interface Item {
  lease: Lease;
  report: Report;
  lied: boolean;
}

export function envelopeOf({ url, cells, observedAt }: Report): object {
  const fields = Object.entries(cells).map(([key, json]) => [
    key,
    { cell: json === CLEARED ? { cleared: true } : { value: JSON.parse(json) } },
  ]);
  const observed_at = new Date(observedAt).toISOString();
  return { schema_version: 1, url, language: 'en', observed_at, fields: Object.fromEntries(fields) };
}

/** A device that leases, reads and submits through the library, in the manner of its conduct. */
export class FleetDevice {
  readonly id: string;
  #session_id: string;

  constructor(
    readonly world: World,
    { device_id, session_id }: TestDevice,
    readonly conduct: Conduct,
  ) {
    this.id = device_id;
    this.#session_id = session_id;
  }

  get #holder(): { device_id: string; session_id: string } {
    return { device_id: this.id, session_id: this.#session_id };
  }

  async lease(): Promise<Lease[]> {
    const { database, referee, clock } = this.world;
    const leases = await leaseTasks(database, { ...this.#holder, max: LEASES_A_CALL });
    referee.granted(this.id, leases, clock.time);
    return leases;
  }

  async restart(): Promise<void> {
    const request = { device_id: this.id, adapters: [DEFAULT_ADAPTER] };
    this.#session_id = (await openSession(this.world.database, request)).session_id;
  }

  async work(leases: readonly Lease[]): Promise<void> {
    const { clock } = this.world;
    clock.advanceTo(Math.max(...leases.map((lease) => Date.parse(lease.not_before))) + FETCH_MS);
    const items = leases.map((lease) => this.#read(lease));
    if (this.conduct.kind === 'flaky') await this.#workFlakily(items);
    else if (this.conduct.kind === 'slow') await this.#workSlowly(items);
    else await this.#submit(items);
  }

  #read(lease: Lease): Item {
    const { pages, clock, chance, lies } = this.world;
    const { conduct } = this;
    const { url, snapshot } = lease;
    const page = pages.get(url)?.read(clock.time) ?? assert.fail(`a lease names ${url}, which nobody enqueued`);
    const tempted = conduct.kind === 'liar' && clock.time >= conduct.from && chance.happens(conduct.lieChance);
    const forged = tempted ? falsify(page, conduct.lie, chance) : undefined;
    for (const [key, value] of Object.entries(forged ?? {}))
      if (value !== page[key]) lies.add(`${url} ${key} ${value}`);

    const cells = { ...(forged ?? page) };
    if (page.listing_status !== CLOSED) for (const key of snapshot?.clearable ?? []) cells[key] ??= CLEARED;
    // A flaky device's clock is out by up to a day either way.
    const skew = conduct.kind === 'flaky' ? chance.below(2 * DAY) - DAY : 0;
    return { lease, report: { url, cells, observedAt: clock.time + skew }, lied: forged !== undefined };
  }

  #send({ lease_id }: Lease, observation: object): Promise<SubmitResult> {
    const provenance = { kind: 'lease', ...this.#holder, lease_id } as const;
    return submitObservation(this.world.database, { provenance, observation });
  }

  /** The items go in one call, and so share a transaction. */
  async #submit(items: readonly Item[]): Promise<void> {
    const { referee, clock } = this.world;
    const results = await Promise.all(items.map(({ lease, report }) => this.#send(lease, envelopeOf(report))));
    for (const [index, { lease, report, lied }] of items.entries()) {
      const applied = referee.submitted(lease.lease_id, report, results[index] as SubmitResult, clock.time);
      const record = this.conduct.kind === 'liar' ? this.conduct.record : undefined;
      if (!applied || !record || record.stopped) continue;
      if (lied) record.lies++;
      if (record.lies > 0) record.observations++;
    }
  }

  async #workFlakily(items: readonly Item[]): Promise<void> {
    const { database, referee, clock, chance, delayed } = this.world;
    const mishap = (): boolean => chance.happens(MISHAP_CHANCE);
    if (mishap()) return referee.note('lost lease reply');

    const fetched = items.filter(() => !mishap());
    const failed = items.filter((item) => !fetched.includes(item)).map(({ lease }) => lease.lease_id);
    if (failed.length > 0) {
      const error = { code: 'timeout', message: 'The page did not answer' };
      await failLeases(database, { ...this.#holder, items: failed.map((lease_id) => ({ lease_id, error })) });
      for (const leaseId of failed) referee.failed(leaseId);
    }
    const [first] = fetched;
    if (!first) return;
    if (mishap()) {
      const garbled = { ...first.report, cells: { headline: '"Engineer"' } };
      referee.malformed(this.id, await this.#send(first.lease, envelopeOf(garbled)), clock.time);
    }
    // A duplicated request, a lost reply, and a second reading under a lease that the first has closed.
    await this.#submit(mishap() ? [...fetched, ...fetched] : fetched);
    if (mishap()) delayed.push(() => this.#submit(fetched));
    if (mishap()) await this.#submit([{ ...first, report: { ...first.report, observedAt: clock.time + HOUR } }]);
  }

  async #workSlowly(items: readonly Item[]): Promise<void> {
    const { database, referee, clock, chance, delayed } = this.world;
    const [first, ...rest] = items as [Item, ...Item[]];
    const expiry = Date.parse(first.lease.expires_at);
    const way = chance.oneOf(['renew', 'renew', 'renew', 'renew', 'race', 'late']);
    if (way === 'late') {
      clock.advanceTo(expiry + MINUTE);
      delayed.push(() => this.#submit(items));
      return;
    }
    if (way === 'renew') {
      clock.advanceTo(expiry - MINUTE);
      const lease_ids = items.map(({ lease }) => lease.lease_id);
      const results = await renewLeases(database, { ...this.#holder, lease_ids });
      for (const [index, result] of results.entries()) {
        referee.renewed(lease_ids[index] ?? '', 'expires_at' in result ? result.expires_at : undefined, clock.time);
      }
      clock.advanceTo(expiry + 30 * SECOND);
      return this.#submit(items);
    }
    // The lease runs out while its submit and a sweep are both under way. Either may win, but only one.
    await this.#submit(rest);
    const [result] = await clock.across(expiry, 1 + chance.below(RACE_READS), () =>
      Promise.all([this.#send(first.lease, envelopeOf(first.report)), expireLeases(database)]),
    );
    const won = result.status === 'accepted';
    referee.note(won ? 'submit beat expiry' : 'expiry beat submit');
    referee.submitted(first.lease.lease_id, first.report, result, won ? expiry - 1 : expiry);
  }
}
