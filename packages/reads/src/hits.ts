import type { Database } from '@jobcache/database';
import { type LoadedAd, loadAds, slicesOf, statusOf } from '@jobcache/indexer/internal';
import type { Filter } from '@jobcache/search';
import type { SearchResult } from './replies.js';
import { recordOf } from './views.js';

const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD = 60;

function snippetOf(description: string, findWord: (text: string) => number): string {
  const lead = findWord(description) - SNIPPET_LEAD;
  const start = lead > 0 ? lead + description.slice(lead, lead + SNIPPET_LEAD).search(/\s/) + 1 : 0;
  const text = description.slice(start, start + SNIPPET_LENGTH).replaceAll('\n', ' ');
  const whole = start + SNIPPET_LENGTH >= description.length;
  return `${start > 0 ? '…' : ''}${whole ? text : `${text.replace(/ \S{0,40}$/, '')}…`}`.toWellFormed();
}

/**
 * Those of these ads that can be shown, in order and a slice at a time. They come from the database, so an index that is
 * behind never shows an ad that was closed or taken down.
 */
export async function* shownAds(
  database: Database,
  adIds: readonly string[],
  { statuses }: Filter,
): AsyncGenerator<LoadedAd> {
  for (const slice of await slicesOf(database, adIds, (adId) => [adId])) {
    const [ads, now] = [await loadAds(database, slice), database.now()];
    yield* slice.flatMap((adId) => ads.get(adId) ?? []).filter((ad) => statuses.includes(statusOf(ad, now)));
  }
}

/** An ad as a list shows it: with a snippet in place of its description. */
export function hitOf(ad: LoadedAd, findWord: (text: string) => number, now: number): Omit<SearchResult, 'folded'> {
  const { description, ...payload } = ad.payload;
  return Object.assign(recordOf(ad, now), { payload, snippet: description ? snippetOf(description, findWord) : null });
}
