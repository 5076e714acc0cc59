import { type Dirent, readdirSync, statSync } from 'node:fs';

const MAX_DEPTH = 8;

export interface Entry {
  name: string;
  path: string;
  isDirectory: boolean;
}

/** Lists directories up to a bound on entries, and remembers what kept it from seeing everything. */
export class Walk {
  readonly gaps = new Set<string>();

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

/** The size of a file, and when it was made and last written, in Unix seconds. One that has gone is empty, and sorts last. */
export function measure(path: string): { bytes: number; born: number; written: number } {
  try {
    const { size, birthtimeMs, mtimeMs } = statSync(path);
    // A restored copy is born late but keeps its modification time.
    return { bytes: size, born: Math.min(birthtimeMs || mtimeMs, mtimeMs) / 1000, written: mtimeMs / 1000 };
  } catch {
    return { bytes: 0, born: Number.MAX_VALUE, written: Number.MAX_VALUE };
  }
}
