import type { Location } from '@jobcache/payload-vocabulary';
import countries from 'i18n-iso-countries';
import { readLine } from './text.js';

/** An address as its source writes it. `text` is used only if no other part gives anything. */
export interface Place {
  city?: unknown;
  region?: unknown;
  postal_code?: unknown;
  country?: unknown;
  text?: unknown;
}

/** Where two languages give one name to different countries, the earlier wins. */
const NAME_LANGUAGES = 'en de fr it es pt nl pl cs sv da nb fi hu ro tr'.split(' ');
const OTHER_NAMES = { england: 'GB', scotland: 'GB', wales: 'GB', grossbritannien: 'GB', svizra: 'CH' };

let countriesByName: Map<string, string> | undefined;

function fold(name: string): string {
  return name.normalize('NFD').toLowerCase().replaceAll('ß', 'ss').replace(/\P{L}/gu, '');
}

function indexCountries(): Map<string, string> {
  const index = new Map(Object.entries(OTHER_NAMES));
  for (const language of NAME_LANGUAGES.toReversed()) {
    // The library has official names, and lacks some as short as États-Unis.
    const everyday = new Intl.DisplayNames(language, { type: 'region' });
    for (const [code, names] of Object.entries(countries.getNames(language, { select: 'all' }))) {
      for (const name of [...names, everyday.of(code) ?? code]) index.set(fold(name), code);
    }
  }
  return index;
}

/** The ISO 3166 alpha-2 code for a code or a name. */
function readCountry(value: unknown): string | undefined {
  const text = readLine(value);
  if (!text) return undefined;
  if (/^[a-z]{2,3}$/i.test(text) && countries.isValid(text)) return countries.toAlpha2(text);
  countriesByName ??= indexCountries();
  return countriesByName.get(fold(text));
}

export function readPlace(place: Place): Location | undefined {
  const parts = Object.entries({
    city: readLine(place.city),
    country: readCountry(place.country),
    postal_code: readLine(place.postal_code),
    region: readLine(place.region),
  }).filter(([, part]) => part);
  if (parts.length > 0) return Object.fromEntries(parts);
  const text = readLine(place.text);
  return text ? { text } : undefined;
}
