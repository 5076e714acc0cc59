import { RefusedError } from '@jobcache/observation-schema';
import { distanceKm, gazetteer, keyOf } from './gazetteer.js';
import { type Mention, mentionsIn } from './mentions.js';
import { citiesCalled, dominant, draftsOf, meansCity, type Site } from './sites.js';

type SiteTest = (site: Site) => boolean;

const REMOTE = ['remote', 'homeoffice', 'teletravail', 'telelavoro', 'anywhere'];
const NOT_REMOTE = ['hybrid', 'hybride', 'no', 'not', 'non', 'kein', 'partly', 'partially', 'teilweise'];

function testOf(mention: Mention): SiteTest {
  const { key, cities, areas } = mention;
  const words = key.split(' ');
  if (cities.length === 0 && areas.length === 0) return ({ keys }) => words.every((word) => keys.includes(word));
  const town = dominant(cities);
  const wanted = meansCity(mention)
    ? (town ? [town.name] : []).map((name) => `=${keyOf(name)}`)
    : areas.map((area) => `@${area}`);
  wanted.push(`=${key}`);
  return ({ keys }) => wanted.some((each) => keys.includes(each)) || words.every((word) => keys.includes(`?${word}`));
}

/** Each place in the text must be one of the sites, with all that the text says of it. */
export function areAt(place: string): (sites: readonly Site[]) => boolean {
  const drafts = draftsOf(mentionsIn(place.length === 2 ? place.toUpperCase() : place));
  const places = drafts.map(({ mentions }) => mentions.map(testOf));
  return (sites) =>
    places.length > 0 && places.every((tests) => sites.some((site) => tests.every((test) => test(site))));
}

export function isNear(near: string, radiusKm: number): SiteTest {
  const cities = citiesCalled(near);
  const centre = dominant(cities);
  if (centre) return ({ point }) => point !== undefined && distanceKm(point, centre) <= radiusKm;
  const choices = cities.slice(0, 3).map(({ name, country, region }) => {
    const isNamed = gazetteer().nameOfArea(region) !== region;
    return `"${name}, ${isNamed ? gazetteer().nameOfArea(region) : country}"`;
  });
  const reason = choices.length > 0 ? `is ambiguous: say ${choices.join(' or ')}` : 'is not a town that is known';
  throw new RefusedError('invalid_request', `near ${JSON.stringify(near)} ${reason}`, 'near');
}

/** Whether the sites of one location say that the work is remote. */
export function saysRemote(sites: readonly Site[]): boolean {
  const has = (word: string): boolean => sites.some(({ keys }) => keys.includes(word));
  return (REMOTE.some(has) || (has('home') && has('office'))) && !NOT_REMOTE.some(has);
}
