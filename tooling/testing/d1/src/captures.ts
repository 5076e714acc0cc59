import { type Capture, shareCapture } from '@jobcache/d1-commands';
import type { D1 } from './cloudflare.js';

const CAPTURES_PER_BATCH = 500;

/** Stands for the job.create or job.update that a command follows. */
export const PRIVATE_WRITE = {
  sql: "INSERT OR REPLACE INTO jobs VALUES ('workspace', 'job', 'user', 'saved', '', '{}', '{}', NULL)",
  params: [],
};

/** A German page with these values, captured just now. */
export function captureOf(url: string, values: Record<string, unknown>, rest: Partial<Capture> = {}): Capture {
  const fields = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { cell: { value } }]));
  return { url, language: 'de', captured_at: new Date().toISOString(), fields, ...rest };
}

/** Commits each capture behind a private write, in order. Throws if one is not shared. */
export async function enqueueCaptures(d1: D1, captures: readonly Capture[]): Promise<void> {
  for (let start = 0; start < captures.length; start += CAPTURES_PER_BATCH) {
    await d1.batch(
      captures.slice(start, start + CAPTURES_PER_BATCH).flatMap((capture) => {
        const share = shareCapture(d1, capture);
        if (!share.shared) throw new Error(share.reason.message);
        return [PRIVATE_WRITE, share.statement];
      }),
    );
  }
}
