import { resolve } from 'node:path';
import {
  createDraft,
  draftPath,
  type Job,
  MAX_ACKNOWLEDGEMENTS,
  Refusal,
  type ReportReceipt,
  readDraft,
  readReport,
  refusalOf,
  removeFinishedDrafts,
  type Store,
  saveReport,
} from '@jobcache/observer-store';
import { followMove, verifyCaller } from '../identity.js';
import type { Observer } from '../observer.js';
import { EVIDENCE_HOURS } from '../reading/evidence.js';
import { NOTICE_TITLE } from './delivery.js';
import { WEEKLY_REASON } from './schedule.js';

const REPORT_BODY = 'A private report is ready. Read it with: herdr-observer reports';

type Kind = ReportReceipt['kind'];

export interface Next {
  wake_agent: false;
  data: { job: Job | { schema_version?: 1 } };
  draft_path: string | null;
  latest_sample_at: number | null;
  evidence_hours: readonly number[];
}

export type Acknowledged = { ok: true; job_id: string; reported: false; already_acknowledged: boolean };
export type Reported = ReportReceipt & { ok: true; already_reported?: true; file_damaged?: true };

/** For what follows a commit. The job is finished either way, so a storage failure here must not read as a refusal. */
function tidy(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!refusalOf(error)) throw error;
  }
}

/** The pending job, if it has this id and may be finished in this way. */
function claimJob(store: Store, id: string, kind: Kind | undefined): Job {
  const job = store.pendingJob();
  if (job?.id !== id) throw new Refusal('job_unknown', 'That job is not pending. Run next to see the one that is.');
  const weekly = job.reasons.includes(WEEKLY_REASON);
  if (weekly && kind !== 'weekly') throw new Refusal('weekly_report_required', 'This job needs report --kind weekly.');
  if (!weekly && kind === 'weekly')
    throw new Refusal('weekly_report_not_due', 'No weekly report is due. Use --kind urgent, or ack.');
  return job;
}

function finishJob(store: Store, job: Job, now: number): void {
  const weekly = job.reasons.includes(WEEKLY_REASON) ? { last_weekly: now } : {};
  store.merge('schedule', { last_analysis: now, last_anomaly: job.anomaly, last_alerts: job.alerts, ...weekly });
  store.set('pending', { schema_version: 1 });
}

export async function next(observer: Observer): Promise<Next> {
  const { store } = observer;
  const { agent, binding } = await verifyCaller(observer);
  followMove(observer, agent, binding);
  const job = store.pendingJob();
  return {
    wake_agent: false,
    data: { job: job ?? store.get('pending') ?? {} },
    draft_path: job ? createDraft(store, job.id) : null,
    latest_sample_at: store.get('current')?.at ?? null,
    evidence_hours: EVIDENCE_HOURS,
  };
}

/** Finishes an analysis that has nothing to report. A retry changes nothing, even if a newer job is pending. */
export async function acknowledge(observer: Observer, id: string): Promise<Acknowledged> {
  const { store } = observer;
  await verifyCaller(observer);
  const already_acknowledged = store.write(() => {
    const jobs = store.get('acknowledgements')?.jobs ?? [];
    if (jobs.some((job) => job.id === id)) return true;
    const at = observer.now();
    finishJob(store, claimJob(store, id, undefined), at);
    store.merge('acknowledgements', { jobs: [...jobs, { id, at }].slice(-MAX_ACKNOWLEDGEMENTS) });
    return false;
  });
  tidy(() => removeFinishedDrafts(store));
  return { ok: true, job_id: id, reported: false, already_acknowledged };
}

/** Saves the draft as the job's report, and notifies once. A retry returns the receipt and sends nothing. */
export async function report(observer: Observer, id: string, kind: Kind, file: string): Promise<Reported> {
  const { store, herdr } = observer;
  await verifyCaller(observer);
  const { receipt, isRetry } = store.write(() => {
    const stored = store.row('reports', id)?.value;
    if (stored) return { receipt: stored, isRetry: true };
    const job = claimJob(store, id, kind);
    if (resolve(file) !== draftPath(store, id)) {
      throw new Refusal('draft_path_mismatch', '--file must be the draft_path that next gave for this job.');
    }
    const at = observer.now();
    const saved = saveReport(store, { id, kind, at }, readDraft(store, id));
    finishJob(store, job, at);
    return { receipt: saved, isRetry: false };
  });
  tidy(() => removeFinishedDrafts(store));
  if (isRetry) {
    return { ...receipt, ok: true, already_reported: true, file_damaged: readReport(receipt) ? undefined : true };
  }

  const delivery = await herdr.notify(NOTICE_TITLE, REPORT_BODY);
  if (delivery.outcome === 'sent') receipt.notification = 'sent';
  if (delivery.outcome === 'refused') receipt.not_shown = delivery.reason;
  tidy(() =>
    store.write(() => {
      if (store.row('reports', id)) store.put('reports', { key: id, at: receipt.at, value: receipt });
    }),
  );
  return { ok: true, ...receipt };
}
