import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { plainWords } from '@jobcache/payload-vocabulary';
import { withoutUmlauts } from '../words/stem.js';

export interface Point {
  latitude: number;
  longitude: number;
}

export interface City extends Point {
  name: string;
  country: string;
  /** Such as `US-TX`. */
  region: string;
  population: number;
}

const EARTH_RADIUS_KM = 6_371;
const SHORT_FORMS = new Map(Object.entries({ saint: 'st', sankt: 'st', sainte: 'ste', fort: 'ft', mount: 'mt' }));

export const placeWord = (word: string): string => SHORT_FORMS.get(word) ?? withoutUmlauts(word);

/** A name as it is looked up. */
export function keyOf(name: string): string {
  return plainWords(name).map(placeWord).join(' ');
}

export function distanceKm(a: Point, b: Point): number {
  const radians = Math.PI / 180;
  const haversine = (degrees: number): number => Math.sin((degrees * radians) / 2) ** 2;
  const narrowing = Math.cos(a.latitude * radians) * Math.cos(b.latitude * radians);
  const chord = haversine(a.latitude - b.latitude) + narrowing * haversine(a.longitude - b.longitude);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(chord));
}

/** A town, and its names besides the one that GeoNames gives first. */
export type Town = [
  name: string,
  region: string,
  population: number,
  latitude: number,
  longitude: number,
  ...others: string[],
];

/** Countries and some regions: the ids of those with each key, and each one's name. */
export interface Areas {
  byKey: [string, string[]][];
  names: [string, string][];
}

const NEWLINE = 0x0a;

const cityOf = ([name, region, population, latitude, longitude]: Town): City => ({
  name,
  country: region.slice(0, 2),
  region,
  population,
  latitude,
  longitude,
});

/**
 * The towns of at least 1,000 people, from GeoNames (CC BY 4.0). The build writes their file: a line of `Areas`, and then
 * a line for each key, in order, with its towns after a tab. It is searched as it lies, so a process starts at once.
 */
class Gazetteer {
  readonly #lines: Buffer;
  readonly #areas: Map<string, string[]>;
  readonly #areaNames: Map<string, string>;

  constructor() {
    const file = readFileSync(createRequire(import.meta.url).resolve('#gazetteer'));
    const end = file.indexOf(NEWLINE);
    const { byKey, names }: Areas = JSON.parse(file.toString('utf8', 0, end));
    this.#lines = file.subarray(end);
    this.#areas = new Map(byKey);
    this.#areaNames = new Map(names);
  }

  #townsOf(key: string): Town[] {
    const lines = this.#lines;
    for (let [low, high] = [1, lines.length]; low < high; ) {
      const start = lines.lastIndexOf(NEWLINE, ((low + high) >> 1) - 1) + 1;
      const [tab, end] = [lines.indexOf('\t', start), lines.indexOf(NEWLINE, start)];
      const found = lines.toString('utf8', start, tab);
      if (found === key) return JSON.parse(lines.toString('utf8', tab, end));
      if (found < key) low = end + 1;
      else high = start;
    }
    return [];
  }

  has(key: string): boolean {
    return this.#areas.has(key) || this.#townsOf(key).length > 0;
  }

  /** The towns of this name, the largest first. */
  cities(key: string): City[] {
    return this.#townsOf(key).map(cityOf);
  }

  namesOf({ name, region }: City): string[] {
    const [, , , , , ...others] = this.#townsOf(keyOf(name)).find((town) => town[1] === region) ?? [];
    return [name, ...others];
  }

  /** The countries and regions with this key, or with this code in capitals. A country comes first. */
  areas(key: string): string[] {
    return this.#areas.get(key) ?? [];
  }

  nameOfArea(area: string): string {
    return this.#areaNames.get(area) ?? area;
  }
}

let loaded: Gazetteer | undefined;

/** Loaded on first use, as most commands need none. */
export function gazetteer(): Gazetteer {
  loaded ??= new Gazetteer();
  return loaded;
}
