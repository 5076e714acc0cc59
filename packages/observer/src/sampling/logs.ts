import {
  beganOf,
  Catalog,
  hasChanged,
  isReread,
  isRuntime,
  type Listing,
  type LogFile,
  type LogRoots,
  loadPrices,
  measure,
  type Runtime,
  type ScanJob,
  Scanner,
} from '@jobcache/native-logs';
import {
  type Agent,
  type Cursor,
  HOUR_SECONDS,
  type LogFileRecord,
  type Row,
  type Store,
} from '@jobcache/observer-store';
import { ChargedKeys } from './charged-keys.js';
import { mirrorMainFile, newCursor, noteGaps, trackFiles } from './cursor.js';
import { SessionTally, type TallyScope } from './session-tally.js';

/** Whatever the logs hold, one sample's keys and bins fit in the room that eviction keeps free. */
const MAX_KEYS_PER_SAMPLE = 100_000;
const MAX_BINS_PER_SAMPLE = 2000;
/** An unchanged cursor is rewritten this often, to show eviction that its session is live. */
const TOUCH_SECONDS = HOUR_SECONDS;
const BACKLOG = 'native_log_backlog';
const DEFERRED = 'native_log_deferred_by_cycle_budget';

export interface LogSample {
  /** Each agent's cursor, by session key. */
  cursors: Map<string, Cursor>;
  bytesRead: number;
  /** Call inside the sample's transaction, so that cursors, keys and totals commit together. */
  save(): void;
}

export const isBehind = (gaps: readonly string[] = []): boolean => gaps.includes(BACKLOG) || gaps.includes(DEFERRED);

const summaryOf = (cursor: Cursor): string => JSON.stringify({ ...cursor, charged_keys: cursor.charged_keys?.length });

/** Each runtime's listing, made when it is first asked for. */
export type Listings = (runtime: Runtime) => Listing;

interface Session {
  cursor: Cursor;
  tally: SessionTally;
  files: LogFile[];
  turn: number;
  /** The stored cursor's summary, if it need not be rewritten for its age. */
  unchanged: string | undefined;
}

/** A file that has gained something. */
interface Growth {
  session: Session;
  file: LogFile;
  record: LogFileRecord;
  bytes: number;
}

function filesOf({ provider, session_id, session_path }: Agent, listings: Listings, gaps: Set<string>): LogFile[] {
  if (!isRuntime(provider) || !session_id) {
    gaps.add(isRuntime(provider) ? 'native_session_unknown' : 'native_log_unsupported');
    return [];
  }
  const listing = listings(provider);
  const files = listing.filesOf(session_id, session_path);
  for (const gap of listing.gaps) gaps.add(gap);
  if (files.length === 0 && gaps.size === 0) gaps.add('native_log_not_found');
  if (files.length === 0 && listing.rootMissing) gaps.add(`native_log_root_missing:${provider}`);
  return files;
}

function growthOf(session: Session, { floors, now }: TallyScope): Growth[] {
  const tracked = trackFiles(session.cursor, session.files, floors, now);
  session.cursor.log_files = tracked.map(({ record }) => record);
  session.cursor.backlog_bytes = 0;
  return tracked
    .filter(({ file, record }) => hasChanged(file, record.position))
    .map(({ file, record }) => {
      const bytes = isReread(file) ? 0 : Math.max(measure(file.path).bytes - (record.position?.offset ?? 0), 0);
      return { session, file, record, bytes };
    });
}

function leave({ cursor, tally }: Session, bytes: number): void {
  cursor.backlog_bytes = (cursor.backlog_bytes ?? 0) + bytes;
  if (bytes > 0) tally.gaps.add(BACKLOG);
}

/** Follows the native logs of a fleet from one sample to the next. */
export class LogCollector {
  readonly keys: ChargedKeys;
  private readonly catalog: Catalog;
  private readonly scanner: Scanner;

  constructor(
    private readonly store: Store,
    roots: LogRoots,
    threadEntry?: URL,
  ) {
    this.catalog = new Catalog(roots);
    this.keys = new ChargedKeys(store);
    this.scanner = new Scanner({ activity: true, threadEntry });
  }

