/* What a batch reads beyond its own tasks, ads and devices. A batch of confirmations needs none of it. */
import type { Queries } from '@jobcache/database';
import { someLiveDevices } from '@jobcache/devices/internal';
import { DAY, isNewerAdapter, type ParsedObservation } from '@jobcache/observation-schema';
import {
  doubtOf,
  hostOf,
  isRefresh,
  leasedAdapterOf,
  lockTasks,
  readPolicies,
  siteOf,
  soleSources,
  type TaskRow,
  tasksOfRoles,
} from '@jobcache/tasks/internal';
import { loneCloser } from '@jobcache/trust';
import type { Reads } from './batch.js';
import { readCooldowns } from './cool-sites.js';
import { otherAdsOf } from './languages.js';
import { lockAdsAndDevices } from './locks.js';
import { readSiteSigns } from './site-signs.js';

/** An Observation that is well formed, with its task, if it has one, and its ad. */
export interface Arrival {
  parsed: ParsedObservation;
  task: TaskRow | undefined;
  ad_id: string;
}

const tasksOf = (arrivals: readonly Arrival[]): TaskRow[] =>
  arrivals.flatMap(({ task }) => (task && !task.held_for ? task : []));

async function readQueues({ kysely, seam }: Queries, tasks: readonly TaskRow[]): Promise<Map<string, number>> {
  if (tasks.length === 0) return new Map();
  const ids = [...new Set(tasks.map((task) => task.queue_id))];
  const rows = await kysely
    .selectFrom('queues')
    .select(['queue_id', 'ready_at'])
    .where(seam.anyOf('queue_id', ids))
    .execute();
  return new Map(rows.map((row) => [row.queue_id, row.ready_at]));
}

async function readTakedowns({ kysely, seam }: Queries, digests: readonly string[]): Promise<Set<string>> {
  if (digests.length === 0) return new Set();
  const rows = await kysely.selectFrom('takedowns').select('digest').where(seam.anyOf('digest', digests)).execute();
  return new Set(rows.map((row) => row.digest));
}

async function readCrews(tx: Queries, tasks: readonly TaskRow[], now: number): Promise<Map<string, string[]>> {
  const adapters = [...new Set(tasks.map((task) => task.adapter))];
  return new Map(
    await Promise.all(adapters.map(async (adapter) => [adapter, await someLiveDevices(tx, now, { adapter })] as const)),
  );
}

/** The newer versions behind these ads' values that some device still has. */
async function readNewerAdapters(
  tx: Queries,
  { states }: Reads,
  arrivals: readonly Arrival[],
  now: number,
): Promise<Set<string>> {
  const newer = new Set<string>();
  for (const { task, ad_id } of arrivals) {
    const reader = task && leasedAdapterOf(task);
    for (const { provenance } of states.get(ad_id)?.fields.values() ?? []) {
      if (reader && isNewerAdapter(provenance.adapter, reader)) newer.add(provenance.adapter);
    }
  }
  for (const adapter of newer) {
    const crew = await someLiveDevices(tx, now, { adapter, exactVersion: true, withinMs: 3 * DAY, limit: 1 });
    if (crew.length === 0) newer.delete(adapter);
  }
  return newer;
}

/** Reads the policies of all the batch's tasks, and the sources that new tasks for these URLs would belong to. */
export async function readSources(
  tx: Queries,
  tasks: Iterable<TaskRow>,
  urls: readonly string[],
): Promise<Pick<Reads, 'policyOf' | 'sourceOfHost'>> {
  const sourceOfHost = urls.length > 0 ? await soleSources(tx, urls.map(hostOf)) : new Map<string, string>();
  const sourceIds = [...Array.from(tasks, (task) => task.source_id), ...sourceOfHost.values()];
  return { sourceOfHost, policyOf: await readPolicies(tx, sourceIds) };
}

