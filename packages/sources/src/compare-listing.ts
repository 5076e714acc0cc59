/*
 * What one part of a listing means for the ads in its range. It does no I/O.
 *
 *   listed, new or changed or back      its task is due now
 *   listed and held whole, and due      a lease, which the device answers from the listing
 *   absent, open                        a lease for `stale`; the page is no longer fetched
 *   absent again, stale                 a lease for `closed`, for another device if one is live
 *   absent, its page listed otherwise   that entry's next read supersedes it
 *   absent and closed, or never read    forgotten, until a listing names it again
 *
 * A board that has long been gone lists nothing. Its ads are read at their own pages, and are absent if that fails.
 *
 * Every step is undone by the next honest listing, so a device that lies in one does no lasting harm.
 */
import { isSamePage } from '@jobcache/identity';
import {
  adapterKey,
  DAY,
  DEFAULT_ADAPTER,
  type Lease,
  type Refusal,
  type SourcePolicy,
} from '@jobcache/observation-schema';
import type { ListingStatus } from '@jobcache/payload-vocabulary';
import {
  addRival,
  checkAdapter,
  digestOfTask,
  doubtOf,
  isOpenTo,
  leaveToOthers,
  queueIdOf,
  resetTask,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { type AdState, listingStatusOf, SLOWEST_REFRESHES } from '@jobcache/trust';
import type { Listed, Present } from './listed-ads.js';

/** A parked ad that is still listed gets another try after this many refresh intervals without one. */
const PARKED_REFRESHES = 4;
/** Losing over half of at least this many ads at once is more often the board's fault than their end. */
const MASS_LOSS = { ads: 10, heldMs: DAY };
/** Failures that say nothing about whether a page can be read. */
const PASSING_ERROR = /"code":"(timeout|network_error|server_error|rate_limited|robots_unavailable|lease_expired)"/;

/** Whether the task has stopped, or waits longer than that of any open ad. */
export function isSlowedDown({ due_at, leased_at, attempts }: TaskRow, refreshMs: number): boolean {
  return attempts === 0 && (due_at ?? Infinity) > (leased_at ?? Infinity) + SLOWEST_REFRESHES * refreshMs;
}

export interface ListingFacts {
  /** Leased to the device that sends the listing. */
  discover: TaskRow;
  complete: boolean;
  /** Whether the board itself has been gone for days. */
  gone: boolean;
  /** How many ads the board listed last time. */
  boardSize: number;
  present: ReadonlyMap<string, Present>;
  listed: ReadonlyMap<string, Listed>;
  /** Locked: the tasks of `present` and `listed` that exist. */
  tasks: ReadonlyMap<string, TaskRow>;
  /** Locked: the open verifications in the board's queue. */
  verifications: readonly TaskRow[];
  states: ReadonlyMap<string | null, AdState>;
  /** Whether another live device has the board's adapter. */
  hasCompany: boolean;
  policy: SourcePolicy;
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
  /** The digests of the URLs that this source had not listed before. */
  readonly added: string[] = [];

  readonly #facts: ListingFacts;
  readonly #deviceId: string;
  /** The task that each listed ad has, by ad id. */
  readonly #listedAds = new Map<string | null, Present>();
  /** The digests of listed URLs whose ad is not known yet. */
  readonly #unread = new Set<string>();
  readonly #byDigest = new Map<string, Present[]>();
  readonly #absences = new Map<string | null, Offer>();
  /** Absent tasks, each with the entry that now stands for its page. */
  readonly #handovers = new Map<TaskRow, Present>();

  constructor(facts: ListingFacts) {
    this.#facts = facts;
    this.#deviceId = facts.discover.lease_device ?? '';
    for (const present of facts.present.values()) this.#meet(present);
    if (!facts.complete && !facts.gone) return;
    const missing = [...facts.listed].filter(([taskId]) => !facts.present.has(taskId));
    const heldUntil = facts.complete && this.#isMassLoss(missing) ? facts.now + MASS_LOSS.heldMs : null;
    for (const [taskId, listed] of missing) {
      if (facts.complete || !this.#readsAlone(taskId, listed)) this.#miss(taskId, listed, heldUntil);
    }
  }

  /** A range of digests is a fair sample of its board. */
  #isMassLoss(missing: readonly [string, Listed][]): boolean {
    const { listed, boardSize } = this.#facts;
    const before = [...listed.values()].filter(({ absent_from }) => absent_from === null).length;
    const lost = missing.filter(([, { absent_from }]) => absent_from === null).length;
    return Math.max(before, boardSize) >= MASS_LOSS.ads && 2 * lost > before;
  }

  #statusOf({ ad_id }: TaskRow): ListingStatus | undefined {
    const state = this.#facts.states.get(ad_id);
    return state && listingStatusOf(state);
  }

  /** A lease that this session has from the same listing was in a reply that got lost. */
  #isFree({ lease_device, lease_session }: TaskRow): boolean {
    return lease_device === null || lease_session === this.#facts.discover.lease_session;
  }

  #meet(present: Present): void {
    const { tasks, listed, discover, states, policy, now } = this.#facts;
    const { task: wanted, fingerprint, path } = present;
    const task = tasks.get(wanted.task_id);
    const before = listed.get(wanted.task_id);
    if (task?.source_id && task.source_id !== discover.source_id && task.due_at !== null) {
      this.refused.push({ code: 'listed_elsewhere', message: `${path} belongs to another source`, path });
      return;
    }
    const { ad_id } = task ?? wanted;
    const digest = digestOfTask(wanted);
    this.#byDigest.set(digest, [...(this.#byDigest.get(digest) ?? []), present]);
    if (ad_id) this.#listedAds.set(ad_id, present);
    else if (!task?.parked_at) this.#unread.add(digest);
    // What another device is reading now is compared again at the next listing.
    if (before && task && task.lease_device !== null) return;

    const moved = before?.fingerprint !== fingerprint || before.absent_from !== null;
    if (moved) this.listedChanges.set(wanted.task_id, { fingerprint, absent_from: null, held_until: null });
    if (!before) this.added.push(digest);
    if (states.get(ad_id)?.taken_down) return;
    if (!task || moved || task.queue_id !== wanted.queue_id) this.wanted.push(wanted);
    else if (task.parked_at !== null) {
      if (now - (task.leased_at ?? 0) >= PARKED_REFRESHES * policy.refresh_ms) this.wanted.push(wanted);
    } else if (fingerprint && (this.#statusOf(task) ?? 'open') !== 'open') this.wanted.push(wanted);
    else if (states.has(ad_id) && isSlowedDown(task, policy.refresh_ms)) {
      // Its page said that it is closed, and its source says otherwise.
      task.due_at = Math.max(now, (task.leased_at ?? 0) + policy.refresh_ms);
      this.moved.add(task);
    }
  }

  /** Leaves the task with the board, so that a listing answers it should its ad ever be asked about again. */
  #forget(taskId: string, task: TaskRow | undefined): void {
    const { source_id, queue_id, adapter } = this.#facts.discover;
    this.listedChanges.set(taskId, null);
    if (task?.source_id !== source_id) return;
    resetTask(task, null);
    this.moved.add(Object.assign(task, { queue_id, adapter }));
  }

  /** For a board that is gone: whether the ad is read at its own page, to which this sends one that the feed held. */
  #readsAlone(taskId: string, { absent_from, fingerprint }: Listed): boolean {
    const { tasks, discover, policy, now } = this.#facts;
    const task = tasks.get(taskId);
    if (!task || absent_from !== null || this.#statusOf(task) === 'closed' || task.parked_at !== null) return false;
    if (task.queue_id !== discover.queue_id) return task.attempts < 2 || PASSING_ERROR.test(task.last_error ?? '');
    const adapter = adapterKey(DEFAULT_ADAPTER);
    if (fingerprint === null || checkAdapter(policy, adapter)) return false;
    Object.assign(task, { adapter, fetch_url: null });
    task.queue_id = queueIdOf(task);
    resetTask(task, now);
    this.moved.add(task);
    return true;
  }

  /** The listed entry that has the absent ad's own page, in another language. */
  #successorOf(task: TaskRow): Present | undefined {
    return this.#byDigest
      .get(digestOfTask(task))
      ?.find((present) => present.task.ad_id !== null && isSamePage(present.task.url, task.url));
  }

  #miss(taskId: string, listed: Listed, heldUntil: number | null): void {
    const { tasks, discover, states, hasCompany, now } = this.#facts;
    const task = tasks.get(taskId);
    const status = task && this.#statusOf(task);
    const state = states.get(task?.ad_id ?? null);
    // A closed ad's page may still have to settle which other ads it is.
    const ended = !status || (status === 'closed' && !task?.doubt) || state?.taken_down || state?.superseded_by;
    const over = ended || task?.source_id !== discover.source_id;
    // An ad whose URL is now spelled another way lives on under its new task.
    if (!task || over || this.#listedAds.has(task.ad_id) || this.#absences.has(task.ad_id)) {
      this.#forget(taskId, task);
      return;
    }
    const successor = this.#successorOf(task);
    if (successor) {
      this.#handovers.set(task, successor);
      this.wanted.push(successor.task);
      this.#forget(taskId, task);
      return;
    }
    if (this.#unread.has(digestOfTask(task))) {
      if (task.queue_id === discover.queue_id) this.#postpone(task);
      return;
    }

    if (listed.absent_from === null) {
      this.listedChanges.set(taskId, { ...listed, absent_from: discover.lease_seq, held_until: heldUntil });
    }
    const held = status === 'stale' && now < (listed.held_until ?? 0);
    const again = status === 'stale' && listed.absent_from !== null && listed.absent_from !== discover.lease_seq;
    const sameWitness = hasCompany && state?.fields.get('listing_status')?.provenance.writer === this.#deviceId;
    const closes = status === 'closed' || (again && !sameWitness && !held);
    this.#absences.set(task.ad_id, { task, absence: closes ? 'closed' : 'stale' });
    if (held && task.due_at === listed.held_until) return;
    // Its page may well stay up, and reading that would only open the ad again.
    Object.assign(task, { queue_id: discover.queue_id, adapter: discover.adapter });
    if (this.#isFree(task)) resetTask(task, held ? listed.held_until : now);
    if (status === 'stale' && !closes && !held && hasCompany) leaveToOthers(task, [this.#deviceId]);
    this.moved.add(task);
  }

  /** Keeps a task that this listing cannot answer from asking for another. */
  #postpone(task: TaskRow): void {
    resetTask(task, task.kind === 'observe' ? this.#facts.now + this.#facts.policy.refresh_ms : null);
    this.moved.add(task);
  }

  #isDue(task: TaskRow): boolean {
    const { now, slackMs } = this.#facts;
    if (task.lease_device !== null) return this.#isFree(task);
    const dueBy = task.attempts > 0 ? now : now + slackMs;
    return task.due_at !== null && task.due_at <= dueBy && isOpenTo(task, this.#deviceId, now);
  }

  /** Passes absent ads on to their successors' tasks, as `putTasks` left those. */
  handOver(current: ReadonlyMap<string, TaskRow>): void {
    for (const [task, present] of this.#handovers) {
      const successor = current.get(present.task.task_id);
      const doubt = doubtOf(task);
      if (!successor) continue;
      for (const adId of [...(doubt?.rivals ?? []), task.ad_id ?? '']) addRival(successor, adId, doubt?.witness);
      task.doubt = null;
      this.moved.add(successor);
    }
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
