import type { Adapter } from '@jobcache/adapters';
import type { Lease } from '@jobcache/observation-schema';
import { Backlog, MIN_POLL_MS } from './backlog.js';
import type { DeviceClient } from './broker-client.js';
import { BrokerError } from './broker-connection.js';
import { type Clock, SYSTEM_CLOCK } from './clock.js';
import { Embedder, type EmbeddingOptions } from './embedder.js';
import { Evidence } from './evidence.js';
import { HeldLeases } from './held-leases.js';
import { Outbox } from './outbox.js';
import type { Readers } from './readers.js';
import { PRODUCT_TOKEN } from './robots.js';
import { runnersOf } from './runners.js';
import type { HttpOptions, SiteTransport } from './site-http.js';
import { Sites } from './sites.js';
import { type DeviceStatus, type Notify, noticeOf } from './status.js';
import { Uploader } from './uploader.js';
import { Worker } from './worker.js';

const DEFAULT_CONCURRENCY = 16;
/** About a second of work at full speed, so that fetching does not run dry while the broker commits a batch. */
const LEASES_PER_SLOT = 32;
/** Booking only a little ahead leaves a host's turns to other devices, and loses few of them in a stop. */
const BOOKING_MS = 5_000;
const DEFAULT_POLL_MS = 2_000;
const DEFAULT_RENEW_MS = 30_000;

export interface DeviceOptions extends Omit<HttpOptions, 'userAgent'> {
  client: DeviceClient;
  /** Besides the built-in ones. */
  adapters?: readonly Adapter[];
  /** Requests at once, across all hosts. */
  concurrency?: number;
  /** Threads that read ads and listings in place of this one. Whoever made them closes them. */
  readers?: Readers;
  /** For the User-Agent: the program's version, and a URL or address at which sites can reach the operator. */
  version?: string;
  contact?: string;
  embeddings?: EmbeddingOptions;
  /** The longest that an idle device waits before it asks again. */
  pollMs?: number;
  renewMs?: number;
  /** Stops once the broker has no lease to give. */
  untilIdle?: boolean;
  /** Stops the device: it submits what it has read, and hands its other leases back. */
  signal?: AbortSignal;
  /** In place of the system's time and of HTTP, for a simulation. A transport does its own checks of addresses. */
  clock?: Clock;
  transport?: SiteTransport;
  onNotice?: Notify;
  /** Called once the session is open, with a status that is kept up to date. */
  onStart?: (status: Readonly<DeviceStatus>, deviceId: string) => void;
}

function userAgentOf({ version, contact }: DeviceOptions): string {
  if (contact && !/^[ -'*-~]+$/.test(contact)) throw new Error('The contact must be a URL or an address, in ASCII');
  return `${PRODUCT_TOKEN}${version ? `/${version}` : ''} (job ad cache${contact ? `; +${contact}` : ''})`;
}

/**
 * Leases tasks and answers them until it is stopped. It outlasts a broker that goes away, and rejects only if the
 * first session cannot be opened or its token is refused.
 */
export async function runDevice(options: DeviceOptions): Promise<DeviceStatus> {
  const { client, readers, signal, untilIdle, clock = SYSTEM_CLOCK, onNotice: notify = () => {} } = options;
  const { concurrency = DEFAULT_CONCURRENCY, pollMs = DEFAULT_POLL_MS, renewMs = DEFAULT_RENEW_MS } = options;
  const adapters = await runnersOf(options.adapters ?? [], readers);
  const leases = new HeldLeases(client, clock);
  const counts = { requests: 0, not_modified: 0, listings: 0, outcomes: {}, failed: 0, handed_back: 0 };
  const status: DeviceStatus = {
    ...counts,
    get holding() {
      return leases.size;
    },
  };
  const sites = new Sites(client, { ...options, clock, concurrency, userAgent: userAgentOf(options) }, (response) => {
    status.requests += 1;
    if (response.status === 304) status.not_modified += 1;
  });
  const channel = { client, clock, expectsMore: () => sites.turns.isFetching || Boolean(readers?.isReading) };
  const evidence = new Evidence(new Uploader(channel), options.embeddings && new Embedder(options.embeddings), notify);
  const outbox = new Outbox(channel);
  const worker = new Worker({ client, outbox, adapters, leases, sites, evidence, status, notify });
  const backlog = new Backlog(clock, concurrency * LEASES_PER_SLOT);

  const openSession = (): ReturnType<DeviceClient['openSession']> =>
    client.openSession(adapters.map(({ name, version }) => ({ name, version })));
  let session = await openSession();
  options.onStart?.(status, session.device_id);

  /** Undefined if the broker could not be asked. */
  async function askForLeases(within_ms: number | undefined): Promise<Lease[] | undefined> {
    try {
      const max = backlog.room;
      const busy_origins = backlog.busyOrigins((origin) => sites.turns.isUnlimited(origin));
      return await client.lease({ session_id: session.session_id, max, held: false, within_ms, busy_origins });
    } catch (error) {
      if (!(error instanceof BrokerError) || error.status === 401 || error.status === 403) throw error;
      if (error.code === 'unknown_session') session = await openSession().catch(() => session);
      else notify(noticeOf(error, 'failed'));
      return undefined;
    }
  }

  const stopRenewing = clock.every(renewMs, () =>
    leases.renew(session.session_id, renewMs).catch((error) => notify(noticeOf(error, 'failed'))),
  );
  const onStop = (): void => {
    leases.abortAll();
    backlog.wake();
  };
  signal?.addEventListener('abort', onStop);
  try {
    for (let restMs = MIN_POLL_MS; !signal?.aborted; ) {
      const idle = backlog.jobs.size === 0;
      let granted = backlog.room > 0 ? await askForLeases(BOOKING_MS) : undefined;
      // A slow host's next turn may lie beyond the usual booking.
      if (untilIdle && idle && granted?.length === 0) granted = await askForLeases(undefined);
      if (untilIdle && idle && granted?.length === 0) break;
      for (const lease of granted ?? []) backlog.add(lease, (onRead) => worker.work(lease, session.session_id, onRead));
      restMs = granted?.length ? MIN_POLL_MS : Math.max(Math.min(2 * restMs, pollMs), MIN_POLL_MS);
      if (!signal?.aborted) await backlog.rest(restMs);
    }
  } finally {
    signal?.removeEventListener('abort', onStop);
    leases.abortAll();
    await Promise.all(backlog.jobs);
    stopRenewing();
    await sites.close();
  }
  return { ...status };
}
