/*
 * A task's state is read off its row:
 *
 *   queued   due_at has passed, or will after a backoff
 *   leased   lease_device is set. due_at already holds the refresh that a confirmation would schedule, so that the
 *            usual submit changes no indexed column
 *   done     due_at is its next refresh, or null if there is none
 *   parked   parked_at is set, and last_error says why. due_at is its next daily try
 */
import { isoTime, type Row } from '@jobcache/database';
import { adIdOf } from '@jobcache/identity';
import {
  DAY,
  HOUR,
  parseAdapterKey,
  SECOND,
  TASK_KINDS,
  type Task,
  type TaskError,
  type TaskKind,
} from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import { type Doubt, type Site, type Witness, withRival } from '@jobcache/trust';
import { hostOf } from './hosts.js';
import { isBoardQueue, queueIdOf } from './queues.js';

export type TaskRow = Row<'tasks'>;

export const MAX_ATTEMPTS = 8;
const FIRST_BACKOFF_MS = 30 * SECOND;
const BACKOFF_FACTOR = 4;
const MAX_BACKOFF_MS = 6 * HOUR;
/** A parked task is tried daily for this long. */
export const PARKED_RETRY_MS = 30 * DAY;
/** If no other device has taken a second look by then, the first may look again itself. */
export const SECOND_LOOK_PATIENCE_MS = HOUR;
const DIGEST_LENGTH = 32;
const KEY_LENGTH = 12;

export interface TaskSpec extends Partial<Pick<TaskRow, 'fetch_url' | 'language' | 'source_id' | 'held_for'>> {
  kind: TaskKind;
  /** As `name@version`. */
  adapter: string;
  url: string;
  /** The URL's identity. */
  digest: string;
  /** Tells apart tasks that are otherwise the same, such as two disputes about one ad. */
  occasion?: string;
  /** The queue of the task that this one stems from. A board's queue is passed on, so its listing answers this too. */
  queue_id?: string;
}

/** A task's id starts with its URL's digest, so the tasks of a role are one key range. Its kind comes next. */
export function newTask(spec: TaskSpec, due_at: number | null): TaskRow {
  const { kind, adapter, url, digest, fetch_url = null, language = null, source_id = null, held_for = null } = spec;
  const key = JSON.stringify([
    kind,
    parseAdapterKey(adapter).name,
    fetch_url ?? url,
    language,
    held_for,
    spec.occasion,
  ]);
  const placed = { kind, adapter, url, fetch_url, source_id, held_for };
  return {
    task_id: digest + TASK_KINDS.indexOf(kind) + sha256(key).slice(0, KEY_LENGTH - 1),
    queue_id: spec.queue_id && isBoardQueue(spec.queue_id) ? spec.queue_id : queueIdOf(placed),
    ...placed,
    language,
    ad_id: language && adIdOf(digest, language),
    due_at,
    avoid: null,
    avoid_until: null,
    attempts: 0,
    last_error: null,
    parked_at: null,
    lease_seq: 0,
    lease_device: null,
    lease_session: null,
    leased_at: null,
    not_before: null,
    expires_at: null,
    receipts: null,
    doubt: null,
    failed_by: null,
    error_by: null,
    provisional: 0,
    lease_version: null,
  };
}

export function digestOfTask({ task_id }: Pick<TaskRow, 'task_id'>): string {
  return task_id.slice(0, DIGEST_LENGTH);
}

export function kindOfTask(taskId: string): TaskKind | undefined {
  return TASK_KINDS[Number.parseInt(taskId.charAt(DIGEST_LENGTH), 10)];
}

/** A lease's id holds its task's, so finding it needs no index of its own. */
export function leaseIdOf({ task_id, lease_seq }: Pick<TaskRow, 'task_id' | 'lease_seq'>): string {
  return `${task_id}-${lease_seq}`;
}

const LEASE_ID = new RegExp(`^([0-9a-f]{${DIGEST_LENGTH + KEY_LENGTH}})-([1-9]\\d{0,14})$`);

export interface LeaseRef {
  task_id: string;
  lease_seq: number;
}

/** A malformed id names a task that does not exist. */
export function parseLeaseId(leaseId: string): LeaseRef {
  const [, task_id = '', sequence] = LEASE_ID.exec(leaseId) ?? [];
  return { task_id, lease_seq: Number(sequence) };
}

/** Ends the lease, if there is one, and says when the task is next due. */
export function reschedule(task: TaskRow, due_at: number | null): void {
  task.lease_device = null;
  task.lease_session = null;
  task.due_at = due_at;
}

