import { type Location, plainWords } from '@jobcache/payload-vocabulary';

const HOUSE_NUMBER = /(?<![\p{L}\p{N}])\d{1,3}[a-z]?(?![\p{L}\p{N}])/iu;
const POSTAL_CODE = /\b(?:[A-Z]{1,2}-)?(\d{4,5})\b/;
const COUNTRY_LANGUAGES = ['en', 'de', 'fr', 'it'];

interface Place {
  /** The most exact name that it has: a town, or else a region or a country. */
  name: string;
  region?: string;
  country?: string;
  postal_code?: string;
}

/** In any order: Zürich-Flughafen is Flughafen Zürich. */
const plain = (text: string | undefined): string =>
  plainWords(text ?? '')
    .sort()
    .join(' ');

let countries: Map<string, string> | undefined;

/** Only by name: two letters are as often a state or a canton. */
function countryNamed(name: string): string | undefined {
  if (!countries) {
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
    const codes = letters.flatMap((first) => letters.map((second) => first + second));
    const current = codes.filter((code) => new Intl.Locale(`und-${code}`).region === code);
    countries = new Map(Object.entries({ uk: 'GB', us: 'US', usa: 'US', ch: 'CH' }));
    for (const language of COUNTRY_LANGUAGES) {
      const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
      for (const code of current) if (names.of(code)) countries.set(plain(names.of(code)), code);
    }
    // The state is meant more often than the country.
    countries.delete('georgia');
  }
  return countries.get(name);
}

function placeOf({ text, city, region, country, postal_code }: Location): Place {
  if (!text)
    return { name: plain(city ?? postal_code ?? region ?? country), region: plain(region), country, postal_code };
  const parts = text.split(/[,()]| (?:in|-) /);
  // What stands before a postal code, or up to a house number, is the street.
  const coded = parts.findLastIndex((part) => /\d{4}\s+\p{L}/u.test(part));
  const town = coded >= 0 ? coded : parts.slice(0, -1).findLastIndex((part) => HOUSE_NUMBER.test(part)) + 1;
  const [name = '', ...wider] = parts
    .slice(town)
    .map((part) => plain(part.replace(POSTAL_CODE, ' ')))
    .filter(Boolean);
  const named = countryNamed(wider.at(-1) ?? '');
  return {
    name: name || plain(text),
    region: (named ? wider.slice(0, -1) : wider).join(' '),
    country: named,
    postal_code: POSTAL_CODE.exec(parts.slice(town).join())?.[1],
  };
}

/** Whether two locations are one town, of which one may give the street or the country too. */
export function isSamePlace(first: Location, second: Location): boolean {
  const [a, b] = [placeOf(first), placeOf(second)];
  if (!a.name || a.name !== b.name) return false;
  if ((['country', 'postal_code'] as const).some((part) => a[part] && b[part] && a[part] !== b[part])) return false;
  const [x, y] = [a, b].map(({ name, region }) => (region === name ? '' : region));
  if (x && y) return x === y;
  // A region is given to tell a town from a better known one, so the bare name may mean either.
  return !(x || y) || (['country', 'postal_code'] as const).some((part) => a[part] && b[part]);
}
