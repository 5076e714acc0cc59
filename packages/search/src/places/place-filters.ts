import { RefusedError } from '@jobcache/observation-schema';
import { distanceKm, gazetteer, keyOf } from './gazetteer.js';
import { type Mention, mentionsIn } from './mentions.js';
import { AROUND, CANTON } from './names.js';
import { citiesCalled, dominant, draftsOf, meansCity, type Site } from './sites.js';

type SiteTest = (site: Site) => boolean;

const REMOTE = ['remote', 'homeoffice', 'teletravail', 'telelavoro', 'anywhere'];
const NOT_REMOTE = ['hybrid', 'hybride', 'no', 'not', 'non', 'kein', 'partly', 'partially', 'teilweise'];

function testOf(mention: Mention, meansTown: boolean): SiteTest {
  const { key, cities, areas } = mention;
  const words = key.split(' ');
  if (cities.length === 0 && areas.length === 0) return ({ keys }) => words.every((word) => keys.includes(word));
  const town = dominant(cities);
  const wanted = meansTown
    ? (town ? [town.name] : []).map((name) => `=${keyOf(name)}`)
    : areas.map((area) => `@${area}`);
  wanted.push(`=${key}`);
  // India is not the "in" of "Remote in USA".
  const isCode = key.length === 2;
  return ({ keys }) =>
    wanted.some((each) => keys.includes(each)) || (!isCode && words.every((word) => keys.includes(`?${word}`)));
}

/** "Raum Zürich" asks for Zürich, and "Kanton Zürich" for all of the canton. */
function testsOf(mentions: readonly Mention[]): SiteTest[] {
  const isName = ({ key, areas }: Mention): boolean => areas.length > 0 || !(AROUND.has(key) || CANTON.has(key));
  // In "Canton, Ohio" such a word is all of the name.
  const first = mentions.findIndex(isName);
  const wanted = first === 0 || mentions[first]?.after === 'word' ? mentions.filter(isName) : mentions;
  const asksForRegion = mentions.some(({ key }) => CANTON.has(key));
  return wanted.map((mention) => testOf(mention, meansCity(mention) && !(asksForRegion && mention.areas.length > 0)));
}

/** Each place in the text must be one of the sites, with all that the text says of it. */
export function areAt(place: string): (sites: readonly Site[]) => boolean {
  const drafts = draftsOf(mentionsIn(place.length === 2 ? place.toUpperCase() : place));
  const places = drafts.map(({ mentions }) => testsOf(mentions));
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
