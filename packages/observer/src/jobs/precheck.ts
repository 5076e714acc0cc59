import { fingerprint, type Job } from '@jobcache/observer-store';
import type { Observer } from '../observer.js';
import { evidenceOf } from '../reading/evidence.js';
import { alertsOf } from './alerts.js';
import { payloadOf } from './payload.js';
import { anomalyOf, promptDue, reasonsDue } from './schedule.js';

const JOB_EVIDENCE_HOURS = 336;

export type Precheck =
  | { wake_agent: boolean; recovery: boolean; data: { job: Job } }
  | { wake_agent: false; recovery: false; data: { reason: 'no_analysis_due' } }
  | { wake_agent: false; data: { reason: 'herdr_snapshot_unavailable' | 'observer_disabled' } };

/** Decides from the last sample whether to wake the observer. A new job is saved before anything is sent. */
export function precheck(observer: Observer): Precheck {
  const { store } = observer;
  const now = observer.now();
  return store.write((): Precheck => {
    const config = store.get('config');
    const current = store.get('current');
    if (!config?.enabled) return { wake_agent: false, data: { reason: 'observer_disabled' } };
    if (!current?.healthy) return { wake_agent: false, data: { reason: 'herdr_snapshot_unavailable' } };

    let job = store.pendingJob();
    if (!job) {
      const reasons = reasonsDue(current, store.get('schedule'), config.started_at, now);
      if (reasons.length === 0) return { wake_agent: false, recovery: false, data: { reason: 'no_analysis_due' } };
      const alerts = Object.values(alertsOf(current, now)).flat();
      job = {
        id: fingerprint([now, store.get('binding')?.identity]),
        created_at: now,
        reasons,
        data: payloadOf(evidenceOf(store, now, { hours: JOB_EVIDENCE_HOURS })),
        send_status: 'new',
        anomaly: anomalyOf(current),
        ...(alerts.length > 0 && { alerts }),
        schema_version: 1,
      };
      store.set('pending', job);
    }
    const due = promptDue(job, now);
    return { wake_agent: due !== undefined, recovery: due === 'recovery', data: { job } };
  });
}
