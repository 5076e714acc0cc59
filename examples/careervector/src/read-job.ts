import type { Capture } from '@jobcache/d1-commands';
import { canonicalValue, PAYLOAD_KEYS, type Payload, resolvePayload } from '@jobcache/payload-vocabulary';
import { ReadClient } from '@jobcache/reads/client';
import type { Env } from './env.js';

const READ_TIMEOUT_MS = 2_000;

interface JobRow {
  job_id: string;
  status_id: string;
  notes: string;
  payload: string;
  capture: string;
  ad_id: string | null;
}

function capturedAd({ fields }: Partial<Capture>): Payload {
  const values = PAYLOAD_KEYS.map((key) => [key, canonicalValue(key, fields?.[key]?.cell?.value)] as const);
  return Object.fromEntries(values.flatMap(([key, value]) => (value === undefined ? [] : [[key, { value }]])));
}

export async function readJob(env: Env, workspaceId: string, jobId: string): Promise<object | undefined> {
  const row = await env.DB.prepare(
    'SELECT job_id, status_id, notes, payload, capture, ad_id FROM jobs WHERE workspace_id = ? AND job_id = ?',
  )
    .bind(workspaceId, jobId)
    .first<JobRow>();
  if (!row) return undefined;
  const { payload: edits, capture, ...job } = row;
  const client = new ReadClient({ url: env.JOBCACHE_URL, token: env.JOBCACHE_READ_TOKEN, timeoutMs: READ_TIMEOUT_MS });
  // Absent until its command is drained, and while JobCache does not answer.
  const shared = job.ad_id ? await client.readAd(job.ad_id).catch(() => undefined) : undefined;
  const ad = shared ?? capturedAd(JSON.parse(capture));
  // The user's edits lie over the ad, and `levels` says where each value came from.
  const { payload, levels } = resolvePayload({ ad, workspaceJob: JSON.parse(edits) });
  return { ...job, ad_from: shared ? 'jobcache' : 'capture', payload, levels };
}
