import { DAY, HOUR, isNewerAdapter, parseAdapterKey } from '@jobcache/observation-schema';
import { type PayloadKey, statusOfCell, statusOfHash, VOLATILE_KEYS } from '@jobcache/payload-vocabulary';
import type { OlderReading } from './older-readings.js';

export const FRESH_MS = 12 * HOUR;
export const VOLATILE_FRESH_MS = HOUR;
export const COOLDOWN_MS = DAY;
const DISPUTES_BEFORE_COOLDOWN = 3;

/** Stands for the device and the adapter of a CareerVector import, which names neither. */
export const IMPORT = 'import';
/** Stands for the adapter of a held task's Observation. It equals no real one, so such values meet no conflict. */
export const REPLAY = 'replay';

/** Starts the id of the device that stands for operators. */
export const OPERATOR_PREFIX = 'dev_operator_';

export const isOperator = (deviceId: string): boolean => deviceId.startsWith(OPERATOR_PREFIX);

/** Who sent an Observation: a device id and `name@version`, or one of the two constants above. */
export interface Observer {
  id: string;
  adapter: string;
}

/** Where a current value came from. The fields of one Observation share one object, which keeps state small. */
export interface Provenance {
  readonly writer: string;
  /** The adapter that last gave this value. */
  readonly adapter: string;
  readonly written_at: number;
  readonly confirmer: string | null;
  readonly confirmed_at: number;
  /** Whether anybody but the writer has seen this value. */
  readonly corroborated: boolean;
}

/** Only a field that has been disputed has one. */
export interface Contention {
  readonly open: boolean;
  /** When its latest disputes were opened. */
  readonly opened: readonly number[];
  readonly cooldown_until: number;
}

export interface FieldState {
  hash: string;
  provenance: Provenance;
  contention: Contention | undefined;
  /** What an older version of the adapter reads in this value's place. */
  older: OlderReading | undefined;
}

/** What is known of an ad besides its payload: enough to judge an Observation without reading a value. */
export interface AdState {
  fields: Map<PayloadKey, FieldState>;
  /** Rises with each change and falls with each confirmation. */
  churn: number;
  last_observed_at: number;
  last_observer: string;
  /** The highest sequence applied from each command queue. */
  commands: Record<string, number> | null;
  taken_down: boolean;
  /** The ad that its page gives now, in another language. */
  superseded_by: string | null;
  /** Whether readers have been told that nobody observes it any more. */
  lapsed: boolean;
}

export function emptyAdState(): AdState {
  return {
    fields: new Map(),
    churn: 0,
    last_observed_at: 0,
    last_observer: '',
    commands: null,
    taken_down: false,
    superseded_by: null,
    lapsed: false,
  };
}

/** A device cannot have read the page before it held the lease, nor anybody in the future. */
export function clampObservedAt(claimed: number | undefined, earliest: number, latest: number): number {
  return Math.min(Math.max(claimed ?? latest, earliest), latest);
}

export function writtenBy(observer: Observer, at: number, corroborated: boolean): Provenance {
  return {
    writer: observer.id,
    adapter: observer.adapter,
    written_at: at,
    confirmer: null,
    confirmed_at: at,
    corroborated,
  };
}

export function confirmedBy(provenance: Provenance, observer: Observer, at: number): Provenance {
  // An operator read no page, and a capture from before the last confirmation adds nothing to it.
  if (isOperator(observer.id) || (observer.id === IMPORT && at < provenance.confirmed_at)) return provenance;
  const vouches = observer.adapter !== REPLAY;
  const reads = vouches && observer.id !== IMPORT && !isNewerAdapter(provenance.adapter, observer.adapter);
  return {
    writer: provenance.writer,
    adapter: reads ? observer.adapter : provenance.adapter,
    written_at: provenance.written_at,
    confirmer: vouches ? observer.id : provenance.confirmer,
    confirmed_at: Math.max(provenance.confirmed_at, at),
    corroborated: provenance.corroborated || (vouches && observer.id !== provenance.writer),
  };
}

/** Repeating one's own word is not agreement. */
export function isAgreement(provenance: Provenance, observer: Observer): boolean {
  return observer.id !== provenance.writer && observer.id !== provenance.confirmer;
}

export function isFresh(key: PayloadKey, observedAt: number, now: number): boolean {
  return now - observedAt <= (VOLATILE_KEYS.has(key) ? VOLATILE_FRESH_MS : FRESH_MS);
}

/** A second witness who finds a stale ad gone agrees with the first. */
export function closesStaleAd(key: PayloadKey, current: FieldState, json: string): boolean {
  return key === 'listing_status' && statusOfHash(current.hash) === 'stale' && statusOfCell(json) === 'closed';
}

export function isCoolingDown({ contention }: FieldState, now: number): boolean {
  return contention !== undefined && now < contention.cooldown_until;
}

/** Whether a whole read with this adapter takes the value away if the page lacks it. */
export function isClearable(
  { adapter, writer, confirmer }: Provenance,
  reader: string,
  isDiscredited: (deviceId: string) => boolean,
): boolean {
  if (adapter === reader || adapter === IMPORT) return true;
  if (adapter === REPLAY) return !isOperator(writer) || isDiscredited(writer);
  if (parseAdapterKey(adapter).name === parseAdapterKey(reader).name) return true;
  return [writer, confirmer].every((id) => id === null || id === IMPORT || isDiscredited(id));
}

/** Whether a different value is a fresh conflict to verify. Any other difference is churn: it just writes. */
export function isConflict(key: PayloadKey, current: FieldState, observer: Observer, at: number, now: number): boolean {
  const { provenance, contention } = current;
  if (contention?.open || isCoolingDown(current, now)) return false;
  if (!isFresh(key, provenance.confirmed_at, now) || !isFresh(key, at, now)) return false;
  if (observer.adapter === REPLAY || provenance.adapter === REPLAY) return false;
  if (observer.id === IMPORT || provenance.adapter === IMPORT) return true;
  if (observer.id === provenance.writer && !provenance.corroborated) return false;
  return observer.adapter === provenance.adapter;
}

export function disputeOpened(contention: Contention | undefined, now: number): Contention {
  const opened = [...(contention?.opened.filter((at) => now - at < DAY) ?? []), now];
  return { open: true, opened, cooldown_until: opened.length >= DISPUTES_BEFORE_COOLDOWN ? now + COOLDOWN_MS : 0 };
}

export function disputeClosed(contention: Contention, coolDown: boolean, now: number): Contention {
  return { ...contention, open: false, cooldown_until: coolDown ? now + COOLDOWN_MS : contention.cooldown_until };
}
