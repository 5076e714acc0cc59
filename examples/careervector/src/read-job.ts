import type { Capture } from '@jobcache/d1-commands';
import {
  canonicalValue,
  PAYLOAD_KEYS,
  type Payload,
  type PayloadKey,
  resolvePayload,
} from '@jobcache/payload-vocabulary';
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

function payloadOf(valueFor: (key: PayloadKey) => unknown): Payload {
  const values = PAYLOAD_KEYS.map((key) => [key, canonicalValue(key, valueFor(key))] as const);
  return Object.fromEntries(values.flatMap(([key, value]) => (value === undefined ? [] : [[key, { value }]])));
}

/** The ad over its role. Absent until its command is drained, and while JobCache does not answer. */
async function sharedAd(env: Env, adId: string): Promise<Payload | undefined> {
  try {
    const response = await fetch(new URL(`/v1/ads/${adId}`, env.JOBCACHE_URL), {
      headers: { authorization: `Bearer ${env.JOBCACHE_READ_TOKEN}` },
      signal: AbortSignal.timeout(READ_TIMEOUT_MS),
    });
    const { payload } = (await response.json()) as { payload?: Record<string, unknown> };
    return payload && payloadOf((key) => payload[key]);
  } catch {
    return undefined;
  }
}

export async function readJob(env: Env, workspaceId: string, jobId: string): Promise<object | undefined> {
  const row = await env.DB.prepare(
    'SELECT job_id, status_id, notes, payload, capture, ad_id FROM jobs WHERE workspace_id = ? AND job_id = ?',
  )
    .bind(workspaceId, jobId)
    .first<JobRow>();
  if (!row) return undefined;
  const { payload: edits, capture, ...job } = row;
  const { fields } = JSON.parse(capture) as Partial<Capture>;

  const shared = job.ad_id ? await sharedAd(env, job.ad_id) : undefined;
  const ad = shared ?? payloadOf((key) => fields?.[key]?.cell?.value);
  // The user's edits lie over the ad, and `levels` says where each value came from.
  const { payload, levels } = resolvePayload({ ad, workspaceJob: JSON.parse(edits) });
  return { ...job, ad_from: shared ? 'jobcache' : 'capture', payload, levels };
}
