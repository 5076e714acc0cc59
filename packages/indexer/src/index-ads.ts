import { columnsOf, type Queries, type Row, upsertRows } from '@jobcache/database';
import { parseAdId, roleIdOf } from '@jobcache/identity';
import { sha256 } from '@jobcache/payload-vocabulary';
import { type LoadedAd, loadAds } from './load-ads.js';
import { reduceRoles } from './roles/reduce-roles.js';

export type Head = Pick<Row<'follower'>, 'last_seq' | 'last_doc_id'>;

const FINGERPRINT_LENGTH = 16;

export function readHead({ kysely }: Queries): Promise<Head & Pick<Row<'follower'>, 'writer_id'>> {
  return kysely
    .selectFrom('follower')
    .select(['last_seq', 'last_doc_id', 'writer_id'])
    .where('follower_id', '=', 1)
    .executeTakeFirstOrThrow();
}

/** The time is part of it because a reader may have seen a role's value that has since changed back. */
function inheritanceOf({ row, inherited }: LoadedAd): string {
  const cells = inherited.map(({ key, json }) => key + json);
  return sha256(`${row.propagated_at} ${cells}`).slice(0, FINGERPRINT_LENGTH);
}

function roleOf(adId: string): string | undefined {
  const digest = parseAdId(adId)?.digest;
  return digest && roleIdOf(digest);
}

function withSiblings(adIds: readonly string[]): string[] {
  const roles = adIds.toSorted().map((adId) => ({ adId, role: roleOf(adId) }));
  return roles
    .filter(({ role }, at) => role === roles[at - 1]?.role || role === roles[at + 1]?.role)
    .map(({ adId }) => adId);
}

/**
 * Reduces the roles of the announced ads, and gives those ads, and the siblings whose inheritance or job moved, a new
 * place in the feed. It works from current rows, so the order of announcements does not matter.
 */
export async function indexAds(tx: Queries, head: Head, announced: ReadonlySet<string>, now: number): Promise<Head> {
  const roleIds = [...announced].flatMap((adId) => roleOf(adId) ?? []);
  const jobs = await reduceRoles(tx, roleIds, now);
  const adIds = [...new Set([...announced, ...jobs.keys()])];
  const [ads, known] = await Promise.all([
    // An ad that is alone in its role inherits nothing, which spares reading most ads.
    loadAds(tx, withSiblings(adIds)),
    tx.kysely.selectFrom('ad_index').select(columnsOf('ad_index')).where(tx.seam.anyOf('ad_id', adIds)).execute(),
  ]);
  const before = new Map(known.map((row) => [row.ad_id, row]));

  let { last_seq, last_doc_id } = head;
  const changed: Row<'ad_index'>[] = [];
  for (const ad_id of adIds) {
    const [ad, old] = [ads.get(ad_id), before.get(ad_id)];
    const inheritance = ad ? inheritanceOf(ad) : '';
    const job_id = jobs.get(ad_id) ?? roleOf(ad_id) ?? ad_id;
    if (announced.has(ad_id) || (old && (old.inheritance !== inheritance || old.job_id !== job_id)))
      changed.push({ ad_id, doc_id: old?.doc_id ?? ++last_doc_id, seq: ++last_seq, job_id, inheritance });
  }
  await upsertRows(tx, 'ad_index', changed, { key: ['ad_id'], set: ['seq', 'job_id', 'inheritance'] });
  return { last_seq, last_doc_id };
}
