import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from '@jobcache/observer-kit';
import { expect, it } from 'vitest';
import { DAY, refusal, setUp } from '../../test/set-up.js';
import { acknowledge, next, report, showReport } from '../index.js';

const idOf = (n: number) => String(n).padStart(24, '0');

async function withDraft(afterSeconds?: number) {
  const context = await setUp();
  const job = await context.dueJob(afterSeconds);
  const draft = (await next(context.observer)).draft_path ?? '';
  writeFileSync(draft, '# Findings\n');
  return { ...context, job, draft };
}

it('has no draft without a job', async () => {
  const { observer } = await setUp();
  expect(await next(observer)).toEqual({
    wake_agent: false,
    data: { job: {} },
    draft_path: null,
    latest_sample_at: null,
    evidence_hours: [1, 24, 168, 336],
  });
});

it('acknowledges once: a retry clears no newer job and moves no schedule', async () => {
  const { store, observer, job, draft, dueJob } = await withDraft();
  expect(await acknowledge(observer, job.id)).toEqual({
    ok: true,
    job_id: job.id,
    reported: false,
    already_acknowledged: false,
  });
  const [schedule, newer] = [store.get('schedule'), await dueJob()];
  expect(await acknowledge(observer, job.id)).toMatchObject({ already_acknowledged: true });
  expect([store.get('schedule'), store.pendingJob(), existsSync(draft)]).toEqual([schedule, newer, false]);
});

it('keeps 128 acknowledgements, and refuses an expired or unknown job without effects', async () => {
  const { store, observer, job, dueJob } = await withDraft();
  store.set('acknowledgements', {
    schema_version: 1,
    jobs: Array.from({ length: 128 }, (_, n) => ({ id: idOf(n), at: n })),
  });
  await acknowledge(observer, job.id);
  const newer = await dueJob();
  await expect(acknowledge(observer, idOf(0))).rejects.toEqual(refusal('job_unknown'));
  expect([store.get('acknowledgements')?.jobs.length, store.pendingJob()]).toEqual([128, newer]);
});

it('takes only a weekly report for a weekly job, and only then', async () => {
  const { world, store, observer, job, draft, dueJob } = await withDraft(7 * DAY);
  await expect(acknowledge(observer, job.id)).rejects.toEqual(refusal('weekly_report_required'));
  await expect(report(observer, job.id, 'urgent', draft)).rejects.toEqual(refusal('weekly_report_required'));
  await report(observer, job.id, 'weekly', draft);
  expect(store.get('schedule')).toMatchObject({
    last_weekly: world.now,
    last_analysis: world.now,
    last_anomaly: job.anomaly,
  });
  await expect(report(observer, (await dueJob()).id, 'weekly', draft)).rejects.toEqual(
    refusal('weekly_report_not_due'),
  );
});

it('records the receipt before it notifies, removes the draft, and resends no lost notification', async () => {
  const { herdr, store, observer, job, draft } = await withDraft();
  const atNotice: unknown[] = [];
  herdr.onRequest = (method) => method === 'notification.show' && atNotice.push(store.count('reports'));
  herdr.faults.set('notification.show', 'drop');
  const receipt = await report(observer, job.id, 'urgent', draft);
  expect([receipt.notification, readFileSync(receipt.path, 'utf8'), existsSync(draft)]).toEqual([
    'unknown',
    '# Findings\n',
    false,
  ]);
  expect(await report(observer, job.id, 'urgent', draft)).toEqual({ ...receipt, already_reported: true });
  expect([atNotice, JSON.stringify(herdr.notifications).includes('Findings')]).toEqual([[1], false]);
});

it('reads no file but the draft', async () => {
  const { world, store, observer, job } = await withDraft();
  writeFileSync(join(world.home, 'other.md'), 'text');
  await expect(report(observer, job.id, 'urgent', join(world.home, 'other.md'))).rejects.toEqual(
    refusal('draft_path_mismatch'),
  );
  expect(store.pendingJob()).toEqual(job);
});

it('keeps the job at the backlog ceiling, and takes the report after a sweep', async () => {
  const { store, observer, job, draft, sample } = await withDraft();
  for (let n = 0; n < 128; n++) writeFile(store.reportPath(idOf(n)), 'expired');
  await expect(report(observer, job.id, 'urgent', draft)).rejects.toEqual(refusal('report_backlog_full'));
  await sample();
  expect(await report(observer, job.id, 'urgent', draft)).toMatchObject({ notification: 'sent' });
});

it('says when a receipt has outlived its file', async () => {
  const { store, observer, job, draft, status } = await withDraft();
  rmSync((await report(observer, job.id, 'urgent', draft)).path);
  expect(status().damaged_reports).toEqual([job.id]);
  expect(() => showReport(store, job.id)).toThrow(refusal('report_damaged'));
});
