import {
  Catalog,
  hasChanged,
  type Listing,
  LogReader,
  type LogRoots,
  measure,
  type Runtime,
} from '@jobcache/native-logs';
import { type Agent, type Cursor, HOUR_SECONDS, type Row, type Store } from '@jobcache/observer-store';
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

/** One sample's pass over the logs, within one budget. */
class LogPass {
  bytesRead = 0;
  private keysAdded = 0;
  private readonly listings = new Map<Runtime, Listing>();

  constructor(
    private readonly tools: LogCollector,
    private readonly scope: TallyScope,
    private readonly maxBytes: number,
  ) {}

  listingOf({ provider }: Agent): Listing | undefined {
    if (provider !== 'claude' && provider !== 'codex') return undefined;
    const listing = this.listings.get(provider) ?? this.tools.catalog.list(provider);
    this.listings.set(provider, listing);
    return listing;
  }

  /** Advances the cursor over what its session's files have gained. */
  read(agent: Agent, cursor: Cursor): void {
    const tally = new SessionTally(agent, cursor, this.scope);
    const listing = this.listingOf(agent);
    const files = listing?.filesOf(agent.session_id ?? '') ?? [];
    for (const gap of listing?.gaps ?? ['native_log_unsupported']) tally.gaps.add(gap);
    if (files.length === 0 && tally.gaps.size === 0) tally.gaps.add('native_log_not_found');

    if (files.length > 0 && !cursor.log_files && this.isSpent(tally)) tally.gaps.add(DEFERRED);
    else if (files.length > 0) {
      const tracked = trackFiles(cursor, files, this.scope.floors, this.scope.now);
      let backlog = 0;
      for (const { file, record } of tracked.filter(({ record }) => hasChanged(record.path, record.position))) {
        if (this.isSpent(tally)) {
          tally.gaps.add(DEFERRED);
          backlog += Math.max(measure(file.path).bytes - (record.position?.offset ?? 0), 0);
          continue;
        }
        const { ledger } = this.tools.keys;
        const progress = this.tools.reader.read(file, record, tally.sinkFor(file, record, ledger), {
          listing,
          known: (key) => ledger.has(key),
          isSpent: (bytes) => this.isSpent(tally, bytes),
        });
        this.bytesRead += progress?.bytesRead ?? 0;
        backlog += progress?.backlog ?? 0;
      }
      if (backlog > 0) tally.gaps.add(BACKLOG);
      cursor.backlog_bytes = backlog;
      cursor.log_files = tracked.map(({ record }) => record);
      if (cursor.log_files[0]) mirrorMainFile(cursor, cursor.log_files[0]);
    }

    tally.finish();
    this.keysAdded += tally.keys.size;
    this.tools.keys.append(cursor, tally.keys);
    noteGaps(cursor, tally.gaps, this.scope.now);
  }

  private isSpent(tally: SessionTally, bytes: number = 0): boolean {
    return (
      this.bytesRead + bytes >= this.maxBytes ||
      this.keysAdded + tally.keys.size >= MAX_KEYS_PER_SAMPLE ||
      this.scope.bins.size >= MAX_BINS_PER_SAMPLE
    );
  }
}

/** Follows the native logs of a fleet from one sample to the next. */
export class LogCollector {
  readonly catalog: Catalog;
  readonly reader = new LogReader(true);
  readonly keys: ChargedKeys;

  constructor(
    private readonly store: Store,
    roots: LogRoots,
  ) {
    this.catalog = new Catalog(roots);
    this.keys = new ChargedKeys(store);
  }

  /**
   * Sessions that are up to date go first, taking turns by `rotation`, so that no backlog delays them. The others
   * follow oldest first, so that history which a fork repeats is credited to where it was spent.
   */
  sample(agents: Agent[], scope: TallyScope, maxBytes: number, rotation: number): LogSample {
    const pass = new LogPass(this, scope, maxBytes);
    const sessions = agents.map((agent, index) => {
      const stored = this.store.row('sources', agent.session_key);
      const cursor = stored && !stored.value.kind ? stored.value : newCursor(agent, scope.floors);
      const upToDate = cursor.log_files !== undefined && !isBehind(cursor.coverage);
      const main = upToDate ? undefined : pass.listingOf(agent)?.filesOf(agent.session_id ?? '')[0];
      const turn = main ? measure(main.path).born : (index + rotation) % agents.length;
      const recent = stored && scope.now - stored.at < TOUCH_SECONDS;
      return { agent, cursor, turn, unchanged: recent ? summaryOf(cursor) : undefined };
    });

    const changed: Row<Cursor>[] = [];
    for (const { agent, cursor, unchanged } of sessions.sort((a, b) => a.turn - b.turn)) {
      pass.read(agent, cursor);
      if (summaryOf(cursor) !== unchanged) changed.push({ key: cursor.key, at: scope.now, value: cursor });
    }
    return {
      cursors: new Map(sessions.map(({ cursor }) => [cursor.key, cursor])),
      bytesRead: pass.bytesRead,
      save: () => {
        for (const row of changed) this.store.put('sources', row);
        this.keys.trim(scope.now);
      },
    };
  }
}
