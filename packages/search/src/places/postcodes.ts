import { type City, distanceKm, gazetteer, keyOf } from './gazetteer.js';
import type { Mention } from './mentions.js';
import { SWISS_DISTRICTS } from './names.js';

/** The largest districts reach this far from their middle. */
const DISTRICT_KM = 40;

/** The town in the middle of the postal district that an address is in, if it is a Swiss one. */
export function swissDistrictOf(mentions: readonly Mention[]): City | undefined {
  const code = mentions.slice(0, -1).findLast(({ key, inStreet }) => !inStreet && /^\d{4}$/.test(key));
  const [, name] = SWISS_DISTRICTS.findLast(([digits = '']) => code?.key.startsWith(digits)) ?? [];
  return name
    ? gazetteer()
        .cities(keyOf(name))
        .find(({ country }) => country === 'CH')
    : undefined;
}

/** Of several namesakes, the one that the postal code points to. */
export function townInDistrict(cities: readonly City[], district: City): City | undefined {
  const close = cities.filter((city) => distanceKm(city, district) < DISTRICT_KM);
  const [largest] = close;
  // A large town is listed with its quarters, which are no rivals.
  if (close.every(({ name, region }) => name === largest?.name && region === largest.region)) return largest;
  return close.sort((a, b) => distanceKm(a, district) - distanceKm(b, district))[0];
}
