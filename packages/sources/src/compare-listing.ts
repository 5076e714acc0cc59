/*
 * What one part of a listing means for the ads in its range. It does no I/O.
 *
 *   listed, new or changed or back      its task is due now
 *   listed and held whole, and due      a lease, which the device answers from the listing
 *   absent, open                        a lease for `stale`; the page is no longer fetched
 *   absent again, stale                 a lease for `closed`, for another device if one is live
 *   absent and closed, or never read    forgotten, until a listing names it again
 *
 * Every step is undone by the next honest listing, so a device that lies in one does no lasting harm.
 */
import type { Lease, Refusal } from '@jobcache/observation-schema';
import { HOUR } from '@jobcache/observation-schema';
import { statusOfHash } from '@jobcache/payload-vocabulary';
import { digestOfTask, isOpenTo, queueIdOf, resetTask, type TaskRow } from '@jobcache/tasks/internal';
import type { AdState } from '@jobcache/trust';
import type { Listed, Present } from './listed-ads.js';

/** A parked ad that is still listed gets another try after this many refresh intervals. */
const PARKED_REFRESHES = 4;
/** How long a closure waits for another device before the one that found the ad stale looks for company again. */
const SECOND_LOOK_PATIENCE_MS = HOUR;

export interface ListingFacts {
  /** Leased to the device that sends the listing. */
  discover: TaskRow;
  complete: boolean;
  present: ReadonlyMap<string, Present>;
  listed: ReadonlyMap<string, Listed>;
  /** Locked: the tasks of `present` and `listed` that exist. */
  tasks: ReadonlyMap<string, TaskRow>;
  /** Locked: the open verifications in the board's queue. */
  verifications: readonly TaskRow[];
  states: ReadonlyMap<string | null, AdState>;
  /** Whether another live device has the board's adapter. */
  hasCompany: boolean;
  refreshMs: number;
  /** An ad due within this is refreshed now, rather than asking for a listing of its own. */
  slackMs: number;
  now: number;
}

export interface Offer {
  task: TaskRow;
  absence?: Lease['absence'];
}

export class ListingComparison {
  /** For `putTasks`, which makes them due. */
  readonly wanted: TaskRow[] = [];
  /** Changed in place, queue included. */
  readonly moved = new Set<TaskRow>();
  readonly listedChanges = new Map<string, Listed | null>();
  readonly refused: Refusal[] = [];
  added = 0;

  readonly #facts: ListingFacts;
  readonly #deviceId: string;
  /** The task that each listed ad has, by ad id. */
  readonly #listedAds = new Map<string | null, Present>();
  /** The digests of listed URLs whose ad is not known yet. */
  readonly #unread = new Set<string>();
  readonly #absences = new Map<string | null, Offer>();

  constructor(facts: ListingFacts) {
    this.#facts = facts;
    this.#deviceId = facts.discover.lease_device ?? '';
    for (const present of facts.present.values()) this.#meet(present);
    if (!facts.complete) return;
    for (const [taskId, listed] of facts.listed) if (!facts.present.has(taskId)) this.#miss(taskId, listed);
  }

