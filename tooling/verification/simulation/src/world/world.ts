import { Readable } from 'node:stream';
import { SourceError, type SourceResponse } from '@jobcache/adapters';
import { importObservation, observationOf, type Values } from '@jobcache/cache-kit';
import { type ReplayTally, replay } from '@jobcache/device-runtime';
import {
  type BoardRequest,
  DAY,
  HOUR,
  MINUTE,
  type Observation,
  SECOND,
  type Source,
  type SubmitResult,
} from '@jobcache/observation-schema';
import { Broker } from './broker.js';
import { Chance } from './chance.js';
import { type Conduct, Device } from './device.js';
import { Ledger } from './ledger.js';
import { Site, type SiteKind } from './site.js';
import { Timeline } from './timeline.js';
import { Trace } from './trace.js';
import { adminClient, deviceClient } from './wired-clients.js';

export interface WorldOptions {
  seed?: number;
  devices?: number;
  /** How many of the devices, drawn anew for each round, ask for work in it. */
  crew?: number;
  /** The least time between two rounds. */
  paceMs?: number;
  start?: number;
  /** A database to work on, in place of an empty one. */
  databaseUrl?: string;
}

export interface Capture {
  url: string;
  language: string | null;
  values: Values;
  /** When it was captured, if not now. */
  at?: number;
  rest?: Partial<Observation>;
}

interface Event {
  at: number;
  happen(): unknown;
}

const START = Date.UTC(2027, 0, 4);
const DEFAULTS = { seed: 1, devices: 4, crew: 4, paceMs: 5 * MINUTE, start: START };
/** The duties run between rounds, so they need rounds even when no task is due. */
const LONGEST_REST_MS = 2 * HOUR;
/** After rounds that found nothing, although something was due. */
const LONGEST_BACKOFF_MS = 30 * MINUTE;
const DUTY_DELAY_MS = MINUTE;
const BOOKING_MS = 5 * SECOND;
/** A round ends at the latest after this long, so that events and duties get their turn. */
const LONGEST_ROUND_MS = 10 * MINUTE;
/** A pass may grant leases that take no time, such as those that are handed back at once. */
const MAX_PASSES = 200;

/** Invented sites, a fleet and a broker, on one clock that jumps over the time in which nothing is due. */
export class World {
  readonly sites: Site[] = [];
  readonly devices: Device[] = [];
  readonly chance: Chance;
  readonly timeline: Timeline;
  readonly trace: Trace;
  readonly ledger: Ledger;
  /** Failures of the broker or of the runtime. They end the run. */
  readonly errors: Error[] = [];
  /** When each device that was ever stopped was first seen to be, by name. */
  readonly stopped = new Map<string, number>();
  /** The verifications that each device has lost, by name. */
  readonly losses = new Map<string, number>();
  /** Called after each round. */
  readonly watchers = new Set<() => Promise<unknown>>();
  broker!: Broker;
  readonly #options: typeof DEFAULTS;
  readonly #rota: Chance;
  #events: Event[] = [];
  #imports = 0;

