import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import { DAY, HOUR, MINUTE } from '@jobcache/observation-schema';
import { ACCIDENTS, badLine } from '../world/accidents.js';
import type { Chance } from '../world/chance.js';
import type { Device } from '../world/device.js';
import { LANGUAGES } from '../world/job.js';
import { LIES, MISCHIEF } from '../world/lies.js';
import { Reader } from '../world/reader.js';
import type { Site } from '../world/site.js';
import { World } from '../world/world.js';
import { capture } from './imports.js';
import { LieMeter } from './lie-meter.js';
import { liveOn, postJob } from './site-life.js';
import { judge, type Verdict, workOf } from './verdict.js';

const DEVICES = 20;
const LIARS = 4;
const JOBS = { sitemap: 10, feed: 10, pages: 3 };
const JOB_LIFE_MS = 10 * DAY;
const FAULTS_MS = 3 * DAY;
const HEALING_MS = 2 * DAY;
/** A persistent liar goes on past the other faults until it is stopped. One that lasts this long has got away. */
const PERSISTENCE_MS = 20 * DAY;
const SEARCH_EVERY_MS = 8 * HOUR;
const IMPORTS = 6;

const CONDUCTS = { ...LIES, ...MISCHIEF };
const keysOf = <Key extends string>(object: Record<Key, unknown>): Key[] => Object.keys(object) as Key[];

/** The faults of one seed. All are drawn before the first round. */
class Mixture {
  readonly faults: string[] = [];
  readonly liars: Device[];
  readonly persistent: Device[] = [];
  /** Nobody can contradict a search chunk, so the operator revokes those who made some up. */
  readonly toRevoke: Device[] = [];
  readonly takenDown = new Set<string>();
  readonly #chance: Chance;
  readonly #boards: Site[];

  constructor(private readonly world: World) {
    const chance = world.chance.fork();
    this.#chance = chance;
    this.#boards = world.sites.filter(({ kind }) => kind !== 'pages');
    const [flaky, ...liars] = chance.someOf(world.devices, LIARS + 1) as [Device, ...Device[]];
    this.liars = liars;
    for (const liar of liars) this.#drawLiar(liar);
    flaky.conduct = badLine(chance.fork());
    for (const name of chance.someOf(keysOf(ACCIDENTS), chance.between(1, 4))) this.#drawAccident(name);
    for (let count = 0; count < IMPORTS; count++) this.#drawImport();
    if (chance.happens(0.1)) this.#drawLostBoard();
    if (chance.happens(0.15)) this.#drawPause();
    if (chance.happens(0.15)) this.#drawRestore();
    else if (chance.happens(0.2)) this.#drawTakedown();
  }