/** Waiting for a task this late could deadlock. One that is locked is being leased or submitted, and is left as it is. */
async function readSiblingTasks(tx: Queries, reads: Reads, arrivals: readonly Arrival[]): Promise<void> {
  const found = await tasksOfRoles(
    tx,
    arrivals.map(({ parsed }) => parsed.digest),
  );
  const siblings = found.filter((task) => isRefresh(task) && !reads.tasks.has(task.task_id));
  const locked = await lockTasks(
    tx,
    siblings.map((task) => task.task_id),
    'skip',
  );
  for (const task of siblings) reads.tasks.set(task.task_id, locked.get(task.task_id) ?? task);
  reads.busy = new Set(siblings.filter((task) => !locked.has(task.task_id)));
  const imported = arrivals.flatMap(({ task, parsed }) => (task ? [] : parsed.observation.url.trim()));
  Object.assign(reads, await readSources(tx, reads.tasks.values(), imported));
}

/** The other ads that these pages may be, and the devices whose word on that is about to be judged. */
async function lockRivals(tx: Queries, reads: Reads, arrivals: readonly Arrival[]): Promise<void> {
  const rivals = arrivals.flatMap(({ task, ad_id }) => (task ? otherAdsOf(task, ad_id) : []));
  const { states } = await lockAdsAndDevices(
    tx,
    new Map(),
    rivals.filter((adId) => !reads.states.has(adId)),
    [],
  );
  for (const [adId, state] of states) reads.states.set(adId, state);
  const parties = tasksOf(arrivals).flatMap((task) => {
    const witness = doubtOf(task)?.witness;
    return witness ? [witness.device_id, reads.states.get(witness.expected)?.last_observer ?? ''] : [];
  });
  const { devices } = await lockAdsAndDevices(
    tx,
    new Map(),
    [],
    parties.filter((id) => !reads.devices.has(id)),
  );
  for (const [id, device] of devices) reads.devices.set(id, device);
}

export async function readContext(tx: Queries, reads: Reads, arrivals: readonly Arrival[], now: number): Promise<void> {
  const { states } = reads;
  const moves = ({ parsed, ad_id }: Arrival): boolean => {
    const current = states.get(ad_id)?.fields;
    return !current || parsed.fields.some(({ key, hash }) => current.get(key)?.hash !== hash);
  };
  const inDoubt = ({ task, ad_id }: Arrival): boolean =>
    task !== undefined &&
    isRefresh(task) &&
    (task.doubt !== null || task.provisional === 1 || (task.ad_id ?? ad_id) !== ad_id);
  const lacksRefresh = ({ task }: Arrival): boolean => task?.kind !== 'observe';
  const isClosed = ({ ad_id }: Arrival): boolean => {
    const state = states.get(ad_id);
    return state !== undefined && loneCloser(state) !== undefined;
  };
  // One member can change what the next meets, so either the whole batch has its context or none needs it.
  if (!arrivals.some((one) => moves(one) || inDoubt(one) || lacksRefresh(one) || isClosed(one))) return;

  const tasks = tasksOf(arrivals);
  const unknown = arrivals.flatMap(({ parsed, ad_id }) => (states.has(ad_id) ? [] : parsed.digest));
  const [crews, readyAt, cooldowns, adaptersAtWork, takenDown] = await Promise.all([
    readCrews(tx, tasks, now),
    readQueues(tx, tasks),
    readCooldowns(tx, tasks.map(siteOf), now),
    readNewerAdapters(tx, reads, arrivals, now),
    readTakedowns(tx, unknown),
  ]);
  Object.assign(reads, { crews, readyAt, cooldowns, adaptersAtWork, takenDown });

  const doubted = arrivals.filter(inDoubt);
  const withSiblings = [...doubted, ...arrivals.filter(lacksRefresh)];
  if (withSiblings.length > 0) await readSiblingTasks(tx, reads, withSiblings);
  if (doubted.length > 0) await lockRivals(tx, reads, doubted);

  const judged = [...tasks.filter(({ task_id }) => reads.disputes.has(task_id)), ...tasksOf(doubted)];
  reads.signs = await readSiteSigns(tx, reads, judged, now);
}
