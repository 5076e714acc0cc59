import * as v from 'valibot';
import { type OwnerBinding, placementOf, type State, type Supervision } from './owner-files.js';

const MAX_HISTORY = 10_000;

const label = v.fallback(v.nullable(v.string()), null);
const figure = v.fallback(v.nullable(v.number()), null);

const pastAssignment = v.object({ agent: v.string(), role: v.pipe(v.string(), v.nonEmpty()) });

const quotaWindow = v.object({
  used_pct: figure,
  remaining_pct: figure,
  resets: v.fallback(v.nullable(v.union([v.string(), v.number()])), null),
});
const quotaProfile = v.object({
  kind: label,
  window_group: label,
  windows: v.fallback(v.record(v.string(), v.fallback(quotaWindow, v.getFallbacks(quotaWindow))), {}),
  headroom_pct: figure,
  skipped: v.pipe(v.optional(v.unknown(), false), v.transform(Boolean)),
});
const quotaSnapshot = v.object({
  schema_version: v.picklist([5, 6]),
  measured_at: label,
  agents: v.record(v.string(), v.unknown()),
});

const closureEvent = v.object({
  kind: v.literal('task_closed'),
  task: label,
  at: label,
  sequence: v.fallback(v.nullable(v.pipe(v.number(), v.safeInteger(), v.minValue(0))), null),
  details: v.fallback(v.object({ outcome: label }), { outcome: null }),
});

export type Assignment = ReturnType<typeof placementOf> & {
  agent: string;
  task: string | null;
  role: string;
  at: string | null;
};
export type Quota = v.InferOutput<typeof quotaProfile> & { profile: string; measured_at: string | null };
export type Closure = Omit<v.InferOutput<typeof closureEvent>, 'kind' | 'details'> & { outcome: string | null };

export interface RowValues {
  binding: OwnerBinding | null;
  context: { holds: number; active_assignments: number };
  assignment: Assignment;
  quota: Quota;
  closure: Closure;
}

export type ProjectedRow = { [Kind in keyof RowValues]: { kind: Kind; value: RowValues[Kind] } }[keyof RowValues];

export interface Projection {
  rows: ProjectedRow[];
  gaps: string[];
}

export function bindingSection({ binding }: Supervision): Projection {
  return { rows: [{ kind: 'binding', value: binding }], gaps: [] };
}

function quotaRows(state: State): Projection {
  const gaps = ['quota_snapshot_missing_or_unsupported'];
  const snapshot = v.safeParse(quotaSnapshot, state.snapshots.at(-1));
  if (!snapshot.success) return { rows: [], gaps };
  const { measured_at, agents } = snapshot.output;
  const rows = Object.entries(agents).flatMap(([profile, raw]): ProjectedRow[] => {
    const { success, output } = v.safeParse(quotaProfile, raw);
    return success && profile ? [{ kind: 'quota', value: { profile, measured_at, ...output } }] : [];
  });
  return { rows, gaps: rows.length < Object.keys(agents).length ? gaps : [] };
}

export function currentSection(supervision: Supervision, state: State): Projection {
  const history = state.assignments.slice(-MAX_HISTORY).filter((entry) => v.is(pastAssignment, entry));
  const roles = new Map(history.map(({ agent, role }) => [agent, role]));
  const assignments = supervision.members
    .filter((member) => member.active)
    .map((member): ProjectedRow => {
      const { agent, task } = member.assignment;
      const role = roles.get(agent) ?? 'worker';
      return { kind: 'assignment', value: { agent, task, role, at: member.at, ...placementOf(member) } };
    });
  const holds = supervision.holds.filter((hold) => !hold.resumed_at).length;
  const quota = quotaRows(state);
  return {
    rows: [
      ...bindingSection(supervision).rows,
      { kind: 'context', value: { holds, active_assignments: assignments.length } },
      ...assignments,
      ...quota.rows,
    ],
    gaps: [...(state.assignments.length > MAX_HISTORY ? ['assignment_history_truncated'] : []), ...quota.gaps],
  };
}

export function closuresSection({ recovery: { events } }: State): Projection {
  const rows = events.slice(-MAX_HISTORY).flatMap((event): ProjectedRow[] => {
    const { success, output } = v.safeParse(closureEvent, event, { abortEarly: true });
    if (!success) return [];
    const { task, at, sequence, details } = output;
    return [{ kind: 'closure', value: { task, at, sequence, outcome: details.outcome } }];
  });
  return { rows: rows.reverse(), gaps: events.length > MAX_HISTORY ? ['closure_history_truncated'] : [] };
}
