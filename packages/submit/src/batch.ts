import type { DisputeRecord, Row } from '@jobcache/database';
import type { DeviceRow } from '@jobcache/devices/internal';
import type { SubmitResult } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { PolicyOf, TaskRow } from '@jobcache/tasks/internal';
import { type AdState, applyTrustEvent, type Claim, type TrustEvent } from '@jobcache/trust';
import { Propagation } from './ad-propagation.js';
import { History } from './history.js';
import { SupportRecords } from './support-records.js';

/** What a transaction read and locked. */
export interface Reads {
  tasks: Map<string, TaskRow>;
  states: Map<string, AdState>;
  devices: Map<string, DeviceRow>;
  disputes: Map<string, DisputeRecord>;
  policyOf?: PolicyOf;
  liveDevices?: readonly string[];
  /** When each task's queue wakes, where that was worth reading. */
  readyAt?: ReadonlyMap<string, number>;
}

/**
 * One transaction's view of the cache. Each Observation is decided against it and changes it, with no I/O, so a
 * batch gives exactly the result of its members in order. Only what is listed as changed gets written.
 */
export class Batch {
  readonly changedTasks = new Set<TaskRow>();
  /** Tasks whose lease has closed. Unless they are among the changed ones too, that is all. */
  readonly closedTasks = new Set<TaskRow>();
  readonly newTasks: TaskRow[] = [];
  /** Tasks that are due sooner than their queue may know. */
  readonly woken = new Set<TaskRow>();
  readonly changedStates = new Map<string, AdState>();
  readonly newAds = new Set<string>();
  /** Ads that are taken down. */
  readonly erased = new Set<string>();
  /** Only the cells that moved are set. */
  readonly payloads = new Map<string, Row<'ads'>>();
  readonly history = new History();
  readonly propagation = new Propagation();
  readonly support = new SupportRecords();
  readonly changedDisputes: DisputeRecord[] = [];
  /** Claims whose value has to be read before it is overwritten. */
  readonly unreadClaims: { ad_id: string; field: PayloadKey; claim: Claim }[] = [];
  readonly changedDevices = new Map<string, DeviceRow>();
  /** Results that were given before, and wrote nothing now. */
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
    const trust = applyTrustEvent(device, event, this.now);
    if (trust !== device) this.changedDevices.set(deviceId, Object.assign(device, trust));
    return before - device.trust_score;
  }

  addTask(task: TaskRow): void {
    this.reads.tasks.set(task.task_id, task);
    this.newTasks.push(task);
    this.woken.add(task);
  }
}
