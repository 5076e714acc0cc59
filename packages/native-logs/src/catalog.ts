import { statSync } from 'node:fs';
import { type DiscoveryGap, type LogRoots, Walk } from './directories.js';
import type { Runtime } from './facts.js';
import { claudeHeadOf, codexHeadOf, type Head, readHead } from './heads.js';

const MAX_DISCOVERY_ENTRIES = 262_144;
const CLAUDE_SUBAGENT = /^agent-.+\.jsonl$/;
const CODEX_ROLLOUT = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+)\.jsonl(?:\.zst)?$/;
const UUID_AT_END = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

export interface LogFile {
  runtime: Runtime;
  path: string;
  /** The id of the session or thread that wrote it. */
  thread: string;
  subagent: boolean;
  /** Codex: the thread that it was forked or spawned from. */
  parent?: string;
  /** Codex: its first line, which says whose lines it replays, is still unfinished. */
  unnamed?: boolean;
}

function addTo<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The size of a file and when it was made. One that has gone is empty, and sorts last. */
export function measure(path: string): { bytes: number; born: number } {
  try {
    const { size, birthtimeMs, mtimeMs } = statSync(path);
    // A restored copy is born late but keeps its modification time.
    return { bytes: size, born: Math.min(birthtimeMs || mtimeMs, mtimeMs) };
  } catch {
    return { bytes: 0, born: Number.MAX_VALUE };
  }
}

/** The log files of one runtime as they were when it was made, by session. */
export class Listing {
  private readonly sessions = new Map<string, LogFile[]>();
  private readonly threads = new Map<string, LogFile[]>();
  /** Claude's subagent folders are walked only for a session that is asked for. */
  private readonly folders = new Map<string, string[]>();

  constructor(
    runtime: Runtime,
    roots: string[],
    private readonly walk: Walk,
    private readonly headOf: (path: string) => Head,
  ) {
    if (runtime === 'claude') this.listClaude(roots);
    else this.listCodex(roots);
  }

  get gaps(): ReadonlySet<DiscoveryGap> {
    return this.walk.gaps;
  }

  sessionIds(): string[] {
    return [...new Set([...this.sessions.keys(), ...this.folders.keys()])];
  }

  /** A session's own files, then those of its subagents. */
  filesOf(session: string): LogFile[] {
    for (const folder of this.folders.get(session) ?? []) {
      for (const { path } of this.walk.find(`${folder}/subagents`, CLAUDE_SUBAGENT)) {
        addTo(this.sessions, session, { runtime: 'claude', path, thread: session, subagent: true });
      }
    }
    this.folders.delete(session);
    const files = this.sessions.get(session) ?? this.threadFiles(session).map((file) => ({ ...file, subagent: false }));
    return files.toSorted((a, b) => Number(a.subagent) - Number(b.subagent));
  }

  threadFiles(thread: string): LogFile[] {
    return this.threads.get(thread) ?? [];
  }

  private listClaude(roots: string[]): void {
    const projects = roots.flatMap((root) => this.walk.list(root)).filter((entry) => entry.isDirectory);
    for (const { name, path, isDirectory } of projects.flatMap((project) => this.walk.list(project.path))) {
      if (isDirectory) addTo(this.folders, name, path);
      else if (name.endsWith('.jsonl')) {
        const subagent = CLAUDE_SUBAGENT.test(name);
        const thread = (subagent ? this.headOf(path).id : undefined) ?? name.slice(0, -'.jsonl'.length);
        addTo(this.sessions, thread, { runtime: 'claude', path, thread, subagent });
      }
    }
  }

  private listCodex(roots: string[]): void {
    const spawners = new Map<string, string>();
    const files = roots
      .flatMap((root) => this.walk.find(root, CODEX_ROLLOUT))
      .map(({ name, path }): LogFile => {
        const { id, parent, spawnedBy, empty } = this.headOf(path);
        const stem = CODEX_ROLLOUT.exec(name)?.[1] ?? name;
        const named = UUID_AT_END.exec(stem)?.[0] ?? stem;
        const file: LogFile = { runtime: 'codex', path, thread: id ?? named, subagent: false, parent, unnamed: empty };
        for (const thread of new Set([file.thread, named])) addTo(this.threads, thread, file);
        if (spawnedBy) spawners.set(file.thread, spawnedBy);
        return file;
      });

    for (const file of files) {
      // A set visits what is added while it is being iterated, and stops at a cycle.
      const chain = new Set([file.thread]);
      for (const thread of chain) chain.add(spawners.get(thread) ?? thread);
      addTo(this.sessions, [...chain].at(-1) ?? file.thread, { ...file, subagent: chain.size > 1 });
    }
  }
}

/** Finds log files. It remembers whose each file is, so a new listing costs only its directories. */
export class Catalog {
  private readonly heads: Record<Runtime, Map<string, Head>> = { claude: new Map(), codex: new Map() };

  constructor(
    private readonly roots: LogRoots,
    private readonly maxEntries: number = MAX_DISCOVERY_ENTRIES,
  ) {}

  list(runtime: Runtime): Listing {
    const before = this.heads[runtime];
    const heads = new Map<string, Head>();
    this.heads[runtime] = heads;
    return new Listing(runtime, this.roots[runtime], new Walk(this.maxEntries), (path) => {
      const head = before.get(path) ?? readHead(path, runtime === 'claude' ? claudeHeadOf : codexHeadOf);
      if (head.id) heads.set(path, head);
      return head;
    });
  }
}
