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
import { type Owner, OwnerReader } from './owners.js';
import { quotaOf, saveQuota } from './quota.js';

/** A longer interval is a gap: nobody knows what the agents did in it. */
const MAX_INTERVAL_SECONDS = 120;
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
  return [...departed.values()].slice(-MAX_AGENTS);
}

function withLog(agent: Agent, { cursors }: LogSample): Agent {
  const { coverage = [], model = null, effort = null, context_tokens } = cursors.get(agent.session_key) ?? {};
  return { ...agent, log_coverage: coverage, model, effort, context_tokens };
}

/** Takes samples. Its memory mirrors the store, so its user must hold the service lock. */
export class Sampler {
  private readonly owners = new OwnerReader();
  private readonly logs: LogCollector;

  constructor(private readonly observer: Observer) {
    const { store, variables } = observer;
    this.logs = new LogCollector(store, logRootsOf(variables, homeOf(variables)));
  }

  /** Evicts, then commits one sample whole. `behind` says that logs were left for the next. */
  sample(roster: Roster | undefined, config: EnabledConfig, maxLogBytes: number): { behind: boolean } {
    const now = this.observer.now();
    try {
      if (evict(this.observer.store, now).sources > 0) this.logs.keys.forget();
      return { behind: this.record(roster, config, maxLogBytes, now) };
    } catch (error) {
      this.logs.keys.forget();
      throw error;
    }
  }

  private record(roster: Roster | undefined, config: EnabledConfig, maxLogBytes: number, now: number): boolean {
    const { store } = this.observer;
    const previous = store.get('current');
    const coverage = new Set(roster ? [] : ['herdr_snapshot_unavailable']);
    const bins = new BinBatch();

    const binding = store.get('binding');
    const reporter = roster && findObserver(roster, binding);
    if (reporter && binding) followMove(this.observer, reporter, binding);
    const fleet = roster ? fleetOf(roster, this.owners.read(config, coverage), reporter, coverage) : NOBODY;

    const continuous = previous?.healthy && now >= previous.at && now - previous.at <= MAX_INTERVAL_SECONDS;
    if (continuous) addSeconds(bins, previous, fleet.agents, now);
    else if (previous && roster) coverage.add('sample_gap_not_extrapolated');

    const scope = { bins, now, startedAt: config.started_at };
    const closures = countClosures(fleet.owners, store.get('closures'), { ...scope, coverage });
    const quota = fleet.owners.flatMap(quotaOf);

    const gone = departedOf(previous, fleet);
    const rotation = ((previous?.rotation ?? -1) + 1) % Math.max(fleet.agents.length, 1);
    const { telemetry_floor: telemetry = 0, charged_through: keys = telemetry } = store.get('retention') ?? {};
    const logs = this.logs.sample(
      [...gone, ...fleet.agents],
      { ...scope, floors: { telemetry, keys } },
      maxLogBytes,
      rotation,
    );
    const agents = fleet.agents.map((agent) => withLog(agent, logs));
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
      });
    });
    return [...agents, ...departed].some((agent) => isBehind(agent.log_coverage));
  }
}
