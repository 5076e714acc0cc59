import { beganOf, type Listing } from './catalog.js';
import type { LogFile, Runtime } from './runtime.js';
import { LOGS } from './runtimes/index.js';
import { measure } from './walk.js';

/** A file's time comes from another clock than its rows', on a network disk. */
const CLOCK_SLACK_SECONDS = 3600;

export interface Source {
  file: LogFile;
  session: string;
  bytes: number;
}

interface Session {
  sources: Source[];
  recent: boolean;
  /** An ancestor is gone, so only older forks can show which of its rows are a replay. */
  isOrphan: boolean;
}

function sessionOf(runtime: Runtime, listing: Listing, session: string, since: number): Session {
  const files = listing.filesOf(session).map((file) => ({ file, session, ...measure(file.path) }));
  // A database's own time says nothing of its write-ahead log, and it leaves old rows out by itself.
  const isDatabase = LOGS[runtime].stampOf !== undefined;
  const ancestors = files.flatMap(({ file }) => file.ancestors ?? []);
  return {
    sources: files,
    recent: isDatabase || files.some(({ written }) => written >= since - CLOCK_SLACK_SECONDS),
    isOrphan: ancestors.some((ancestor) => ancestor.files.length === 0),
  };
}

/**
 * The files that can bear on spend from `since` on. Older sessions come first, so that history which a fork repeats
 * is credited to where it was spent.
 */
export function sourcesOf(
  runtime: Runtime,
  listing: Listing,
  since: number,
  onFound: (source: Source) => void,
): { sources: Source[]; skipped: number } {
  const sessions = listing.ids().map((id) => {
    const session = sessionOf(runtime, listing, id, since);
    if (session.recent) session.sources.forEach(onFound);
    return session;
  });
  const hasRecentOrphan = sessions.some(({ recent, isOrphan }) => recent && isOrphan);
  const matters = ({ recent, isOrphan }: Session): boolean => recent || (hasRecentOrphan && isOrphan);
  const sources = sessions
    .filter(matters)
    .map(({ sources }) => ({ sources, began: sources[0] ? beganOf(listing, sources[0].file) : 0 }))
    .sort((a, b) => a.began - b.began)
    .flatMap((session) => session.sources);
  return { sources, skipped: sessions.flatMap((session) => (matters(session) ? [] : session.sources)).length };
}
