import { LIABILITY_MS } from './dispute.js';
import { type AdState, REPLAY } from './field-state.js';
import { listingStatusOf } from './refresh.js';

/** A page that answers in ever new languages must not collect ads without end. */
const MAX_RIVALS = 8;

/** A device that found one ad at a page where another was expected. */
export interface Witness {
  device_id: string;
  found: string;
  expected: string;
  at: number;
}

/** Kept on a task whose page may be more than one ad, until a read settles which. */
export interface Doubt {
  /** The ads, besides the task's own, that have no other page. */
  rivals: string[];
  witness?: Witness;
}

export interface PageRead {
  device_id: string;
  /** The ad that the page gave now, and the one that it gave before. */
  found: string;
  expected: string | undefined;
  /** The page is gone, which says nothing of its language. */
  closure: boolean;
  /** The ads other than `found` whose only page this is. */
  candidates: readonly string[];
  /** Whether a second device could be asked. */
  hasCompany: boolean;
}

export interface LanguageVerdict {
  /** By `found`. */
  superseded: string[];
  /** The task's ad from now on. */
  ad_id: string;
  doubt: Doubt | null;
  /** Whether another device should look at once. */
  spotCheck: boolean;
  /** The witness, if this read is the second opinion on what it found. */
  upheld?: Witness;
  refuted?: Witness;
}

const hasNoLanguage = (adId: string): boolean => adId.endsWith('_und');

export function withRival(doubt: Doubt | null, adId: string, witness = doubt?.witness): Doubt {
  return { rivals: [...new Set([...(doubt?.rivals ?? []), adId])].slice(-MAX_RIVALS), witness };
}

/** An ad is superseded when its own page answers in another language: at once if it has none, else on a second opinion. */
export function judgeLanguage(doubt: Doubt | null, read: PageRead, now: number): LanguageVerdict {
  const { device_id, found, expected = found, candidates, closure } = read;
  const witness = doubt?.witness;
  if (witness && witness.device_id !== device_id && [witness.found, witness.expected].includes(found)) {
    const verdict = { superseded: [...candidates], ad_id: found, doubt: null, spotCheck: false };
    if (closure || now - witness.at > LIABILITY_MS) return verdict;
    return { ...verdict, [witness.found === found ? 'upheld' : 'refuted']: witness };
  }

  const overflow = candidates.length - MAX_RIVALS;
  const superseded = candidates.filter((adId, index) => !read.hasCompany || hasNoLanguage(adId) || index <= overflow);
  const standing = candidates.filter((adId) => !superseded.includes(adId));
  const other = expected === found ? standing[0] : expected;
  if (!other || !read.hasCompany) return { superseded, ad_id: found, doubt: null, spotCheck: false };

  const ad_id = standing.includes(expected) ? expected : found;
  const rivals = [...standing, found].filter((adId) => adId !== ad_id);
  const repeats = witness?.device_id === device_id && witness.found === found;
  return {
    superseded,
    ad_id,
    doubt: { rivals, witness: repeats ? witness : { device_id, found, expected: other, at: now } },
    spotCheck: !repeats,
  };
}

/** The one device that has given this ad, if it did so lately enough to answer for its language. */
export function liableWriter(
  { fields, last_observer, last_observed_at }: AdState,
  contradictedAt: number,
): string | undefined {
  const own = [...fields.values()].every(
    ({ provenance }) =>
      provenance.writer === last_observer && !provenance.corroborated && provenance.adapter !== REPLAY,
  );
  return own && listingStatusOf({ fields }) === 'open' && contradictedAt - last_observed_at <= LIABILITY_MS
    ? last_observer
    : undefined;
}
