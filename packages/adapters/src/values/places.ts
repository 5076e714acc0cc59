import type { Location } from '@jobcache/payload-vocabulary';
import countries from 'i18n-iso-countries';
import { readLine } from './text.js';
import { fold, wordsPattern } from './words.js';

/** An address as its source writes it. `text` is used only if no other part gives anything. */
export interface Place {
  city?: unknown;
  region?: unknown;
  postal_code?: unknown;
  country?: unknown;
  text?: unknown;
  /** The country that `text` lies in, where the source gives it apart. */
  text_country?: unknown;
}

/** Where two languages give one name to different countries, the earlier wins. */
const NAME_LANGUAGES = 'en de fr it es pt nl pl cs sv da nb fi hu ro tr'.split(' ');
const OTHER_NAMES = { england: 'GB', scotland: 'GB', wales: 'GB', grossbritannien: 'GB', svizra: 'CH' };

const BETWEEN_PLACES = /[;|•]/;
const REMOTE = wordsPattern('remote, home[ -]?office, teletravail, (?:da |en )?remoto, work from home, telecommute');
const HYBRID = wordsPattern('hybride?, ibrido, hibrido');
const HEDGED = wordsPattern(
  'not?, non, nicht, kein, pas, partly, partial(?:ly)?, teilweise, partiel, possible, moglich, optional',
);
const WORK_MODEL =
  /^(?:(?:fully?|100 ?%) )?(?:remote|home[ -]?office|t[ée]l[ée]travail|hybride?|on[- ]?site|in[- ]office)(?: job| work)?$/i;
const PLAIN_NAME = /^\p{L}+(?:(?:[-'’ ]|\. )\p{L}+){0,4}$/u;
const MAX_PLACES_TEXT_LENGTH = 4_000;

let countriesByName: Map<string, string> | undefined;

function lettersOf(name: string): string {
  return fold(name).replace(/\P{L}/gu, '');
}

function indexCountries(): Map<string, string> {
  const index = new Map(Object.entries(OTHER_NAMES));
  for (const language of NAME_LANGUAGES.toReversed()) {
    // The library has official names, and lacks some as short as États-Unis.
    const everyday = new Intl.DisplayNames(language, { type: 'region' });
    for (const [code, names] of Object.entries(countries.getNames(language, { select: 'all' }))) {
      for (const name of [...names, everyday.of(code) ?? code]) index.set(lettersOf(name), code);
    }
  }
  return index;
}

/** The ISO 3166 alpha-2 code for a code or a name. */
export function readCountry(value: unknown): string | undefined {
  const text = readLine(value);
  if (!text) return undefined;
  if (/^[a-z]{2,3}$/i.test(text) && countries.isValid(text)) return countries.toAlpha2(text);
  countriesByName ??= indexCountries();
  return countriesByName.get(lettersOf(text));
}

/** In free text two letters may be a state: CA is California. */
function countryNamed(text: string | undefined): string | undefined {
  return text && (text.length > 3 || /^(?:USA?|UK)$/.test(text)) ? readCountry(text) : undefined;
}

const present = (parts: Record<string, string | undefined>): Location =>
  Object.fromEntries(Object.entries(parts).filter(([, part]) => part));

/** A place in free text whose country the source gives apart. Only "Town, Region, Country" is taken to pieces. */
function placeIn(country: string, text: string): Location[] {
  const parts = text.split(/, ?/);
  if (countryNamed(parts.at(-1)) === country || parts.at(-1) === country) parts.pop();
  const [city, region, more] = parts;
  const isPlain = (part: string): boolean => PLAIN_NAME.test(part) && !countryNamed(part) && !workplaceIn(part);
  return !more && parts.every(isPlain) ? [present({ city, country, region })] : [{ text }, { country }];
}

function workplaceIn(text: string): 'remote' | 'hybrid' | undefined {
  const folded = fold(text);
  if (HYBRID.test(folded)) return 'hybrid';
  return REMOTE.test(folded) && !HEDGED.test(folded) ? 'remote' : undefined;
}

function namesIn(value: unknown): string[] {
  const line = readLine(value) ?? '';
  return line.length > MAX_PLACES_TEXT_LENGTH ? [] : line.split(BETWEEN_PLACES).flatMap((name) => readLine(name) ?? []);
}

/** The places that one address names. A work model, such as "Hybrid", is none. */
export function readPlace(place: Place): Location[] {
  const [cities, texts] = [place.city, place.text].map((part) =>
    namesIn(part).filter((name) => !WORK_MODEL.test(name)),
  );
  const [country, postal_code, region] = [
    readCountry(place.country),
    readLine(place.postal_code),
    readLine(place.region),
  ];
  const [city, ...otherCities] = cities ?? [];
  if (city && otherCities.length > 0) return [city, ...otherCities].map((name) => present({ city: name, country }));
  if (city || country || postal_code || region) return [present({ city, country, postal_code, region })];
  const [text, ...others] = texts ?? [];
  const around = readCountry(place.text_country);
  if (!text) return around ? [{ country: around }] : [];
  return [...(around ? placeIn(around, text) : [{ text }]), ...others.map((other) => ({ text: other }))];
}

/** What the places say of remote or hybrid work. */
export function workplacesOf(places: Place[]): string[] {
  return places.flatMap(({ city, text }) =>
    [...namesIn(city), ...namesIn(text)].flatMap((name) => workplaceIn(name) ?? []),
  );
}

/** The countries that places are in, also where one ends a free text. */
export function countriesOf(locations: Location[]): string[] {
  return locations.flatMap(
    (place) => (place.text ? countryNamed(place.text.split(/, ?| [-–] /).at(-1)) : place.country) ?? [],
  );
}
