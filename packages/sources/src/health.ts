/* The one definition of a source's health, for the API, the CLI, the console and the metrics. It does no I/O. */
import { isoTime } from '@jobcache/database';
import { DAY, HOUR, type Hold, type SourceHealth } from '@jobcache/observation-schema';
import type { RecentListing } from './recent-listings.js';

/** Failing ads are counted up to here. */
export const MAX_FAILING = 1_000;
/** Fewer failing ads than this are the ads' own trouble, unless they are most of the board. */
const FEW_FAILING = 3;
/** A listing that has been due this long has found no device. */
const OVERDUE_MS = HOUR;
/** After this, a board that has lost all its ads is taken to have no openings. */
const EMPTIED_MS = 7 * DAY;

type Failure = NonNullable<SourceHealth['last_error']>;

export interface Signs {
  paused: boolean;
  holds: Hold[];
  /** The ads whose last read failed, parked or not. */
  ads_failing: number;
  /** The error of one of them. */
  ad_error: Failure | null;
  /** Of some of its ads, how many last failed and how many were last read. Only where `needsSample` asks for it. */
  sample?: { failing: number; read: number };
  /** Whether it has any task to come. */
  has_work: boolean;
  board?: {
    adapter: string;
    has_device: boolean;
    discovered_at: number | null;
    /** Null while a device is at it. */
    due_at: number | null;
    error: Failure | null;
    complete: boolean;
    ads_listed: number;
    ads_refused: number;
    recent: () => RecentListing[];
  };
}

export type Verdict = Pick<SourceHealth, 'state' | 'cause_code' | 'cause'>;

const verdict = (state: Verdict['state'], cause_code: string, cause: string): Verdict => ({ state, cause_code, cause });

const mostAdsFail = ({ ads_failing, board }: Signs): boolean =>
  board !== undefined && ads_failing > 0 && 2 * ads_failing > board.ads_listed;

/** The count cannot tell a few bad ads from the first of many, as it does not say whether the others were tried. */
export const needsSample = (signs: Signs): boolean =>
  signs.ads_failing >= (signs.board ? FEW_FAILING : 1) && !mostAdsFail(signs);

function judgeAds(signs: Signs): Verdict | undefined {
  const { ads_failing, ad_error, sample, board } = signs;
  if (!mostAdsFail(signs) && !(sample && (sample.read === 0 || sample.failing > sample.read))) return undefined;
  const count = `${ads_failing}${ads_failing < MAX_FAILING ? '' : ' or more'}`;
  const ads = board && board.ads_listed >= ads_failing ? `${count} of its ${board.ads_listed}` : `${count} of its`;
  const example = ad_error ? `, for example: ${ad_error.message} (${ad_error.code})` : '';
  return verdict('failing', 'ads_failing', `${ads} ads cannot be read${example}`);
}

function judgeListing(board: NonNullable<Signs['board']>, now: number): Verdict | undefined {
  const { error, ads_listed, ads_refused, discovered_at } = board;
  if (error?.code === 'robots_disallowed') return verdict('failing', error.code, error.message);
  // Such a board is read as well as it can be: its ads close by their own pages.
  if (error && error.code !== 'partial_listing')
    return verdict('failing', 'listing_failed', `The listing failed: ${error.message} (${error.code})`);
  if (ads_listed > 0 || discovered_at === null) return undefined;
  if (ads_refused > 0) {
    return verdict(
      'failing',
      'ads_refused',
      `All ${ads_refused} listed URLs were left out, such as those on other hosts`,
    );
  }
  const full = board.recent().find((listing) => listing.ads_listed > 0);
  if (!full || now - full.last_at > EMPTIED_MS) return undefined;
  return verdict(
    'failing',
    'listing_emptied',
    `The listing fell from ${full.ads_listed} ad${full.ads_listed > 1 ? 's' : ''} to none`,
  );
}

function judgeWaiting({ board, has_work }: Signs, now: number): Verdict | undefined {
  if (!board)
    return has_work ? undefined : verdict('waiting', 'no_ads', 'It has no board, and no URL is queued on its hosts');
  const { adapter, has_device, due_at, discovered_at, ads_listed } = board;
  if (due_at !== null && due_at <= now && !has_device) {
    return verdict('waiting', 'no_device', `No live device has the adapter ${adapter.replace(/@1$/, '')}`);
  }
  if (due_at !== null && now - due_at > OVERDUE_MS) {
    return verdict('waiting', 'overdue', `No device has taken the listing that was due at ${isoTime(due_at)}`);
  }
  if (discovered_at === null) return verdict('waiting', 'not_listed_yet', 'It has not been listed yet');
  // Resuming or changing a source clears its error, which does not make the listing work.
  if (!board.complete && !board.error)
    return verdict('waiting', 'not_listed_yet', 'It has not been listed since it last failed');
  return ads_listed === 0 ? verdict('waiting', 'no_ads', 'It lists no ads') : undefined;
}

/** The first that applies of paused, held, failing and waiting. */
export function judgeHealth(signs: Signs, now: number): Verdict {
  if (signs.paused) return verdict('paused', 'paused', 'An operator paused it');
  const [hold] = signs.holds;
  if (hold) {
    const asker = hold.device_name ?? 'a device';
    return verdict(
      'held',
      'retry_after',
      `${hold.host} is held until ${hold.until}, by a 429 or Retry-After that ${asker} reported`,
    );
  }
  const fault = (signs.board && judgeListing(signs.board, now)) ?? judgeAds(signs) ?? judgeWaiting(signs, now);
  return fault ?? { state: 'healthy', cause_code: null, cause: null };
}
