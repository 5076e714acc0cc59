import type { Database } from '@jobcache/database';
import { type FeedEntry, loadAds, readFeed, sourcesOf } from '@jobcache/indexer/internal';
import { factsOf } from './facts.js';
import type { Change, IndexWriter } from './index-writer.js';
import { readChunks, readDirections } from './search-records.js';

const ADS_PER_PAGE = 1_000;

export interface Progress {
  /** The ads in the index. */
  indexed: number;
  /** At most so many ads are still to come. */
  left: number;
}

async function changesOf(database: Database, entries: readonly FeedEntry[]): Promise<Change[]> {
  const ads = await loadAds(
    database,
    entries.map((entry) => entry.ad_id),
  );
  const [chunks, directions, sources] = await Promise.all([
    readChunks(database, ads),
    readDirections(database, ads),
    sourcesOf(database, ads.values()),
  ]);
  const now = database.now();
  return entries.map((entry) => {
    const ad = ads.get(entry.ad_id);
    const served = ad && {
      ad,
      facts: factsOf(ad, sources.get(ad.row.role_id) ?? null, now),
      chunks: chunks.get(entry.ad_id)?.map((chunk) => chunk.text) ?? [],
      directions: directions.get(entry.ad_id) ?? new Map(),
    };
    return { served, ...entry };
  });
}

/** Indexes the next page of the change feed. It only reads the database. */
export async function fillPage(database: Database, writer: IndexWriter): Promise<Progress> {
  const { cursor } = writer.file.head();
  const { entries, next, left } = await readFeed(database, cursor ?? undefined, ADS_PER_PAGE);
  const isWritten = entries.length === 0 || writer.write(await changesOf(database, entries), cursor, next);
  return { indexed: writer.file.head().ads, left: isWritten ? left : left + entries.length };
}