/** As `reschedule`, for a task that starts afresh: its failures are forgotten, and any device may take it. */
export function resetTask(task: TaskRow, due_at: number | null): void {
  reschedule(task, due_at);
  task.attempts = 0;
  task.last_error = null;
  task.parked_at = null;
  task.failed_by = null;
  if (task.kind === 'verify-observation') return;
  task.avoid = null;
  task.avoid_until = null;
}

export function backoffMs(failures: number): number {
  return failures < 1 ? 0 : Math.min(FIRST_BACKOFF_MS * BACKOFF_FACTOR ** (failures - 1), MAX_BACKOFF_MS);
}

/** Leaves the task to other devices for a while after it falls due. */
export function leaveToOthers(task: TaskRow, deviceIds: readonly string[]): void {
  task.avoid = deviceIds.join(' ');
  task.avoid_until = (task.due_at ?? 0) + SECOND_LOOK_PATIENCE_MS;
}

/**
 * Counts a failed attempt. The task is due again after `delayMs`, or parked if it has had enough. That a failure is
 * permanent takes a second device's word, if there is one to be had.
 */
export function failTask(
  task: TaskRow,
  { code, message, permanent }: TaskError,
  now: number,
  delayMs: number,
  hasCompany = false,
): void {
  const device = task.lease_device ?? '';
  const first = task.failed_by?.split(' ')[0];
  const seconded = first !== undefined && first !== device;
  task.attempts += 1;
  task.last_error = JSON.stringify({ code, message });
  task.error_by = task.lease_device;
  // No device's word may end the watch on a whole board.
  const parks = task.kind !== 'discover' && (task.attempts >= MAX_ATTEMPTS || (permanent && (seconded || !hasCompany)));
  if (task.parked_at === null && (parks || permanent)) task.failed_by = seconded ? `${first} ${device}` : device;
  if (parks) task.parked_at ??= now;

  if (task.parked_at !== null) {
    reschedule(task, isRefresh(task) && now - task.parked_at < PARKED_RETRY_MS ? now + DAY : null);
  } else if (permanent && isRefresh(task)) {
    reschedule(task, first === undefined ? now : now + Math.ceil(delayMs));
    leaveToOthers(task, [device]);
  } else reschedule(task, now + Math.ceil(delayMs));
}

function stateOf(task: TaskRow, now: number): Task['state'] {
  if (task.lease_device !== null) return 'leased';
  if (task.parked_at !== null) return 'parked';
  return task.due_at !== null && (task.due_at <= now || task.attempts > 0) ? 'queued' : 'done';
}

export function describeTask(task: TaskRow, now: number): Task {
  const leased = task.lease_device !== null;
  return {
    task_id: task.task_id,
    kind: task.kind as TaskKind,
    state: stateOf(task, now),
    url: task.url,
    language: task.language,
    adapter: parseAdapterKey(task.adapter),
    source_id: task.source_id,
    device_id: task.held_for,
    lease_id: leased ? leaseIdOf(task) : null,
    due_at: leased ? null : isoTime(task.due_at),
    attempts: task.attempts,
    last_error: task.last_error === null ? null : JSON.parse(task.last_error),
  };
}

/** Whether the task is free of any wish to be left to other devices. */
export function isOpenTo(
  { avoid, avoid_until }: Pick<TaskRow, 'avoid' | 'avoid_until'>,
  deviceId: string,
  now: number,
): boolean {
  return !avoid?.includes(deviceId) || (avoid_until !== null && avoid_until <= now);
}

/** Whether the task keeps an ad current by reading it again and again. */
export function isRefresh({ kind, held_for }: Pick<TaskRow, 'kind' | 'held_for'>): boolean {
  return kind === 'observe' && !held_for;
}

/** Whether the task will be leased again without anybody asking for it, or is parked where an operator sees it. */
export function isAlive({ due_at, lease_device, parked_at }: TaskRow): boolean {
  return due_at !== null || lease_device !== null || parked_at !== null;
}

export function doubtOf({ doubt }: Pick<TaskRow, 'doubt'>): Doubt | null {
  return doubt === null ? null : JSON.parse(doubt);
}

/** Has the task's next read tell whether its page is this ad's. */
export function addRival(task: TaskRow, adId: string, witness?: Witness): void {
  if (task.ad_id === null) task.ad_id = adId;
  else if (task.ad_id !== adId) task.doubt = JSON.stringify(withRival(doubtOf(task), adId, witness));
}

export function siteOf(task: Pick<TaskRow, 'source_id' | 'url' | 'fetch_url'>): Site {
  return task.source_id ?? hostOf(task.fetch_url ?? task.url);
}
