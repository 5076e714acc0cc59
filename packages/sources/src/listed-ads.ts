import { mayHandOver } from '@jobcache/adapters/boards';
import { columnsOf, insertRows, type Queries, type Row, upsertRows } from '@jobcache/database';
import { normalizeLanguage } from '@jobcache/identity';
import { type ListedAd, parseAdapterKey, type Refusal, RefusedError } from '@jobcache/observation-schema';
import { checkTaskUrl, newTask, type TaskRow } from '@jobcache/tasks/internal';

/** What a source's listings have said of one ad. */
export type Listed = Omit<Row<'listed_ads'>, 'listed_key'>;

/** An ad of the listing in hand, as the task that would keep it current. */
export interface Present {
  task: TaskRow;
  /** Null unless the listing holds the ad itself. */
  fingerprint: string | null;
  path: string;
}

/** A task's id starts with its URL's digest, so a range of digests is a range of these keys. */
export function listedKey(sourceId: string | null, taskId: string): string {
  return `${sourceId}_${taskId}`;
}

/** What was listed before, by task id, from the digest `from` to the digest `through`. */
export async function readListed(
  { kysely }: Queries,
  sourceId: string | null,
  { from, through, limit }: { from: string; through: string; limit: number },
): Promise<Map<string, Listed>> {
  const prefix = listedKey(sourceId, '');
  const rows = await kysely
    .selectFrom('listed_ads')
    .select(columnsOf('listed_ads'))
    .where('listed_key', '>=', prefix + from)
    .where('listed_key', '<', `${prefix}${through}~`)
    .orderBy('listed_key')
    .limit(limit)
    .execute();
  return new Map(rows.map(({ listed_key, ...listed }) => [listed_key.slice(prefix.length), listed]));
}

/** Writes the rows that changed. Null forgets the ad. */
export async function saveListed(
  tx: Queries,
  sourceId: string | null,
  changes: ReadonlyMap<string, Listed | null>,
): Promise<void> {
  const kept: Row<'listed_ads'>[] = [];
  const forgotten: string[] = [];
  for (const [taskId, listed] of changes) {
    const listed_key = listedKey(sourceId, taskId);
    if (listed) kept.push({ listed_key, ...listed });
    else forgotten.push(listed_key);
  }
  await tx.inOrder(
    (tx) =>
      upsertRows(tx, 'listed_ads', kept, { key: ['listed_key'], set: ['fingerprint', 'absent_from', 'held_until'] }),
    (tx) =>
      forgotten.length > 0 &&
      tx.kysely.deleteFrom('listed_ads').where(tx.seam.anyOf('listed_key', forgotten)).execute(),
  );
}

/** Has the next listing answer for tasks that it had forgotten, and that have become due again. */
export async function relist(tx: Queries, sourceId: string | null, taskIds: readonly string[]): Promise<void> {
  if (taskIds.length === 0) return;
  const rows = taskIds.map((taskId) => ({ listed_key: listedKey(sourceId, taskId) }));
  await insertRows(tx, 'listed_ads', rows, ['listed_key'])
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export interface CheckedAd {
  /** Absent if the URL has none. */
  digest?: string;
  verdict: Present | Refusal;
}

/** Judges one ad of a listing. A bad one is left out, and costs the others nothing. */
export function checkListedAd(
  ad: ListedAd,
  path: string,
  discover: TaskRow,
  hosts: readonly string[],
  now: number,
): CheckedAd {
  let digest: string | undefined;
  try {
    const page = checkTaskUrl(ad.url, `${path}.url`);
    digest = page.digest;
    const detail = ad.fetch_url === undefined ? undefined : checkTaskUrl(ad.fetch_url, `${path}.fetch_url`);
    const isAllowed = (host: string): boolean =>
      hosts.includes(host) || mayHandOver(parseAdapterKey(discover.adapter).name, host);
    if (!isAllowed(page.host) || (detail && !isAllowed(detail.host))) {
      throw new RefusedError('host_not_allowed', `${path} is outside the source's hosts`, path);
    }
    const { adapter, source_id, queue_id } = discover;
    const { fingerprint = null } = ad;
    const language = ad.language || fingerprint ? normalizeLanguage(ad.language) : null;
    const spec = { url: page.url, digest, fetch_url: detail?.url, language, adapter, source_id };
    const task = newTask({ kind: 'observe', queue_id: fingerprint ? queue_id : undefined, ...spec }, now);
    return { digest, verdict: { task, fingerprint, path } };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { digest, verdict: { code: error.code, message: error.message, path: error.path } };
  }
}
