import { type Cells, CLEARED, CLOSED } from './boards.js';
import type { Cell } from './model.js';

/** Counts over a stretch of a run. They add up across runs. */
export class Tally {
  cells = 0;
  /** Cells that hold what their page never said. */
  falseCells = 0;
  /** Cells that differ from their page at this moment, whether false or behind. */
  wrongCells = 0;
  /** Of those, the dates that the page recomputes. */
  rolledCells = 0;
  leases = 0;
  verifications = 0;
  spotChecks = 0;

  add(other: Tally): this {
    for (const key of Object.keys(other) as Exclude<keyof Tally, 'add' | 'sample'>[]) this[key] += other[key];
    return this;
  }

  /** Holds an ad against its page. A closed page has one cell to get right, and none once the cache knows. */
  sample(
    ad: ReadonlyMap<string, Cell>,
    page: Cells,
    rolls: boolean,
    isLie: (key: string, value: string) => boolean,
  ): void {
    const gone = page.listing_status === CLOSED;
    if (gone && ad.get('listing_status')?.value === CLOSED) return;
    for (const key of new Set([...ad.keys(), ...Object.keys(page)])) {
      const value = ad.get(key)?.value ?? CLEARED;
      const truth = page[key] ?? CLEARED;
      if (value === CLEARED && truth === CLEARED) continue;
      this.cells++;
      if (value === truth) continue;
      const lie = isLie(key, value);
      if (lie) this.falseCells++;
      if (lie || !gone || key === 'listing_status') this.wrongCells++;
      if (rolls && !gone && (key === 'date_posted' || key === 'valid_through')) this.rolledCells++;
    }
  }
}

export interface Liar {
  /** Whether it had built up trust before it began. */
  sleeper: boolean;
  /** Accepted from its first lie until it was first stopped, or the run ended. */
  observations: number;
  lies: number;
  stopped: boolean;
}

export interface Run {
  /** The first third of the run, in which every device is new and so is every ad, and the rest. */
  start: Tally;
  settled: Tally;
  liars: Liar[];
  honestStopped: number;
  paths: Record<string, number>;
}

const percent = (part: number, whole: number): number => Number(((100 * part) / whole).toFixed(2));
const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

function meanAndMost(numbers: readonly number[]): string {
  return numbers.length === 0 ? '-' : `${(sum(numbers) / numbers.length).toFixed(1)} (${Math.max(...numbers)})`;
}

/** The figures of one scenario, over all of its runs. */
export function figuresOf(runs: readonly Run[]): Record<string, number | string> {
  const settled = runs.reduce((total, run) => total.add(run.settled), new Tally());
  const whole = runs.reduce((total, run) => total.add(run.start), new Tally().add(settled));
  const liars = runs.flatMap((run) => run.liars);
  const [newcomers = [], sleepers = []] = [false, true].map((kind) => liars.filter(({ sleeper }) => sleeper === kind));
  const checking = ({ verifications, spotChecks, leases }: Tally): number =>
    percent(verifications + spotChecks, leases);
  const { cells, falseCells, wrongCells, rolledCells } = whole;
  return {
    Seeds: runs.length,
    'Leases a seed': Math.round(whole.leases / runs.length),
    'Cells equal to the page now, % (target 99.5)': percent(cells - wrongCells, cells),
    '  counting a recomputed date as equal': percent(cells - wrongCells + rolledCells, cells),
    'Cells free of lies, %': percent(cells - falseCells, cells),
    'Observations before a new liar is stopped, mean (most)': meanAndMost(newcomers.map((liar) => liar.observations)),
    '  lies among those': meanAndMost(newcomers.map((liar) => liar.lies)),
    'Observations before a trusted liar is stopped': meanAndMost(sleepers.map((liar) => liar.observations)),
    '  lies among them': meanAndMost(sleepers.map((liar) => liar.lies)),
    'Liars never stopped': `${liars.filter((liar) => !liar.stopped).length} of ${liars.length}`,
    'Honest devices stopped (target 0)': sum(runs.map((run) => run.honestStopped)),
    'Work on verifications and spot checks, % (target 5)': checking(whole),
    '  after the first week': checking(settled),
  };
}
