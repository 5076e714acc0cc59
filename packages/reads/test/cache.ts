import { importObservation, observationOf, type TestDatabase, testDatabase, type Values } from '@jobcache/cache-kit';
import { type Database, randomId } from '@jobcache/database';
import { adIdFromUrl } from '@jobcache/identity';
import type { Observation } from '@jobcache/observation-schema';
import { afterEach, beforeEach } from 'vitest';
import { type SearchQuery, searchAds } from '../src/index.js';

export const urlOf = (name: string | number): string => `https://jobs.example.com/jobs/${name}`;
export const idOf = (name: string | number, language = 'de'): string => adIdFromUrl(urlOf(name), language);

export interface Cache extends TestDatabase {
  /** Imports an ad, and resolves to its id. */
  put(name: string | number, values: Values, rest?: Partial<Observation>): Promise<string>;
  /** The titles that a search finds, in order. */
  titles(query: SearchQuery): Promise<(string | undefined)[]>;
}

/** A fresh database for each test of the file. */
export function useCache(): Cache {
  let sequence = 0;
  const cache = {
    async put(name, values, rest) {
      const result = await importObservation(cache.database, ++sequence, observationOf(urlOf(name), values, rest));
      if (result.status !== 'accepted') throw new Error(JSON.stringify(result));
      return result.ad_id;
    },
    titles: async (query) => (await searchAds(cache.database, query)).results.map((result) => result.payload.title),
  } as Cache;
  beforeEach(async () => void Object.assign(cache, await testDatabase()));
  afterEach(() => cache.close());
  return cache;
}

/** What an operator's takedown leaves for reads to deal with. */
export async function takeDown({ kysely, now }: Database, adId: string): Promise<void> {
  await kysely.updateTable('ad_state').set({ taken_down: 1 }).where('ad_id', '=', adId).execute();
  await kysely.deleteFrom('ads').where('ad_id', '=', adId).execute();
  const announcement = { batch_id: randomId('', 12), ad_ids: JSON.stringify([adId]), created_at: now() };
  await kysely.insertInto('change_outbox').values(announcement).execute();
}

export const LONG_TEXT =
  'You plan and run the night shift of our surgical ward, guide two trainees, keep the medication records, talk with ' +
  'relatives and doctors, and help us move to a new documentation system. We offer five weeks of holiday and a canteen.';
