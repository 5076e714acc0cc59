/* What is read before a loss can stop a device, as the site may be at fault. */
import { decodeFields, type Queries, selectAdState } from '@jobcache/database';
import { someLiveDevices } from '@jobcache/devices/internal';
import { type PayloadKey, sha256 } from '@jobcache/payload-vocabulary';
import { queueIdOf, siteOf, type TaskRow } from '@jobcache/tasks/internal';
import { incidentsOf, isNearStop, type Reversal, type Site, type SiteSigns } from '@jobcache/trust';
import type { Reads } from './batch.js';
import { CREW, REMEMBERED_MS, readCooldowns, readTroubled } from './cool-sites.js';

/** Of each queue. Ads that keep changing are due soonest. */
const SAMPLED_ADS = 25;
const SAMPLED_MOVES = 200;

async function sampleAds({ kysely }: Queries, tasks: readonly TaskRow[]): Promise<string[]> {
  const queueIds = new Set(tasks.flatMap((task) => [task.queue_id, queueIdOf({ ...task, kind: 'observe' })]));
  const planned = kysely.selectFrom('tasks').select('ad_id').where('due_at', 'is not', null).orderBy('due_at');
  const samples = await Promise.all(
    Array.from(queueIds, (id) => planned.where('queue_id', '=', id).limit(SAMPLED_ADS).execute()),
  );
  return [...new Set([...tasks, ...samples.flat()].flatMap(({ ad_id }) => ad_id ?? []))];
}

async function readReversals(
  tx: Queries,
  site: Site,
  allTasks: readonly TaskRow[],
  disputes: Reads['disputes'],
  since: number,
): Promise<Reversal[]> {
  const tasks = allTasks.filter((task) => siteOf(task) === site);
  const fields = tasks.flatMap(({ task_id }) => disputes.get(task_id)?.detail.fields.map(({ field }) => field) ?? []);
  if (fields.length === 0) return [];
  const adIds = await sampleAds(tx, tasks);
  const [states, moves] = await Promise.all([
    selectAdState(tx, adIds).execute(),
    tx.kysely
      .selectFrom('ad_history')
      .select(['ad_id', 'field', 'writer', 'replaced', 'replaced_writer'])
      .where(tx.seam.anyOf('ad_id', adIds))
      .where(tx.seam.anyOf('field', fields))
      .where('changed_at', '>', since)
      .where('cause', 'in', ['changed', 'conflict', 'verification'])
      .whereRef('adapter', '=', 'replaced_adapter')
      .orderBy('changed_at', 'desc')
      .orderBy('seq', 'desc')
      .limit(SAMPLED_MOVES)
      .execute(),
  ]);
  const laterValues = new Set(
    states.flatMap((row) => Array.from(decodeFields(row), ([field, { hash }]) => `${row.ad_id} ${field} ${hash}`)),
  );
  return moves.flatMap(({ ad_id, field, writer, replaced, replaced_writer }) => {
    const value = `${ad_id} ${field} ${sha256(replaced ?? '')}`;
    const cameBack = laterValues.has(value);
    laterValues.add(value);
    return cameBack ? { site, subject: field as PayloadKey, devices: [writer, replaced_writer ?? ''] } : [];
  });
}

/** `tasks` are those whose answers can make a device lose. */
export async function readSiteSigns(
  tx: Queries,
  { devices, disputes }: Reads,
  tasks: readonly TaskRow[],
  now: number,
): Promise<SiteSigns | undefined> {
  const sites = [...new Set(tasks.map(siteOf))];
  const endangered = [...devices.values()].filter((device) => isNearStop(device, sites.length));
  if (sites.length === 0 || endangered.length === 0) return undefined;
  const since = now - REMEMBERED_MS;
  const earlierSites = endangered.flatMap((device) => incidentsOf(device, now).map(({ site }) => site));
  const [troubled, working, cooledLately, ...reversals] = await Promise.all([
    readTroubled(tx),
    someLiveDevices(tx, now, CREW),
    readCooldowns(tx, [...sites, ...earlierSites], since),
    ...sites.map((site) => readReversals(tx, site, tasks, disputes, since)),
  ]);
  return { devices: troubled, working: working.length, cooledLately, reversals: reversals.flat() };
}
