import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentRow } from './herdr-stand-in.js';
import { iso, SECRET } from './rows.js';

export interface OwnerPlan {
  foreman: AgentRow;
  workers?: { agent: AgentRow; task: string; role?: string; at?: number; active?: boolean }[];
  closures?: { sequence: number | null; at: number; outcome?: string; task?: string }[];
  /** The headroom of each profile, in percent. */
  quota?: Record<string, number>;
  /** Where to leave a binding receipt. */
  ownerRoot?: string;
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Writes an invented foreman's state and supervision files. Their briefs and evidence hold SECRET. */
export function writeOwner(
  path: string,
  { foreman, workers = [], closures = [], quota = { main: 60 }, ownerRoot }: OwnerPlan,
): void {
  const { kind, value } = foreman.agent_session ?? {};
  const identity = { kind, value, cwd: foreman.cwd, herdr_env: '1', pane_id: foreman.pane_id };
  const binding = { schema_version: 1, at: iso(0), identity, state_path: path, generation: 1 };
  const profiles = Object.entries(quota).map(([profile, headroom_pct]) => {
    const windows = { weekly: { used_pct: 100 - headroom_pct, remaining_pct: headroom_pct, resets: 'Monday' } };
    return [
      profile,
      { kind: 'claude', window_group: 'account', headroom_pct, skipped: false, windows, screen: SECRET },
    ];
  });
  const events = closures.map(({ sequence, at, outcome, task = 'a-task' }) => {
    return { kind: 'task_closed', task, at: iso(at), sequence, details: { outcome, report: SECRET } };
  });
  const state = {
    schema_version: 11,
    assignments: workers.map(({ agent, role = 'developer', at = 0 }) => ({
      agent: agent.name,
      role,
      at: iso(at),
      brief: SECRET,
    })),
    snapshots: [{ schema_version: 6, measured_at: iso(0), agents: Object.fromEntries(profiles) }],
    recovery: { schema_version: 20, events },
  };
  const members = workers.map(({ agent, task, at = 0, active = true }) => {
    const assignment = {
      agent: agent.name,
      task,
      pane_id: agent.pane_id,
      native_session: agent.agent_session,
      brief: SECRET,
    };
    return { active, at: iso(at), assignment, refinements: [] };
  });
  const holds = [{ resumed_at: null, evidence: SECRET }, { resumed_at: iso(0) }];

  writeFile(path, JSON.stringify(state));
  writeFile(
    `${path}.supervision.json`,
    JSON.stringify({ schema_version: 1, state_path: path, binding, holds, members }),
  );
  if (!ownerRoot) return;
  writeFile(
    join(ownerRoot, 'supervision-bindings', `${hash('sha256', JSON.stringify(identity))}.json`),
    JSON.stringify(binding),
  );
}
