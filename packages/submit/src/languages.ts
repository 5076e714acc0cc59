/* A page that answers in another language is another ad. This decides what becomes of the ad that it was before. */
import { doubtOf, isAlive, siteOf, type TaskRow } from '@jobcache/tasks/internal';
import { claimKey, judgeLanguage, type LanguageVerdict, liableWriter } from '@jobcache/trust';
import type { Batch } from './batch.js';
import { type Admitted, isClosure } from './check-provenance.js';
import { watchersOf } from './looks.js';

/** The ads that the task's page may be, besides the one that it has just given. */
export function otherAdsOf(task: TaskRow, found: string): string[] {
  return [task.ad_id ?? found, ...(doubtOf(task)?.rivals ?? [])].filter((adId) => adId !== found);
}

function scoreWitness(batch: Batch, task: TaskRow, { upheld, refuted }: LanguageVerdict): void {
  const site = siteOf(task);
  const witness = upheld ?? refuted;
  if (!witness || batch.coolingAt(site).has('language')) return;
  const [right, wrong] = upheld ? [witness.found, witness.expected] : [witness.expected, witness.found];
  const before = batch.reads.states.get(wrong);
  const loser = refuted ? witness.device_id : before && liableWriter(before, witness.at);
  const testimony = { site, subjects: ['language' as const], claims: [claimKey(wrong, 'language')], at: witness.at };
  if (loser && loser !== task.lease_device) batch.score(loser, { kind: 'loss', testimony });
  batch.suspect(task, 'language', claimKey(right, 'language'));
}

/**
 * Takes a refresh's read as word on which ad its page is. Returns the devices that a spot check has to pass over, if
 * one is called for.
 */
export function settleLanguage(batch: Batch, task: TaskRow, { ad, parsed, observer }: Admitted): string[] | undefined {
  const found = ad.ad_id;
  // A superseded ad comes back with its language. So no successor is ever superseded by its own predecessor.
  batch.setSuccessor(found, null);
  if (task.ad_id === found && task.doubt === null) return undefined;
  const { states } = batch.reads;
  const others = otherAdsOf(task, found).filter((adId) => states.has(adId) && !states.get(adId)?.taken_down);
  const hasOwnPage = (adId: string): boolean =>
    watchersOf(batch, adId).some((other) => other !== task && other.ad_id === adId && isAlive(other));
  const expected = others.find((adId) => adId === task.ad_id);
  const company = batch.companyOf(task, observer.id);
  const read = {
    device_id: observer.id,
    found,
    expected,
    closure: isClosure(parsed),
    candidates: others.filter((adId) => !hasOwnPage(adId)),
    hasCompany: company.length > 0,
  };
  const verdict = judgeLanguage(doubtOf(task), read, batch.now);
  scoreWitness(batch, task, verdict);
  for (const adId of verdict.superseded) batch.setSuccessor(adId, found);
  Object.assign(task, { ad_id: verdict.ad_id, doubt: verdict.doubt && JSON.stringify(verdict.doubt) });
  batch.changedTasks.add(task);
  if (!verdict.spotCheck || batch.coolingAt(siteOf(task)).has('language')) return undefined;
  // Whoever read the page before is a party too, if a third device can be had.
  const earlier = states.get(expected ?? '')?.last_observer;
  return earlier && company.some((id) => id !== earlier) ? [observer.id, earlier] : [observer.id];
}
