import type { Fragment, Listing } from '@jobcache/adapters';
import { normalizeLanguage, urlDigest } from '@jobcache/identity';
import { type Lease, type ListedAd, type ListingPart, MAX_BATCH_LENGTH } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';

const FINGERPRINT_LENGTH = 16;
/** One URL's translations and spellings must fit into a part, with room for the next URL. */
const MAX_ADS_PER_DIGEST = 100;

function fingerprintOf({ fields }: Fragment): string {
  const cells = Object.entries(fields).map(([key, { cell }]) => [key, cell]);
  return sha256(JSON.stringify(cells)).slice(0, FINGERPRINT_LENGTH);
}

/** A listing in the order in which the broker takes it. */
export class SortedListing {
  readonly #ads: { digest: string; ad: ListedAd }[] = [];
  readonly #fragments = new Map<string, Fragment>();
  #start = 0;

  constructor({ entries }: Listing) {
    const counts = new Map<string, number>();
    for (const { url, fetch_url, fragment, language: stated = fragment?.language } of entries) {
      const digest = urlDigest(url);
      const count = (counts.get(digest) ?? 0) + 1;
      counts.set(digest, count);
      if (count > MAX_ADS_PER_DIGEST) continue;
      const language = stated && normalizeLanguage(stated);
      this.#ads.push({ digest, ad: { url, fetch_url, language, fingerprint: fragment && fingerprintOf(fragment) } });
      if (fragment) this.#fragments.set(`${digest} ${language}`, fragment);
    }
    this.#ads.sort((a, b) => Number(a.digest > b.digest) - Number(a.digest < b.digest));
  }

  /** The part that starts at a digest. Parts are asked for in order. */
  partFrom(from = ''): Pick<ListingPart, 'ads' | 'last'> {
    while ((this.#ads[this.#start]?.digest ?? from) < from) this.#start++;
    const end = this.#start + MAX_BATCH_LENGTH;
    return { ads: this.#ads.slice(this.#start, end).map(({ ad }) => ad), last: end >= this.#ads.length };
  }

  /** The ad that the listing holds for a lease. */
  fragmentFor({ url, language }: Lease): Fragment | undefined {
    return this.#fragments.get(`${urlDigest(url)} ${language}`);
  }
}
