import type { Delivery } from '@jobcache/herdr-client';
import { canonicalJson, type Job, type Store } from '@jobcache/observer-store';
import { findObserver, ownershipRefusalOf } from '../identity.js';
import type { Observer } from '../observer.js';
import { attentionDue, promptDue } from './schedule.js';

// The texts are fixed: no job id or finding ever reaches a pane or a notification.
const PRIVACY = 'Keep your findings private, and do not coordinate, instruct or message other agents.';
const PROMPTS = {
  wake: `Observer evidence is ready. Invoke the herdr-observer skill to analyse it. ${PRIVACY}`,
  recovery: `An earlier analysis may be unfinished. Invoke the herdr-observer skill, read next, and finish that job once. ${PRIVACY}`,
};
export const NOTICE_TITLE = 'Herdr observer';
const ATTENTION_BODY = 'An analysis is still pending. Check the observer pane or its status.';

/** Changes the job if it is still the pending one: the observer may finish it before a reply arrives. */
function amend(store: Store, id: string, fields: Partial<Job>): void {
  store.write(() => {
    const job = store.pendingJob();
    if (job?.id === id) store.set('pending', { ...job, ...fields });
  });
}

/** Commits the intent to send, and returns the job as it was. After a crash the intent stays, and nothing is resent. */
function commitIntent(store: Store, intentOf: (job: Job) => Partial<Job> | undefined): Job | undefined {
  return store.write(() => {
    const job = store.pendingJob();
    const intent = job && store.get('config')?.enabled ? intentOf(job) : undefined;
    if (!job || !intent) return undefined;
    store.set('pending', { ...job, ...intent });
    return job;
  });
}

const statusOf = ({ outcome }: Delivery): 'sent' | 'unknown' => (outcome === 'sent' ? 'sent' : 'unknown');

async function callForAttention(observer: Observer): Promise<void> {
  const { store, herdr } = observer;
  const at = observer.now();
  const job = commitIntent(store, (pending) =>
    attentionDue(pending, at)
      ? { attention: { ...pending.attention, at, status: 'sending', not_shown: undefined } }
      : undefined,
  );
  if (!job) return;
  const delivery = await herdr.notify(NOTICE_TITLE, ATTENTION_BODY);
  const not_shown = delivery.outcome === 'refused' ? delivery.reason : undefined;
  amend(store, job.id, { attention: { ...job.attention, at, status: statusOf(delivery), not_shown } });
}

/** Prompts the exact idle observer if the job is due a prompt. Returns why not, if one was due and withheld. */
async function prompt(observer: Observer, job: Job): Promise<string | undefined> {
  const { store, herdr } = observer;
  const due = promptDue(job, observer.now());
  if (!due) return undefined;
  const roster = await herdr.roster();
  if (!roster) return 'herdr_unavailable';
  const binding = store.get('binding');
  const config = store.get('config');
  const agent = findObserver(roster, binding);
  if (!config?.enabled) return 'observer_disabled';
  if (!agent) return 'observer_missing';
  if (agent.status !== 'idle') return 'observer_busy';
  const refusal = await ownershipRefusalOf(observer, agent, config);
  if (refusal) return refusal.code;

  const at = observer.now();
  const receiptOf = (status: 'sending' | 'sent' | 'unknown'): Partial<Job> =>
    due === 'wake' ? { send_status: status } : { recovery: { at, status } };
  const before = commitIntent(store, (pending) => {
    const unchanged = pending.id === job.id && promptDue(pending, at) === due;
    const sameObserver = canonicalJson(store.get('binding')) === canonicalJson(binding);
    return unchanged && sameObserver ? { ...receiptOf('sending'), last_wake_at: at } : undefined;
  });
  if (!before) return undefined;

  const delivery = await herdr.prompt(agent.name, PROMPTS[due]);
  if (delivery.outcome !== 'refused') {
    amend(store, job.id, receiptOf(statusOf(delivery)));
    return undefined;
  }
  // Nothing was typed, so there is no uncertainty to preserve, and the next sample may try again.
  const { send_status, recovery, last_wake_at } = before;
  amend(store, job.id, { send_status, recovery, last_wake_at });
  return delivery.reason;
}

/** Sends what the pending job is due, and leaves word for `status` of a wake that had to wait. */
export async function deliver(observer: Observer): Promise<void> {
  const { store } = observer;
  await callForAttention(observer);
  const job = store.pendingJob();
  const reason = job && (await prompt(observer, job));
  const wake_withheld = job && reason ? { job_id: job.id, reason } : undefined;
  store.write(() => {
    const heartbeat = store.get('heartbeat');
    if (heartbeat && canonicalJson(heartbeat.wake_withheld) !== canonicalJson(wake_withheld)) {
      store.merge('heartbeat', { wake_withheld });
    }
  });
}
