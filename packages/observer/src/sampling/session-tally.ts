import {
  type Fact,
  type Figures,
  keepNewest,
  type Ledger,
  type LogFile,
  type Place,
  type Sink,
} from '@jobcache/native-logs';
import { type Agent, type Cursor, fingerprint, type LogFileRecord } from '@jobcache/observer-store';
import { addMetrics, hourOf, tokenMetricsOf } from '../metrics.js';
import type { BinBatch, BinDelta, Subject } from './bins.js';
import { type Floors, rereadFloorOf } from './cursor.js';

/** A row can be written between the start of a sample and the reading of its file. */
const CLOCK_SLACK_SECONDS = 60;
const MAX_RECENT_TOOLS = 32;
/** The ledger holds every id. These few serve a reader of the store that knows no ledger. */
const MAX_RECENT_IDS = 8;
const MAX_RATE_LIMITS = 16;

export interface TallyScope {
  bins: BinBatch;
  startedAt: number;
  floors: Floors;
  now: number;
}

function toolFingerprintOf(tool: Fact['tool']): string | undefined {
  try {
    return fingerprint(tool);
  } catch (error) {
    // An input nested too deep to hash is still a call.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Charges one session's facts to its agent's bins during one sample. */
export class SessionTally {
  readonly gaps = new Set<string>();
  /** Keys that are new or have grown, to be saved with the cursor. */
  readonly keys = new Set<number>();
  private readonly messages = new Map<string, Figures>();
  private readonly callIds: string[] = [];
  private readonly unattributed: Subject;
  /** The last one charged, which the next fact nearly always shares. */
  private bin: BinDelta | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly cursor: Cursor,
    private readonly scope: TallyScope,
  ) {
    this.unattributed = { ...agent, role: 'unattributed', task: null };
  }

  sinkFor(file: LogFile, record: LogFileRecord, ledger: Ledger): Sink {
    return {
      fact: (fact, place) => this.settle(fact, place, file, record, ledger),
      gap: (gap) => {
        this.gaps.add(gap);
        if (gap !== 'native_log_rotated_or_truncated') return;
        record.floor = Math.max(record.floor, rereadFloorOf(this.cursor, this.scope.floors));
        record.charged_offset = undefined;
      },
      rateLimit: (limitId, limit) => {
        const limits = new Map(Object.entries(this.cursor.rate_limits ?? {}));
        keepNewest(limits, limitId, limit);
        this.cursor.rate_limits = Object.fromEntries([...limits].slice(-MAX_RATE_LIMITS));
      },
    };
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
  }

  private settle(fact: Fact, place: Place, file: LogFile, record: LogFileRecord, ledger: Ledger): void {
    const { at } = place;
    if (!(at >= 0 && at <= this.scope.now + CLOCK_SLACK_SECONDS)) {
      this.gaps.add(at > 0 ? 'native_log_timestamp_outside_collection_clock' : 'malformed_native_log_record');
      return;
    }
    this.cursor.watermark = Math.max(this.cursor.watermark ?? 0, at);
    if (record.floor > 0 && fact.id && !ledger.has(fact.key)) this.settleRemembered(fact, fact.id, ledger);
    // A fact under a floor is settled too, so that a later copy or a partial's final row adds only what is new.
    const fresh = ledger.settle(fact);
    if (!fresh) return;
    this.keys.add(fact.key);
    if (fact.id && fact.figures) this.messages.set(fact.id, fact.figures);
    if (fact.figures && fact.amount > 0 && !file.subagent) {
      this.cursor.context_tokens = fact.figures[0] + fact.figures[2] + fact.figures[3];
    }

    if (at < this.scope.startedAt || (fresh.amount === 0 && !fresh.figures)) return;
    if (at <= (this.cursor.floor ?? 0)) this.gaps.add('native_log_prefix_not_collected');
    else if (at > record.floor || place.end > (record.charged_offset ?? place.end))
      this.charge(fresh, place, file, record);
  }

  /** A cursor taken over from another collector may remember ids whose rows the file no longer holds. */
  private settleRemembered(fact: Fact, id: string, ledger: Ledger): void {
    const hashed = fingerprint(id);
    const known = this.cursor.messages?.[hashed];
    const [input, , read = 0, written = 0] = fact.figures ?? [];
    // Gateways reuse ids, so the input figures must agree too.
    const sameResponse = known && known.input_tokens === input && (known.cache_read_input_tokens ?? 0) === read;
    if (sameResponse) ledger.settle({ ...fact, figures: [input ?? 0, known.output_tokens ?? 0, read, written] });
    else if (fact.tool && this.cursor.call_ids?.includes(hashed)) ledger.settle(fact);
    else return;
    this.keys.add(fact.key);
  }

  private charge(fact: Fact, { at, start, end }: Place, file: LogFile, { context }: LogFileRecord): void {
    const { agent } = this;
    const beforeAssignment = agent.task && at < (agent.assigned_at ?? 0);
    const subject = beforeAssignment ? this.unattributed : agent;
    const bin =
      this.bin?.subject === subject && this.bin.hour === hourOf(at) ? this.bin : this.scope.bins.of(subject, at);
    this.bin = bin;
    const metrics = bin.profile(fact.model ?? context.model, context.effort);
    if (fact.amount > 0) metrics[fact.counter] = (metrics[fact.counter] ?? 0) + fact.amount;
    if (fact.figures) addMetrics(metrics, tokenMetricsOf(file.runtime, fact.figures));
    if (fact.tool) addMetrics(metrics, { repeated_tool_fingerprints: Number(this.repeats(fact)) });
    bin.locate(file.path, start, end);
  }

  private repeats({ id, tool }: Fact): boolean {
    if (id) this.callIds.push(id);
    const hashed = toolFingerprintOf(tool);
    if (!hashed) return false;
    const recent = this.cursor.recent_tools ?? [];
    this.cursor.recent_tools = [...recent, hashed].slice(-MAX_RECENT_TOOLS);
    return recent.includes(hashed);
  }
}
