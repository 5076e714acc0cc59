import type { Observation } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';

/**
 * Reads one kind of source. An adapter does no I/O: it yields each request and is handed the response, and
 * `listBoard` and `readAd` drive it. To give up, it throws a `SourceError`.
 */
export interface Adapter {
  name: string;
  /** Change it when the same bytes give other values, so that the difference is not held against a device. */
  version: string;
  /** Lists the ads of the board at this URL. Absent from an adapter that reads single ads only. */
  list?(url: string): Steps<Listing>;
  read(ad: AdAddress): Steps<Reading>;
  /** The employer's name as an ad's URL has it, for an ad that neither the board nor its operator names one for. */
  slugOf?(url: string): string | undefined;
}

export type Steps<Result> = Generator<SourceRequest, Result, SourceResponse>;

export interface SourceRequest {
  url: string;
  /** GET if absent. */
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
}

/** A response of any status, after its redirects. */
export interface SourceResponse {
  /** Where the last redirect led. */
  url: string;
  status: number;
  /** Names in lower case. */
  headers: Record<string, string | string[] | undefined>;
  /** With any Content-Encoding undone. */
  body: Uint8Array;
}

export interface AdAddress {
  /** The ad's public page, which gives its identity. */
  url: string;
  /** Absent until the ad has been read, unless its listing says. */
  language?: string;
  /** Where to read the ad, if not at its page: a detail endpoint, or the feed that all the board's ads share. */
  fetch_url?: string;
  /** The start of the hash of the title that the cache holds, which tells a moved ad from another. */
  title_hash?: string;
}

export interface ListingEntry extends AdAddress {
  /** Present where the listing holds the ad itself. */
  fragment?: Fragment;
}

export interface Listing {
  entries: ListingEntry[];
  /** Only an ad's absence from a complete listing means anything. */
  complete: boolean;
  /** Why it is not complete. */
  error?: Problem;
}

export type Reading =
  | { outcome: 'open'; fragment: Fragment }
  /** The source says so. The fragment holds `listing_status: closed` alone, in the language asked for. */
  | { outcome: 'closed'; fragment: Fragment }
  /** Missing from one complete feed, which makes an ad stale but does not close it. */
  | { outcome: 'absent' }
  | { outcome: 'error'; error: Problem };

/** With `schema_version: 1`, a fragment's first five members are an Observation. */
export interface Fragment {
  url: string;
  language: string;
  fields: Observation['fields'];
  evidence_refs: NonNullable<Observation['evidence_refs']>;
  annotations: NonNullable<Observation['annotations']>;
  /** The whole posting was read, so a field that is neither in `fields` nor in `unread` is one that the ad lacks. */
  whole: boolean;
  /** Fields that this reading cannot speak for, such as pay in a feed that leaves it out. Never clear these. */
  unread: PayloadKey[];
  /** Faults that the reader got past. */
  diagnostics: Problem[];
  /** Why `fields` is empty, when it is. */
  reason?: Problem;
}

export interface Problem {
  /** The built-in codes are listed in docs/adapters.md. */
  code: string;
  message: string;
}

/** An expected failure. It never closes an ad. */
export class SourceError extends Error {
  override readonly name = 'SourceError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Goes by name, as an adapter from another package may bring its own copy of the class. Rethrows anything else. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof Error) || (error.name !== 'SourceError' && error.name !== 'InvalidUrlError')) throw error;
  return { code: (error as SourceError).code, message: error.message };
}
