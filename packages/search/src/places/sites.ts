import type { Location } from '@jobcache/payload-vocabulary';
import { type City, distanceKm, gazetteer, keyOf, type Point } from './gazetteer.js';
import { type Mention, mentionsIn } from './mentions.js';
import { FILLERS } from './names.js';
import { swissDistrictOf, townInDistrict } from './postcodes.js';

/** One place of work. A location's text may list several. */
export interface Site {
  /** What a facet calls it. Null for words that go with another site of the location, such as a firm's name. */
  label: string | null;
  /** Its words, its towns' names after `=`, its country and region after `@`, and its loose words after `?`. */
  keys: string[];
  point?: Point;
  /** Its town's names in other languages. */
  names?: string[];
}

/** A town that is so many times larger than its namesakes is the one that a bare name means. */
const DOMINANCE = 3;
/** Two entries this close are one town. */
const SAME_TOWN_KM = 15;
/** A smaller town that follows another without a comma is a district of it, as in Risch-Rotkreuz. */
const OWN_SITE = 50_000;
const DISTRICT_KM = 30;
/** Alone, "New York" is the city, and "Ontario" the province. */
const OUTRANKS_REGION = 500_000;
/** A large town abroad must be so many times larger to be meant: Freiburg on a Swiss site is the Swiss one. */
const OUTRANKS_HOME = 10;
/** A smaller town that lies far from its postal code is the namesake of one that the gazetteer lacks. */
const OUTRANKS_POSTCODE = 10_000;

interface Draft {
  mentions: Mention[];
  /** The towns that it may be. Undefined until one is named. */
  cities?: City[];
  areas: string[];
}

const isIn = (city: City, area: string): boolean => city.country === area || city.region === area;

/** Whether a name that stands alone means a town, where it is also a region's or a country's. */
export function meansCity({ cities, areas }: Mention): boolean {
  const [largest] = cities;
  if (!largest) return false;
  const capital = areas.some((area) => area.startsWith('CH-') && cities.some((city) => isIn(city, area)));
  return areas.length === 0 || capital || largest.population >= OUTRANKS_REGION || areas.includes(largest.country);
}

/** Whether a name is a town because of the region that follows: Holland, MI. */
function isTownOf({ cities, areas }: Mention, next: Mention | undefined): boolean {
  if (next?.after !== 'comma' || next.cities.length > 0) return false;
  const isWithin = areas.some((area) => next.areas.includes(area.slice(0, 2)));
  return !isWithin && cities.some((city) => next.areas.includes(city.region));
}

/** Tells apart the places that these mentions list. */
export function draftsOf(mentions: readonly Mention[]): Draft[] {
  let draft: Draft = { mentions: [], areas: [] };
  const drafts = [draft];
  const startAnother = (): void => {
    draft = { mentions: [], areas: [] };
    drafts.push(draft);
  };
  for (const [at, mention] of mentions.entries()) {
    const { cities, areas, after } = mention;
    const isCity = meansCity(mention) || isTownOf(mention, mentions[at + 1]);
    const fitting = areas.filter((area) => draft.cities?.some((city) => isIn(city, area)));
    if (fitting.length > 0 && !(isCity && after === 'list')) {
      draft.cities = draft.cities?.filter((city) => fitting.some((area) => isIn(city, area)));
      if (fitting.length === 1) draft.areas.push(...fitting);
    } else if (isCity) {
      const within = cities.filter((city) => draft.areas.every((area) => isIn(city, area)));
      if (draft.cities && after === 'word' && (cities[0]?.population ?? 0) < OWN_SITE) {
        const close = draft.cities.filter((city) => cities.some((other) => distanceKm(city, other) < DISTRICT_KM));
        if (close.length > 0) draft.cities = close;
        // Wangen bei Olten is none of the Wangens that the gazetteer knows.
        else if (draft.mentions.at(-1)?.key === 'bei') draft.cities = cities;
      } else {
        const joins = !draft.cities && within.length > 0 && (after !== 'list' || draft.areas.length > 0);
        if (!joins) startAnother();
        draft.cities = joins ? within : cities;
      }
    } else if (areas.length > 0) {
      const settled = draft.cities && draft.areas.length > 0;
      if (settled || (after === 'list' && (draft.cities || draft.areas.length > 0))) startAnother();
      // Paris, Ontario is not the Paris that the gazetteer knows.
      draft.cities &&= [];
      if (areas.length === 1 || mentions.length === 1) draft.areas.push(...areas.slice(0, 1));
    } else if (after === 'list') startAnother();
    draft.mentions.push(mention);
  }
  return drafts.filter(({ mentions }) => mentions.length > 0);
}

/** The town that is meant, unless the name is ambiguous. */
export function dominant([largest, ...others]: readonly City[]): City | undefined {
  const rival = others.find((other) => largest && distanceKm(largest, other) > SAME_TOWN_KM);
  return largest && (!rival || largest.population > DOMINANCE * rival.population) ? largest : undefined;
}

