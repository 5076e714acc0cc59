import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { type OwnerPlan, writeFile } from './owners.js';
import { iso, SECRET } from './rows.js';

/** Puts the stand-in for a foreman's own view into a folder of skills, and gives its path. */
export function installView(skills: string): string {
  const script = join(skills, 'herdr-foreman', 'observer-view.py');
  writeFile(script, readFileSync(repositoryPath('tooling', 'testing', 'observer', 'stand-ins', 'observer-view.py')));
  return script;
}

/** Writes an owner that only that view can read. `faults` says, by section, how the view is to fail. */
export function writeNewerOwner(path: string, plan: OwnerPlan, faults: Record<string, string> = {}): void {
  const { foreman, workers = [], closures = [] } = plan;
  const { kind, value } = foreman.agent_session ?? {};
  const identity = { kind, value, cwd: foreman.cwd, herdr_env: '1', pane_id: foreman.pane_id };
  const binding = { kind: 'binding', value: { schema_version: 1, identity, state_path: path, generation: 1 } };
  const assignments = workers.map(({ agent: { name, pane_id, agent_session }, task, role = 'developer' }) => ({
    kind: 'assignment',
    value: { agent: name, task, role, at: iso(0), pane_id, native_session: agent_session, brief: SECRET },
  }));
  const sections = {
    binding: [binding],
    current: [
      binding,
      { kind: 'context', value: { holds: 0, active_assignments: workers.length } },
      { kind: 'added_later', value: SECRET },
      ...assignments,
    ],
    closures: closures
      .map(({ at, task = 'a-task', ...closure }) => ({ kind: 'closure', value: { ...closure, task, at: iso(at) } }))
      .reverse(),
  };
  writeFile(path, JSON.stringify({ schema_version: 12, brief: SECRET, sections, faults }));
  writeFile(`${path}.supervision.json`, JSON.stringify({ schema_version: 2 }));
}
