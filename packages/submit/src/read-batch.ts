import {
  columnsOf,
  type Database,
  type DisputeRecord,
  decodeAdState,
  decodeDispute,
  keyRange,
  type Queries,
  selectAdState,
  sql,
} from '@jobcache/database';
import { lockDevices, someLiveDevices } from '@jobcache/devices/internal';
import type { ParsedObservation } from '@jobcache/observation-schema';
import {
  kindOfTask,
  lockTasks,
  parseLeaseId,
  readPolicies,
  readPoliciesOfTasks,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { type AdState, partiesOf } from '@jobcache/trust';
import { Batch, type Reads } from './batch.js';
import { adOf, isClosure } from './check-provenance.js';
import type { Submission } from './submission.js';

/** Beyond this, finding the tasks a second time for their policies costs more than a round trip. */
const MANY_TASKS = 50;

interface Arrival {
  parsed: ParsedObservation;
  task: TaskRow | undefined;
  ad_id: string;
}

export async function readDisputes(
  { kysely, seam }: Queries,
  tasks: Iterable<TaskRow>,
): Promise<Map<string, DisputeRecord>> {
  const ids = [...tasks].filter((task) => task.kind === 'verify-observation').map((task) => task.task_id);
  if (ids.length === 0) return new Map();
  const rows = await kysely
    .selectFrom('disputes')
    .select(columnsOf('disputes'))
    .where(seam.anyOf('dispute_id', ids))
    .execute();
  return new Map(rows.map((row) => [row.dispute_id, decodeDispute(row)]));
}

async function lockStates(tx: Queries, adIds: readonly string[]): Promise<Map<string, AdState>> {
  if (adIds.length === 0) return new Map();
  const rows = await tx.seam.lock(selectAdState(tx, adIds), 'ad_state').execute();
  return new Map(rows.map((row) => [row.ad_id, decodeAdState(row)]));
}

/** After the tasks: the ads, then the devices. Roles, support records and queues follow when they are written. */
export async function lockAdsAndDevices(
  tx: Queries,
  disputes: Map<string, DisputeRecord>,
  adIds: readonly string[],
  deviceIds: readonly string[],
): Promise<Pick<Reads, 'states' | 'devices'>> {
  const open = [...disputes.values()];
  const parties = open.flatMap(({ detail }) => [
    ...partiesOf(detail),
    ...(detail.penalty ? [detail.penalty.device_id] : []),
  ]);
  const [states, devices] = await tx.inOrder(
    (tx) => lockStates(tx, [...new Set([...adIds, ...open.map((dispute) => dispute.ad_id)])]),
    (tx) => lockDevices(tx, [...new Set([...deviceIds, ...parties])]),
  );
  return { states, devices: new Map(devices.map((device) => [device.device_id, device])) };
}

/** A task that somebody else has locked is being leased or submitted right now, and needs no hastening. */
async function lockRefreshTasks({ kysely, seam }: Queries, digests: readonly string[]): Promise<TaskRow[]> {
  if (digests.length === 0) return [];
  const roles = seam.batch(
    { digest: 'text' },
    [...new Set(digests)].map((digest) => ({ digest })),
  );
  const query = kysely
    .selectFrom(roles.as('b'))
    .crossJoin('tasks')
    .select(columnsOf('tasks'))
    .where(keyRange('task_id', sql.ref('b.digest')))
    .where('kind', '=', 'observe')
    .where('held_for', 'is', null);
  return seam.lock(query, 'tasks', 'skip').execute();
}

async function readQueues({ kysely, seam }: Queries, tasks: Iterable<TaskRow>): Promise<Map<string, number>> {
  const ids = [...new Set([...tasks].map((task) => task.queue_id))];
  const rows = await kysely
    .selectFrom('queues')
    .select(['queue_id', 'ready_at'])
    .where(seam.anyOf('queue_id', ids))
    .execute();
  return new Map(rows.map((row) => [row.queue_id, row.ready_at]));
}

/** A fixed number of indexed reads, whatever the batch's size. No payload is read: hashes decide. */
export async function readBatch(
  tx: Queries,
  submissions: readonly Submission[],
  { now, random }: Pick<Database, 'now' | 'random'>,
): Promise<Batch> {
  const taskIds = submissions.map(({ provenance }) =>
    provenance.kind === 'lease' ? parseLeaseId(provenance.lease_id).task_id : '',
  );
  const leased = taskIds.filter(Boolean);
  const deviceIds = submissions.flatMap(({ provenance }) => (provenance.kind === 'lease' ? provenance.device_id : []));
  const arrivalsAmong = (tasks?: Map<string, TaskRow>): Arrival[] =>
    submissions.flatMap(({ parsed }, index) => {
      const task = tasks?.get(taskIds[index] ?? '');
      return parsed.ok ? { parsed, task, ad_id: adOf(parsed, task).ad_id } : [];
    });

  // A closure's ad and a dispute's parties are known only from the task. Otherwise all locks share one round trip.
  const waitsForTasks =
    leased.some((id) => kindOfTask(id) === 'verify-observation') ||
    submissions.some(({ parsed }) => parsed.ok && isClosure(parsed));
  const known = waitsForTasks ? await lockTasks(tx, leased) : undefined;
  const disputes = known ? await readDisputes(tx, known.values()) : new Map<string, DisputeRecord>();
  const adIds = arrivalsAmong(known).map(({ ad_id }) => ad_id);
  const [tasks, { states, devices }, policies] = await tx.inOrder(
    (tx) => known ?? lockTasks(tx, leased),
    (tx) => lockAdsAndDevices(tx, disputes, adIds, deviceIds),
    (tx) => (leased.length > MANY_TASKS ? undefined : readPoliciesOfTasks(tx, leased)),
  );
  const policyOf =
    policies ??
    (await readPolicies(
      tx,
      Array.from(tasks.values(), (task) => task.source_id),
    ));
  const reads: Reads = { tasks, states, devices, disputes, policyOf };
  const arrivals = arrivalsAmong(tasks);

  // Only a value that moves can make another look due.
  const moves = arrivals.some(({ parsed, ad_id }) => {
    const current = states.get(ad_id)?.fields;
    return parsed.fields.some(({ key, hash }) => current?.get(key)?.hash !== hash);
  });
  if (moves) {
    const withoutRefresh = arrivals.filter(({ task }) => task?.kind !== 'observe').map(({ parsed }) => parsed.digest);
    const [refreshTasks, liveDevices, readyAt] = await Promise.all([
      lockRefreshTasks(tx, withoutRefresh),
      tasks.size > 0 ? someLiveDevices(tx, now()) : [],
      tasks.size > 0 ? readQueues(tx, tasks.values()) : undefined,
    ]);
    for (const task of refreshTasks) if (!tasks.has(task.task_id)) tasks.set(task.task_id, task);
    Object.assign(reads, { liveDevices, readyAt });
  }
  return new Batch(reads, now(), random);
}
