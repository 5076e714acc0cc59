import type { Database } from '@jobcache/database';
import { RefusedError, type Source } from '@jobcache/observation-schema';
import { lockTasks, saveTasks, wakeQueues } from '@jobcache/tasks/internal';
import { getSource } from './sources.js';

/** Makes a board's listing due at once. One that is under way is left to finish, and a pause still holds. */
export async function listSourceNow(database: Database, sourceId: string): Promise<Source> {
  if (!(await getSource(database, sourceId)).board) {
    throw new RefusedError(
      'no_board',
      'The source is only a policy for its hosts, and has nothing to list',
      'source_id',
    );
  }
  await database.transaction(async (tx) => {
    const boards = await tx.kysely.selectFrom('boards').select('task_id').where('source_id', '=', sourceId).execute();
    const now = database.now();
    const idle = [
      ...(
        await lockTasks(
          tx,
          boards.map(({ task_id }) => task_id),
        )
      ).values(),
    ].filter((task) => task.lease_device === null);
    // Its last error stays, so the source is failing until a listing has worked.
    for (const task of idle)
      Object.assign(task, { due_at: Math.min(task.due_at ?? now, now), avoid: null, avoid_until: null });
    await saveTasks(tx, idle);
    await wakeQueues(tx, idle);
  });
  return getSource(database, sourceId);
}
