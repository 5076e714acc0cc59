import {
  type Figures,
  forEachFact,
  isReread,
  keepNewest,
  type Ledger,
  type LogFile,
  type Prices,
  type Scan,
  type ScannedFact,
} from '@jobcache/native-logs';
import { type Agent, type Cursor, fingerprint, type LogFileRecord, type Pause } from '@jobcache/observer-store';
import { hourOf, tokenMetricsOf } from '../metrics.js';
import type { BinBatch, BinDelta, Subject } from './bins.js';
import { type Floors, rereadFloorOf } from './cursor.js';

/** A row can be written between the start of a sample and the reading of its file. */
const CLOCK_SLACK_SECONDS = 60;
const MAX_RECENT_TOOLS = 32;
/** The store keeps each as an id. */
const ID_DIGITS = 24;
/** The ledger holds every id. These few serve a reader of the store that knows no ledger. */
const MAX_RECENT_IDS = 8;
const MAX_RATE_LIMITS = 16;

export interface TallyScope {
  bins: BinBatch;
  startedAt: number;
  pauses: Pause[];
  floors: Floors;
  now: number;
}

/** What decides about each fact of one file. Stored records come in many shapes, which V8 would compile for in turn. */
interface Terms {
  file: Pick<LogFile, 'path' | 'runtime'>;
  ledger: Ledger;
  prices: Prices;
  bins: BinBatch;
  latest: number;
  startedAt: number;
  pauses: Pause[];
  assignedAt: number;
  sessionFloor: number;
  fileFloor: number;
  chargedOffset: number;
}

