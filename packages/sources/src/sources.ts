import { type Database, isoTime, type Row, sql } from '@jobcache/database';
import { listLiveDevices } from '@jobcache/devices/internal';
import { type Hold, parseAdapterKey, RefusedError, type Source, type SourcePolicy } from '@jobcache/observation-schema';
import { canTake } from '@jobcache/tasks/internal';
import { judgeHealth, type Signs } from './health.js';
import { type AdSigns, addSamples, readAdSigns, readHolds } from './health-signs.js';
import { decodeListings } from './recent-listings.js';

type Nullable<Columns> = { [Name in keyof Columns]: Columns[Name] | null };
type SourceRow = Row<'sources'> &
  Nullable<Pick<Row<'boards'>, 'discovered_at' | 'complete' | 'ads_listed' | 'ads_refused' | 'recent_listings'>> &
  Nullable<Pick<Row<'tasks'>, 'adapter' | 'url' | 'due_at' | 'last_error' | 'lease_device'>>;

function signsOf(row: SourceRow, ads: AdSigns, holds: Hold[], served: ReadonlySet<string | null>): Signs {
  const { adapter } = row;
  return {
    paused: row.paused_at !== null,
    holds,
    ...ads,
    board: adapter
      ? {
          adapter,
          has_device: served.has(adapter),
          discovered_at: row.discovered_at,
          due_at: row.lease_device === null ? row.due_at : null,
          error: JSON.parse(row.last_error ?? 'null'),
          complete: row.complete === 1,
          ads_listed: row.ads_listed ?? 0,
          ads_refused: row.ads_refused ?? 0,
          recent: () => decodeListings(row.recent_listings),
        }
      : undefined,
  };
}

function describe(row: SourceRow, policy: SourcePolicy, signs: Signs, now: number): Source {
  const { source_id, name, adapter, url } = row;
  const { board, holds, ads_failing } = signs;
  return {
    source_id,
    name,
    ...policy,
    created_at: isoTime(row.created_at),
    paused_at: isoTime(row.paused_at),
    ...(adapter && url && { board: { adapter: parseAdapterKey(adapter), url } }),
    health: {
      ...judgeHealth(signs, now),
      holds,
      ads_failing,
      discovered_at: isoTime(row.discovered_at),
      complete: row.complete === 1 && row.last_error === null,
      ads_listed: board?.ads_listed ?? 0,
      ads_refused: board?.ads_refused ?? 0,
      last_error: board?.error ?? null,
      next_discovery_at: isoTime(board?.due_at ?? null),
    },
  };
}

const NO_LISTING = { adapter: null, url: null, due_at: null, last_error: null, lease_device: null };

async function readRows({ kysely, seam }: Database, sourceId?: string): Promise<SourceRow[]> {
  const all = kysely
    .selectFrom('sources')
    .leftJoin('boards', 'boards.source_id', 'sources.source_id')
    .select(['sources.source_id', 'name', 'policy', 'created_at', 'paused_at'])
    .select(['discovered_at', 'complete', 'ads_listed', 'ads_refused', 'task_id'])
    // Only a board that lists nothing is judged by its earlier listings.
    .select(sql<string | null>`case when ads_listed = 0 then recent_listings end`.as('recent_listings'));
  const rows = await (sourceId === undefined
    ? all.orderBy('name')
    : all.where('sources.source_id', '=', sourceId)
  ).execute();
  // Not a join: for thousands of boards, PostgreSQL would scan every ad's task.
  const ids = rows.flatMap(({ task_id }) => task_id ?? []);
  const tasks = await kysely
    .selectFrom('tasks')
    .select(['task_id', 'adapter', 'url', 'due_at', 'last_error', 'lease_device'])
    .where(seam.anyKey('task_id', ids))
    .execute();
  const listings = new Map(tasks.map((task) => [task.task_id, task]));
  return rows.map((row) => Object.assign(row, listings.get(row.task_id ?? '') ?? NO_LISTING));
}

async function readSources(database: Database, sourceId?: string): Promise<Source[]> {
  const now = database.now();
  const [rows, holds, live] = await Promise.all([
    readRows(database, sourceId),
    readHolds(database, now),
    listLiveDevices(database, now),
  ]);
  const adSignsOf = await readAdSigns(
    database,
    rows.map((row) => row.source_id),
  );
  const adapters = [...new Set(live.flatMap((device) => device.adapters))];
  const wanted = [...new Set(rows.map(({ adapter }) => adapter))];
  const served = new Set(wanted.filter((adapter) => adapter && canTake(adapters, adapter)));
  const holdOf = new Map(holds.map((hold) => [hold.host, hold]));
  const sources = rows.map((row) => {
    const policy: SourcePolicy = JSON.parse(row.policy);
    const held = policy.hosts.flatMap((host) => holdOf.get(host) ?? []);
    return { row, policy, signs: signsOf(row, adSignsOf(row.source_id), held, served) };
  });
  await addSamples(database, new Map(sources.map(({ row, signs }) => [row.source_id, signs])));
  return sources.map(({ row, policy, signs }) => describe(row, policy, signs, now));
}

export async function getSource(database: Database, sourceId: string): Promise<Source> {
  const [source] = await readSources(database, sourceId);
  if (!source) throw new RefusedError('unknown_source', 'No source has this id', 'source_id');
  return source;
}

/** Every source by name, with its health. */
export function listSources(database: Database): Promise<Source[]> {
  return readSources(database);
}
