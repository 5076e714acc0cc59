import type { Roster } from '@jobcache/herdr-client';
import { logRootsOf } from '@jobcache/native-logs';
import { type Agent, type Current, type EnabledConfig, evict } from '@jobcache/observer-store';
import { homeOf } from '../environment.js';
import { findObserver, followMove } from '../identity.js';
import { isStalled } from '../jobs/schedule.js';
import type { Observer } from '../observer.js';
import { BinBatch } from './bins.js';
import { countClosures } from './closures.js';
import { type Fleet, fleetOf, MAX_AGENTS } from './fleet.js';
import { isBehind, LogCollector, type LogSample } from './logs.js';
import { hasRecentOutage, keptOutages, MAX_INTERVAL_SECONDS, OUTAGE_GAP, recover, unpausedOf } from './outages.js';
import { type Owner, OwnerReader } from './owners.js';
import { nativeQuotaOf, quotaOf, saveQuota } from './quota.js';

const MAX_CURRENT_QUOTA = 32;
const NOBODY: Fleet = { agents: [], owners: [], duplicates: [], unverified: [] };

function factoryOf({ path, context, closures }: Owner): Record<string, unknown> {
  return {
    owner: path,
    holds: context?.holds ?? null,
    active_assignments: context?.active_assignments ?? null,
    section_coverage: { current: context !== undefined, closures: closures !== undefined },
    eligible_backlog: null,
    closure_semantics: 'Closures are what the foreman recorded. They are not verified against the repository.',
  };
}

/** An interval goes to the state and the hour in which it began. */
function addSeconds(bins: BinBatch, previous: Current, agents: Agent[], now: number): void {
  const seconds = now - previous.at;
  const present = new Set(agents.map(({ key }) => key));
  for (const agent of previous.agents.filter(({ key }) => present.has(key) && seconds > 0)) {
    bins.add(agent, previous.at, { [`${agent.status}_seconds`]: seconds, sample_seconds: seconds });
  }
}

/** Agents out of sight, whose logs may hold last lines. Without Herdr that is all of them, so spend is still collected. */
function departedOf(previous: Current | undefined, { agents, duplicates }: Fleet): Agent[] {
  const before = [...(previous?.departed ?? []), ...(previous?.agents ?? [])].filter((agent) => agent.session_id);
  const departed = new Map(before.map((agent) => [agent.session_key, agent]));
  for (const { session_key } of agents) departed.delete(session_key);
  for (const { session } of duplicates) departed.delete(session);
  return [...departed.values()].slice(-2 * MAX_AGENTS);
}

function withLog(agent: Agent, { cursors }: LogSample): Agent {
  const { coverage = [], model = null, effort = null, context_tokens } = cursors.get(agent.session_key) ?? {};
  return { ...agent, log_coverage: coverage, model, effort, context_tokens };
}

/** An agent that was blocked at both samples is taken to have stayed so. */
function withBlockedSince(agent: Agent, previous: Current | undefined, now: number): Agent {
  if (agent.status !== 'blocked') return agent;
  const before = [...(previous?.agents ?? []), ...(previous?.departed ?? [])].find(({ key }) => key === agent.key);
  return { ...agent, blocked_since: Math.min(before?.blocked_since ?? now, now) };
}

/** Takes samples. Its memory mirrors the store, so its user must hold the service lock. */
export class Sampler {
  private readonly owners: OwnerReader;
  private readonly logs: LogCollector;
  /** Whether this sampler took the last sample, and Herdr answered then. */
  private watching = false;

  constructor(private readonly observer: Observer) {
    const { store, variables, threadEntry } = observer;
    this.owners = new OwnerReader(variables);
    // The collector's own directory is the store's.
    const roots = logRootsOf(variables, homeOf(variables), store.get('binding')?.cwd);
    this.logs = new LogCollector(store, roots, threadEntry);
  }

  /** Evicts, then commits one sample whole. `behind` says that logs were left for the next. */
  async sample(roster: Roster | undefined, config: EnabledConfig, maxLogBytes: number): Promise<{ behind: boolean }> {
    const now = this.observer.now();
    try {
      if (evict(this.observer.store, now).sources > 0) this.logs.keys.forget();
      const behind = await this.record(roster, config, maxLogBytes, now);
      this.watching = roster !== undefined;
      return { behind };
    } catch (error) {
      this.logs.keys.forget();
      this.watching = false;
      throw error;
    }
  }

