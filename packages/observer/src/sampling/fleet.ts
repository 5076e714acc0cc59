import { basename } from 'node:path';
import type { LiveAgent, NativeSession, Roster } from '@jobcache/herdr-client';
import { secondsOf } from '@jobcache/native-logs';
import { type Agent, fingerprint } from '@jobcache/observer-store';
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

function isForemanOf({ binding }: Owner, { paneId, cwd, session }: Verified): boolean {
  const bound = binding?.identity;
  return bound?.pane_id === paneId && bound.kind === session.kind && bound.value === session.value && bound.cwd === cwd;
}

function dutyOf(live: Verified, owners: Owner[], isObserver: boolean): Pick<Agent, 'role' | 'task' | 'assigned_at'> {
  const free = { task: null, assigned_at: null };
  if (owners.some((owner) => isForemanOf(owner, live))) return { role: 'foreman', ...free };
  const { source, agent, kind, value } = live.session;
  for (const { assignments } of owners) {
    for (const { pane_id, native_session: held, role, task, at } of assignments) {
      if (pane_id !== live.paneId || held?.value !== value) continue;
      if (held.source !== source || held.agent !== agent || held.kind !== kind) continue;
      const assignedAt = secondsOf(at);
      return { role, task, assigned_at: assignedAt >= 0 ? assignedAt : null };
    }
  }
  return { role: isObserver ? 'observer' : 'unassigned', ...free };
}

function sessionIdOf({ kind, value }: NativeSession): string {
  return kind === 'id' ? value : (ID_IN_FILE_NAME.exec(value)?.[0] ?? (basename(value, '.jsonl') || value));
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
    else {
      agents.push({
        key: fingerprint({ pane_id: agent.paneId, ...agent.session }),
        session_key,
        session_id: sessionIdOf(agent.session),
        name: agent.name ?? agent.paneId,
        pane_id: agent.paneId,
        provider: agent.session.agent,
        status: agent.status,
        ...dutyOf(agent, live, agent === observer),
      });
    }
  }
  const unverified = byPane
    .filter((agent) => !agent.session)
    .map(({ name, provider, status }) => ({ name, provider, status }));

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
