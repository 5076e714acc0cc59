import {
  type Agent,
  type Current,
  DAY_SECONDS,
  fingerprint,
  HOUR_SECONDS,
  type Job,
  type MetaRecords,
} from '@jobcache/observer-store';
import { alertsOf } from './alerts.js';

const WEEK_SECONDS = 7 * DAY_SECONDS;
const PERIOD_SECONDS = 4 * HOUR_SECONDS;
const STALL_SECONDS = 10 * 60;
const COOLDOWN_SECONDS = 15 * 60;
const STALE_SECONDS = 30 * 60;

export const WEEKLY_REASON = 'weekly_report_due';

const isForeman = (agent: Agent): boolean => agent.role === 'foreman';
const keysOf = (agents: Agent[]): string[] => agents.map(({ key }) => key).sort();
const othersIn = (agents: Agent[], status: Agent['status']): Agent[] =>
  agents.filter((agent) => agent.role !== 'observer' && agent.status === status);

export function isStalled(agents: Agent[], hasOpenWork: boolean): boolean {
  const working = othersIn(agents, 'working');
  if (othersIn(agents, 'idle').length < 2) return false;
  return working.length === 0 ? hasOpenWork : working.length === 1 || working.every(isForeman);
}

/** Names the fleet's situation, so that the same one is not analysed again and again. */
export function anomalyOf({ agents, duplicates = [] }: Current): string {
  const idle = othersIn(agents, 'idle').filter((agent) => !isForeman(agent));
  return fingerprint({ coordinators: keysOf(agents.filter(isForeman)), idle: keysOf(idle), duplicates });
}

function stallReasonOf(working: Agent[]): string {
  if (working.length === 0) return 'idle_factory_with_open_work_check';
  return working.some(isForeman) ? 'coordinator_only_activity_check' : 'single_active_agent_check';
}

/** Why an analysis is due now. Empty if none is. */
export function reasonsDue(
  current: Current,
  schedule: MetaRecords['schedule'] | undefined,
  startedAt: number,
  now: number,
): string[] {
  const sinceAnalysis = now - (schedule?.last_analysis ?? startedAt);
  const working = othersIn(current.agents, 'working');
  const fresh = anomalyOf(current) !== schedule?.last_anomaly || sinceAnalysis >= PERIOD_SECONDS;
  const mayCheck = fresh && sinceAnalysis >= COOLDOWN_SECONDS;
  const { blocked, quota } = alertsOf(current, now);
  // A fleet at rest spends nothing, so a reading that was analysed is not brought up again.
  const mayRepeat = sinceAnalysis >= PERIOD_SECONDS && working.length + blocked.length > 0;
  const isDue = (alerts: string[]): boolean =>
    sinceAnalysis >= COOLDOWN_SECONDS && alerts.some((alert) => mayRepeat || !schedule?.last_alerts?.includes(alert));
  const conditions: [string, boolean][] = [
    [WEEKLY_REASON, now - (schedule?.last_weekly ?? startedAt) >= WEEK_SECONDS],
    ['periodic_open_ended_analysis', sinceAnalysis >= PERIOD_SECONDS && working.length > 0],
    [stallReasonOf(working), mayCheck && now - (current.stall_since ?? now) >= STALL_SECONDS],
    ['duplicate_session_binding_check', mayCheck && Boolean(current.duplicates?.length)],
    ['blocked_workers_check', isDue(blocked)],
    ['quota_nearly_spent_check', isDue(quota)],
  ];
  return conditions.filter(([, met]) => met).map(([reason]) => reason);
}

const isStale = (job: Job, now: number): boolean => now - (job.last_wake_at ?? job.created_at) >= STALE_SECONDS;

/** A job gets one wake and one reconciliation, so that recovery never becomes a polling loop. */
export function promptDue(job: Job, now: number): 'wake' | 'recovery' | undefined {
  if (job.send_status === 'new') return 'wake';
  return isStale(job, now) && !job.recovery ? 'recovery' : undefined;
}

/** A notice costs no model turn, so it is repeated: daily, or sooner if Herdr said that it showed none. */
export function attentionDue(job: Job, now: number): boolean {
  if (!job.attention) return isStale(job, now);
  return now - job.attention.at >= (job.attention.not_shown ? STALE_SECONDS : DAY_SECONDS);
}
