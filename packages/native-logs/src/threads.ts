import type { LogFile, Origin, Sessions } from './runtime.js';

export function addTo<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** `first`, and all that `next` leads to from it, nearest first. A cycle ends it. */
export function reachedFrom(first: string, next: (id: string) => readonly string[]): string[] {
  // A set visits what is added while it is being iterated.
  const reached = new Set([first]);
  for (const id of reached) for (const further of next(id)) reached.add(further);
  return [...reached];
}

/** A log, and what it says of its place among the others. */
export interface Thread extends Origin {
  file: LogFile;
  /** Another id that it goes by. */
  alias?: string;
  /** The thread that started this one as a subagent. */
  spawnedBy?: string;
  /** The threads whose lines it may replay, nearest first. */
  parents?: string[];
}

/** Puts each thread under the session that started it, and tells it its ancestors. */
export function sessionsOf(threads: Thread[]): Sessions {
  const byId = new Map<string, Thread[]>();
  for (const thread of threads) {
    for (const id of new Set([thread.file.thread, thread.alias ?? thread.file.thread])) addTo(byId, id, thread);
  }
  const named = (id: string): Thread[] => byId.get(id) ?? [];
  const spawnersOf = (id: string): string[] => named(id).flatMap(({ spawnedBy }) => spawnedBy ?? []);
  const parentsOf = (id: string): string[] => named(id).flatMap(({ parents }) => parents ?? []);

  const sessions = new Map<string, Thread[]>();
  for (const thread of threads) {
    const { thread: id } = thread.file;
    addTo(sessions, reachedFrom(id, spawnersOf).at(-1) ?? id, thread);
  }

  const fileOf = ({ file, alias }: Thread, session: string): LogFile => ({
    ...file,
    subagent: session !== file.thread && session !== alias,
    ancestors: reachedFrom(file.thread, parentsOf)
      .slice(1)
      .map((thread) => ({ thread, files: named(thread).map((ancestor) => ancestor.file) })),
  });
  return {
    ids: () => [...sessions.keys()],
    filesOf: (session) =>
      (sessions.get(session) ?? named(session))
        .map((thread) => fileOf(thread, session))
        .sort((a, b) => Number(a.subagent) - Number(b.subagent)),
    originOf(session) {
      const { project, at, touched } = named(session)[0] ?? sessions.get(session)?.[0] ?? {};
      return { project, at, touched };
    },
  };
}
