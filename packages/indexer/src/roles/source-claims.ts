/*
 * A source may say that several of its URLs are one job, by an id or by naming alternates. Each role files what its
 * ads say as claims, and roles that hold the same claim are linked.
 */
import { byKey, insertRows, type Queries, type Row, sql } from '@jobcache/database';
import { InvalidUrlError, roleIdFromUrl } from '@jobcache/identity';
import { decodeCell, hashCell, sha256 } from '@jobcache/payload-vocabulary';

type Claim = Row<'role_claims'>;
type Said = Pick<Row<'ad_annotations'>, 'kind' | 'value' | 'value_hash'> &
  Pick<Row<'ads'>, 'ad_id' | 'role_id' | 'url' | 'title' | 'locations' | 'description'>;

const CLAIM_KEY_LENGTH = 24;
const MAX_ALTERNATES = 16;

const keyOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts)).slice(0, CLAIM_KEY_LENGTH);

function roleAt(url: unknown): string | undefined {
  try {
    return typeof url === 'string' ? roleIdFromUrl(url) : undefined;
  } catch (error) {
    if (error instanceof InvalidUrlError) return undefined;
    throw error;
  }
}

function keysOf({ kind, value, role_id, url, description, locations }: Said): string[] {
  // An id holds on its own host only, so that no site can claim another's ad.
  const host = URL.parse(url)?.host.replace(/^www\./, '');
  if (kind === 'source_id') return [keyOf(host, value)];
  // Some sites give all their ads one identifier, so the text and the places must be the same too.
  if (kind === 'identifier') return description ? [keyOf(host, value, description, locations)] : [];
  // Only the two roles of a pair can make its key, so each must name the other.
  const others = [JSON.parse(value)].flat().slice(0, MAX_ALTERNATES).map(roleAt);
  return others.flatMap((other) => (other && other !== role_id ? keyOf(...[role_id, other].sort()) : []));
}

/** The newest annotation of each kind that came with an ad's current title. */
async function readClaims({ kysely, seam }: Queries, adIds: readonly string[]): Promise<Claim[]> {
  const rows = await kysely
    .selectFrom('ad_annotations')
    .innerJoin('ads', 'ads.ad_id', 'ad_annotations.ad_id')
    .select(['ads.ad_id', 'role_id', 'url', 'title', 'locations', 'kind', 'value', 'value_hash'])
    .select(sql<string | null>`case when kind = 'identifier' then description end`.as('description'))
    .where(seam.anyOf('ad_annotations.ad_id', adIds))
    .where('kind', 'in', ['source_id', 'identifier', 'alternates'])
    .orderBy('ad_annotations.created_at')
    .orderBy('record_key')
    .execute();
  const current = rows.filter(({ title, value_hash }) => title && value_hash === hashCell('title', decodeCell(title)));
  const newest = new Map(current.map((row) => [`${row.ad_id} ${row.kind}`, row]));
  return [...newest.values()].flatMap((said) =>
    keysOf(said).map((claim_key) => ({ claim_key, role_id: said.role_id })),
  );
}

export async function selectClaims(tx: Queries, column: keyof Claim, values: readonly string[]): Promise<Claim[]> {
  if (values.length === 0) return [];
  return tx.kysely
    .selectFrom('role_claims')
    .select(['claim_key', 'role_id'])
    .where(tx.seam.anyOf(column, values))
    .execute();
}

/** Brings these roles' claims up to date with their ads. Returns the roles that share, or shared, one with them. */
export async function fileClaims(
  tx: Queries,
  adIdsOfRoles: ReadonlyMap<string, readonly { ad_id: string }[]>,
): Promise<string[]> {
  const adIds = [...adIdsOfRoles.values()].flat().map(({ ad_id }) => ad_id);
  const lists = await Promise.all([selectClaims(tx, 'role_id', [...adIdsOfRoles.keys()]), readClaims(tx, adIds)]);
  const idOf = ({ claim_key, role_id }: Claim): string => claim_key + role_id;
  const lacking = (from: Claim[], among: Claim[]): Claim[] => {
    const known = new Set(among.map(idOf));
    return [...new Map(from.map((claim) => [idOf(claim), claim]))].flatMap(([id, claim]) =>
      known.has(id) ? [] : claim,
    );
  };
  const [before, after] = lists;
  const [dropped, added] = [lacking(before, after), lacking(after, before)];
  if (dropped.length > 0) {
    const batch = tx.seam.batch({ claim_key: 'text', role_id: 'text' }, dropped);
    await sql`delete from role_claims where (claim_key, role_id) in (select claim_key, role_id from ${batch} as b)`.execute(
      tx.kysely,
    );
  }
  if (added.length > 0) await insertRows(tx, 'role_claims', byKey(added, idOf)).execute();
  const holders = await selectClaims(tx, 'claim_key', [...new Set(lists.flat().map(({ claim_key }) => claim_key))]);
  const own = new Set(after.map(idOf));
  const counts = new Map<string, number>();
  for (const { claim_key } of holders) counts.set(claim_key, (counts.get(claim_key) ?? 0) + 1);
  return holders.flatMap((claim) => (own.has(idOf(claim)) && counts.get(claim.claim_key) === 1 ? [] : claim.role_id));
}
