import { mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { jsonLines, writeFile } from '@jobcache/observer-kit';
import { type Grouping, logRootsOf, readUsage } from '../src/index.js';

export const claudeFile = (name: string) => `.claude/projects/-demo/${name}.jsonl`;
export const codexFile = (id: string) => `.codex/sessions/2026/09/14/rollout-2026-09-14T08-00-00-${id}.jsonl`;

export function homeWith(files: Record<string, unknown[] | string | Buffer>) {
  const home = mkdtempSync(join(homedir(), 'logs-'));
  for (const [path, content] of Object.entries(files))
    writeFile(join(home, path), Array.isArray(content) ? jsonLines(content) : content);
  return home;
}

export const usageOf = (files: Parameters<typeof homeWith>[0], by?: Grouping) =>
  readUsage(logRootsOf({}, homeWith(files)), { by });
