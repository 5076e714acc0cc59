import type { Position, Progress } from './blocks.js';
import type { FileContext, Place, Sink } from './facts.js';
import type { Walk } from './walk.js';

export const RUNTIMES = ['claude', 'codex', 'grok', 'pi', 'opencode'] as const;
export type Runtime = (typeof RUNTIMES)[number];

export const isRuntime = (name: string): name is Runtime => RUNTIMES.includes(name as Runtime);

/** All that is particular to one runtime's logs. */
export interface RuntimeLogs {
  /** Where its logs may be. Their parents also hold credentials, and are never opened. */
  roots(places: Places): string[];
  list(roots: string[], finder: Finder): Sessions;
  /** Passes on the facts after `reading.position`. A system error is thrown. */
  read(reading: Reading): Progress;
  /** Whether a fork's origin shows its parent's time, so that only their files' times tell them apart. */
  forksLookOld?: boolean;
  /** Whether `read` asks what has been charged already. */
  asksLedger?: boolean;
  /** For a database, whose rows change in place and are read again: a text that changes when it does. */
  stampOf?(path: string): string;
}

export interface Places {
  home: string;
  configHome: string;
  dataHome: string;
  /** The paths that a variable lists, relative to `base` if one is given, or nothing if it is unset. */
  named(variable: string, base?: string): string[] | undefined;
}

export interface Finder {
  walk: Walk;
  /** What `read` gives for this path. It is handed what it gave in the last listing. */
  remember<Value>(path: string, read: (before: Value | undefined) => Value): Value;
}

export interface Sessions {
  ids(): string[];
  /** A session's own files, then those of its subagents. `path` is its file, where Herdr names one. */
  filesOf(session: string, path?: string): LogFile[];
  originOf(session: string): Origin;
}

/** Where and when a session began. */
export interface Origin {
  project?: string;
  at?: number;
  /** When it was last prompted, where its file's time does not say. */
  touched?: number;
}

/** One thread's log. It is plain data, so that any thread can read it. */
export interface LogFile {
  runtime: Runtime;
  path: string;
  /** The id of the session or thread that wrote it. */
  thread: string;
  subagent: boolean;
  /** The threads whose lines it may replay under new timestamps, nearest first. One that is gone has no files. */
  ancestors?: { thread: string; files: LogFile[] }[];
  /** Its first line, which says whose lines it replays, is still unfinished. */
  unnamed?: boolean;
  /** The model, where something beside the file names it. */
  model?: string | null;
}

/** What a runtime works with while it reads one file. */
export interface Reading {
  file: LogFile;
  position: Position | undefined;
  context: FileContext;
  place: Place;
  sink: Sink;
  /** Whether turns, byte counts and tool inputs are wanted besides spend. */
  activity: boolean;
  /** Nothing before this time is wanted. */
  since: number;
  /** Asked between chunks: whether to stop here and leave the rest as backlog. */
  isSpent(bytesRead: number): boolean;
  /** Whether an ancestor's file holds this key. */
  inherited(key: number): boolean;
  /** Whether this key has been seen. */
  known(key: number): boolean;
}
