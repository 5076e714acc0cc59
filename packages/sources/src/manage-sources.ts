import { forceBoard, recognizeBoard } from '@jobcache/adapters/boards';
import { type Database, keyRange, type Queries } from '@jobcache/database';
import { RefusedError, type Source, type SourceRequest } from '@jobcache/observation-schema';
import {
  dropQueuesOf,
  getPolicy,
  liftPauses,
  lockTasks,
  putTasks,
  readPolicies,
  soleSources,
} from '@jobcache/tasks/internal';
import { listedKey } from './listed-ads.js';
import { planSource, retireTasks, saveSources, sourceIdOf, withScheme } from './save-sources.js';
import { getSource } from './sources.js';

const ROWS_PER_TRANSACTION = 2_000;

/** Creates the source with this name, or replaces its policy. A board that comes with it is listed at once. */
export async function putSource(database: Database, request: SourceRequest): Promise<Source> {
  const plan = planSource(request);
  await database.transaction(async (tx) => {
    const policyOf = await readPolicies(tx, [plan.source_id]);
    await saveSources(tx, [plan], database.now());
    // Adding a source again asks for it to be read now. A new one has no say over a host that it may share.
    await liftPauses(tx, policyOf(plan.source_id).hosts, database.now());
  });
  return getSource(database, plan.source_id);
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
    await liftPauses(tx, owned, database.now());
  });
  return source;
}