  /** For one sample. */
  listings(): Listings {
    const made: Partial<Record<Runtime, Listing>> = {};
    return (runtime) => (made[runtime] ??= this.catalog.list(runtime));
  }

  /** Ends the threads that a backlog had started. */
  rest(): void {
    this.scanner.close();
  }

  /**
   * Sessions that are up to date go first, taking turns by `rotation`, so that no backlog delays them. The others
   * follow oldest first, so that history which a fork repeats is credited to where it was spent.
   */
  async sample(agents: Agent[], scope: TallyScope, listings: Listings, budget: Budget): Promise<LogSample> {
    const sessions = agents.map((agent, index): Session => {
      const stored = this.store.row('sources', agent.session_key);
      const cursor = stored && !stored.value.kind ? stored.value : newCursor(agent, scope.floors);
      const unchanged = stored && scope.now - stored.at < TOUCH_SECONDS ? summaryOf(cursor) : undefined;
      cursor.name = agent.name;
      const tally = new SessionTally(agent, cursor, scope);
      const files = filesOf(agent, listings, tally.gaps);
      const main = cursor.log_files && !isBehind(cursor.coverage) ? undefined : files[0];
      const turn = main ? beganOf(listings(main.runtime), main) : (index + budget.rotation) % agents.length;
      return { cursor, tally, files, turn, unchanged };
    });
    sessions.sort((a, b) => a.turn - b.turn);
    const withFiles = sessions.filter(({ files }) => files.length > 0);
    const bytesRead = await this.read(
      withFiles.flatMap((session) => growthOf(session, scope)),
      scope,
      budget.maxBytes,
    );

    const changed: Row<Cursor>[] = [];
    for (const { cursor, tally, files, unchanged } of sessions) {
      if (files.length > 0 && cursor.log_files?.[0]) mirrorMainFile(cursor, cursor.log_files[0]);
      tally.finish();
      this.keys.append(cursor, tally.keys);
      noteGaps(cursor, tally.gaps, scope.now);
      if (tally.keys.size === 0 && summaryOf(cursor) === unchanged) continue;
      changed.push({ key: cursor.key, at: scope.now, value: cursor });
    }
    return {
      cursors: new Map(sessions.map(({ cursor }) => [cursor.key, cursor])),
      bytesRead,
      save: () => {
        for (const row of changed) this.store.put('sources', row);
        this.keys.trim(scope.now);
      },
    };
  }

  /** Charges what the files have gained, in order, until a budget is spent. Returns the bytes read. */
  private async read(growths: Growth[], scope: TallyScope, maxBytes: number): Promise<number> {
    const jobs: ScanJob[] = [];
    let planned = 0;
    for (const { file, record, bytes } of growths) {
      if (planned >= maxBytes) break;
      const limits = { bytes: maxBytes - planned, facts: MAX_KEYS_PER_SAMPLE, hours: MAX_BINS_PER_SAMPLE };
      jobs.push({ file, state: { position: record.position, context: record.context }, limits });
      planned += bytes;
    }

    let [settled, bytesRead, keys] = [0, 0, 0];
    this.scanner.resizeFor(planned);
    for await (const scan of this.scanner.scan(jobs, (key) => this.keys.ledger.has(key))) {
      const fits = keys + scan.facts <= MAX_KEYS_PER_SAMPLE && scope.bins.size + scan.hours <= MAX_BINS_PER_SAMPLE;
      if (!fits && keys > 0) break;
      const { session, file, record } = growths[settled++] as Growth;
      keys += session.tally.settle(scan, file, record, this.keys.ledger, await loadPrices());
      bytesRead += scan.progress?.bytesRead ?? 0;
      leave(session, scan.progress?.backlog ?? 0);
    }
    for (const { session, bytes } of growths.slice(settled)) {
      session.tally.gaps.add(DEFERRED);
      leave(session, bytes);
    }
    return bytesRead;
  }
}

interface Budget {
  maxBytes: number;
  rotation: number;
}
