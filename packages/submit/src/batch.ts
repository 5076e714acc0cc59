import { byKey, type DisputeRecord, type Row } from '@jobcache/database';
import type { DeviceRow } from '@jobcache/devices/internal';
import type { SubmitResult } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { digestOfTask, type PolicyOf, siteOf, type TaskRow } from '@jobcache/tasks/internal';
import {
  type AdState,
  applyTrustEvent,
  type Claim,
  mayBeAccident,
  type Site,
  type SiteSigns,
  type Subject,
  type Testimony,
  type TrustEvent,
} from '@jobcache/trust';
import { Propagation } from './ad-propagation.js';
import type { Suspicion } from './cool-sites.js';
import { History } from './history.js';
import { SupportRecords } from './support-records.js';

/** What a transaction read and locked. */
export interface Reads {
  tasks: Map<string, TaskRow>;
  states: Map<string, AdState>;
  devices: Map<string, DeviceRow>;
  disputes: Map<string, DisputeRecord>;
  policyOf: PolicyOf;
  /** The rest is read only where it can matter. First, some live devices for each adapter. */
  crews?: ReadonlyMap<string, readonly string[]>;
  /** When each task's queue wakes. */
  readyAt?: ReadonlyMap<string, number>;
  cooldowns?: ReadonlyMap<Site, ReadonlySet<Subject>>;
  /** Only where a loss could stop a device. */
  signs?: SiteSigns;
  adaptersAtWork?: ReadonlySet<string>;
  /** The digests of URLs at which an ad has been taken down. */
  takenDown?: ReadonlySet<string>;
  sourceOfHost?: ReadonlyMap<string, string>;
  /** Tasks that another transaction has locked. They are not written. */
  busy?: ReadonlySet<TaskRow>;
}

const NO_SUBJECTS: ReadonlySet<Subject> = new Set();

/**
 * One transaction's view of the cache. Each Observation is decided against it and changes it, with no I/O, so a
 * batch gives exactly the result of its members in order. Only what is listed as changed gets written.
 */
export class Batch {
  readonly changedTasks = new Set<TaskRow>();
  /** Tasks whose lease has closed. Unless they are also in `changedTasks`, only the lease's columns are written. */
  readonly closedTasks = new Set<TaskRow>();
  readonly newTasks: TaskRow[] = [];
  /** Tasks that have become due sooner, so that their queues have to wake sooner too. */
  readonly woken = new Set<TaskRow>();
  readonly changedStates = new Map<string, AdState>();
  readonly newAds = new Set<string>();
  /** Ads that are taken down. */
  readonly erased = new Set<string>();
  /** The rows of `ads` to write. They hold only the cells that moved. */
  readonly payloads = new Map<string, Row<'ads'>>();
  readonly history = new History();
  readonly propagation = new Propagation();
  readonly support = new SupportRecords();
  readonly changedDisputes: DisputeRecord[] = [];
  /** Disputed values that are still in `ads`. They are copied into their dispute before the write replaces them. */
  readonly unreadClaims: { ad_id: string; field: PayloadKey; claim: Claim }[] = [];
  readonly changedDevices = new Map<string, DeviceRow>();
  /** Ads that readers have to hear of although no value moved. */
  readonly announced = new Set<string>();
  readonly suspicions = new Map<string, Suspicion>();
  #tasksByDigest: Map<string, TaskRow[]> | undefined;
  /** The results of Observations that were sent again. Counters leave them out. */
  readonly repeats = new Set<SubmitResult>();

  constructor(
    readonly reads: Reads,
    readonly now: number,
    readonly random: () => number,
  ) {}

  /** Moves a device's trust, and returns by how much its score fell. */
  score(deviceId: string, event: TrustEvent): number {
    const device = this.reads.devices.get(deviceId);
    if (!device) return 0;
    const before = device.trust_score;
    const spares = event.kind === 'loss' && this.#mayBeAccident(deviceId, event.testimony);
    const trust = applyTrustEvent(device, spares ? { ...event, spares } : event, this.now);
    if (trust !== device) this.changedDevices.set(deviceId, Object.assign(device, trust));
    return before - device.trust_score;
  }

  #mayBeAccident(deviceId: string, loss: Testimony | undefined): boolean {
    const { signs, devices } = this.reads;
    if (!signs || !loss) return false;
    return mayBeAccident(deviceId, loss, { ...signs, devices: new Map([...signs.devices, ...devices]) }, this.now);
  }

  /** The other live devices that could take this task. */
  companyOf(task: TaskRow, deviceId: string): string[] {
    return this.reads.crews?.get(task.adapter)?.filter((id) => id !== deviceId) ?? [];
  }

  coolingAt(site: Site): ReadonlySet<Subject> {
    return this.reads.cooldowns?.get(site) ?? NO_SUBJECTS;
  }

  /** Notes that devices disagreed at the task's site, which may be the site's doing. */
  suspect(task: TaskRow, subject: Subject, upheld: string | undefined): void {
    const site = siteOf(task);
    const key = `${site} ${subject}`;
    const suspicion = this.suspicions.get(key) ?? { site, subject, adapter: task.adapter, upheld: new Set<string>() };
    this.suspicions.set(key, suspicion);
    if (upheld) suspicion.upheld.add(upheld);
  }

  /** The tasks of a URL that have been read, in the order of their ids. */
  tasksAt(digest: string): readonly TaskRow[] {
    if (!this.#tasksByDigest) {
      this.#tasksByDigest = new Map();
      for (const task of this.reads.tasks.values()) this.#index(task);
    }
    return this.#tasksByDigest.get(digest) ?? [];
  }

  #index(task: TaskRow): void {
    const digest = digestOfTask(task);
    const tasks = [...(this.#tasksByDigest?.get(digest) ?? []), task];
    this.#tasksByDigest?.set(
      digest,
      byKey(tasks, ({ task_id }) => task_id),
    );
  }

  addTask(task: TaskRow): void {
    this.reads.tasks.set(task.task_id, task);
    this.#index(task);
    this.newTasks.push(task);
    this.woken.add(task);
  }

  /** For a task that may be due sooner than before. */
  changeTask(task: TaskRow): void {
    this.changedTasks.add(task);
    this.woken.add(task);
  }

  setSuccessor(adId: string, superseded_by: string | null): void {
    this.#show(adId, 'superseded_by', superseded_by);
  }

  setLapsed(adId: string, lapsed: boolean): void {
    this.#show(adId, 'lapsed', lapsed);
  }

  #show<Key extends 'superseded_by' | 'lapsed'>(adId: string, key: Key, value: AdState[Key]): void {
    const state = this.reads.states.get(adId);
    if (!state || state[key] === value) return;
    state[key] = value;
    this.changedStates.set(adId, state);
    this.announced.add(adId);
  }
}
