import { type Bin, fingerprint, type Metrics, type Store } from '@jobcache/observer-store';
import { addMetrics, hourOf } from '../metrics.js';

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
  readonly profiles = new Map<string, Profile>();
  readonly locators = new Map<string, Locator>();

  constructor(
    readonly subject: Subject,
    readonly hour: number,
  ) {}

  profile(model: string | null, effort: string | null): Metrics {
    const name = `${model}\n${effort}`;
    const profile = this.profiles.get(name) ?? { model, effort, metrics: {} };
    this.profiles.set(name, profile);
    return profile.metrics;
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

function addProfile(bin: Bin, { model, effort, metrics }: Profile): void {
  const key = fingerprint({ model, effort });
  // The last place is kept for the overflow.
  const fits = key in bin.profiles || Object.keys(bin.profiles).length < MAX_PROFILES - 1;
  const empty = fits ? { model, effort, metrics: {} } : { model: null, effort: null, metrics: {} };
  const profile = bin.profiles[fits ? key : OVERFLOW_PROFILE] ?? empty;
  bin.profiles[fits ? key : OVERFLOW_PROFILE] = profile;
  addMetrics(profile.metrics, metrics);
  addMetrics(bin.metrics, fits ? metrics : { ...metrics, profile_omissions: 1 });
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
    for (const { subject, hour, metrics, profiles, locators } of this.deltas.values()) {
      const { key, session_key, name, provider, role, task = null } = subject;
      const rowKey = fingerprint([key, hour, role, task]);
      const empty = { at: hour, key, session_key, name, provider, role, task, metrics: {}, profiles: {}, locators: [] };
      const bin: Bin = store.row('bins', rowKey)?.value ?? { ...empty, schema_version: 1 };
      addMetrics(bin.metrics, metrics);
      for (const profile of profiles.values()) addProfile(bin, profile);
      for (const locator of locators.values()) addLocator(bin, locator);
      store.put('bins', { key: rowKey, at: hour, value: bin });
    }
  }
}
