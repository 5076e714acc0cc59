import type { NativeSession } from '@jobcache/herdr-client';
import { hasChanged, isReread, type LogFile, measure, RUNTIMES, type Runtime } from '@jobcache/native-logs';
import {
  type Agent,
  type Current,
  type Cursor,
  DAY_SECONDS,
  fingerprint,
  type Outage,
  type Pause,
  RETENTION_SECONDS,
  type Store,
} from '@jobcache/observer-store';
import { finishedAssignmentsOf } from '@jobcache/owner-view';
import { dutyFrom, identityOf, MAX_AGENTS } from './fleet.js';
import type { Listings } from './logs.js';
import type { Owner } from './owners.js';

/** A longer interval is a gap: nobody knows what the agents did in it. */
export const MAX_INTERVAL_SECONDS = 120;
export const OUTAGE_GAP = 'collector_outage';
/** How long an outage stays in `coverage`. The evidence shows it for as long as it is in the window. */
const NOTICE_SECONDS = DAY_SECONDS;
const MAX_OUTAGES = 32;
const UNATTRIBUTED = 'unattributed';

/** What a sample knows when it follows a time in which Herdr was not watched. */
interface Return {
  store: Store;
  listings: Listings;
  owners: Owner[];
  /** The agents that are read anyway: those here now, and those last seen before. */
  agents: Agent[];
  /** The session keys that are in several panes, and so are not to be read. */
  duplicates: string[];
}

type Duty = Pick<Agent, 'name' | 'pane_id' | 'role' | 'task' | 'assigned_at'>;

/** The parts of the time between two samples in which observation was not stopped. */
export function unpausedOf(from: number, until: number, pauses: Pause[]): Pause[] {
  const inside = pauses.filter((pause) => pause.until > from && pause.from < until);
  const starts = [from, ...inside.map((pause) => pause.until)];
  return starts
    .map((start, index) => ({ from: start, until: inside[index]?.from ?? until }))
    .filter((span) => span.until > span.from);
}

function hasGrown(cursor: Cursor, files: LogFile[]): boolean {
  return files.some((file) =>
    (cursor.log_files ?? []).every(({ path, position }) => path !== file.path || hasChanged(file, position)),
  );
}

/**
 * Finds the sessions that worked unseen in these spans. One is the fleet's if a foreman assigned it, if it was collected
 * before, or if it began then in the directory of one of the fleet's panes. Any other may be nobody's business.
 */
function findUnseen(spans: Pause[], back: Return): { found: Agent[]; unattributed: number } {
  const { store, listings, owners, agents, duplicates } = back;
  const read = new Set([...duplicates, ...agents.flatMap(({ session_key, session_id }) => [session_key, session_id])]);
  const projects = new Set(agents.flatMap(({ cwd }) => cwd ?? []));
  const assignments = owners.flatMap(({ path, assignments: active }) => [...finishedAssignmentsOf(path), ...active]);
  const assigned = new Map(assignments.map((assignment) => [assignment.native_session?.value, assignment]));
  const found: Agent[] = [];
  let unattributed = 0;

  const consider = (agent: Runtime, id: string): void => {
    const files = listings(agent).filesOf(id);
    const writtenOf = (file: LogFile): number =>
      isReread(file) ? (listings(agent).originOf(id).touched ?? 0) : measure(file.path).written;
    if (!files.some((file) => writtenOf(file) >= (spans[0]?.from ?? 0))) return;
    // Herdr names some runtimes' sessions by their file.
    const byId: NativeSession = { source: `herdr:${agent}`, agent, kind: 'id', value: id };
    const byPath: NativeSession = { ...byId, kind: 'path', value: files[0]?.path ?? id };
    const isKnown =
      read.has(fingerprint(byPath)) || assigned.has(byPath.value) || store.row('sources', fingerprint(byPath));
    const session = isKnown ? byPath : byId;
    if (read.has(fingerprint(session))) return;
    const stored = store.row('sources', fingerprint(session))?.value;
    const cursor = stored?.kind ? undefined : stored;
    if (cursor && !hasGrown(cursor, files)) return;

    const assignment = assigned.get(session.value);
    let duty: Duty = { name: cursor?.name ?? UNATTRIBUTED, pane_id: UNATTRIBUTED, role: UNATTRIBUTED, task: null };
    if (assignment)
      duty = { name: assignment.agent, pane_id: assignment.pane_id || UNATTRIBUTED, ...dutyFrom(assignment) };
    else if (!cursor) {
      const { project = '', at } = listings(agent).originOf(id);
      const began = at || Math.min(...files.map(({ path }) => measure(path).born));
      if (!spans.some(({ from, until }) => began >= from && began <= until)) return;
      if (!projects.has(project)) return void unattributed++;
    }
    if (found.length < MAX_AGENTS) found.push({ ...identityOf(session, duty.pane_id), status: 'unknown', ...duty });
    else unattributed++;
  };
  for (const runtime of RUNTIMES) for (const id of listings(runtime).ids()) if (!read.has(id)) consider(runtime, id);
  return { found, unattributed };
}

/** The sessions that worked unseen in these spans, and the outages to record. A short span with none is no outage. */
export function recover(spans: Pause[], back: Return): { found: Agent[]; outages: Outage[] } {
  const { found, unattributed } = findUnseen(spans, back);
  const long = spans.filter(({ from, until }) => until - from > MAX_INTERVAL_SECONDS);
  const recorded = long.length === 0 && unattributed > 0 ? spans : long;
  const outages = recorded.map((span, index) => ({
    ...span,
    sessions_recovered: index === 0 ? found.length : 0,
    sessions_unattributed: index === 0 ? unattributed : 0,
  }));
  return { found, outages };
}

/** The outages to keep, oldest first. Past their bound the two oldest become one, so that none is forgotten. */
export function keptOutages(previous: Current | undefined, added: Outage[], now: number): Outage[] {
  const outages = [...(previous?.outages ?? []), ...added].filter(({ until }) => until >= now - RETENTION_SECONDS);
  while (outages.length > MAX_OUTAGES) {
    const [first, second] = outages.splice(0, 2) as [Outage, Outage];
    outages.unshift({
      ...first,
      until: second.until,
      sessions_recovered: first.sessions_recovered + second.sessions_recovered,
      sessions_unattributed: first.sessions_unattributed + second.sessions_unattributed,
    });
  }
  return outages;
}

export const hasRecentOutage = (outages: Outage[], now: number): boolean =>
  outages.some(({ until }) => now - until < NOTICE_SECONDS);
