import { roundedDollars } from '@jobcache/native-logs';
import { type Bin, fingerprint, type Metrics, type Store } from '@jobcache/observer-store';
import { addMetrics, hourOf, QUARTER_SECONDS } from '../metrics.js';

const MAX_PROFILES = 16;
const MAX_LOCATORS = 4;
const OVERFLOW_PROFILE = 'unattributed';

/** Whom a bin is about. */
export type Subject = Pick<Bin, 'key' | 'name' | 'provider' | 'role' | 'session_key' | 'task'>;
type Profile = Bin['profiles'][string];
type Locator = Bin['locators'][number];

/** What one sample adds to one bin. */
export class BinDelta {
  readonly metrics: Metrics = {};
  readonly profiles: Profile[] = [];
  readonly overflow: Metrics = {};
  readonly locators = new Map<string, Locator>();
  readonly quarterCosts = [0, 0, 0, 0];

  constructor(
    readonly subject: Subject,
    readonly hour: number,
  ) {}

  profile(model: string | null, effort: string | null): Metrics {
    const known = this.profiles.find((profile) => profile.model === model && profile.effort === effort);
    if (known) return known.metrics;
    // A bin keeps few profiles, so a log that names thousands must not make this search long.
    if (this.profiles.length === MAX_PROFILES) return this.overflow;
    const metrics = {};
    this.profiles.push({ model, effort, metrics });
    return metrics;
  }

  addCost(at: number, dollars: number): void {
    const quarter = Math.floor((at - this.hour) / QUARTER_SECONDS);
    this.quarterCosts[quarter] = (this.quarterCosts[quarter] ?? 0) + dollars;
  }

  locate(path: string, start: number, end: number): void {
    const known = this.locators.get(path);
    if (!known) this.locators.set(path, { path, start, end });
    else {
      known.start = Math.min(known.start, start);
      known.end = Math.max(known.end, end);
    }
  }
}

function addToProfile(bin: Bin, key: string, { model, effort, metrics }: Profile): void {
  bin.profiles[key] ??= { model, effort, metrics: {} };
  addMetrics(bin.profiles[key].metrics, metrics);
  addMetrics(bin.metrics, metrics);
}

function addOverflow(bin: Bin, metrics: Metrics): void {
  addToProfile(bin, OVERFLOW_PROFILE, { model: null, effort: null, metrics });
  addMetrics(bin.metrics, { profile_omissions: 1 });
}

function addProfile(bin: Bin, profile: Profile): void {
  const key = fingerprint({ model: profile.model, effort: profile.effort });
  // The last place is kept for the overflow.
  if (key in bin.profiles || Object.keys(bin.profiles).length < MAX_PROFILES - 1) addToProfile(bin, key, profile);
  else addOverflow(bin, profile.metrics);
}

function addLocator(bin: Bin, locator: Locator): void {
  const known = bin.locators.find(({ path }) => path === locator.path) ?? locator;
  const merged = { ...known, start: Math.min(known.start, locator.start), end: Math.max(known.end, locator.end) };
  bin.locators = [...bin.locators.filter((other) => other !== known), merged].slice(-MAX_LOCATORS);
}

/** Gathers a sample's additions in memory, so that each bin is written once however many records reach it. */
export class BinBatch {
  private readonly deltas = new Map<string, BinDelta>();

  get size(): number {
    return this.deltas.size;
  }

  of(subject: Subject, at: number): BinDelta {
    const hour = hourOf(at);
    const name = `${subject.key} ${hour} ${subject.role}\n${subject.task}`;
    const delta = this.deltas.get(name) ?? new BinDelta(subject, hour);
    this.deltas.set(name, delta);
    return delta;
  }

  add(subject: Subject, at: number, metrics: Metrics): void {
    addMetrics(this.of(subject, at).metrics, metrics);
  }

  save(store: Store): void {
    for (const { subject, hour, metrics, profiles, overflow, locators, quarterCosts } of this.deltas.values()) {
      const { key, session_key, name, provider, role, task = null } = subject;
      const rowKey = fingerprint([key, hour, role, task]);
      const empty = { at: hour, key, session_key, name, provider, role, task, metrics: {}, profiles: {}, locators: [] };
      const bin: Bin = store.row('bins', rowKey)?.value ?? { ...empty, schema_version: 1 };
      addMetrics(bin.metrics, metrics);
      for (const profile of profiles) addProfile(bin, profile);
      if (Object.keys(overflow).length > 0) addOverflow(bin, overflow);
      for (const locator of locators.values()) addLocator(bin, locator);
      if (quarterCosts.some(Boolean)) {
        const before = bin.quarter_cost_usd ?? [];
        bin.quarter_cost_usd = quarterCosts.map((dollars, quarter) => roundedDollars(dollars + (before[quarter] ?? 0)));
      }
      store.put('bins', { key: rowKey, at: hour, value: bin });
    }
  }
}
