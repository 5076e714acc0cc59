import { byKey, columnsOf, insertRows, type Queries, type Row, selectForEach, sql } from '@jobcache/database';
import { readJobs, selectMatches } from './jobs.js';
import { groupPostings, matchKeyOf, POSTING_COLUMNS } from './same-job.js';
import { fileClaims } from './source-claims.js';

/** An employer with more roles of one title is posting from a template, and none of them is linked. */
export const MAX_NAMESAKES = 16;

type MatchRow = Row<'role_matches'>;
type Named = Pick<Row<'ads'>, 'ad_id' | 'title' | 'company'>;

async function saveMatches(
  tx: Queries,
  rows: readonly MatchRow[],
  columns: readonly (keyof MatchRow)[],
): Promise<void> {
  if (rows.length === 0) return;
  const moving = Object.fromEntries(columns.map((name) => [name, sql.ref(`excluded.${name}`)]));
  await insertRows(
    tx,
    'role_matches',
    byKey(rows, (row) => row.role_id),
  )
    .onConflict((conflict) => conflict.column('role_id').doUpdateSet(moving))
    .execute();
}

/** Files each role under the key of its first ad that names a company and a title. Returns the keys that it touched. */
async function fileRoles(tx: Queries, roles: ReadonlyMap<string, readonly Named[]>): Promise<string[]> {
  const before = new Map((await selectMatches(tx, 'role_id', [...roles.keys()])).map((row) => [row.role_id, row]));
  const keys = new Set<string>();
  const moved: MatchRow[] = [];
  for (const [role_id, ads] of roles) {
    const old = before.get(role_id);
    const named = ads.map((ad) => ({ ad_id: ad.ad_id, match_key: matchKeyOf(ad) })).find((ad) => ad.match_key);
    const { ad_id = '', match_key = '' } = named ?? {};
    keys.add(match_key).add(old?.match_key ?? '');
    if (ad_id !== (old?.ad_id ?? '') || match_key !== (old?.match_key ?? ''))
      moved.push({ role_id, ad_id, match_key, group_id: '', kept_apart: 0 });
  }
  await saveMatches(tx, moved, ['ad_id', 'match_key', 'group_id']);
  return [...keys].filter(Boolean);
}

/** All the roles under the keys that few share, and the roles that are still linked under keys that too many share. */
async function readNamesakes(tx: Queries, keys: readonly string[]): Promise<{ few: MatchRow[]; crowded: MatchRow[] }> {
  const counts = await selectForEach(
    tx,
    keys,
    (key) => sql<number>`select count(*) from (
      select 1 as one from role_matches where match_key = ${key} limit ${sql.lit(MAX_NAMESAKES + 1)}
    ) as namesakes`,
  );
  const keysWith = (test: (roles: number) => boolean): string[] => keys.filter((key) => test(counts.get(key) ?? 0));
  const [few, crowded] = await Promise.all([
    selectMatches(
      tx,
      'match_key',
      keysWith((roles) => roles <= MAX_NAMESAKES),
    ),
    tx.kysely
      .selectFrom('role_matches')
      .select(columnsOf('role_matches'))
      .where(
        tx.seam.anyOf(
          'match_key',
          keysWith((roles) => roles > MAX_NAMESAKES),
        ),
      )
      .where('group_id', '>', '')
      .execute(),
  ]);
  return { few, crowded };
}

/**
 * Links anew all the roles that share, or shared, a company and a title or a claim with one of these. Links follow from
 * the current ads alone, so one whose reason has gone goes too. Returns the job of each role that it may have affected.
 */
export async function linkRoles(
  tx: Queries,
  roles: ReadonlyMap<string, readonly Named[]>,
): Promise<Map<string, string>> {
  const { few, crowded } = await readNamesakes(tx, await fileRoles(tx, roles));
  const blocks = new Map<string, string[]>();
  for (const { match_key, ad_id, kept_apart } of few) {
    if (!kept_apart) blocks.set(match_key, [...(blocks.get(match_key) ?? []), ad_id]);
  }
  const compared = [...blocks.values()].filter((adIds) => adIds.length > 1);
  const ads = await tx.kysely
    .selectFrom('ads')
    .select(POSTING_COLUMNS)
    .where(tx.seam.anyOf('ad_id', compared.flat()))
    .execute();
  const adOf = new Map(ads.map((ad) => [ad.ad_id, ad]));

  const groupOf = new Map<string, string>();
  for (const adIds of compared) {
    for (const group of groupPostings(adIds.flatMap((adId) => adOf.get(adId) ?? []))) {
      for (const roleId of group) groupOf.set(roleId, group[0] ?? '');
    }
  }
  const rows = [...few, ...crowded];
  const regrouped = rows
    .filter((row) => row.group_id !== (groupOf.get(row.role_id) ?? ''))
    .map((row) => ({ ...row, group_id: groupOf.get(row.role_id) ?? '' }));
  await saveMatches(tx, regrouped, ['group_id']);
  // Any role that is or was linked may have been the bridge between two groups.
  const linked = rows.flatMap(({ role_id, group_id }) => (group_id || groupOf.has(role_id) ? role_id : []));
  const jobs = await readJobs(tx, [...linked, ...(await fileClaims(tx, roles))]);
  return new Map([...roles.keys(), ...jobs.keys()].map((roleId) => [roleId, jobs.get(roleId)?.[0] ?? roleId]));
}
