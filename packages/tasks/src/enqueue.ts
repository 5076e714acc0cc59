import { type Database, insertAbsentRows, type Queries } from '@jobcache/database';
import { getDevice } from '@jobcache/devices';
import { InvalidUrlError, normalizeLanguage, urlDigest } from '@jobcache/identity';
import {
  adapterKey,
  DEFAULT_ADAPTER,
  type EnqueueRequest,
  enqueueRequestSchema,
  parseOrRefuse,
  RefusedError,
  type Task,
} from '@jobcache/observation-schema';
import { isStorableText } from '@jobcache/payload-vocabulary';
import { hostOf } from './hosts.js';
import { wakeQueues } from './queues.js';
import { checkAdapter, getPolicy, readPolicies, soleSources } from './source-policy.js';
import { readTakedowns, TAKEN_DOWN } from './takedowns.js';
import { describeTask, newTask, resetTask, type TaskRow } from './task.js';
import { lockTasks, saveTasks } from './task-rows.js';

/** Keeps each transaction short, so that leases and submits pass in between. */
const TASKS_PER_TRANSACTION = 2_000;

/** A URL that may be stored and handed to devices, with its identity. */
export function checkTaskUrl(given: string, path: string): { url: string; digest: string; host: string } {
  try {
    if (!isStorableText(given)) throw new InvalidUrlError('The URL holds NUL or a lone surrogate');
    const url = given.trim();
    const digest = urlDigest(url);
    const { username, password } = new URL(url);
    if (username || password) throw new InvalidUrlError('The URL holds credentials');
    return { url, digest, host: hostOf(url) };
  } catch (error) {
    throw error instanceof InvalidUrlError ? new RefusedError(error.code, `${path}: ${error.message}`, path) : error;
  }
}

/**
 * Makes these tasks due. One that is leased, or due already, is returned as it stands, without a write. One for an ad
 * that was taken down is returned as finished, with that as its error.
 */
export async function putTasks(tx: Queries, wanted: readonly TaskRow[], now: number): Promise<TaskRow[]> {
  const rows = await lockTasks(
    tx,
    wanted.map((task) => task.task_id),
  );
  const isTakenDown = await readTakedowns(tx, wanted);
  const created: TaskRow[] = [];
  const reopened: TaskRow[] = [];
  const results = wanted.map((task) => {
    const row = rows.get(task.task_id);
    if (isTakenDown(row ?? task)) return { ...task, due_at: null, last_error: JSON.stringify(TAKEN_DOWN) };
    if (!row) {
      rows.set(task.task_id, task);
      created.push(task);
      return task;
    }
    const due = row.due_at !== null && row.due_at <= now && row.avoid === null && row.parked_at === null;
    const waiting = due && row.queue_id === task.queue_id && !row.provisional;
    if (waiting || row.lease_device !== null) return row;
    const { queue_id, adapter, source_id, fetch_url } = task;
    Object.assign(row, { queue_id, adapter, source_id, fetch_url, provisional: 0 });
    resetTask(row, now);
    reopened.push(row);
    return row;
  });
  await tx.inOrder(
    (tx) => insertAbsentRows(tx, 'tasks', created),
    (tx) => saveTasks(tx, reopened),
  );
  await wakeQueues(tx, [...created, ...reopened]);
  return results;
}

/**
 * Asks for these URLs to be observed now, and returns their tasks in order. Finished and parked tasks are reopened.
 * One bad URL refuses the whole request, before anything is written.
 */
export async function enqueueTasks(database: Database, request: EnqueueRequest): Promise<Task[]> {
  const {
    urls,
    adapter: named = DEFAULT_ADAPTER,
    language,
    source_id,
    device_id,
  } = parseOrRefuse(enqueueRequestSchema, request);
  const adapter = adapterKey(typeof named === 'string' ? { ...DEFAULT_ADAPTER, name: named } : named);
  const targets = urls.map((url, index) => checkTaskUrl(url, `urls.${index}`));
  if (device_id && (await getDevice(database, device_id)).revoked_at) {
    throw new RefusedError('device_revoked', 'The device is revoked, so it could never take these tasks', 'device_id');
  }
  const source = source_id ? await getPolicy(database, source_id) : undefined;
  // A held task fetches nothing, so the sources of its hosts have no say in it.
  const owners =
    source || device_id
      ? undefined
      : await soleSources(
          database,
          targets.map(({ host }) => host),
        );
  const policyOf = await readPolicies(database, owners?.values() ?? [source_id ?? null]);

  const now = database.now();
  const wanted = targets.map(({ url, digest, host }, index) => {
    if (source && !source.hosts.includes(host)) {
      throw new RefusedError('host_not_allowed', `urls.${index} is outside the source's hosts`, `urls.${index}`);
    }
    const owner = source_id ?? owners?.get(host) ?? null;
    const refused = checkAdapter(policyOf(owner), adapter);
    if (refused) throw new RefusedError(refused.code, refused.message, refused.path);
    const spec = { adapter, url, digest, source_id: owner, held_for: device_id };
    return newTask({ kind: 'observe', language: language ? normalizeLanguage(language) : null, ...spec }, now);
  });

  const tasks: Task[] = [];
  for (let start = 0; start < wanted.length; start += TASKS_PER_TRANSACTION) {
    const part = wanted.slice(start, start + TASKS_PER_TRANSACTION);
    for (const row of await database.transaction((tx) => putTasks(tx, part, now))) tasks.push(describeTask(row, now));
  }
  return tasks;
}
