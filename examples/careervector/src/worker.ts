// An example: it leaves out authentication, so whoever can reach it can read every workspace.
import { vValidator } from '@hono/valibot-validator';
import { Hono } from 'hono';
import type { Env } from './env.js';
import { readJob } from './read-job.js';
import { jobChangeSchema, newJobSchema } from './schemas.js';
import { createJob, updateJob } from './write-job.js';

const NO_SUCH_JOB = { error: 'The workspace has no such job' };

export default new Hono<{ Bindings: Env }>()
  .post('/workspaces/:workspace/jobs', vValidator('json', newJobSchema), async (c) => {
    const written = await createJob(c.env.DB, c.req.param('workspace'), c.req.valid('json'));
    return written ? c.json(written, 201) : c.json({ error: 'The job exists' }, 409);
  })
  .patch('/workspaces/:workspace/jobs/:job', vValidator('json', jobChangeSchema), async (c) => {
    const written = await updateJob(c.env.DB, c.req.param('workspace'), c.req.param('job'), c.req.valid('json'));
    return written ? c.json(written) : c.json(NO_SUCH_JOB, 404);
  })
  .get('/workspaces/:workspace/jobs/:job', async (c) => {
    const job = await readJob(c.env, c.req.param('workspace'), c.req.param('job'));
    return job ? c.json(job) : c.json(NO_SUCH_JOB, 404);
  });
