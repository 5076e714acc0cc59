import { statSync } from 'node:fs';
import {
  isLocked,
  type Job,
  type MetaRecords,
  Refusal,
  type ReportReceipt,
  readReport,
  type Store,
} from '@jobcache/observer-store';
import { diagnosticPathOf } from '../environment.js';
import { reasonsDue } from '../jobs/schedule.js';
import { type Diagnostic, diagnosticsOf } from './diagnostics.js';

const RECENT_REPORTS = 8;

type Nullable<Fields> = { [Name in keyof Fields]-?: NonNullable<Fields[Name]> | null };

export interface Health {
  running: boolean;
  enabled: boolean;
  /** A collector that `crashed` has left a diagnostic. One that was `killed`, or lost to a reboot, has not. */
  collector_state: 'running' | 'stopping' | 'stopped' | 'crashed' | 'killed';
}

export interface Status extends Health {
  schema_version: 1;
  home: string;
  heartbeat: Partial<MetaRecords['heartbeat']>;
  reporter_present: boolean | null;
  sample_age_seconds: number | null;
  coverage: string[];
  /** The agents whose logs had gaps at the last sample. */
  log_coverage: { name: string; provider: string; gaps: string[] }[];
  coverage_diagnostics: Diagnostic[];
  pending: Nullable<Pick<Job, 'id' | 'reasons' | 'created_at' | 'send_status' | 'recovery' | 'attention'>> & {
    age_seconds: number | null;
  };
  /** Why the pending job's prompt has not been sent. */
  wake_withheld: string | null;
  /** Analyses that have fallen due behind the pending job. */
  waiting_reasons: string[];
  retention: Partial<MetaRecords['retention']>;
  diagnostic_path: string;
  reports: ReportReceipt[];
  /** Reports whose file is gone or differs from its receipt. */
  damaged_reports: string[];
}

const receiptsOf = (store: Store): ReportReceipt[] => Array.from(store.rows('reports'), (row) => row.value);

export function healthOf(store: Store): Health {
  const running = isLocked(store.root, 'service');
  const enabled = store.get('config')?.enabled ?? false;
  if (running || !enabled)
    return { running, enabled, collector_state: enabled ? 'running' : running ? 'stopping' : 'stopped' };
  const crashed = statSync(diagnosticPathOf(store.root), { throwIfNoEntry: false })?.size;
  return { running, enabled, collector_state: crashed ? 'crashed' : 'killed' };
}

/** Last-seen health. It asks nothing of Herdr, so it proves nothing about who is live now. */
export function statusOf(store: Store, now: number): Status {
  const ageOf = (at: number | undefined): number | null => (at === undefined ? null : Math.max(now - at, 0));
  return store.read(() => {
    const config = store.get('config');
    const current = store.get('current');
    const heartbeat = store.get('heartbeat');
    const job = store.pendingJob();
    const receipts = receiptsOf(store);
    const withheld = heartbeat?.wake_withheld;
    const due =
      job && current && config?.enabled ? reasonsDue(current, store.get('schedule'), config.started_at, now) : [];
    return {
      schema_version: 1,
      home: store.root,
      ...healthOf(store),
      heartbeat: heartbeat ?? {},
      reporter_present: current?.reporter_present ?? null,
      sample_age_seconds: ageOf(current?.at),
      coverage: current?.coverage ?? [],
      log_coverage: (current?.agents ?? []).flatMap(({ name, provider, log_coverage: gaps = [] }) =>
        gaps.length > 0 ? [{ name, provider, gaps }] : [],
      ),
      coverage_diagnostics: diagnosticsOf(current?.coverage),
      pending: {
        id: job?.id ?? null,
        reasons: job?.reasons ?? null,
        created_at: job?.created_at ?? null,
        send_status: job?.send_status ?? null,
        recovery: job?.recovery ?? null,
        attention: job?.attention ?? null,
        age_seconds: ageOf(job?.created_at),
      },
      wake_withheld: withheld && withheld.job_id === job?.id ? withheld.reason : null,
      waiting_reasons: due.filter((reason) => !job?.reasons.includes(reason)),
      retention: store.get('retention') ?? {},
      diagnostic_path: diagnosticPathOf(store.root),
      reports: receipts.slice(-RECENT_REPORTS),
      damaged_reports: receipts.filter((receipt) => readReport(receipt) === undefined).map(({ id }) => id),
    };
  });
}

/** Every receipt, oldest first, with whether its file still matches it. */
export function listReports(store: Store): (ReportReceipt & { intact: boolean })[] {
  return receiptsOf(store).map((receipt) => ({ ...receipt, intact: readReport(receipt) !== undefined }));
}

export function showReport(store: Store, id: string): ReportReceipt & { text: string } {
  const receipt = store.row('reports', id)?.value;
  if (!receipt) throw new Refusal('report_unknown', 'No report has that id. Run reports to list them.');
  const text = readReport(receipt);
  if (text === undefined)
    throw new Refusal('report_damaged', "The report's file is missing or differs from its receipt.");
  return { ...receipt, text };
}
