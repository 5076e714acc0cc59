import { COUNTERS, type Counter, type Figures, type Runtime, roundedDollars, sumOf } from '@jobcache/native-logs';
import { type Bin, fingerprint, type Metrics, type Store } from '@jobcache/observer-store';
import { addMetrics, hourOf, QUARTER_SECONDS, tokenMetricsOf } from '../metrics.js';

const MAX_PROFILES = 16;
const MAX_LOCATORS = 4;
const OVERFLOW_PROFILE = 'unattributed';

/** Whom a bin is about. */
export type Subject = Pick<Bin, 'key' | 'name' | 'provider' | 'role' | 'session_key' | 'task'>;
type Profile = Pick<Bin['profiles'][string], 'model' | 'effort' | 'metrics'>;
type Locator = Bin['locators'][number];

/** What one model and effort add to a bin. Metrics are named only when it is saved, as facts come by the thousand. */
class ProfileDelta {
  private readonly counts = new Float64Array(COUNTERS.length);
  private readonly figures = new Float64Array(4);
  private runtime: Runtime | undefined;
  private repeatedTools = 0;
  private priced: { cost_usd: number; priced_tokens: number } | undefined;

  constructor(
    readonly model: string | null,
    readonly effort: string | null,
  ) {}

  count(counter: Counter, amount: number, isRepeat: boolean): void {
    (this.counts[COUNTERS.indexOf(counter)] as number) += amount;
    if (isRepeat) this.repeatedTools++;
  }

  spend(runtime: Runtime, figures: Figures, dollars: number | undefined): void {
    this.runtime = runtime;
    for (let index = 0; index < figures.length; index++) (this.figures[index] as number) += figures[index] as number;
    if (dollars === undefined) return;
    this.priced ??= { cost_usd: 0, priced_tokens: 0 };
    this.priced.cost_usd += dollars;
    this.priced.priced_tokens += sumOf(figures);
  }

  /** What was never counted is left out: unknown is not zero. */
  get metrics(): Metrics {
    const metrics: Metrics = this.runtime ? tokenMetricsOf(this.runtime, [...this.figures] as Figures) : {};
    for (const [index, counter] of COUNTERS.entries()) if (this.counts[index]) metrics[counter] = this.counts[index];
    if (metrics.tool_calls) metrics.repeated_tool_fingerprints = this.repeatedTools;
    return Object.assign(metrics, this.priced);
  }
}

/** What one sample adds to one bin. */
export class BinDelta {
  readonly metrics: Metrics = {};
  readonly profiles: ProfileDelta[] = [];
  overflow: ProfileDelta | undefined;
  readonly locators = new Map<string, Locator>();
  readonly quarterCosts = new Float64Array(4);

  constructor(
    readonly subject: Subject,
    readonly hour: number,
  ) {}

  profile(model: string | null, effort: string | null): ProfileDelta {
    const known = this.profiles.find((profile) => profile.model === model && profile.effort === effort);
    if (known) return known;
    // A bin keeps few profiles, so a log that names thousands must not make this search long.
    if (this.profiles.length === MAX_PROFILES) {
      this.overflow ??= new ProfileDelta(null, null);
      return this.overflow;
    }
    const profile = new ProfileDelta(model, effort);
    this.profiles.push(profile);
    return profile;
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
      if (overflow) addOverflow(bin, overflow.metrics);
      for (const locator of locators.values()) addLocator(bin, locator);
      if (quarterCosts.some(Boolean)) {
        const before = bin.quarter_cost_usd ?? [];
        bin.quarter_cost_usd = Array.from(quarterCosts, (dollars, quarter) =>
          roundedDollars(dollars + (before[quarter] ?? 0)),
        );
      }
      store.put('bins', { key: rowKey, at: hour, value: bin });
    }
  }
}
