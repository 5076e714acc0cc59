import assert from 'node:assert/strict';
import { addDevice, importObservation } from '@jobcache/cache-kit';
import { connectDatabase, migrate } from '@jobcache/database';
import { pruneSessions } from '@jobcache/devices';
import type { Lease } from '@jobcache/observation-schema';
import { putSource } from '@jobcache/sources';
import { expireDisputes } from '@jobcache/submit';
import { enqueueTasks } from '@jobcache/tasks';
import { drawPages, HOSTS, type Page } from './boards.js';
import { Chance, DAY, HOUR, MINUTE, SECOND } from './chance.js';
import { Clock } from './clock.js';
import { type Run, Tally } from './figures.js';
import { type Conduct, envelopeOf, FleetDevice, type World } from './fleet-device.js';
import { Device } from './model.js';
import { Referee, type Report } from './referee.js';
import type { Scenario } from './scenarios.js';

const START = Date.UTC(2027, 0, 4);
/** Each hour, devices ask in turn until this many in a row get nothing. */
const IDLE_POLLS = 3;
const POLL_GAP_MS = 10 * SECOND;
const SAMPLE_CHANCE = 0.2;
/** The mean time from a user's capture of a page to its drained command. */
const IMPORT_LAG_MS = 10 * MINUTE;
const REDRAIN_CHANCE = 0.2;

function conductsOf({ devices, liars, lieChance }: Scenario, settledAt: number): Conduct[] {
  const honest = Object.entries(devices).flatMap(([kind, count]) => Array(count).fill({ kind }));
  const lying = liars.map((lie, index): Conduct => {
    const record = { sleeper: index % 2 === 1, observations: 0, lies: 0, stopped: false };
    return { kind: 'liar', lie, lieChance, from: record.sleeper ? settledAt : START, record };
  });
  return [...honest, ...lying];
}

class Simulation {
  readonly #fleet: FleetDevice[] = [];
  readonly #tallies = { start: new Tally(), settled: new Tally() };
  readonly #unlisted: Page[];
  readonly #listed: Page[] = [];
  readonly #commands: Report[] = [];
  readonly #settledAt: number;
  #nextImportAt = START;
  #hadOutage = false;

  constructor(
    readonly world: World,
    readonly scenario: Scenario,
  ) {
    this.#unlisted = [...world.pages.values()];
    this.#settledAt = START + (scenario.days * DAY) / 3;
  }

