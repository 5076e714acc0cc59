import { columnsOf, type Database, decodeFields, type Queries, selectAdState } from '@jobcache/database';
import type { ObjectStore } from '@jobcache/object-store';
import { DAY } from '@jobcache/observation-schema';
import { deleteSupportRecords, SUPPORT_TABLES } from '@jobcache/submit/internal';
import { outdatedSupport, type SupportLinks } from './outdated-support.js';

export const DEFAULT_RETENTION_MS = 30 * DAY;
/** An object is uploaded before the Observation that names it, which may take the rest of its lease. */
const UPLOAD_GRACE_MS = DAY;
const ADS_PER_SWEEP = 200;
const OBJECTS_PER_SWEEP = 200;

const LINK_COLUMNS = [
  'ad_id',
  'record_key',
  'created_at',
  'field',
  'value_hash',
  'cites',
  'object_key',
  'chunk_key',
  'evidence_keys',
];

async function readLinks({ kysely, seam }: Queries, adIds: readonly string[]): Promise<Map<string, SupportLinks[]>> {
  const byAd = new Map(adIds.map((adId): [string, SupportLinks[]] => [adId, []]));
  for (const table of SUPPORT_TABLES) {
    const columns = columnsOf(table).filter((column) => LINK_COLUMNS.includes(column));
    const rows = await kysely.selectFrom(table).select(columns).where(seam.anyOf('ad_id', adIds)).execute();
    for (const row of rows) byAd.get(row.ad_id)?.push({ ...row, table });
  }
  return byAd;
}

/** An open dispute spares all of its ad's records, as the value that it is about has moved by definition. */
async function findOutdated(
  queries: Queries,
  adIds: readonly string[],
  cutoff: number,
  lock?: 'lock',
): Promise<SupportLinks[]> {
  const { kysely, seam } = queries;
  const query = selectAdState(queries, adIds);
  const states = await (lock ? seam.lock(query, 'ad_state') : query).execute();
  const open = kysely.selectFrom('disputes').select('ad_id').where('closed_at', 'is', null);
  const disputed = new Set((await open.where(seam.anyOf('ad_id', adIds)).execute()).map((row) => row.ad_id));
  const links = await readLinks(queries, adIds);
  return states.flatMap((state) =>
    disputed.has(state.ad_id) ? [] : outdatedSupport(links.get(state.ad_id) ?? [], decodeFields(state), cutoff),
  );
}

/**
 * Deletes the old support records of one page of ads, where their value has moved. Returns the `after` of the next
 * page, if there is one. Most pages hold nothing to delete, and take no lock.
 */
export async function pruneSupport(
  database: Database,
  { after = '', retentionMs = DEFAULT_RETENTION_MS }: { after?: string; retentionMs?: number } = {},
): Promise<string | undefined> {
  const page = database.kysely.selectFrom('ad_state').select('ad_id').where('ad_id', '>', after).orderBy('ad_id');
  const adIds = (await page.limit(ADS_PER_SWEEP).execute()).map((row) => row.ad_id);
  const cutoff = database.now() - retentionMs;
  const suspects = [...new Set((await findOutdated(database, adIds, cutoff)).map((row) => row.ad_id))];
  if (suspects.length > 0) {
    // A value may have come back since, and its records with it.
    await database.transaction(async (tx) =>
      deleteSupportRecords(tx, await findOutdated(tx, suspects, cutoff, 'lock'), database.now()),
    );
  }
  return adIds.length === ADS_PER_SWEEP ? adIds.at(-1) : undefined;
}

/** Deletes, from one page of the store, the objects that no record names. Returns the `after` of the next page. */
export async function pruneObjects(
  { kysely, seam, now }: Database,
  store: ObjectStore,
  after?: string,
): Promise<string | undefined> {
  const { objects, next } = await store.list({ after, limit: OBJECTS_PER_SWEEP });
  const old = objects.filter(({ storedAtMs }) => now() - storedAtMs > UPLOAD_GRACE_MS).map(({ sha256 }) => sha256);
  const refs = kysely.selectFrom('object_refs').select('sha256').distinct().where(seam.anyOf('sha256', old));
  const named = new Set((await refs.execute()).map((row) => row.sha256));
  for (const sha256 of old) if (!named.has(sha256)) await store.delete(sha256);
  return next;
}
