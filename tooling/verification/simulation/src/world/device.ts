import { BrokerError, runDevice } from '@jobcache/device-runtime';
import {
  type Device as DeviceRecord,
  type Lease,
  type LeaseRequest,
  type Observation,
  type SubmitRequest,
  type SubmitResult,
  VALUES_NEEDED,
} from '@jobcache/observation-schema';
import type { Distortion } from './site.js';
import { type Call, deviceClient, type Send } from './wired-clients.js';
import type { World } from './world.js';

/** How a device departs from the real runtime: in what it takes a site to say, or in what it tells the broker. */
export interface Conduct extends Distortion {
  /** Alters an Observation on its way out. */
  observation?(observation: Observation, lease: Lease): void;
  /** Makes any request in the runtime's place. */
  call?(call: Call, send: Send): Promise<unknown>;
}

/** The real runtime with the real adapters. Each time that it asks for leases, its request waits until `poll`. */
export class Device {
  conduct: Conduct = {};
  /** Whether it takes part in rounds. */
  online = true;
  /** Whether it takes part in every round, and not only when it is drawn. */
  eager = false;
  #stopping = new AbortController();
  #running: Promise<unknown> = Promise.resolve();
  #sessionId = '';
  #release: (() => void) | undefined;

  constructor(
    private readonly world: World,
    readonly name: string,
    readonly device_id: string,
  ) {}

  /** The runtime first loads its adapters, in real time, so this waits for its first call before the timeline moves. */
  async start(): Promise<void> {
    const { timeline, trace } = this.world;
    this.#stopping = new AbortController();
    let onCall: () => void;
    const called = new Promise<void>((resolve) => {
      onCall = resolve;
    });
    this.#running = runDevice({
      client: deviceClient((call) => {
        onCall();
        return this.#call(call);
      }),
      clock: timeline,
      pollMs: 0,
      signal: this.#stopping.signal,
      transport: { send: async ({ url }) => this.world.fetch(url, this), close: async () => {} },
    }).catch((error) => {
      if (!(error instanceof BrokerError)) this.world.errors.push(error);
      trace.note(`${this.name} exits: ${error.message}`);
    });
    await Promise.race([called, this.#running]);
    await timeline.settle();
  }

  /** Lets its waiting request for leases through. */
  poll(): void {
    this.#release?.();
  }

  /** Shows the broker that it is live, and takes no work. */
  async heartbeat(): Promise<void> {
    const body = { session_id: this.#sessionId, lease_ids: [] };
    await this.send({ method: 'POST', path: '/v1/leases/renew', body }).catch(async (error: BrokerError) => {
      // The broker forgets an idle session.
      if (error.code !== 'unknown_session') return;
      await Promise.all([this.stop(), this.world.timeline.settle()]);
      await this.start();
    });
  }

  /** Resolves once the timeline has settled. */
  stop(): Promise<unknown> {
    this.#stopping.abort();
    this.poll();
    return this.#running;
  }

  /** As the operator sees it. */
  record(): Promise<DeviceRecord> {
    return this.world.broker.call('GET', `/v1/admin/devices/${this.device_id}`);
  }

  async #call<Reply>(call: Call): Promise<Reply> {
    if (call.path === '/v1/leases') {
      this.#sessionId = (call.body as LeaseRequest).session_id;
      await new Promise<void>((resolve) => {
        this.#release = resolve;
      });
      if (this.#stopping.signal.aborted) return { leases: [] } as Reply;
      // The backlog that it had when it asked has been worked off since.
      Object.assign(call.body, { busy_origins: [] });
    }
    const { observation, call: instead } = this.conduct;
    const send = (sent: Call): Promise<unknown> => (instead ? instead(sent, this.send) : this.send(sent));
    if (call.path !== '/v1/observations' || !observation) return send(call) as Promise<Reply>;

    // A bare confirmation holds nothing to alter, so the runtime is asked for the values.
    const body = call.body as SubmitRequest;
    const items = body.items.filter((item) => item.observation);
    for (const item of items) observation(item.observation as Observation, this.world.ledger.leaseOf(item.lease_id));
    const reply = items.length > 0 ? await send({ ...call, body: { ...body, items } }) : { results: [] };
    const { results } = reply as { results: SubmitResult[] };
    const unconfirmed = { status: 'refused', error: VALUES_NEEDED };
    return { results: body.items.map((item) => results[items.indexOf(item)] ?? unconfirmed) } as Reply;
  }

  /** A request in this device's name. */
  readonly send: Send = <Reply>(call: Call) => {
    const { timeline, broker, ledger, errors } = this.world;
    return timeline.inLine(async () => {
      try {
        const reply = await broker.callAs<Reply>(this.device_id, call.path, call.body);
        ledger.record(this, call, reply as object);
        return reply;
      } catch (error) {
        if (!(error instanceof BrokerError)) errors.push(new Error(`${call.path} failed`, { cause: error }));
        throw error;
      }
    });
  };
}
