import { basename } from 'node:path';
import type { LiveAgent, NativeSession, Roster } from '@jobcache/herdr-client';
import { secondsOf } from '@jobcache/native-logs';
import { type Agent, fingerprint } from '@jobcache/observer-store';
import type { Assignment } from '@jobcache/owner-view';
import type { Owner } from './owners.js';

export const MAX_AGENTS = 128;
const MAX_LISTED = 32;
/** A session given as a path is named by the id at the end of its file's name. */
const ID_IN_FILE_NAME = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=\.jsonl$)/;

type Verified = LiveAgent & { session: NativeSession };

export interface Fleet {
  agents: Agent[];
  /** Owners whose foreman is live. */
  owners: Owner[];
  duplicates: { session: string; panes: string[] }[];
  unverified: { name: string | null; provider: string | null; status: string }[];
}

function isForemanOf({ binding }: Owner, { paneId, cwd, session }: LiveAgent): boolean {
  const bound = binding?.identity;
  return (
    bound?.pane_id === paneId && bound.kind === session?.kind && bound.value === session.value && bound.cwd === cwd
  );
}

type Duty = Pick<Agent, 'role' | 'task' | 'assigned_at'>;

export function dutyFrom({ role, task, at }: Assignment): Duty {
  const assignedAt = secondsOf(at);
  return { role, task, assigned_at: assignedAt >= 0 ? assignedAt : null };
}

/** The whole identity must match. Without a session, that is the pane and the agent's name. */
function isHeldBy({ pane_id, agent, native_session: held }: Assignment, { paneId, name, session }: LiveAgent): boolean {
  if (pane_id !== paneId) return false;
  if (!session) return !held?.value && agent === name;
  return (['source', 'agent', 'kind', 'value'] as const).every((field) => held?.[field] === session[field]);
}

function dutyOf(live: LiveAgent, owners: Owner[], isObserver: boolean): Duty {
  const free = { task: null, assigned_at: null };
  if (owners.some((owner) => isForemanOf(owner, live))) return { role: 'foreman', ...free };
  const assignment = owners.flatMap(({ assignments }) => assignments).find((each) => isHeldBy(each, live));
  return assignment ? dutyFrom(assignment) : { role: isObserver ? 'observer' : 'unassigned', ...free };
}

type Identity = Pick<Agent, 'key' | 'session_key' | 'session_id' | 'session_path' | 'provider'>;

export function identityOf(session: NativeSession, pane_id: string): Identity {
  const { agent: provider, kind, value } = session;
  const keys = { key: fingerprint({ pane_id, ...session }), session_key: fingerprint(session), provider };
  if (kind === 'id') return { ...keys, session_id: value };
  const session_id = ID_IN_FILE_NAME.exec(value)?.[0] ?? (basename(value, '.jsonl') || value);
  return { ...keys, session_id, session_path: value };
}

/** Herdr never gives some runtimes a session. Such an agent is known by its pane, and has times but no log. */
function paneIdentityOf({ paneId, provider }: LiveAgent): Identity {
  const key = fingerprint({ pane_id: paneId, agent: provider });
  return { key, session_key: key, provider: provider ?? 'unknown' };
}

function agentOf(live: LiveAgent, owners: Owner[], isObserver: boolean): Agent {
  return {
    ...(live.session ? identityOf(live.session, live.paneId) : paneIdentityOf(live)),
    name: live.name ?? live.paneId,
    pane_id: live.paneId,
    cwd: live.cwd ?? undefined,
    status: live.status,
    ...dutyOf(live, owners, isObserver),
  };
}

/** Joins Herdr's agents with what their owners say of them. */
export function fleetOf(
  roster: Roster,
  owners: Owner[],
  observer: LiveAgent | undefined,
  coverage: Set<string>,
): Fleet {
  const byPane = roster.agents.toSorted((a, b) => Number(a.paneId > b.paneId) - Number(a.paneId < b.paneId));
  const verified = byPane.filter((agent): agent is Verified => agent.session !== null);
  const sessions = new Map<string, Verified[]>();
  for (const agent of verified) {
    const key = fingerprint(agent.session);
    sessions.set(key, [...(sessions.get(key) ?? []), agent]);
  }
  const live = owners.filter((owner) => verified.some((agent) => isForemanOf(owner, agent)));

  const agents: Agent[] = [];
  const duplicates: Fleet['duplicates'] = [];
  for (const [session_key, holders] of sessions) {
    const [agent] = holders;
    if (!agent || holders.length > 1)
      duplicates.push({ session: session_key, panes: holders.map(({ paneId }) => paneId) });
    else agents.push(agentOf(agent, live, agent === observer));
  }
  const sessionless = byPane.filter((agent) => !agent.session);
  agents.push(...sessionless.map((agent) => agentOf(agent, live, false)));
  const unverified = sessionless.map(({ name, provider, status }) => ({ name, provider, status }));

  if (roster.malformedRows > 0) coverage.add('malformed_agent_rows_excluded');
  if (duplicates.length > 0) coverage.add('duplicate_native_sessions_excluded');
  if (agents.length > MAX_AGENTS || Math.max(duplicates.length, unverified.length) > MAX_LISTED) {
    coverage.add('live_roster_truncated');
  }
  if (live.length === 0) coverage.add('no_current_factory_owner; roles_backlog_and_outcomes_unknown');
  for (const gap of live.flatMap((owner) => owner.gaps)) coverage.add(gap);
  return {
    agents: agents.slice(0, MAX_AGENTS),
    owners: live,
    duplicates: duplicates.slice(0, MAX_LISTED),
    unverified: unverified.slice(0, MAX_LISTED),
  };
}