  /** Starts a fault at a random time, and ends it up to `longestMs` later, within the days of faults. */
  #during(
    fault: string,
    longestMs: number,
    begin: () => (() => unknown) | Promise<() => unknown>,
    about?: string,
  ): void {
    const { world } = this;
    const lengthMs = this.#chance.between(HOUR, longestMs);
    this.faults.push(fault);
    world.after(this.#chance.below(FAULTS_MS - lengthMs), async () => {
      world.trace.note(`${fault} begins`, about);
      const end = await begin();
      world.after(lengthMs, () => {
        world.trace.note(`${fault} ends`, about);
        return end();
      });
    });
  }

  #drawLiar(device: Device): void {
    const chance = this.#chance;
    const kind = chance.oneOf([...keysOf(LIES), ...keysOf(CONDUCTS)]);
    const rate = kind in LIES && chance.happens(0.5) ? 1 : chance.oneOf([0.1, 0.3, 0.6]);
    const conduct = CONDUCTS[kind](chance.fork(), rate);
    const fault = `${device.name}: ${kind} at ${rate}`;
    this.faults.push(fault);
    if (rate === 1) this.persistent.push(device);
    if (kind === 'support') this.toRevoke.push(device);
    this.world.after(chance.happens(0.5) ? 0 : chance.below(DAY), () => {
      this.world.trace.note(`${fault} begins`);
      device.conduct = conduct;
    });
  }

  #drawAccident(name: keyof typeof ACCIDENTS): void {
    const site = this.#chance.oneOf([...this.#boards, ...this.world.sites]);
    const distortion = ACCIDENTS[name](this.#chance.fork());
    const longestMs = this.#chance.oneOf([3 * HOUR, DAY, 2.5 * DAY]);
    this.#during(`${site.name}: ${name}`, longestMs, () => site.distort(distortion), site.origin);
  }

  #drawImport(): void {
    const { world } = this;
    const chance = this.#chance.fork();
    const afterMs = chance.below(FAULTS_MS);
    world.after(afterMs, () => {
      const site = chance.oneOf(world.sites);
      // On the site without a listing, a job that only this import tells of.
      const ads = site.kind === 'pages' && chance.happens(0.5) ? site.adsOf(site.post()) : site.ads;
      if (ads.length > 0) capture(world, chance, chance.oneOf(ads), FAULTS_MS - afterMs);
    });
  }

  /** The employer changes its ATS on the first day, and nothing of the old one answers again. */
  #drawLostBoard(): void {
    const site = this.#chance.oneOf(this.#boards);
    this.faults.push(`${site.name}: gone for good`);
    this.world.after(this.#chance.below(DAY), () => {
      for (const job of site.jobs) site.close(job);
      site.isGone = true;
    });
  }

  #drawPause(): void {
    const { world } = this;
    const { name, source_id } = this.#chance.oneOf(this.#boards);
    this.#during(`${name}: paused`, 2 * DAY, async () => {
      await world.operate('POST', `/sources/${source_id}/pause`);
      return () => world.operate('POST', `/sources/${source_id}/resume`);
    });
  }

  #drawRestore(): void {
    const { world } = this;
    const lone = world.sites.filter(({ kind }) => kind === 'pages');
    this.#during('history that a restore loses', DAY, async () => {
      const backup = await world.broker.backUp();
      return async () => {
        await world.broker.restore(backup);
        // What only a lost import told of is lost with it. The operator queues such pages again, and resumes sources.
        for (const site of lone) await world.crawl(site);
        for (const { source_id } of this.#boards) await world.operate('POST', `/sources/${source_id}/resume`);
      };
    });
  }

  #drawTakedown(): void {
    const { world } = this;
    const chance = this.#chance.fork();
    this.faults.push('a takedown');
    world.after(chance.between(DAY, FAULTS_MS), async () => {
      const site = chance.oneOf(this.#boards);
      const job = chance.oneOf(site.jobs);
      const url = job && site.urlOf(job);
      const reader = new Reader(world.broker);
      const ads = (await reader.export()).filter(({ role_id }) => url && role_id === roleIdFromUrl(url));
      for (const { ad_id } of ads) await world.operate('POST', `/ads/${ad_id}/take-down`, { reason: 'Asked for' });
      // The whole job is gone, also in a language that it is given later.
      for (const language of ads[0] ? LANGUAGES : []) this.takenDown.add(adIdFromUrl(url, language));
    });
  }
}

/** Three days of a seeded mixture of faults on small sites, and then two days of honest crawling. */
export async function runMixture(seed: number, explain?: string): Promise<Verdict> {
  const world = await World.create({ seed, devices: DEVICES, paceMs: 30 * MINUTE });
  try {
    const chance = world.chance.fork();
    for (const kind of keysOf(JOBS)) {
      const site = world.addSite(kind, kind);
      while (site.jobs.length < JOBS[kind]) postJob(site, chance);
      // Turns at a host are a quarter of a run's cost, so most seeds lift the limit.
      await world.crawl(site, chance.happens(0.3) ? {} : { fetch_interval_ms: 0 });
    }
    const lives = world.sites.map((site) => liveOn(world, site, JOB_LIFE_MS));
    const { faults, liars, persistent, toRevoke, takenDown } = new Mixture(world);
    const reader = new Reader(world.broker);
    const meter = new LieMeter(world, reader, new Set(liars.map(({ device_id }) => device_id)));
    // So that the search index follows the faults too, and is not built once at the end.
    for (let ms = 0; ms < FAULTS_MS + HEALING_MS; ms += SEARCH_EVERY_MS) world.after(ms, () => reader.search());
    await world.run(FAULTS_MS);
    const figures = { cells: meter.stop(), ...workOf(world) };

    for (const device of world.devices) if (!persistent.includes(device)) device.conduct = {};
    const allStopped = (): boolean => persistent.every(({ name }) => world.stopped.has(name));
    // One device in twenty could wait for days for its next chance at sites this small.
    for (const device of persistent) device.eager = true;
    if (!allStopped()) await world.run(PERSISTENCE_MS, allStopped);
    for (const device of persistent) Object.assign(device, { conduct: {}, eager: false });
    for (const { device_id } of toRevoke) await world.operate('POST', `/devices/${device_id}/revoke`);
    for (const end of lives) end();
    world.trace.note('all faults have ended');
    await world.run(HEALING_MS);
    return { faults, ...figures, ...(await judge({ world, reader, liars, persistent, takenDown, explain })) };
  } finally {
    await world.close();
  }
}
