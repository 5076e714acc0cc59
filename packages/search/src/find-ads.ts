import { type Database, type TermQuery, termIndex } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { type LoadedAd, loadAds, readHead, tiersOf } from '@jobcache/indexer/internal';
import { ENTRY_COLUMNS, type Entry, readEntries } from './entries.js';
import type { Filter } from './filters.js';

/** The most index entries that one request looks at. A page that gets there comes back short, with a `next`. */
const MAX_CANDIDATES = 50_000;
const MAX_CANDIDATES_PER_ROUND = 2_000;

/** A place in the results, which go by tier and then from the newest document to the oldest. */
interface Position {
  tier: number;
  doc_id: number;
}
type Candidate = Entry & Position;
type Match = Candidate & { ad: LoadedAd };

interface Search {
  database: Database;
  tiers: TermQuery[];
  filter: Filter;
  fold: boolean;
  /** Above every document id. */
  top: number;
}

/** Up to `count` candidates after a position. Fewer means that there are no more. */
async function candidatesAfter({ database, tiers, top }: Search, after: Position, count: number): Promise<Candidate[]> {
  const tierOf = new Map<number, number>();
  for (const [tier, query] of tiers.entries()) {
    if (tier < after.tier || tierOf.size === count) continue;
    const below = tier === after.tier ? Math.min(after.doc_id, top) : top;
    for (const docId of await termIndex(database).newest(query, below, count - tierOf.size)) tierOf.set(docId, tier);
  }
  const entries = await readEntries(database, [...tierOf.keys()]);
  return entries.map((entry) => ({ ...entry, tier: tierOf.get(entry.doc_id) ?? 0 })).sort(byRank);
}

const byRank = (a: Position, b: Position): number => a.tier - b.tier || b.doc_id - a.doc_id;

/** The other ads of the candidates' jobs that have the search's terms, on whichever page they would fall. */
async function relativesOf({ database, tiers }: Search, candidates: readonly Candidate[]): Promise<Candidate[]> {
  const jobs = database.seam.anyKey('job_id', [...new Set(candidates.map((candidate) => candidate.job_id))]);
  const members = await database.kysely.selectFrom('ad_index').select(ENTRY_COLUMNS).where(jobs).execute();
  const others = new Map(members.map((member) => [member.doc_id, member]));
  for (const { doc_id } of candidates) others.delete(doc_id);
  const relatives: Candidate[] = [];
  for (const [tier, query] of tiers.entries()) {
    if (others.size === 0) break;
    for (const docId of await termIndex(database).among(query, [...others.keys()])) {
      const entry = others.get(docId);
      if (entry) relatives.push({ ...entry, tier });
      others.delete(docId);
    }
  }
  return relatives;
}

/**
 * The candidates that are results, each with the ads folded into it. A job shows where its best match ranks and
 * nowhere else, which a page can tell without knowing the pages before it.
 */
async function resultsAmong(search: Search, candidates: readonly Candidate[]): Promise<[Match, ...Match[]][]> {
  const { database, filter, fold } = search;
  const possible = candidates.filter((candidate) => !filter.rulesOut(candidate.valid_through));
  if (possible.length === 0) return [];
  const all = [...possible, ...(fold ? await relativesOf(search, possible) : [])].sort(byRank);
  const ads = await loadAds(
    database,
    all.map((candidate) => candidate.ad_id),
  );
  const jobs = new Map<string, [Match, ...Match[]]>();
  for (const candidate of all) {
    const ad = ads.get(candidate.ad_id);
    if (!ad || !filter.accepts(ad)) continue;
    const key = fold ? candidate.job_id : candidate.ad_id;
    if (jobs.has(key)) jobs.get(key)?.push({ ...candidate, ad });
    else jobs.set(key, [{ ...candidate, ad }]);
  }
  const onPage = new Set(possible.map((candidate) => candidate.ad_id));
  return [...jobs.values()].filter(([best]) => onPage.has(best.ad_id));
}

export async function findAds(
  database: Database,
  {
    words,
    filter,
    fold,
    after,
    limit,
  }: { words: string[][]; filter: Filter; fold: boolean; after: Position; limit: number },
): Promise<{ found: [Match, ...Match[]][]; last: Position | undefined; behind: boolean }> {
  const behind = await catchUp(database);
  const top = (await readHead(database)).last_doc_id + 1;
  const search: Search = { database, tiers: tiersOf(words, filter.terms), filter, fold, top };

  // One result more than the page holds tells whether there is a next one.
  const found: [Match, ...Match[]][] = [];
  let position: Position | undefined = after;
  for (let seen = 0; position && found.length <= limit && seen < MAX_CANDIDATES; ) {
    const count = Math.min(Math.max(limit + 1, seen), MAX_CANDIDATES_PER_ROUND);
    const candidates: Candidate[] = await candidatesAfter(search, position, count);
    found.push(...(await resultsAmong(search, candidates)));
    position = candidates.length === count ? candidates.at(-1) : undefined;
    seen += count;
  }
  const last = found.length > limit ? found[limit - 1]?.[0] : position;
  return { found, last, behind };
}
