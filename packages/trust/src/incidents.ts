import { DAY, HOUR } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';

/** One accident can spoil many ads, so all that a device gets wrong at a site within this counts once. */
export const INCIDENT_MS = HOUR;
/** Long enough for a quiet ad to be read twice, which may show that the site was at fault. */
const MEMORY_MS = 2 * DAY;
/** More than the two liars that it takes to win a dispute. */
const RELAPSE_DEVICES = 3;
const MAX_INCIDENTS = 32;
const MAX_CLAIMS = 8;
const CLAIM_HASH_LENGTH = 8;

/** What devices can disagree on. */
export type Subject = PayloadKey | 'language';

/** A source's id, or the host of a URL that has no source. */
export type Site = string;

/** What a device said, where and when. */
export interface Testimony {
  site: Site;
  subjects: Subject[];
  /** By `claimKey`. */
  claims: string[];
  at: number;
}

/** A `dissent` is a value that nobody else saw and that nothing disproved. `cost` is what the score lost. */
export interface Incident extends Testimony {
  kind: 'conflict' | 'loss' | 'dissent';
  cost: number;
}

/** Stands for one value of one ad's subject. */
export function claimKey(adId: string, subject: Subject, hash = ''): string {
  return `${adId} ${subject} ${hash.slice(0, CLAIM_HASH_LENGTH)}`;
}

export const isLoss = ({ kind }: Incident): boolean => kind === 'loss';

export const isOutvotedAt = (incident: Incident, site: Site): boolean =>
  incident.kind !== 'conflict' && incident.site === site;

/** The incidents that still count. */
export function incidentsOf({ incidents }: { incidents: string | null }, now: number): Incident[] {
  const stored: Incident[] = incidents === null ? [] : JSON.parse(incidents);
  return stored.filter(({ kind, at }) => now - at < (kind === 'conflict' ? INCIDENT_MS : MEMORY_MS));
}

export function encodeIncidents(incidents: readonly Incident[]): string | null {
  return incidents.length === 0 ? null : JSON.stringify(incidents.slice(-MAX_INCIDENTS));
}

/** The incident that this testimony is part of: one at its site that was less than an hour old when it was given. */
export function incidentAround(
  incidents: readonly Incident[],
  kind: Incident['kind'],
  { site, at }: Testimony,
): Incident | undefined {
  return incidents.find(
    (incident) => incident.kind === kind && incident.site === site && at < incident.at + INCIDENT_MS,
  );
}

export function addClaims(incident: Incident, { claims }: Testimony): void {
  incident.claims = [...new Set([...incident.claims, ...claims])].slice(0, MAX_CLAIMS);
}

/** Whether the device has raised a conflict on this subject at the site within the hour. */
export function hasDisputed(device: { incidents: string | null }, site: Site, subject: Subject, now: number): boolean {
  return incidentsOf(device, now).some(
    (incident) => incident.kind === 'conflict' && incident.site === site && incident.subjects.includes(subject),
  );
}

/** The sites whose leases the device has to do without, for the rest of the hour after a loss. */
export function benchedSites(device: { incidents: string | null }, now: number): Site[] {
  return incidentsOf(device, now).flatMap(({ kind, site, at }) =>
    kind === 'loss' && now < at + INCIDENT_MS ? site : [],
  );
}

/**
 * Whether it is the site that varies, and not the devices that lie. Either most of the devices at work have been
 * outvoted on the subject, which no minority of liars can bring about, or a value that lost has since been upheld.
 * A site that has cooled down lately needs less: in a large fleet, proving it anew each day would stop somebody first.
 */
export function isFickle(
  { site, subject, upheld }: { site: Site; subject: Subject; upheld: ReadonlySet<string> },
  incidents: ReadonlyMap<string, readonly Incident[]>,
  working: readonly string[],
  cooledLately = false,
): boolean {
  const outvoted = [...incidents].flatMap(([device_id, all]) =>
    all
      .filter((incident) => isOutvotedAt(incident, site) && incident.subjects.includes(subject))
      .map(({ kind, claims }) => ({ device_id, kind, claims })),
  );
  if (outvoted.some(({ claims }) => claims.some((claim) => upheld.has(claim)))) return true;
  const devices = new Set(outvoted.map(({ device_id }) => device_id));
  if (cooledLately && devices.size >= RELAPSE_DEVICES) return true;
  // One lie and one edit of the page are enough for two dissents.
  const fewest = outvoted.some(({ kind }) => kind === 'dissent') ? 3 : 2;
  return devices.size >= fewest && 2 * devices.size > new Set([...working, ...devices]).size;
}
