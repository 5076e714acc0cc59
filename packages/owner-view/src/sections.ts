import * as v from 'valibot';
import { bindingSchema, type Member, placement, placementOf, type State, type Supervision } from './owner-files.js';

const MAX_HISTORY = 10_000;

const label = v.fallback(v.nullable(v.string()), null);
const figure = v.fallback(v.nullable(v.number()), null);

const text = v.pipe(v.string(), v.nonEmpty());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const sequence = v.fallback(v.nullable(count), null);

const pastAssignment = v.object({ agent: v.string(), role: text });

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
  sequence,
  details: v.fallback(v.object({ outcome: label }), { outcome: null }),
});

/** What a row of each kind holds. Whatever else a foreman's own view prints is stripped. */
const ROW_VALUES = {
  // A remote foreman has no pane on this machine.
  binding: v.fallback(v.nullable(v.object({ ...bindingSchema.entries, schema_version: count })), null),
  context: v.object({ holds: count, active_assignments: count }),
  assignment: v.object({ agent: text, task: label, role: v.fallback(text, 'worker'), at: label, ...placement }),
  quota: v.object({ profile: text, measured_at: label, ...quotaProfile.entries }),
  closure: v.object({ task: label, at: label, sequence, outcome: label }),
};

export type RowValues = { [Kind in keyof typeof ROW_VALUES]: v.InferOutput<(typeof ROW_VALUES)[Kind]> };
export type Assignment = RowValues['assignment'];
export type Quota = RowValues['quota'];
export type Closure = RowValues['closure'];

export type ProjectedRow = { [Kind in keyof RowValues]: { kind: Kind; value: RowValues[Kind] } }[keyof RowValues];

/** Kinds that a newer foreman has added are passed over. */
export const projectedRows = v.pipe(
  v.array(v.looseObject({ kind: v.string() })),
  v.filterItems(({ kind }) => Object.hasOwn(ROW_VALUES, kind)),
  v.array(
    v.variant(
      'kind',
      Object.entries(ROW_VALUES).map(([kind, value]) => v.object({ kind: v.literal(kind), value })),
    ),
  ),
) as v.GenericSchema<unknown, ProjectedRow[]>;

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

export function assignmentsOf(members: Member[], state: State): Assignment[] {
  const history = state.assignments.slice(-MAX_HISTORY).filter((entry) => v.is(pastAssignment, entry));
  const roles = new Map(history.map(({ agent, role }) => [agent, role]));
  return members.map((member) => {
    const { agent, task } = member.assignment;
    return { agent, task, role: roles.get(agent) ?? 'worker', at: member.at, ...placementOf(member) };
  });
}

export function currentSection(supervision: Supervision, state: State): Projection {
  const active = supervision.members.filter((member) => member.active);
  const assignments = assignmentsOf(active, state).map((value): ProjectedRow => ({ kind: 'assignment', value }));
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
