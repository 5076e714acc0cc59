import type { Queries } from '@jobcache/database';
import { digestOfTask, type TaskRow } from './task.js';

export const TAKEN_DOWN = { code: 'ad_taken_down', message: 'An operator has taken this ad down' };

/** Whether the task may read this ad. One that has found no ad yet may read any of its URL's languages. */
export function mayRead(task: Pick<TaskRow, 'kind' | 'ad_id'>, adId: string): boolean {
  return task.kind !== 'discover' && (task.ad_id ?? adId) === adId;
}

/** Gives a test of whether one of these tasks would fetch an ad that an operator has taken down. */
export async function readTakedowns(
  { kysely, seam }: Queries,
  tasks: readonly Pick<TaskRow, 'task_id'>[],
): Promise<(task: TaskRow) => boolean> {
  const rows = await kysely
    .selectFrom('takedowns')
    .select(['digest', 'ad_id'])
    .where(seam.anyOf('digest', tasks.map(digestOfTask)))
    .execute();
  const adsAt = new Map<string, string[]>();
  for (const { digest, ad_id } of rows) adsAt.set(digest, [...(adsAt.get(digest) ?? []), ad_id]);
  return (task) => !task.held_for && (adsAt.get(digestOfTask(task))?.some((adId) => mayRead(task, adId)) ?? false);
}
