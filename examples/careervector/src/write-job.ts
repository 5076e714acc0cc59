import { type NotShared, shareCapture } from '@jobcache/d1-commands';
import type { D1 } from './env.js';
import type { JobChange, NewJob } from './schemas.js';

/** Absent if the private write changed no row. */
type Written = { shared: boolean; reason?: NotShared['reason'] } | undefined;

export async function createJob(db: D1, workspaceId: string, job: NewJob): Promise<Written> {
  // The command is made from the page's capture, and never from the job.
  const share = shareCapture(db, job.capture);
  const insert = db
    .prepare(
      `INSERT INTO jobs (workspace_id, job_id, user_id, status_id, notes, payload, capture, ad_id)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
    )
    .bind(
      workspaceId,
      job.job_id,
      job.user_id,
      job.status_id,
      job.notes,
      JSON.stringify(job.edits),
      JSON.stringify(job.capture),
      share.shared ? share.ad_id : null,
    );
  // One batch is one transaction. The command comes directly after the private write.
  const [result] = await db.batch(share.shared ? [insert, share.statement] : [insert]);
  if (!result?.meta.changes) return undefined;
  return share.shared ? { shared: true } : share;
}

/** An edit alone shares nothing. A new capture of the page does. */
export async function updateJob(db: D1, workspaceId: string, jobId: string, change: JobChange): Promise<Written> {
  const share = change.capture && shareCapture(db, change.capture);
  const update = db
    .prepare(
      `UPDATE jobs SET status_id = coalesce(?1, status_id), notes = coalesce(?2, notes),
         payload = coalesce(?3, payload), capture = coalesce(?4, capture), ad_id = iif(?4 IS NULL, ad_id, ?5)
       WHERE workspace_id = ?6 AND job_id = ?7`,
    )
    .bind(
      change.status_id ?? null,
      change.notes ?? null,
      change.edits ? JSON.stringify(change.edits) : null,
      change.capture ? JSON.stringify(change.capture) : null,
      share?.shared ? share.ad_id : null,
      workspaceId,
      jobId,
    );
  const [result] = await db.batch(share?.shared ? [update, share.statement] : [update]);
  if (!result?.meta.changes) return undefined;
  return share?.shared ? { shared: true } : (share ?? { shared: false });
}
