import { columnsOf, type Database, insertRows, isoTime, type Queries, type Row } from '@jobcache/database';
import {
  parseOrRefuse,
  RefusedError,
  type Source,
  type SourceRequest,
  sourceRequestSchema,
} from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import { hostOf } from './hosts.js';

function describe({ policy, ...row }: Row<'sources'>): Source {
  return { ...row, ...JSON.parse(policy), created_at: isoTime(row.created_at), paused_at: isoTime(row.paused_at) };
}

function normalizeHost(host: string, index: number): string {
  const url = host.includes('://') ? host : `https://${host}`;
  if (!URL.canParse(url))
    throw new RefusedError('invalid_request', `hosts.${index} is not a host name`, `hosts.${index}`);
  return hostOf(url);
}

export async function getSource({ kysely }: Queries, sourceId: string): Promise<Source> {
  const row = await kysely
    .selectFrom('sources')
    .select(columnsOf('sources'))
    .where('source_id', '=', sourceId)
    .executeTakeFirst();
  if (!row) throw new RefusedError('unknown_source', 'No source has this id', 'source_id');
  return describe(row);
}

/** Creates the source with this name, or replaces its policy. */
export function putSource(database: Database, request: SourceRequest): Promise<Source> {
  const { name, ...given } = parseOrRefuse(sourceRequestSchema, request);
  const hosts = [...new Set(given.hosts.map(normalizeHost))].sort();
  const policy = JSON.stringify({ ...given, hosts });
  const source_id = `src_${sha256(name).slice(0, 12)}`;
  return database.transaction(async (tx) => {
    await tx.kysely
      .insertInto('sources')
      .values({ source_id, name, policy, created_at: database.now(), paused_at: null })
      .onConflict((conflict) => conflict.column('source_id').doUpdateSet({ policy }))
      .execute();
    await tx.kysely.deleteFrom('source_hosts').where('source_id', '=', source_id).execute();
    const claims = hosts.map((host) => ({ host, source_id, fetch_interval_ms: given.fetch_interval_ms }));
    await insertRows(tx, 'source_hosts', claims).execute();
    return getSource(tx, source_id);
  });
}

export async function listSources({ kysely }: Queries): Promise<Source[]> {
  const rows = await kysely.selectFrom('sources').select(columnsOf('sources')).orderBy('name').execute();
  return rows.map(describe);
}

/** The source of each host that exactly one claims. A host that many boards share belongs to none of them. */
export async function soleSources({ kysely, seam }: Queries, hosts: readonly string[]): Promise<Map<string, string>> {
  const rows = await kysely
    .selectFrom('source_hosts')
    .select(({ fn }) => ['host', fn.min('source_id').as('source_id')])
    .where(seam.anyOf('host', [...new Set(hosts)]))
    .groupBy('host')
    .having(({ fn }) => fn.countAll(), '=', 1)
    .execute();
  return new Map(rows.map((row) => [row.host, row.source_id]));
}
