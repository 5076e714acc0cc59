import type { Database, DisputeRecord, Queries } from '@jobcache/database';
import {
  kindOfTask,
  lockTasks,
  parseLeaseId,
  readPolicies,
  readPoliciesOfTasks,
  type TaskRow,
} from '@jobcache/tasks/internal';
import { Batch, type Reads } from './batch.js';
import { adOf, isClosure } from './check-provenance.js';
import { confirmedAdOf, recall } from './confirmations.js';
import { lockAdsAndDevices, readDisputes } from './locks.js';
import { type Arrival, readContext } from './read-context.js';
import type { Submission } from './submission.js';

/** Beyond this, finding the tasks a second time for their policies costs more than a round trip. */
const MANY_TASKS = 50;

/** A fixed number of indexed reads, whatever the batch's size. No payload is read: hashes decide. */
export async function readBatch(
  tx: Queries,
  submissions: readonly Submission[],
  { now, random }: Pick<Database, 'now' | 'random'>,
): Promise<Batch> {
  const taskIds = submissions.map(({ provenance }) =>
    provenance.kind === 'lease' ? parseLeaseId(provenance.lease_id).task_id : '',
  );
  const leased = taskIds.filter(Boolean);
  const deviceIds = submissions.flatMap(({ provenance }) => (provenance.kind === 'lease' ? provenance.device_id : []));
  const arrivalsAmong = (tasks?: Map<string, TaskRow>): Arrival[] =>
    submissions.flatMap(({ parsed, provenance }, index) => {
      const task = tasks?.get(taskIds[index] ?? '');
      const lost = tasks !== undefined && !task && provenance.kind === 'lease';
      return parsed.ok && !lost ? { parsed, task, ad_id: adOf(parsed, task).ad_id } : [];
    });

  // A closure's ad and a dispute's parties are known only from the task. Otherwise all locks share one round trip.
  const waitsForTasks =
    leased.some((id) => kindOfTask(id) === 'verify-observation') ||
    submissions.some(({ parsed }) => parsed.ok && isClosure(parsed));
  const known = waitsForTasks ? await lockTasks(tx, leased) : undefined;
  const disputes = known ? await readDisputes(tx, known.values()) : new Map<string, DisputeRecord>();
  const confirmed = submissions.map(
    ({ confirmation }, index) => confirmation && confirmedAdOf(taskIds[index] ?? '', confirmation),
  );
  const adIds = [...arrivalsAmong(known).map(({ ad_id }) => ad_id), ...confirmed.filter((adId) => adId !== undefined)];
  const [tasks, { states, devices }, policies] = await tx.inOrder(
    (tx) => known ?? lockTasks(tx, leased),
    (tx) => lockAdsAndDevices(tx, disputes, adIds, deviceIds),
    (tx) => (leased.length > MANY_TASKS ? undefined : readPoliciesOfTasks(tx, leased)),
  );
  const policyOf =
    policies ??
    (await readPolicies(
      tx,
      Array.from(tasks.values(), (task) => task.source_id),
    ));
  for (const [index, submission] of submissions.entries()) {
    const { provenance, confirmation } = submission;
    if (!confirmation || provenance.kind !== 'lease') continue;
    const [task, state] = [tasks.get(taskIds[index] ?? ''), states.get(confirmed[index] ?? '')];
    submission.parsed = recall(provenance.lease_id, confirmation, task, state);
  }
  const reads: Reads = { tasks, states, devices, disputes, policyOf };
  await readContext(tx, reads, arrivalsAmong(tasks), now());
  return new Batch(reads, now(), random);
}