  #statusOf({ ad_id }: TaskRow): string | undefined {
    const state = this.#facts.states.get(ad_id);
    return state && statusOfHash(state.fields.get('listing_status')?.hash);
  }

  /** A lease that this session has from the same listing was in a reply that got lost. */
  #isFree({ lease_device, lease_session }: TaskRow): boolean {
    return lease_device === null || lease_session === this.#facts.discover.lease_session;
  }

  #meet(present: Present): void {
    const { tasks, listed, discover, states, refreshMs, now } = this.#facts;
    const { task: wanted, fingerprint, path } = present;
    const task = tasks.get(wanted.task_id);
    const before = listed.get(wanted.task_id);
    if (task?.source_id && task.source_id !== discover.source_id && task.due_at !== null) {
      this.refused.push({ code: 'listed_elsewhere', message: `${path} belongs to another source`, path });
      return;
    }
    const { ad_id } = task ?? wanted;
    if (ad_id) this.#listedAds.set(ad_id, present);
    else if (!task?.parked_at) this.#unread.add(digestOfTask(wanted));
    // What another device is reading now is compared again at the next listing.
    if (before && task && task.lease_device !== null) return;

    const moved = before?.fingerprint !== fingerprint || before.absent_from !== null;
    if (moved) this.listedChanges.set(wanted.task_id, { fingerprint, absent_from: null });
    if (!before) this.added += 1;
    if (states.get(ad_id)?.taken_down) return;
    if (!task || moved || task.queue_id !== wanted.queue_id) this.wanted.push(wanted);
    else if (task.parked_at !== null) {
      if (now - task.parked_at >= PARKED_REFRESHES * refreshMs) this.wanted.push(wanted);
    } else if (fingerprint && (this.#statusOf(task) ?? 'open') !== 'open') this.wanted.push(wanted);
  }

  #forget(taskId: string, task: TaskRow | undefined): void {
    this.listedChanges.set(taskId, null);
    if (task?.source_id !== this.#facts.discover.source_id) return;
    resetTask(task, null);
    this.moved.add(task);
  }

  #miss(taskId: string, listed: Listed): void {
    const { tasks, discover, states, hasCompany, now } = this.#facts;
    const task = tasks.get(taskId);
    const status = task && this.#statusOf(task);
    const state = states.get(task?.ad_id ?? null);
    const over = !status || status === 'closed' || state?.taken_down || task?.source_id !== discover.source_id;
    // An ad whose URL is now spelled another way lives on under its new task.
    if (!task || over || this.#listedAds.has(task.ad_id) || this.#absences.has(task.ad_id)) {
      this.#forget(taskId, task);
      return;
    }
    if (this.#unread.has(digestOfTask(task))) {
      if (task.queue_id === discover.queue_id) this.#postpone(task);
      return;
    }

    if (listed.absent_from === null) this.listedChanges.set(taskId, { ...listed, absent_from: discover.lease_seq });
    const again = status === 'stale' && listed.absent_from !== null && listed.absent_from !== discover.lease_seq;
    const sameWitness = hasCompany && state?.fields.get('listing_status')?.provenance.writer === this.#deviceId;
    // Its page may well stay up, and reading that would only open the ad again.
    Object.assign(task, { queue_id: discover.queue_id, adapter: discover.adapter });
    if (this.#isFree(task)) resetTask(task, now);
    if (status === 'stale' && (!again || sameWitness) && hasCompany) {
      Object.assign(task, { avoid: this.#deviceId, avoid_until: now + SECOND_LOOK_PATIENCE_MS });
    }
    this.moved.add(task);
    this.#absences.set(task.ad_id, { task, absence: again && !sameWitness ? 'closed' : 'stale' });
  }

  /** Keeps a task that this listing cannot answer from asking for another. */
  #postpone(task: TaskRow): void {
    resetTask(task, task.kind === 'observe' ? this.#facts.now + this.#facts.refreshMs : null);
    this.moved.add(task);
  }

  #isDue(task: TaskRow): boolean {
    const { now, slackMs } = this.#facts;
    if (task.lease_device !== null) return this.#isFree(task);
    const dueBy = task.attempts > 0 ? now : now + slackMs;
    return task.due_at !== null && task.due_at <= dueBy && isOpenTo(task, this.#deviceId, now);
  }

  /** The leases that this listing answers, given the tasks as `putTasks` left them. One for each ad at most. */
  offers(current: ReadonlyMap<string, TaskRow>): Offer[] {
    const { verifications, present, discover, complete, states } = this.#facts;
    const offers = new Map<string | null, Offer>();
    for (const task of verifications) {
      const absent = this.#absences.has(task.ad_id);
      if (absent || this.#listedAds.get(task.ad_id)?.fingerprint) {
        if (this.#isDue(task)) offers.set(task.ad_id, { task, absence: absent ? 'stale' : undefined });
      } else if (this.#listedAds.has(task.ad_id)) {
        task.queue_id = queueIdOf(task);
        this.moved.add(task);
      } else if (complete) this.#postpone(task);
    }
    const held = [...present.values()].flatMap(({ task: { task_id }, fingerprint }) => {
      const task = current.get(task_id);
      return fingerprint && task?.queue_id === discover.queue_id ? { task } : [];
    });
    for (const offer of [...this.#absences.values(), ...held]) {
      const { ad_id } = offer.task;
      if (!offers.has(ad_id) && !states.get(ad_id)?.taken_down && this.#isDue(offer.task)) offers.set(ad_id, offer);
    }
    return [...offers.values()];
  }
}