  /** Ends the threads that a backlog had started. */
  rest(): void {
    this.logs.rest();
  }

  private async record(
    roster: Roster | undefined,
    config: EnabledConfig,
    maxBytes: number,
    now: number,
  ): Promise<boolean> {
    const { store } = this.observer;
    const { started_at: startedAt, pauses = [] } = config;
    const previous = store.get('current');
    const coverage = new Set(roster ? [] : ['herdr_snapshot_unavailable']);
    const bins = new BinBatch();

    const binding = store.get('binding');
    const reporter = roster && findObserver(roster, binding);
    if (reporter && binding) followMove(this.observer, reporter, binding);
    const watermarks = store.get('closures');
    const owners = roster ? await this.owners.read({ config, watermarks, coverage, now }) : [];
    const fleet = roster ? fleetOf(roster, owners, reporter, coverage) : NOBODY;

    const seenAt = previous?.healthy ? previous.at : previous?.healthy_at;
    const isSoon = seenAt !== undefined && now >= seenAt && now - seenAt <= MAX_INTERVAL_SECONDS;
    const continuous = previous?.healthy && isSoon && (pauses.at(-1)?.until ?? 0) <= previous.at;
    if (continuous) addSeconds(bins, previous, fleet.agents, now);
    else if (previous && roster) coverage.add('sample_gap_not_extrapolated');

    const listings = this.logs.listings();
    const gone = departedOf(previous, fleet);
    const unwatched =
      roster && seenAt !== undefined && !(this.watching && isSoon) ? unpausedOf(seenAt, now, pauses) : [];
    const duplicates = fleet.duplicates.map(({ session }) => session);
    const back = { store, listings, owners, agents: [...gone, ...fleet.agents], duplicates };
    const recovered = unwatched.length > 0 ? recover(unwatched, back) : { found: [], outages: [] };
    gone.push(...recovered.found);
    const outages = keptOutages(previous, recovered.outages, now);
    if (hasRecentOutage(outages, now)) coverage.add(OUTAGE_GAP);

    const scope = { bins, now, startedAt };
    const closures = countClosures(fleet.owners, watermarks, { ...scope, coverage });
    const quota = fleet.owners.flatMap(quotaOf);

    const rotation = ((previous?.rotation ?? -1) + 1) % Math.max(fleet.agents.length, 1);
    const { telemetry_floor: telemetry = 0, charged_through: keys = telemetry } = store.get('retention') ?? {};
    const logs = await this.logs.sample(
      [...gone, ...fleet.agents],
      { ...scope, pauses, floors: { telemetry, keys } },
      listings,
      { maxBytes, rotation },
    );
    const agents = fleet.agents.map((agent) => withLog(withBlockedSince(agent, previous, now), logs));
    const departed = gone
      .map((agent) => withLog(agent, logs))
      .filter((agent) => !roster || isBehind(agent.log_coverage));
    for (const agent of agents) if (agent.log_coverage?.length) bins.add(agent, now, { log_gap_samples: 1 });

    const hasOpenWork = fleet.owners.some(({ context }) => context?.active_assignments);
    const stalled = closures.merged === 0 && isStalled(agents, hasOpenWork);
    store.write(() => {
      logs.save();
      bins.save(store);
      for (const observation of quota) saveQuota(store, observation, now);
      if (roster) store.set('closures', closures.watermarks);
      store.merge('current', {
        at: now,
        healthy: roster !== undefined,
        agents,
        coverage: [...coverage].sort(),
        reporter_present: roster && reporter !== undefined,
        quota: quota.slice(0, MAX_CURRENT_QUOTA),
        quota_omitted: Math.max(quota.length - MAX_CURRENT_QUOTA, 0),
        factories: fleet.owners.map(factoryOf),
        duplicates: fleet.duplicates,
        unverified_agents: fleet.unverified,
        stall_since: stalled ? ((continuous ? previous.stall_since : null) ?? now) : null,
        rotation,
        log_bytes_read: logs.bytesRead,
        departed: departed.length > 0 ? departed : undefined,
        healthy_at: roster ? undefined : seenAt,
        outages: outages.length > 0 ? outages : undefined,
        native_quota: nativeQuotaOf(previous, logs.cursors.values()),
      });
    });
    return [...agents, ...departed].some((agent) => isBehind(agent.log_coverage));
  }
}
