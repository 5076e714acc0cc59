import type { Database } from '@jobcache/database';
import { DAY } from '@jobcache/observation-schema';
import { amendRoles, watches } from '@jobcache/submit/internal';
import { digestOfTask, type TaskRow, tasksOfRoles } from '@jobcache/tasks/internal';
import { type AdState, hasLapsed, listingStatusOf } from '@jobcache/trust';
import { digestOfAd } from './ad-records.js';
import { giveLooks, isFetched, readStatePage } from './looks.js';

/** Beyond the default refresh of a quiet ad. Whether a later look is too late is for the ad's source to say. */
const SOON_MS = 2 * DAY;

async function orphansAmong(database: Database, adIds: readonly string[]): Promise<string[]> {
  const soon = database.now() + SOON_MS;
  const coming = new Map<string, TaskRow[]>();
  for (const task of await tasksOfRoles(database, adIds.map(digestOfAd))) {
    if (task.parked_at === null && task.lease_device === null && (task.due_at ?? Infinity) > soon) continue;
    coming.set(digestOfTask(task), [...(coming.get(digestOfTask(task)) ?? []), task]);
  }
  return adIds.filter((adId) => !coming.get(digestOfAd(adId))?.some((task) => watches(task, adId)));
}

/**
 * For one page of the ads that are not closed: gives those a task that have no look coming, and tells readers of those
 * that nobody observes any more. Returns the `after` of the next page.
 */
export async function sweepAds(database: Database, after?: string): Promise<string | undefined> {
  const { states, next } = await readStatePage(database, after);
  const standing = [...states].filter(([, state]) => !state.taken_down && listingStatusOf(state) !== 'closed');
  const fetched = standing.flatMap(([adId, state]) => (isFetched(state) ? adId : []));
  await giveLooks(database, await orphansAmong(database, fetched));

  const lapses = (state: AdState): boolean => !state.lapsed && hasLapsed(state.last_observed_at, database.now());
  const adIds = standing.flatMap(([adId, state]) => (lapses(state) ? adId : []));
  if (adIds.length === 0) return next;
  await amendRoles(database, { adIds }, (batch) => {
    for (const adId of adIds) {
      const state = batch.reads.states.get(adId);
      if (state && lapses(state)) batch.setLapsed(adId, true);
    }
  });
  return next;
}
