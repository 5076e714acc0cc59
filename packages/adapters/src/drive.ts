import {
  type AdAddress,
  type Adapter,
  type Fragment,
  type Listing,
  problemOf,
  type Reading,
  SourceError,
  type SourceRequest,
  type SourceResponse,
  type Steps,
} from './adapter.js';
import { isVendorHost } from './boards.js';
import { withCompany } from './fragment.js';

/**
 * Sends a request and follows its redirects. Where there is no response (a timeout, a refusal by robots.txt), it
 * throws a `SourceError`, which becomes the result's error. Any other exception passes through to the caller.
 */
export type Fetcher = (request: SourceRequest) => Promise<SourceResponse>;

async function drive<Result>(steps: Steps<Result>, fetcher: Fetcher): Promise<Result> {
  let step = steps.next();
  while (!step.done) {
    // The adapter hears of a failure, so that a walk can keep the pages it has.
    step = await fetcher(step.value).then(
      (response) => steps.next(response),
      (error) => steps.throw(error),
    );
  }
  return step.value;
}

/** What an operator has said of a board. */
export interface BoardFacts {
  /** The employer of the ads that name none. */
  company?: string;
}

function named(adapter: Adapter, fragment: Fragment, { company }: BoardFacts): Fragment {
  if (fragment.fields.company) return fragment;
  return company
    ? withCompany(fragment, company, 'source.company')
    : withCompany(fragment, adapter.slugOf?.(fragment.url), 'url');
}

export async function listBoard(
  adapter: Adapter,
  url: string,
  fetcher: Fetcher,
  facts: BoardFacts = {},
): Promise<Listing> {
  try {
    if (!adapter.list) throw new SourceError('unsupported_url', `The ${adapter.name} adapter reads ads, not boards`);
    const listing = await drive(adapter.list(url), fetcher);
    const entries = listing.entries.map((entry) =>
      entry.fragment ? { ...entry, fragment: named(adapter, entry.fragment, facts) } : entry,
    );
    return { ...listing, entries };
  } catch (error) {
    return { entries: [], complete: false, error: problemOf(error) };
  }
}

/** The fragment carries the URL that was asked for, since a lease writes no other. */
export async function readAd(
  adapter: Adapter,
  ad: AdAddress,
  fetcher: Fetcher,
  facts: BoardFacts = {},
): Promise<Reading> {
  try {
    const reading = await drive(adapter.read(ad), fetcher);
    if (!('fragment' in reading)) return reading;
    // On a host that many boards share, an ad that no listing gave may be any employer's.
    const isOwn = ad.fetch_url !== undefined || !isVendorHost(URL.parse(ad.url)?.host ?? '');
    return { ...reading, fragment: named(adapter, { ...reading.fragment, url: ad.url }, isOwn ? facts : {}) };
  } catch (error) {
    return { outcome: 'error', error: problemOf(error) };
  }
}