/** Charges one session's facts to its agent's bins during one sample. */
export class SessionTally {
  readonly gaps = new Set<string>();
  /** Keys that are new or have grown, to be saved with the cursor. */
  readonly keys = new Set<number>();
  private readonly messages = new Map<string, Figures>();
  private readonly callIds: string[] = [];
  private readonly recentTools: number[];
  private sawTools = false;
  private watermark = -Infinity;
  private readonly unattributed: Subject;
  /** The last one charged, which the next fact nearly always shares. */
  private bin: BinDelta | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly cursor: Cursor,
    private readonly scope: TallyScope,
  ) {
    this.unattributed = { ...agent, role: 'unattributed', task: null };
    this.recentTools = (cursor.recent_tools ?? []).map((digits) => Number.parseInt(digits, 16));
  }

  /** Charges what is new in a file's scan, and advances its record. Returns how many keys that added. */
  settle(scan: Scan, file: LogFile, record: LogFileRecord, ledger: Ledger, prices: Prices): number {
    const { cursor } = this;
    for (const gap of scan.gaps) this.gaps.add(gap);
    if (isReread(file) || scan.gaps.includes('native_log_rotated_or_truncated')) {
      record.floor = Math.max(record.floor, rereadFloorOf(cursor, this.scope.floors));
      record.charged_offset = undefined;
    }
    const before = this.keys.size;
    const { bins, now, startedAt, pauses } = this.scope;
    const terms: Terms = {
      file: { path: file.path, runtime: file.runtime },
      ledger,
      prices,
      bins,
      latest: now + CLOCK_SLACK_SECONDS,
      startedAt,
      pauses,
      assignedAt: (this.agent.task && this.agent.assigned_at) || -Infinity,
      sessionFloor: cursor.floor ?? 0,
      fileFloor: record.floor,
      chargedOffset: record.charged_offset ?? Infinity,
    };
    forEachFact(scan, (fact) => {
      const due = this.dueOf(fact, terms);
      if (due) this.charge(due, terms);
    });
    if (this.watermark >= 0) cursor.watermark = Math.max(cursor.watermark ?? 0, this.watermark);
    Object.assign(record, scan.state);
    if (scan.rateLimits.size > 0) {
      const limits = new Map(Object.entries(cursor.rate_limits ?? {}));
      for (const [limitId, limit] of scan.rateLimits) keepNewest(limits, limitId, limit);
      cursor.rate_limits = Object.fromEntries([...limits].slice(-MAX_RATE_LIMITS));
    }
    return this.keys.size - before;
  }

  /** Writes the newest ids into the cursor. */
  finish(): void {
    const { cursor } = this;
    if (this.messages.size > 0) {
      const recent = [...this.messages].slice(-MAX_RECENT_IDS);
      const added = recent.map(([id, figures]) => [fingerprint(id), tokenMetricsOf('claude', figures)]);
      const all = Object.entries({ ...cursor.messages, ...Object.fromEntries(added) });
      cursor.messages = Object.fromEntries(all.slice(-MAX_RECENT_IDS)) as Cursor['messages'];
    }
    if (this.callIds.length > 0) {
      const added = this.callIds.slice(-MAX_RECENT_IDS).map((id) => fingerprint(id));
      cursor.call_ids = [...(cursor.call_ids ?? []), ...added].slice(-MAX_RECENT_IDS);
    }
    if (this.sawTools)
      cursor.recent_tools = this.recentTools.map((key) => key.toString(16).padStart(ID_DIGITS, '0').slice(-ID_DIGITS));
  }

  /** Settles a fact, and returns the part of it that is to be charged. */
  private dueOf(fact: ScannedFact, terms: Terms): ScannedFact | undefined {
    const { at, end } = fact;
    const { ledger, startedAt, pauses, fileFloor } = terms;
    if (!(at >= 0 && at <= terms.latest)) {
      this.gaps.add(at > 0 ? 'native_log_timestamp_outside_collection_clock' : 'malformed_native_log_record');
      return undefined;
    }
    this.watermark = Math.max(this.watermark, at);
    if (fileFloor > 0 && fact.id && !ledger.has(fact.key)) this.settleRemembered(fact, fact.id, ledger);
    // Settling cuts the figures down to their rise, and the cursor keeps them whole.
    const { id, figures } = fact;
    // A fact under a floor is settled too, so that a later copy or a partial's final row adds only what is new.
    const fresh = ledger.settle(fact);
    if (!fresh) return undefined;
    this.keys.add(fact.key);
    if (id && figures) this.messages.set(id, figures);

    if (at < startedAt || (fresh.amount === 0 && !fresh.figures)) return undefined;
    if (at < (pauses.findLast(({ from }) => from < at)?.until ?? 0)) return undefined;
    if (at > terms.sessionFloor) return at > fileFloor || end > terms.chargedOffset ? fresh : undefined;
    this.gaps.add('native_log_prefix_not_collected');
    return undefined;
  }

  /** A cursor taken over from another collector may remember ids whose rows the file no longer holds. */
  private settleRemembered(fact: ScannedFact, id: string, ledger: Ledger): void {
    const hashed = fingerprint(id);
    const known = this.cursor.messages?.[hashed];
    const [input, , read = 0, written = 0] = fact.figures ?? [];
    // Gateways reuse ids, so the input figures must agree too.
    const sameResponse = known && known.input_tokens === input && (known.cache_read_input_tokens ?? 0) === read;
    if (sameResponse) ledger.settle({ ...fact, figures: [input ?? 0, known.output_tokens ?? 0, read, written] });
    else if (fact.counter === 'tool_calls' && this.cursor.call_ids?.includes(hashed)) ledger.settle(fact);
    else return;
    this.keys.add(fact.key);
  }

  private charge(fact: ScannedFact, { file, prices, bins, assignedAt }: Terms): void {
    const { at, counter, figures } = fact;
    const subject = at < assignedAt ? this.unattributed : this.agent;
    const bin = this.bin?.subject === subject && this.bin.hour === hourOf(at) ? this.bin : bins.of(subject, at);
    this.bin = bin;
    bin.locate(file.path, fact.start, fact.end);
    const profile = bin.profile(fact.model, fact.effort);
    profile.count(counter, fact.amount, counter === 'tool_calls' && this.repeats(fact));
    if (!figures) return;
    const dollars = prices.costOf(fact);
    profile.spend(file.runtime, figures, dollars);
    if (dollars !== undefined) bin.addCost(at, dollars);
  }

  private repeats({ id, toolKey }: ScannedFact): boolean {
    if (id) this.callIds.push(id);
    if (toolKey === undefined) return false;
    this.sawTools = true;
    const repeats = this.recentTools.includes(toolKey);
    if (this.recentTools.push(toolKey) > MAX_RECENT_TOOLS) this.recentTools.shift();
    return repeats;
  }
}
