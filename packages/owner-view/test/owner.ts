import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { agentRow, type OwnerPlan, writeOwner } from '@jobcache/observer-kit';

export function ownerWith(plan: Partial<OwnerPlan> = {}) {
  const root = mkdtempSync(join(homedir(), 'foreman-'));
  const [path, foreman] = [join(root, 'factory.json'), agentRow('foreman', '/work')];
  writeOwner(path, { foreman, ownerRoot: root, ...plan });
  return { root, path, foreman, supervision: `${path}.supervision.json` };
}

export function replaceIn(path: string, from: string, to: string) {
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
}
