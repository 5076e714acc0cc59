/* Signs that sites vary, which are too weak to cool one down. They only put off a stop. */
import type { DeviceTrust } from './device-trust.js';
import { incidentsOf, isLoss, type Site, type Subject, type Testimony } from './incidents.js';

/** Of the devices at work. It takes more liars than that to outvote the others often. */
const WIDESPREAD_SHARE = 1 / 3;

export type Standing = Pick<DeviceTrust, 'incidents' | 'suspended_until'> & { revoked_at: number | null };

/** A value that one device gave and one replaced, and that came back. */
export interface Reversal {
  site: Site;
  subject: Subject;
  devices: string[];
}

export interface SiteSigns {
  /** It may lack the devices that have nothing against them. */
  devices: ReadonlyMap<string, Standing>;
  /** How many devices are at work. */
  working: number;
  cooledLately: ReadonlyMap<Site, ReadonlySet<Subject>>;
  reversals: readonly Reversal[];
}

/** Whether sites may be at fault for this loss and for the device's others, by what other devices have met. */
export function mayBeAccident(deviceId: string, loss: Testimony, signs: SiteSigns, now: number): boolean {
  const { devices, working, cooledLately, reversals } = signs;
  const records = Array.from(devices, ([id, device]) => ({
    id,
    credible: id !== deviceId && device.suspended_until === null && device.revoked_at === null,
    outvoted: incidentsOf(device, now).filter(({ kind }) => kind !== 'conflict'),
  }));
  const isWidespread = (subject: Subject): boolean => {
    const others = records.filter(
      ({ credible, outvoted }) => credible && outvoted.some(({ subjects }) => subjects.includes(subject)),
    );
    return others.length > 0 && others.length + 1 > WIDESPREAD_SHARE * working;
  };
  // A liar lies at other sites too, so what it has met at this one is no sign.
  const witnesses = records.filter(
    ({ credible, outvoted }) => credible && outvoted.filter(isLoss).every(({ site }) => site === loss.site),
  );
  const isWitness = (id: string): boolean => !devices.has(id) || witnesses.some((witness) => witness.id === id);
  const variesHere = (subject: Subject): boolean =>
    witnesses.some(({ outvoted }) =>
      outvoted.some((one) => one.site === loss.site && one.subjects.includes(subject)),
    ) || reversals.some((one) => one.site === loss.site && one.subject === subject && one.devices.every(isWitness));

  const earlier = records.find(({ id }) => id === deviceId)?.outvoted.filter(isLoss) ?? [];
  return [loss, ...earlier].every(({ site, subjects }) =>
    subjects.every(
      (subject) =>
        cooledLately.get(site)?.has(subject) || isWidespread(subject) || (site === loss.site && variesHere(subject)),
    ),
  );
}