/** A label that finds the same town again. */
function labelOf(city: City): string {
  const bare = dominant(gazetteer().cities(keyOf(city.name)));
  if (bare?.region === city.region) return city.name;
  return `${city.name}, ${['US', 'CA'].includes(city.country) ? city.region.slice(3) : city.country}`;
}

function keysOf({ key, cities, areas, inStreet }: Mention): string[] {
  const words = key.split(' ');
  if (cities.length === 0 && areas.length === 0) return inStreet ? words : [key, `?${key}`];
  // Wangen finds Wangen bei Olten, and York does not find New York.
  return [...words, ...words.map((_, last) => `=${words.slice(0, last + 1).join(' ')}`)];
}

/** The country or region of a place whose town is not known. */
function areaOf({ mentions, cities = [], areas }: Draft, likely: string | undefined): string | undefined {
  const [first] = cities;
  if (first) return cities.every(({ country }) => country === first.country) ? first.country : undefined;
  if (!likely || areas.length > 0 || mentions.every(({ key }) => FILLERS.has(key))) return undefined;
  const named = mentions.flatMap((mention) => mention.areas);
  return named.length > 0 ? named.find((area) => area.startsWith(likely)) : likely;
}

function siteOf(draft: Draft, city: City | undefined, likely: string | undefined, around = city): Site {
  const { mentions, cities = [], areas } = draft;
  const known = [...areas, city?.region ?? areaOf(draft, likely) ?? []].flat();
  const names = city && gazetteer().namesOf(city);
  const keys = [
    ...mentions.flatMap(keysOf),
    ...(names ?? []).map((name) => `=${keyOf(name)}`),
    ...known.flatMap((area) => [`@${area}`, `@${area.slice(0, 2)}`]),
  ];
  const label = city ? labelOf(city) : (cities[0]?.name ?? null);
  const point = around && { latitude: around.latitude, longitude: around.longitude };
  return { label, keys: [...new Set(keys)], point, names };
}

/** A Swiss postal code tells namesakes apart, and roughly places a village that the gazetteer lacks. */
function siteByPostcode(draft: Draft, named: City | undefined, likely: string | undefined): Site | undefined {
  const district = swissDistrictOf(draft.mentions);
  if (!district) return undefined;
  const town = townInDistrict(draft.cities ?? [], district);
  if (town) return siteOf(draft, town, likely);
  const isSwiss = (draft.areas[0] ?? likely)?.startsWith('CH');
  if (!isSwiss || (named?.population ?? 0) >= OUTRANKS_POSTCODE) return undefined;
  return siteOf({ ...draft, cities: [] }, undefined, 'CH', district);
}

export function textOf({ text, postal_code, city, region }: Location): string {
  return text ?? [[postal_code, city].filter(Boolean).join(' '), region].filter(Boolean).join(', ');
}

/**
 * The sites that a location names. A name that is ambiguous stays text, unless the location's other towns, or else
 * `likelyCountry`, settle it.
 */
export function sitesOf(location: Location, likelyCountry?: string): Site[] {
  const { country } = location;
  const drafts = draftsOf(mentionsIn(textOf(location)));
  if (country) {
    if (drafts.length === 0) drafts.push({ mentions: [], areas: [] });
    for (const draft of drafts) {
      draft.cities &&= draft.cities.filter((city) => city.country === country);
      draft.areas = [country, ...draft.areas.filter((area) => area.startsWith(`${country}-`))];
    }
  }
  const isLarge = (city: City | undefined): boolean => (city?.population ?? 0) >= OWN_SITE;
  const clear = drafts.map(({ cities = [] }) => dominant(cities));
  const sites = drafts.map((draft, at) => {
    const others = clear.toSpliced(at, 1);
    const likely = others.find(isLarge)?.country ?? likelyCountry ?? others.find(Boolean)?.country;
    const atHome = dominant(draft.cities?.filter((city) => city.country === likely) ?? []);
    const dwarfs = isLarge(clear[at]) && (clear[at]?.population ?? 0) > OUTRANKS_HOME * (atHome?.population ?? 0);
    const town = dwarfs ? clear[at] : (atHome ?? clear[at]);
    return siteByPostcode(draft, town, likely) ?? siteOf(draft, town, likely);
  });
  if (sites[0] && sites.every(({ label }) => label === null)) {
    const [area] = drafts.flatMap(({ areas }) => areas);
    const onlyAreas = drafts.every(({ mentions }) => mentions.every(({ areas }) => areas.length > 0));
    const town = location.city ?? /\b\d{4,5} (\p{L}[^,\d]*)/u.exec(location.text ?? '')?.[1]?.trim();
    sites[0].label = town ?? (area && onlyAreas ? gazetteer().nameOfArea(area) : textOf(location));
  }
  return sites;
}

/** The towns that a text may mean, the largest first. */
export function citiesCalled(text: string): City[] {
  const named = draftsOf(mentionsIn(text)).filter(({ cities }) => cities);
  return named.length === 1 ? (named[0]?.cities ?? []) : [];
}
