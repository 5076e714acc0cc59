import { isoTime, type Queries, type Row } from '@jobcache/database';
import { parseAdapterKey, RefusedError, type Source } from '@jobcache/observation-schema';

type Nullable<Columns> = { [Name in keyof Columns]: Columns[Name] | null };
type SourceRow = Row<'sources'> &
  Nullable<Pick<Row<'boards'>, 'discovered_at' | 'complete' | 'ads_listed' | 'ads_refused'>> &
  Nullable<Pick<Row<'tasks'>, 'adapter' | 'url' | 'due_at' | 'last_error' | 'lease_device'>>;

function describe({ source_id, name, policy, created_at, paused_at, adapter, url, ...row }: SourceRow): Source {
  const source = {
    source_id,
    name,
    ...JSON.parse(policy),
    created_at: isoTime(created_at),
    paused_at: isoTime(paused_at),
  };
  if (!adapter || !url) return { ...source, health: null };
  return {
    ...source,
    board: { adapter: parseAdapterKey(adapter), url },
    health: {
      discovered_at: isoTime(row.discovered_at),
      complete: row.complete === 1 && row.last_error === null,
      ads_listed: row.ads_listed,
      ads_refused: row.ads_refused,
      last_error: row.last_error === null ? null : JSON.parse(row.last_error),
      next_discovery_at: row.lease_device === null ? isoTime(row.due_at) : null,
    },
  };
}

async function readSources({ kysely }: Queries, sourceId?: string): Promise<Source[]> {
  const all = kysely
    .selectFrom('sources')
    .leftJoin('boards', 'boards.source_id', 'sources.source_id')
    .leftJoin('tasks', 'tasks.task_id', 'boards.task_id')
    .select(['sources.source_id', 'name', 'policy', 'created_at', 'paused_at'])
    .select(['discovered_at', 'complete', 'ads_listed', 'ads_refused'])
    .select(['adapter', 'url', 'due_at', 'last_error', 'lease_device']);
  const query = sourceId === undefined ? all.orderBy('name') : all.where('sources.source_id', '=', sourceId);
  return (await query.execute()).map(describe);
}

export async function getSource(queries: Queries, sourceId: string): Promise<Source> {
  const [source] = await readSources(queries, sourceId);
  if (!source) throw new RefusedError('unknown_source', 'No source has this id', 'source_id');
  return source;
}

/** Every source by name, with the health of its board. */
export function listSources(queries: Queries): Promise<Source[]> {
  return readSources(queries);
}
