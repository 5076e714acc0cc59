import {
  type AdAddress,
  type Fragment,
  type Listing,
  type ListingEntry,
  type Problem,
  problemOf,
  type Reading,
  type Steps,
} from './adapter.js';
import { fail, openReading } from './responses.js';
import { identityOf } from './urls.js';

/** Far above the largest employers' boards. */
const MAX_LISTING_ENTRIES = 200_000;

const UNREADABLE_ENTRY: Problem = { code: 'unreadable_entry', message: 'An entry of the listing has no id or no URL' };

/** The entry of an ad that a feed holds whole. An ad with nothing to read is still listed. */
export function feedEntry(fragment: Fragment, fetchUrl: string): ListingEntry {
  const entry = { url: fragment.url, fetch_url: fetchUrl };
  return fragment.reason ? entry : { language: fragment.language, fragment, ...entry };
}

/** Each ad once. An undefined entry is a row that could not be read: it may be any ad, so none counts as absent. */
export function listingOf(entries: (ListingEntry | undefined)[], shortfall?: Problem): Listing {
  const unique = new Map<string, ListingEntry>();
  let error = shortfall;
  for (const entry of entries) {
    const key = `${entry?.language} ${entry?.url}`;
    if (!entry || !identityOf(entry.url)) error ??= UNREADABLE_ENTRY;
    else if (!unique.has(key)) unique.set(key, entry);
  }
  return { entries: [...unique.values()], complete: !error, ...(error && { error }) };
}

export function shortListing(found: number, total: unknown): Problem | undefined {
  if (typeof total !== 'number' || found >= total) return undefined;
  return { code: 'short_listing', message: `The listing gave ${found} of its ${total} ads` };
}

/** Runs a walk that adds entries page by page. If it fails, what it has found is an incomplete listing. */
export function* walkPages(walk: (entries: (ListingEntry | undefined)[]) => Steps<void>): Steps<Listing> {
  const entries: (ListingEntry | undefined)[] = [];
  try {
    yield* walk(entries);
    return listingOf(entries);
  } catch (error) {
    return listingOf(entries, problemOf(error));
  }
}

export function checkListingSize(size: number): void {
  if (size > MAX_LISTING_ENTRIES)
    fail({ code: 'too_large', message: `The listing has over ${MAX_LISTING_ENTRIES} ads` });
}

export function entryFor(ad: AdAddress, { entries }: Listing): ListingEntry | undefined {
  const identity = identityOf(ad.url);
  const translations = entries.filter(({ url }) => identityOf(url) === identity);
  const anyLanguage = !ad.language || ad.language === 'und';
  return (
    translations.find(({ language }) => language === ad.language || !language) ??
    (anyLanguage ? translations[0] : undefined)
  );
}

/** Reads one ad out of its board's feed, for a source with no endpoint for a single ad. */
export function findInListing(ad: AdAddress, listing: Listing): Reading {
  const { complete, error } = listing;
  const entry = entryFor(ad, listing);
  if (entry?.fragment) return openReading(entry.fragment);
  if (entry) fail({ code: 'no_posting', message: 'The feed lists the ad with neither title nor text' });
  return complete ? { outcome: 'absent' } : fail(error ?? UNREADABLE_ENTRY);
}
