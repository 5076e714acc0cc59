import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Runtime } from './facts.js';

const MAX_DEPTH = 8;

export type LogRoots = Record<Runtime, string[]>;
export type DiscoveryGap = 'native_log_discovery_truncated' | 'native_log_discovery_unavailable';

/** The folders that hold logs. Their parents also hold credentials, and are never listed. */
export function logRootsOf(env: Record<string, string | undefined>, home: string): LogRoots {
  const claude = [
    env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'claude'),
  ];
  const codex = env.CODEX_HOME || join(home, '.codex');
  return {
    claude: [...new Set(claude.map((root) => resolve(root, 'projects')))],
    codex: [resolve(codex, 'sessions'), resolve(codex, 'archived_sessions')],
  };
}

export interface Entry {
  name: string;
  path: string;
  isDirectory: boolean;
}

/** Lists directories up to a bound on entries, and remembers what kept it from seeing everything. */
export class Walk {
  readonly gaps = new Set<DiscoveryGap>();

  constructor(private entriesLeft: number) {}

  /** The directories and regular files in `directory`, by name. Links are followed. */
  list(directory: string): Entry[] {
    const found = this.entriesLeft < 0 ? [] : (this.orGap(() => readdirSync(directory, { withFileTypes: true })) ?? []);
    const allowed = found.sort((a, b) => (a.name < b.name ? -1 : 1)).slice(0, this.entriesLeft);
    this.entriesLeft -= found.length;
    if (this.entriesLeft < 0) this.gaps.add('native_log_discovery_truncated');
    return allowed.flatMap((entry: Dirent) => {
      const path = `${directory}/${entry.name}`;
      const target = entry.isSymbolicLink() ? this.orGap(() => statSync(path)) : entry;
      return target?.isFile() || target?.isDirectory()
        ? [{ name: entry.name, path, isDirectory: target.isDirectory() }]
        : [];
    });
  }

  /** Every file under `directory` whose name matches. */
  find(directory: string, name: RegExp, depth: number = MAX_DEPTH): Entry[] {
    if (depth === 0) this.gaps.add('native_log_discovery_truncated');
    return (depth === 0 ? [] : this.list(directory)).flatMap((entry) => {
      if (entry.isDirectory) return this.find(entry.path, name, depth - 1);
      return name.test(entry.name) ? [entry] : [];
    });
  }

  private orGap<Result>(look: () => Result): Result | undefined {
    try {
      return look();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.gaps.add('native_log_discovery_unavailable');
      return undefined;
    }
  }
}
