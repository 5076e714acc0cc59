import { forceBoard, recognizeBoard } from '@jobcache/adapters/boards';
import { type Database, insertRows, keyRange, type Queries } from '@jobcache/database';
import {
  adapterKey,
  parseOrRefuse,
  RefusedError,
  type Source,
  type SourceRequest,
  sourceRequestSchema,
} from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import {
  checkAdapter,
  checkTaskUrl,
  dropQueuesOf,
  getPolicy,
  hostOf,
  liftPauses,
  lockTasks,
  newTask,
  putTasks,
  queueIdOf,
  resetTask,
  saveTasks,
  soleSources,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { listedKey } from './listed-ads.js';
import { getSource } from './sources.js';

const ROWS_PER_TRANSACTION = 2_000;

const sourceIdOf = (name: string): string => `src_${sha256(name).slice(0, 12)}`;

const withScheme = (url: string): string => (url.includes('://') ? url : `https://${url.trim()}`);

function normalizeHost(host: string, index: number): string {
  const url = withScheme(host);
  if (!URL.canParse(url))
    throw new RefusedError('invalid_request', `hosts.${index} is not a host name`, `hosts.${index}`);
  return hostOf(url);
}

/** Ends the tasks' leases and takes them off their queues. Their rows stay, so a late reply gets a true refusal. */
async function retireTasks(tx: Queries, taskIds: readonly string[], sourceId: string): Promise<void> {
  const tasks = [...(await lockTasks(tx, taskIds)).values()].filter(
    (task) => (task.source_id ?? sourceId) === sourceId,
  );
  for (const task of tasks) {
    resetTask(task, null);
    task.source_id = sourceId;
    // Should one be asked for again, no listing will be there to answer it.
    task.queue_id = queueIdOf(task);
  }
  await saveTasks(tx, tasks);
}

async function putBoard(tx: Queries, source_id: string, discover: TaskRow, now: number): Promise<void> {
  const { task_id } = discover;
  const before = await tx.kysely.selectFrom('boards').select('task_id').where('source_id', '=', source_id).execute();
  // A listing under way was asked for under the old policy.
  await retireTasks(tx, [task_id, ...before.map((board) => board.task_id)], source_id);
  const counts = { complete: 0, ads_listed: 0, ads_added: 0, ads_refused: 0, counted_lease: 0 };
  await tx.kysely
    .insertInto('boards')
    .values({ source_id, task_id, discovered_at: null, ...counts })
    .onConflict((conflict) => conflict.column('source_id').doUpdateSet({ task_id, gone_since: null }))
    .execute();
  await putTasks(tx, [discover], now);
}

/** Creates the source with this name, or replaces its policy. A board that comes with it is listed at once. */
export async function putSource(database: Database, request: SourceRequest): Promise<Source> {
  const { name, board, ...given } = parseOrRefuse(sourceRequestSchema, request);
  const listing = board && { ...checkTaskUrl(board.url, 'board.url'), adapter: adapterKey(board.adapter) };
  const refused = listing && checkAdapter(given, listing.adapter);
  if (refused) throw new RefusedError(refused.code, refused.message, 'board.adapter');
  const hosts = [...new Set([...given.hosts.map(normalizeHost), ...(listing ? [listing.host] : [])])].sort();
  const policy = JSON.stringify({ ...given, hosts });
  const source_id = sourceIdOf(name);
  await database.transaction(async (tx) => {
    const now = database.now();
    await tx.kysely
      .insertInto('sources')
      .values({ source_id, name, policy, created_at: now, paused_at: null })
      .onConflict((conflict) => conflict.column('source_id').doUpdateSet({ policy }))
      .execute();
    await tx.kysely.deleteFrom('source_hosts').where('source_id', '=', source_id).execute();
    const claims = hosts.map((host) => ({ host, source_id, fetch_interval_ms: given.fetch_interval_ms }));
    await insertRows(tx, 'source_hosts', claims).execute();
    if (listing) {
      const discover = newTask({ ...listing, kind: 'discover', source_id, occasion: source_id }, now);
      await putBoard(tx, source_id, discover, now);
    }
  });
  return getSource(database, source_id);
}

/** The id of the source that an operator means by an id, a name, or the URL that it was added with. */
export async function findSourceId({ kysely, seam }: Queries, given: string): Promise<string> {
  const url = withScheme(given);
  const board =
    /^https?:/i.test(url) && URL.canParse(url) ? (recognizeBoard(url) ?? forceBoard(url, 'careers')) : undefined;
  const ids = [given, sourceIdOf(given), sourceIdOf(board?.url ?? given)];
  const rows = await kysely.selectFrom('sources').select('source_id').where(seam.anyOf('source_id', ids)).execute();
  const found = ids.find((id) => rows.some((row) => row.source_id === id));
  if (!found) throw new RefusedError('unknown_source', 'No source has this id, name or URL', 'source');
  return found;
}

async function setPaused({ kysely }: Queries, sourceId: string, paused_at: number | null): Promise<void> {
  await kysely
    .updateTable('sources')
    .set({ paused_at })
    .where('source_id', '=', sourceId)
    .where('paused_at', paused_at === null ? 'is not' : 'is', null)
    .execute();
}

/** Stops giving out the source's tasks, and turns under the leases that are out. What has been read may be submitted. */
export async function pauseSource(database: Database, sourceId: string): Promise<Source> {
  await database.transaction((tx) => setPaused(tx, sourceId, database.now()));
  return getSource(database, sourceId);
}

/** Ends the operator's pause, and any that a device asked for at the source's hosts. The board is listed at once. */
export async function resumeSource(database: Database, sourceId: string): Promise<Source> {
  await database.transaction(async (tx) => {
    const now = database.now();
    const { hosts } = await getPolicy(tx, sourceId);
    await setPaused(tx, sourceId, null);
    const board = await tx.kysely
      .selectFrom('boards')
      .select('task_id')
      .where('source_id', '=', sourceId)
      .executeTakeFirst();
    const discover = await lockTasks(tx, board ? [board.task_id] : []);
    await putTasks(tx, [...discover.values()], now);
    await liftPauses(tx, hosts, now);
  });
  return getSource(database, sourceId);
}

/** Retires some of the source's tasks, and those without a source at these hosts. Returns whether it found any. */
async function retireSome(tx: Queries, sourceId: string, hosts: readonly string[]): Promise<boolean> {
  const { kysely, seam } = tx;
  const prefix = listedKey(sourceId, '');
  const queues = kysely
    .selectFrom('queues')
    .select('queue_id')
    .where((is) =>
      is.or([is('source_id', '=', sourceId), is.and([is('source_id', 'is', null), seam.anyOf('host', hosts)])]),
    );
  const [listed, queued] = await Promise.all([
    kysely
      .selectFrom('listed_ads')
      .select('listed_key')
      .where(keyRange('listed_key', prefix))
      .limit(ROWS_PER_TRANSACTION)
      .execute(),
    kysely
      .selectFrom('tasks')
      .select('task_id')
      .where('queue_id', 'in', queues)
      .where('due_at', 'is not', null)
      .limit(ROWS_PER_TRANSACTION)
      .execute(),
  ]);
  const keys = listed.map((row) => row.listed_key);
  await retireTasks(
    tx,
    [...keys.map((key) => key.slice(prefix.length)), ...queued.map((row) => row.task_id)],
    sourceId,
  );
  await kysely.deleteFrom('listed_ads').where(seam.anyOf('listed_key', keys)).execute();
  return listed.length + queued.length > 0;
}

/** Forgets a source and stops all work for it. Its ads stay until they expire. Safe to run again if cut short. */
export async function removeSource(database: Database, sourceId: string): Promise<Source> {
  const source = await pauseSource(database, sourceId);
  const owned = [...(await soleSources(database, source.hosts)).keys()];
  while (await database.transaction((tx) => retireSome(tx, sourceId, owned)));
  await database.transaction(async (tx) => {
    await tx.kysely.deleteFrom('boards').where('source_id', '=', sourceId).execute();
    await tx.kysely.deleteFrom('source_hosts').where('source_id', '=', sourceId).execute();
    await tx.kysely.deleteFrom('sources').where('source_id', '=', sourceId).execute();
    await dropQueuesOf(tx, sourceId);
  });
  return source;
}
