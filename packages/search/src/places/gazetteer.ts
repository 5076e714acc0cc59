import { plainWords } from '@jobcache/payload-vocabulary';
import { withoutUmlauts } from '../words/stem.js';
import { readGeoNames } from './geonames.js';
import { AREA_NAMES, CANADIAN_REGIONS, CITY_NAMES } from './names.js';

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
const COUNTRY_LANGUAGES = ['en', 'de', 'fr', 'it'];
const SHORT_FORMS = new Map(Object.entries({ saint: 'st', sankt: 'st', sainte: 'ste', fort: 'ft', mount: 'mt' }));

export const placeWord = (word: string): string => SHORT_FORMS.get(word) ?? withoutUmlauts(word);

/** A name as it is looked up. */
export function keyOf(name: string): string {
  return /^[A-Z][a-z]*$/.test(name) ? placeWord(name.toLowerCase()) : plainWords(name).map(placeWord).join(' ');
}

export function distanceKm(a: Point, b: Point): number {
  const radians = Math.PI / 180;
  const haversine = (degrees: number): number => Math.sin((degrees * radians) / 2) ** 2;
  const narrowing = Math.cos(a.latitude * radians) * Math.cos(b.latitude * radians);
  const chord = haversine(a.latitude - b.latitude) + narrowing * haversine(a.longitude - b.longitude);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(chord));
}

/** The towns of at least 1,000 people, from GeoNames (CC BY 4.0), with countries and some regions. */
class Gazetteer {
  readonly #rows = new Map<string, number | number[]>();
  readonly #names: string[] = [];
  readonly #regions: string[] = [];
  /** Latitude, longitude, population and the place in `#regions`, for each town. */
  readonly #numbers: number[] = [];
  readonly #otherNames = new Map<number, string[]>();
  readonly #areas = new Map<string, string[]>();
  readonly #areaNames = new Map<string, string>();

  constructor() {
    const regions = new Map<string, number>();
    for (const { name: whole, country, adminCode, population, latitude, longitude } of readGeoNames()) {
      const region = `${country}-${country === 'CA' ? CANADIAN_REGIONS[Number(adminCode) - 1] : adminCode}`;
      if (!regions.has(region)) regions.set(region, this.#regions.push(region) - 1);
      // Some towns are there only by their districts, such as "Volketswil / Volketswil (Dorf)".
      const name = whole.includes(' ') ? whole.replace(/ \(Kreis.*| \/ .*/, '') : whole;
      const row = this.#names.push(name) - 1;
      this.#numbers.push(latitude, longitude, population, regions.get(region) ?? 0);
      this.#file(name, row);
      if (name.includes('/')) this.#alias(row, name.split('/'));
      else if (name.endsWith(')')) this.#alias(row, [name.replace(/ ?\(.*/, '')]);
    }
    for (const [country, name = '', ...others] of CITY_NAMES) {
      const row = this.#rowsOf(keyOf(name)).find((each) => this.#city(each).country === country);
      if (row === undefined) throw new Error(`The gazetteer has no ${name}`);
      this.#alias(row, others);
    }
    const languages = COUNTRY_LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: 'region' }));
    const countries = [...new Set(this.#regions.map((region) => region.slice(0, 2)))];
    const named = countries.map((code) => [code, ...languages.map((names) => names.of(code) ?? code)]);
    for (const [area = '', ...names] of [...named, ...AREA_NAMES]) {
      if (!this.#areaNames.has(area)) this.#areaNames.set(area, names[0] ?? area);
      for (const key of [area.slice(area.indexOf('-') + 1), ...names.map(keyOf)])
        this.#areas.set(key, [...new Set([...this.areas(key), area])]);
    }
  }

  #file(name: string, row: number): void {
    const key = keyOf(name);
    const before = this.#rows.get(key);
    this.#rows.set(key, before === undefined ? row : [row].concat(before));
  }

  #alias(row: number, names: string[]): void {
    for (const name of names) this.#file(name, row);
    this.#otherNames.set(row, names);
  }

  #rowsOf(key: string): number[] {
    const population = (row: number): number => this.#numbers[row * 4 + 2] ?? 0;
    return [...new Set([this.#rows.get(key) ?? []].flat())].sort((a, b) => population(b) - population(a));
  }

  #city(row: number): City {
    const [latitude = 0, longitude = 0, population = 0, index = 0] = this.#numbers.slice(row * 4, row * 4 + 4);
    const region = this.#regions[index] ?? '';
    return { name: this.#names[row] ?? '', country: region.slice(0, 2), region, population, latitude, longitude };
  }

  has(key: string): boolean {
    return this.#rows.has(key) || this.#areas.has(key);
  }

  /** The towns of this name, the largest first. */
  cities(key: string): City[] {
    return this.#rowsOf(key).map((row) => this.#city(row));
  }

  namesOf({ name, region }: City): string[] {
    const row = this.#rowsOf(keyOf(name)).find((each) => this.#city(each).region === region);
    return [name, ...(this.#otherNames.get(row ?? -1) ?? [])];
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