  get #tally(): Tally {
    return this.#tallies[this.world.clock.time < this.#settledAt ? 'start' : 'settled'];
  }

  async run(): Promise<Run> {
    const { database, clock, chance, referee } = this.world;
    const { days, refreshMs } = this.scenario;
    await putSource(database, { name: 'boards', hosts: HOSTS, refresh_ms: refreshMs });
    for (const [index, conduct] of conductsOf(this.scenario, this.#settledAt).entries()) {
      const device = new FleetDevice(this.world, await addDevice(database, `${conduct.kind} ${index}`), conduct);
      referee.model.devices.set(device.id, new Device());
      this.#fleet.push(device);
    }

    for (let hour = 1; hour <= days * 24; hour++) {
      if (clock.time > START + hour * HOUR) continue;
      if (chance.happens(SAMPLE_CHANCE)) this.#sample(Math.max(clock.time, START + hour * HOUR - chance.below(HOUR)));
      clock.advanceTo(START + hour * HOUR);
      await this.#expireDisputes();
      if (hour % 24 === 0) await referee.audit(database);
      await this.#listNewPages();
      await this.#drainImports();
      await this.#workUntilIdle();
    }

    // With nobody left to verify, every dispute still ends.
    clock.advanceTo(clock.time + DAY);
    await this.#expireDisputes();
    await referee.audit(database);
    assert.equal(referee.model.disputes.size, 0, 'a verification never ended');
    const stopped = this.#fleet.filter((device) => this.#stoppedUntil(device) > 0);
    return {
      ...this.#tallies,
      liars: this.#fleet.flatMap(({ conduct }) => (conduct.kind === 'liar' ? conduct.record : [])),
      honestStopped: stopped.filter(({ conduct }) => conduct.kind !== 'liar').length,
      paths: referee.paths,
    };
  }

  #stoppedUntil({ id }: FleetDevice): number {
    return this.world.referee.model.devices.get(id)?.stoppedUntil ?? 0;
  }

  async #expireDisputes(): Promise<void> {
    const { database, referee, clock } = this.world;
    while (await expireDisputes(database));
    referee.model.expireDisputes(clock.time);
  }

  /** The model's cells stand for the database's, which each audit shows to be the same. */
  #sample(time: number): void {
    const { referee, pages, lies } = this.world;
    for (const [url, ad] of referee.model.ads) {
      const page = pages.get(url) as Page;
      this.#tally.sample(ad, page.read(time), page.rolls, (key, value) => lies.has(`${url} ${key} ${value}`));
    }
  }

  async #listNewPages(): Promise<void> {
    const { database, clock } = this.world;
    const opened = this.#unlisted.splice(0, this.#unlisted.findLastIndex((page) => page.opensAt <= clock.time) + 1);
    this.#listed.push(...opened);
    if (opened.length > 0) await enqueueTasks(database, { urls: opened.map((page) => page.url) });
  }

  async #drainImports(): Promise<void> {
    const { database, clock, chance, referee } = this.world;
    const sequences: number[] = [];
    for (; this.#nextImportAt <= clock.time; this.#nextImportAt += chance.wait(this.scenario.importMs)) {
      const observedAt = clock.time - chance.wait(IMPORT_LAG_MS);
      const open = this.#listed.filter((page) => page.opensAt <= observedAt && observedAt < page.closesAt);
      if (open.length === 0) continue;
      const page = chance.oneOf(open);
      const sequence = this.#commands.push({ url: page.url, cells: page.read(observedAt), observedAt });
      sequences.push(sequence);
      // A drainer that died before it finished a command drains it again.
      if (chance.happens(REDRAIN_CHANCE)) sequences.push(Math.max(1, sequence - chance.below(10)));
    }
    const drained = sequences.map(async (sequence) => {
      const report = this.#commands[sequence - 1] as Report;
      return { sequence, report, result: await importObservation(database, sequence, envelopeOf(report)) };
    });
    for (const { sequence, report, result } of await Promise.all(drained)) {
      referee.imported(sequence, report, result, clock.time);
    }
  }

  async #workUntilIdle(): Promise<void> {
    const { clock, chance, delayed } = this.world;
    const outage = this.scenario.outage && !this.#hadOutage && clock.time >= this.#settledAt;
    const asked = new Set<FleetDevice>();
    for (let idle = 0; idle < IDLE_POLLS; ) {
      const waiting = this.#fleet.filter((device) => !asked.has(device));
      if (waiting.length === 0) break;
      const device = chance.oneOf(waiting);
      asked.add(device);
      clock.advanceTo(clock.time + POLL_GAP_MS);
      const late = delayed.splice(0);
      const leases = await device.lease();
      await this.#count(device, leases);
      for (const submit of late) await submit();
      if (leases.length > 0) {
        await device.work(leases);
        asked.clear();
        idle = 0;
        if (outage && this.world.referee.model.disputes.size > 0) return this.#sitOutOutage();
      } else if (clock.time >= this.#stoppedUntil(device)) idle++;
      for (const liar of this.#fleet) {
        if (liar.conduct.kind === 'liar') liar.conduct.record.stopped = this.#stoppedUntil(liar) > 0;
      }
    }
    for (const submit of delayed.splice(0)) await submit();
  }

  async #sitOutOutage(): Promise<void> {
    const { database, clock, delayed } = this.world;
    this.#hadOutage = true;
    delayed.length = 0;
    clock.advanceTo(clock.time + DAY + HOUR);
    await pruneSessions(database);
    for (const device of this.#fleet) await device.restart();
  }

  /** A spot check is an ordinary lease, told apart only by the device that its task avoids. */
  async #count(device: FleetDevice, leases: readonly Lease[]): Promise<void> {
    if (leases.length === 0) return;
    const { kysely, seam, now } = this.world.database;
    const taskIds = leases.filter(({ kind }) => kind === 'observe').map(({ lease_id }) => lease_id.split('-')[0] ?? '');
    const spotChecks = await kysely
      .selectFrom('tasks')
      .select(['avoid', 'avoid_until'])
      .where(seam.anyOf('task_id', taskIds))
      .where('avoid', 'is not', null)
      .execute();
    for (const { avoid, avoid_until } of spotChecks) {
      assert(avoid !== device.id || now() >= (avoid_until ?? Infinity), 'a device checked its own write');
    }
    this.#tally.leases += leases.length;
    this.#tally.verifications += leases.length - taskIds.length;
    this.#tally.spotChecks += spotChecks.length;
  }
}

/** Runs a scenario on the empty database at `url`. Throws where the product and the model part ways. */
export async function simulate(scenario: Scenario, seed: number, url = 'sqlite::memory:'): Promise<Run> {
  const [clock, chance] = [new Clock(START), new Chance(seed)];
  const pages = new Map(drawPages(scenario, START, chance).map((page) => [page.url, page]));
  const database = await connectDatabase(url, { now: clock.now, random: new Chance(-seed).next });
  try {
    await migrate(database);
    const world = { database, clock, chance, pages, referee: new Referee(), lies: new Set<string>(), delayed: [] };
    return await new Simulation(world, scenario).run();
  } finally {
    await database.close();
  }
}
