import { audit, describeDifference } from '../world/audit.js';
import type { Device } from '../world/device.js';
import type { Reader } from '../world/reader.js';
import type { World } from '../world/world.js';
import type { Cells } from './lie-meter.js';

/** How one seed ended. */
export interface Verdict {
  /** What was drawn for it. */
  faults: string[];
  /** Where it broke the promise. Empty if it kept it. */
  failures: string[];
  converged: boolean;
  honestStopped: number;
  persistentLiars: number;
  liarsStopped: number;
  /** While the liars lied. */
  cells: Cells;
  work: number;
  checks: number;
  /** The trace of the URL that was asked for, or else of the first that ended wrong. */
  trace: string[];
}

export interface Ending {
  world: World;
  reader: Reader;
  liars: readonly Device[];
  /** Those that lied about the sites at every chance, until they were stopped. */
  persistent: readonly Device[];
  takenDown?: ReadonlySet<string>;
  /** A URL, or `all`. */
  explain?: string;
}

export async function judge(ending: Ending): Promise<Omit<Verdict, 'faults' | 'cells' | 'work' | 'checks'>> {
  const { world, reader, liars, persistent, takenDown, explain } = ending;
  const differences = await audit(reader, world.sites, takenDown);
  const honestStopped = world.devices.filter((device) => !liars.includes(device) && world.stopped.has(device.name));
  const free = persistent.filter(({ name }) => !world.stopped.has(name));
  const url = explain ?? differences[0]?.url;
  return {
    failures: [
      ...differences.map(describeDifference),
      ...honestStopped.map(({ name }) => `${name} is honest, and was stopped`),
      ...free.map(({ name }) => `${name} lied at every chance, and was never stopped`),
    ],
    converged: differences.length === 0,
    honestStopped: honestStopped.length,
    persistentLiars: persistent.length,
    liarsStopped: persistent.length - free.length,
    trace: url ? world.trace.explain(url === 'all' ? undefined : url) : [],
  };
}

/** The leases answered since this time, and how many of them were checks. */
export function workOf({ ledger }: World, since = 0): Pick<Verdict, 'work' | 'checks'> {
  const work = ledger.work.filter(({ at }) => at >= since);
  return { work: work.length, checks: work.filter(({ check }) => check).length };
}