  private constructor(options: WorldOptions) {
    this.#options = { ...DEFAULTS, ...options };
    this.chance = new Chance(this.#options.seed);
    this.#rota = this.chance.fork();
    this.timeline = new Timeline(this.#options.start);
    this.trace = new Trace(this.timeline.now);
    this.ledger = new Ledger(this.timeline.now, this.trace);
  }

  static async create(options: WorldOptions = {}): Promise<World> {
    const world = new World(options);
    const random = world.chance.fork().next;
    world.broker = await Broker.start({ now: world.timeline.now, random, url: options.databaseUrl });
    while (world.devices.length < world.#options.devices) await world.addDevice();
    return world;
  }

  get now(): number {
    return this.timeline.now();
  }

  async addDevice(conduct: Conduct = {}): Promise<Device> {
    const name = `device-${this.devices.length + 1}`;
    const { device_id } = await this.broker.call<{ device_id: string }>('POST', '/v1/admin/devices', { name });
    const device = new Device(this, name, device_id);
    device.conduct = conduct;
    this.devices.push(device);
    await device.start();
    return device;
  }

  /** A site that the broker does not know of yet. */
  addSite(name: string, kind: SiteKind, jobs = 0): Site {
    const site = new Site(name, kind, this.timeline.now, this.trace);
    while (site.jobs.length < jobs) site.post();
    this.sites.push(site);
    return site;
  }

  /** Adds the site's board as a source, or queues its pages by hand if it has none. */
  async crawl(site: Site, pace: Pick<BoardRequest, 'fetch_interval_ms'> = {}): Promise<Site> {
    if (site.kind === 'pages') await this.operate('POST', '/tasks', { urls: site.ads.map(({ url }) => url) });
    else {
      const adapter = site.kind === 'feed' ? 'recruitee' : 'sitemap';
      site.source_id = (
        await this.operate<Source>('POST', '/boards', { url: site.listingUrl, adapter, ...pace })
      ).source_id;
    }
    return site;
  }

  /** An operator's request. */
  operate<Reply>(method: 'GET' | 'POST' | 'DELETE', path: string, body?: object): Promise<Reply> {
    if (method !== 'GET') this.trace.note(`the operator sends ${method} ${path}`);
    return this.broker.call(method, `/v1/admin${path}`, body);
  }

  /** Submits what a workspace captured, as the drainer does. */
  async import({ url, language, values, at = this.now, rest }: Capture): Promise<SubmitResult> {
    const observation = observationOf(url, values, { language, ...rest });
    const result = await importObservation(this.broker.database, ++this.#imports, observation, at);
    const outcome = result.status === 'accepted' ? result.outcome : result.error.code;
    this.trace.note(`import from ${this.trace.timeOf(at)} ${outcome}: [${language}] ${JSON.stringify(values)}`, url);
    return result;
  }

  /** Loads Observations as `jobcache-device replay` does, with a device of its own. */
  async replay(observations: readonly Observation[]): Promise<ReplayTally> {
    const admin = adminClient(({ method, path, body }) => this.broker.call(method, path, body));
    const { device_id } = await admin.registerDevice('replay of ads.jsonl');
    const device = deviceClient(({ path, body }) => this.broker.callAs(device_id, path, body));
    const lines = observations.map((observation) => Buffer.from(`${JSON.stringify(observation)}\n`));
    return replay(Readable.from(lines), { admin, device });
  }

  /** A device's request to a site. None leaves the process. */
  fetch(url: string, device: Device): SourceResponse {
    const { origin, pathname } = new URL(url);
    const site = this.sites.find((candidate) => candidate.origin === origin);
    if (!site) throw new SourceError('network_error', 'There is no such site');
    const { status = 200, headers = {}, body = '' } = site.answer(pathname, device.name, device.conduct);
    return { url, status, headers, body: Buffer.from(body) };
  }

  /** Has this happen between two rounds, once the time has come. */
  after(ms: number, happen: () => unknown): void {
    this.#events = [...this.#events, { at: this.now + ms, happen }].sort((a, b) => a.at - b.at);
  }

  /** Lets this much time pass, or less if `until` comes true after a round. */
  async run(ms: number, until?: () => boolean | Promise<boolean>): Promise<void> {
    const end = this.now + ms;
    for (let restMs = this.#options.paceMs; this.now < end; ) {
      const worked = await this.round();
      if (await until?.()) return;
      restMs = Math.max(this.#options.paceMs, worked ? 0 : Math.min(2 * restMs, LONGEST_BACKOFF_MS));
      await this.#rest(this.now + restMs, Math.min(this.now + LONGEST_REST_MS, end));
    }
    await this.broker.runDuties();
  }

  /** Jumps to when a task is due, through the events on the way. What has just happened gives the duties work first. */
  async #rest(earliest: number, latest: number): Promise<void> {
    for (let dutiesAt = this.now + DUTY_DELAY_MS; ; ) {
      const dueAt = Math.min(Math.max(await this.broker.nextDue(), earliest), latest);
      const eventAt = this.#events[0]?.at ?? Infinity;
      if (dueAt > earliest && dutiesAt < Math.min(dueAt, eventAt)) {
        this.timeline.jumpTo(dutiesAt);
        await this.broker.runDuties();
        dutiesAt = Infinity;
      } else if (eventAt <= dueAt) {
        this.timeline.jumpTo(eventAt);
        await this.#events.shift()?.happen();
        dutiesAt = Math.min(dutiesAt, this.now + DUTY_DELAY_MS);
      } else return this.timeline.jumpTo(dueAt);
    }
  }

  /** Lets this much time pass with every device switched off. The broker does its duties each day. */
  async idle(ms: number): Promise<void> {
    for (const end = this.now + ms; this.now < end; await this.broker.runDuties())
      this.timeline.jumpTo(Math.min(this.now + DAY, end));
  }

  /** A round of this device alone, while the others are live but too slow. */
  async roundOf(device: Device): Promise<void> {
    for (const other of this.devices) await other.heartbeat();
    await this.round([device]);
  }

  /** A crew asks for leases and answers them until none is left. Resolves to whether there were any. */
  async round(crew: readonly Device[] = this.#drawCrew()): Promise<boolean> {
    const { ledger, timeline, broker } = this;
    const [start, before] = [this.now, ledger.granted];
    await broker.runDuties();
    // Real devices would have asked in the last seconds, so the broker knows that they are live.
    for (const device of crew) await device.heartbeat();
    const order = this.#rota.someOf(crew, crew.length);
    for (let pass = 0, idle = 0; idle < order.length && pass < MAX_PASSES; pass++) {
      if (this.now - start > LONGEST_ROUND_MS || (await broker.nextDue()) > this.now + BOOKING_MS) break;
      const granted = ledger.granted;
      order[pass % order.length]?.poll();
      await timeline.settle();
      idle = ledger.granted === granted ? idle + 1 : 0;
    }
    if (this.errors[0]) throw this.errors[0];
    if (ledger.granted > before) await this.#noteTrust();
    for (const watch of this.watchers) await watch();
    return ledger.granted > before;
  }

  #drawCrew(): Device[] {
    const online = this.devices.filter((device) => device.online);
    return [...new Set([...this.#rota.someOf(online, this.#options.crew), ...online.filter(({ eager }) => eager)])];
  }

  async #noteTrust(): Promise<void> {
    const devices = this.broker.database.kysely.selectFrom('devices');
    for (const device of await devices.select(['name', 'verification_loss_count', 'suspended_until']).execute()) {
      const { name, verification_loss_count: losses } = device;
      if (losses !== (this.losses.get(name) ?? 0)) this.trace.note(`${name} stands at ${losses} losses`);
      this.losses.set(name, losses);
      if (!device.suspended_until || this.stopped.has(name)) continue;
      this.stopped.set(name, this.now);
      this.trace.note(`${name} is stopped`);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.devices.map((device) => device.stop()), this.timeline.settle()]);
    await this.broker.close();
  }
}
