import { runApp } from '@jobcache/cache-kit';
import { captureOf, startCloudflare } from '@jobcache/d1-kit';
import type { PayloadValues } from '@jobcache/payload-vocabulary';
import type { Stage } from './stage.js';

/** An invented ad, which nothing fetches. */
const VISITED_URL = 'https://jobs.example.com/de/stellen/815?utm_source=newsletter&session_id=4f2a';
const PAGE = { title: 'Koch EFZ', company: 'Muster Gastro AG' };
const JOBS = '/workspaces/demo/jobs';

interface Job {
  ad_id: string;
  ad_from: string;
  payload: PayloadValues;
}

/** The example Worker saves a private job on workerd's D1, and the real drainer hands its public ad to the broker. */
export async function showHandoff(stage: Stage): Promise<void> {
  const { admin, say } = stage;
  stage.heading('A CareerVector user saves a private job');
  const { token } = await admin.call<{ token: string }>('POST', '/v1/admin/tokens', { name: 'careervector' });
  const cloudflare = await startCloudflare({ careerVector: { JOBCACHE_URL: stage.url, JOBCACHE_READ_TOKEN: token } });
  const { careerVector } = cloudflare;
  const readJob = async (): Promise<Job> => (await careerVector('GET', `${JOBS}/1`)).body as Job;
  async function drainer(...args: string[]): Promise<Record<string, number>> {
    const { code, stdout } = await runApp('d1-drainer', [...args, '--json', '--d1-file', cloudflare.file()], stage.env);
    if (code !== 0) throw new Error(`The drainer failed: ${stdout}`);
    return JSON.parse(stdout);
  }
  try {
    await careerVector('POST', JOBS, { job_id: '1', user_id: 'user', capture: captureOf(VISITED_URL, PAGE) });
    say('created', `the job and its command commit in one D1 batch; backlog ${(await drainer('status')).backlog}`);
    await careerVector('PATCH', `${JOBS}/1`, { notes: 'Ask about weekends', edits: { title: { value: 'Dream job' } } });
    say('edited', `a note and a title of the user's own add no command; backlog ${(await drainer('status')).backlog}`);
    say('drained', `jobcache-drainer applied ${(await drainer('run', '--once')).applied} through submitObservation`);

    const { ad_id, ad_from, payload } = await readJob();
    const ad = await admin.call<{ url: string; payload: PayloadValues }>('GET', `/v1/ads/${ad_id}`);
    say('shared ad', `"${ad.payload.title}" at ${ad.url}, without tracking or session`);
    say('private job', `"${payload.title}" from the user, over "${payload.company}" from ${ad_from}`);
  } finally {
    await cloudflare.close();
  }
}
