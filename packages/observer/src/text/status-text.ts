import type { ReportReceipt } from '@jobcache/observer-store';
import type { Status } from '../reading/status.js';
import { duration, moment, paragraphs, table, UNKNOWN } from './format.js';

function collectorOf({ collector_state: state, diagnostic_path }: Status): string {
  if (state === 'crashed') return `dead; see ${diagnostic_path}, then run start from the observer`;
  if (state === 'killed') return 'dead; it was killed or the machine restarted. Run start from the observer';
  return state;
}

export function reportsText(reports: (ReportReceipt & { intact: boolean })[]): string {
  const rows = reports.map(({ id, kind, at, intact }) => [id, kind, moment(at), intact ? 'intact' : 'damaged']);
  return rows.length > 0 ? table([['report', 'kind', 'saved', 'file'], ...rows], 4) : 'No reports have been saved.';
}

/** What retention has removed, if anything. */
export function retentionText({ bins_evicted, sources_evicted, telemetry_floor }: Status['retention']): string {
  if (bins_evicted === undefined) return 'nothing evicted';
  const floor = telemetry_floor ? `; new sessions count from ${moment(telemetry_floor)}` : '';
  return `${bins_evicted} bins and ${sources_evicted} sources evicted${floor}`;
}

export function statusText(status: Status): string {
  const { pending, sample_age_seconds: age, reporter_present: present } = status;
  const facts = [
    ['collector', collectorOf(status)],
    ['last sample', age === null ? 'none' : `${duration(age)} ago`],
    ['last error', status.heartbeat.error],
    ['observer', present === null ? UNKNOWN : present ? 'present' : 'missing'],
    [
      'pending job',
      pending.id ? `${pending.id}, ${duration(pending.age_seconds)} old, wake ${pending.send_status}` : 'none',
    ],
    ['reasons', pending.reasons?.join(', ')],
    ['wake withheld', status.wake_withheld],
    ['due behind it', status.waiting_reasons.join(', ')],
    ['retention', retentionText(status.retention)],
    ['home', status.home],
    ...status.coverage.map((gap) => ['gap', gap]),
    ...status.log_coverage.map(({ name, provider, gaps }) => ['gap', `${name} (${provider}): ${gaps.join(', ')}`]),
    ...status.coverage_diagnostics.map(({ section, refusal, recovery }) => [
      'to mend',
      `${section}: ${refusal}. ${recovery}`,
    ]),
  ].filter((fact): fact is string[] => Boolean(fact[1]));
  const reports = status.reports.map((report) => ({ ...report, intact: !status.damaged_reports.includes(report.id) }));
  return paragraphs(table(facts, 2), reports.length > 0 && reportsText(reports));
}
