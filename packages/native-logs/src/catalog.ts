import { existsSync } from 'node:fs';
import type { LogRoots } from './roots.js';
import type { Finder, LogFile, Runtime, Sessions } from './runtime.js';
import { LOGS } from './runtimes/index.js';
import { measure, Walk } from './walk.js';

const MAX_DISCOVERY_ENTRIES = 262_144;

/** The sessions of one runtime as they were when it was made. */
export interface Listing extends Sessions {
  /** What kept some of them out of sight. */
  gaps: ReadonlySet<string>;
  /** A variable names a place that does not exist. */
  rootMissing: boolean;
}

/** When a file's session began. Sessions are read in this order, so that history is credited to where it was spent. */
export function beganOf(listing: Listing, { runtime, thread, path }: LogFile): number {
  return (!LOGS[runtime].forksLookOld && listing.originOf(thread).at) || measure(path).born;
}

/** Finds log files. It remembers whose each file is, so a new listing costs only its directories. */
export class Catalog {
  private readonly memories = new Map<Runtime, Map<string, unknown>>();

  constructor(
    private readonly roots: LogRoots,
    private readonly maxEntries: number = MAX_DISCOVERY_ENTRIES,
  ) {}

  list(runtime: Runtime): Listing {
    const before = this.memories.get(runtime);
    const memory = new Map<string, unknown>();
    this.memories.set(runtime, memory);
    const finder: Finder = {
      walk: new Walk(this.maxEntries),
      remember<Value>(path: string, read: (before: Value | undefined) => Value): Value {
        if (!memory.has(path)) memory.set(path, read(before?.get(path) as Value | undefined));
        return memory.get(path) as Value;
      },
    };
    const { roots, named } = this.roots.read[runtime];
    const rootMissing = !named.every((path) => existsSync(path));
    return { ...LOGS[runtime].list(roots, finder), gaps: finder.walk.gaps, rootMissing };
  }

  /** The runtimes that have logs here which cannot be read. */
  unread(): string[] {
    const walk = new Walk(this.maxEntries);
    const present = Object.entries(this.roots.unread).filter(([, roots]) =>
      roots.some((root) => walk.list(root).length > 0),
    );
    return present.map(([runtime]) => runtime);
  }
}
