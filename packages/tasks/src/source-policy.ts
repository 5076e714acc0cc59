import { type Queries, type RawBuilder, sql } from '@jobcache/database';
import {
  parseAdapterKey,
  type Refusal,
  RefusedError,
  type SourcePolicy,
  sourcePolicySchema,
} from '@jobcache/observation-schema';
import * as v from 'valibot';

/** For a URL that no source claims: any adapter, one fetch a second. */
const DEFAULT_POLICY: SourcePolicy = v.parse(sourcePolicySchema, { hosts: [] });

export type PolicyOf = (sourceId: string | null) => SourcePolicy;

/** As often as the most restless ad is refreshed, so that a feed's refreshes need no listing of their own. */
const LISTINGS_PER_REFRESH = 8;

export function discoverMsOf({ discover_ms, refresh_ms }: SourcePolicy): number {
  return discover_ms ?? Math.ceil(refresh_ms / LISTINGS_PER_REFRESH);
}

function policiesIn(rows: readonly { source_id: string; policy: string }[]): PolicyOf {
  const policies = new Map<string | null, SourcePolicy>(rows.map((row) => [row.source_id, JSON.parse(row.policy)]));
  return (sourceId) => policies.get(sourceId) ?? DEFAULT_POLICY;
}

export async function readPolicies({ kysely, seam }: Queries, sourceIds: Iterable<string | null>): Promise<PolicyOf> {
  const wanted = [...new Set(sourceIds)].filter((id) => id !== null);
  const query = kysely.selectFrom('sources').select(['source_id', 'policy']).where(seam.anyOf('source_id', wanted));
  return policiesIn(wanted.length === 0 ? [] : await query.execute());
}

/** For tasks that have not been read yet, so that both reads can share a round trip. */
export async function readPoliciesOfTasks({ kysely, seam }: Queries, taskIds: readonly string[]): Promise<PolicyOf> {
  const ofTasks = kysely.selectFrom('tasks').select('source_id').where(seam.anyOf('task_id', taskIds));
  const query = kysely.selectFrom('sources').select(['source_id', 'policy']).where('source_id', 'in', ofTasks);
  return policiesIn(taskIds.length === 0 ? [] : await query.execute());
}

export function checkAdapter({ adapters }: SourcePolicy, adapter: string): Refusal<'adapter_not_allowed'> | undefined {
  if (!adapters) return undefined;
  const { name, version } = parseAdapterKey(adapter);
  if (adapters.some((allowed) => allowed.name === name && (allowed.versions?.includes(version) ?? true)))
    return undefined;
  return {
    code: 'adapter_not_allowed',
    message: `The source's policy does not allow the adapter ${adapter}`,
    path: 'adapter',
  };
}

export function isRemoved(policyOf: PolicyOf, sourceId: string | null): boolean {
  return sourceId !== null && policyOf(sourceId) === DEFAULT_POLICY;
}

/**
 * Whether work for this source may go on: it is neither paused nor removed. Work that has no source, such as a task
 * from before its source was added, waits while all the sources of its host are paused.
 */
export function isRunning(sourceId: RawBuilder<unknown>, host: RawBuilder<unknown>): RawBuilder<boolean> {
  const claims = sql`select 1 from source_hosts where source_hosts.host = ${host}`;
  const running = (id: RawBuilder<unknown>): RawBuilder<boolean> =>
    sql`exists (select 1 from sources where sources.source_id = ${id} and paused_at is null)`;
  return sql`(${running(sourceId)} or (${sourceId} is null and (
    not exists (${claims}) or exists (${claims} and ${running(sql.ref('source_hosts.source_id'))}))))`;
}

export async function getPolicy(queries: Queries, sourceId: string): Promise<SourcePolicy> {
  const policyOf = await readPolicies(queries, [sourceId]);
  if (isRemoved(policyOf, sourceId)) throw new RefusedError('unknown_source', 'No source has this id', 'source_id');
  return policyOf(sourceId);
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
