import { insertRows, type Queries, upsertRows } from '@jobcache/database';
import {
  adapterKey,
  parseOrRefuse,
  RefusedError,
  type SourcePolicy,
  type SourceRequest,
  sourceRequestSchema,
} from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import {
  checkAdapter,
  checkTaskUrl,
  hostOf,
  lockTasks,
  newTask,
  putTasks,
  queueIdOf,
  resetTask,
  saveTasks,
} from '@jobcache/tasks/internal';

/** A source that has been checked, and can be written. */
export interface PlannedSource {
  source_id: string;
  name: string;
  policy: SourcePolicy;
  listing?: { url: string; digest: string; adapter: string };
}

export const sourceIdOf = (name: string): string => `src_${sha256(name).slice(0, 12)}`;

export const withScheme = (url: string): string => (url.includes('://') ? url : `https://${url.trim()}`);

function normalizeHost(host: string, index: number): string {
  const url = withScheme(host);
  if (!URL.canParse(url))
    throw new RefusedError('invalid_request', `hosts.${index} is not a host name`, `hosts.${index}`);
  return hostOf(url);
}

export function planSource(request: SourceRequest): PlannedSource {
  const { name, board, ...given } = parseOrRefuse(sourceRequestSchema, request);
  const listing = board && { ...checkTaskUrl(board.url, 'board.url'), adapter: adapterKey(board.adapter) };
  const refused = listing && checkAdapter(given, listing.adapter);
  if (refused) throw new RefusedError(refused.code, refused.message, 'board.adapter');
  const hosts = [...new Set([...given.hosts.map(normalizeHost), ...(listing ? [listing.host] : [])])].sort();
  return { source_id: sourceIdOf(name), name, policy: { ...given, hosts }, listing };
}

/**
 * Ends the tasks' leases and takes them off their queues. Their rows stay, so a late reply gets a true refusal. Given a
 * source, it leaves other sources' tasks alone.
 */
export async function retireTasks(tx: Queries, taskIds: readonly string[], sourceId?: string): Promise<void> {
  const tasks = [...(await lockTasks(tx, taskIds)).values()].filter(
    (task) => !sourceId || (task.source_id ?? sourceId) === sourceId,
  );
  for (const task of tasks) {
    resetTask(task, null);
    task.source_id = sourceId ?? task.source_id;
    // Should one be asked for again, no listing will be there to answer it.
    task.queue_id = queueIdOf(task);
  }
  await saveTasks(tx, tasks);
}

async function saveBoards(tx: Queries, plans: readonly PlannedSource[], now: number): Promise<void> {
  const tasks = plans.flatMap(({ source_id, listing }) =>
    listing ? newTask({ ...listing, kind: 'discover', source_id, occasion: source_id }, now) : [],
  );
  if (tasks.length === 0) return;
  const sourceIds = tasks.flatMap(({ source_id }) => source_id ?? []);
  const before = await tx.kysely
    .selectFrom('boards')
    .select('task_id')
    .where(tx.seam.anyOf('source_id', sourceIds))
    .execute();
  // A listing under way was asked for under the old policy.
  await retireTasks(
    tx,
    [...tasks, ...before].map(({ task_id }) => task_id),
  );
  const unlisted = { discovered_at: null, complete: 0, ads_listed: 0, ads_added: 0, ads_refused: 0, counted_lease: 0 };
  const boards = tasks.map(({ task_id }, index) => ({
    source_id: sourceIds[index],
    task_id,
    gone_since: null,
    ...unlisted,
  }));
  await upsertRows(tx, 'boards', boards, { key: ['source_id'], set: ['task_id', 'gone_since'] });
  await putTasks(tx, tasks, now);
}

/** Creates these sources, or replaces their policies. A board that comes with one is listed at once. */
export async function saveSources(tx: Queries, plans: readonly PlannedSource[], now: number): Promise<void> {
  const rows = plans.map(({ source_id, name, policy }) => ({
    source_id,
    name,
    policy: JSON.stringify(policy),
    created_at: now,
    paused_at: null,
  }));
  await upsertRows(tx, 'sources', rows, { key: ['source_id'], set: ['policy'] });
  const sourceIds = plans.map(({ source_id }) => source_id);
  await tx.kysely.deleteFrom('source_hosts').where(tx.seam.anyOf('source_id', sourceIds)).execute();
  const claims = plans.flatMap(({ source_id, policy: { hosts, fetch_interval_ms } }) =>
    hosts.map((host) => ({ host, source_id, fetch_interval_ms })),
  );
  await insertRows(tx, 'source_hosts', claims).execute();
  await saveBoards(tx, plans, now);
}
