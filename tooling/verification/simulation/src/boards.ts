import { type Chance, DAY, HOUR } from './chance.js';
import type { Lie, Scenario } from './scenarios.js';

/** Each field's cell, as canonical JSON. */
export type Cells = Readonly<Record<string, string>>;

export const CLEARED = '{"cleared":true}';
export const CLOSED = '"closed"';
export const HOSTS = ['a', 'b', 'c', 'd'].map((name) => `${name}.jobs.example.com`);
/** Each board's days begin at another hour. */
const ZONES = [1, -5, 9, 0].map((hours) => hours * HOUR);

const day = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** A value for each field from a number, with its keys in canonical order. */
const VALUES: Record<string, (n: number) => unknown> = {
  title: (n) => `Engineer ${n}`,
  company: (n) => `Company ${n}`,
  description: (n) => `Duties and terms, wording ${n}.`,
  locations: (n) => [{ city: `Town ${n}`, country: 'CH' }],
  employment_types: (n) => [['full_time', 'part_time', 'contract'][n % 3]],
  date_posted: (n) => day(Date.UTC(2026, 0, 1 + (n % 365))),
  valid_through: (n) => day(Date.UTC(2028, 0, 1 + (n % 365))),
  department: (n) => `Department ${n}`,
  workplace: (n) => ['onsite', 'hybrid', 'remote'][n % 3],
  workload: (n) => ({ max: 100, min: n % 100 }),
  salary: (n) => ({ currency: 'CHF', min: 50_000 + n, period: 'year' }),
};
/** Half the pages lack all of these. */
const OPTIONAL = ['department', 'workplace', 'workload', 'salary'];

function otherValue(key: string, current: string | undefined, chance: Chance): string {
  if (key === 'listing_status') return current === CLOSED ? '"open"' : CLOSED;
  const value = JSON.stringify(VALUES[key]?.(chance.below(100_000)));
  return value === current ? otherValue(key, current, chance) : value;
}

/** What a liar makes of a page, or undefined if the page offers it no chance. Liars do not collude. */
export function falsify(cells: Cells, lie: Lie, chance: Chance): Cells | undefined {
  if (cells.listing_status === CLOSED) return undefined;
  const keys = {
    'any field': Object.keys(cells),
    salary: cells.salary ? ['salary'] : [],
    invention: OPTIONAL.filter((key) => !cells[key]),
  }[lie];
  if (keys.length === 0) return undefined;
  const key = chance.oneOf(keys);
  return { ...cells, [key]: otherValue(key, cells[key], chance) };
}

/** One posting, with its whole life drawn in advance. */
export class Page {
  readonly url: string;
  readonly closesAt: number;
  readonly #versions: { from: number; cells: Cells }[] = [];
  readonly #zone: number | undefined;

  constructor(
    id: number,
    readonly opensAt: number,
    { lifeMs, editMs, rollingShare }: Scenario,
    chance: Chance,
  ) {
    const board = id % HOSTS.length;
    this.url = `https://${HOSTS[board]}/jobs/${id}`;
    this.#zone = board < rollingShare * HOSTS.length ? ZONES[board] : undefined;
    this.closesAt = opensAt + chance.wait(lifeMs);

    const full = chance.happens(0.5);
    const keys = Object.keys(VALUES).filter((key) => full || !OPTIONAL.includes(key));
    let cells: Cells = Object.fromEntries(keys.map((key) => [key, otherValue(key, undefined, chance)]));
    for (let from = opensAt; from < this.closesAt; from += chance.wait(editMs)) {
      this.#versions.push({ from, cells: { ...cells, listing_status: '"open"' } });
      const key = chance.oneOf(keys);
      const { [key]: before, ...rest } = cells;
      const dropped = before && OPTIONAL.includes(key) && chance.happens(0.3);
      cells = dropped ? rest : { ...rest, [key]: otherValue(key, before, chance) };
    }
  }

  get rolls(): boolean {
    return this.#zone !== undefined;
  }

  /** A page that has closed is gone, and says nothing else. */
  read(time: number): Cells {
    if (time >= this.closesAt) return { listing_status: CLOSED };
    const cells = this.#versions.findLast(({ from }) => from <= time)?.cells ?? {};
    if (this.#zone === undefined) return cells;
    const local = time + this.#zone;
    return { ...cells, date_posted: `"${day(local)}"`, valid_through: `"${day(local + 30 * DAY)}"` };
  }
}

/** Every page of a run, in the order in which they open. The first ones come in during the first day. */
export function drawPages(scenario: Scenario, start: number, chance: Chance): Page[] {
  const pages: Page[] = [];
  for (let slot = 0; slot < scenario.pages; slot++) {
    for (let opensAt = start + chance.below(DAY); opensAt < start + scenario.days * DAY; ) {
      const page = new Page(pages.length, opensAt, scenario, chance);
      pages.push(page);
      opensAt = page.closesAt;
    }
  }
  return pages.sort((a, b) => a.opensAt - b.opensAt);
}
