import { componentsOf, figuresOf, isFailure, windowsOf } from './codex-fields.js';
import type { Counter, Fact, Reading } from './facts.js';
import { keyOf, SCOPE } from './keys.js';
import { byteSizeOf, isRow, labelOf, type Row, rowOf, textOf } from './values.js';

const CALLS = new Set<unknown>(['function_call', 'custom_tool_call', 'local_shell_call']);
const OUTPUTS = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);
const DEFAULT_LIMIT_ID = 'codex';

export interface Lineage {
  thread: string;
  /** The threads that this one was forked or spawned from, nearest first. */
  ancestors: string[];
  /** Whether an ancestor's file holds this key. */
  inherited(key: number): boolean;
  /** Whether this key has been settled. */
  known(key: number): boolean;
}

/** Reads one thread's rows. A child replays its ancestors with new timestamps, so only content tells a copy. */
export class CodexRows {
  private readonly scope: number;
  private readonly ancestorScopes: number[];

  constructor(
    private readonly reading: Reading,
    private readonly lineage: Lineage,
  ) {
    this.scope = keyOf(SCOPE.thread, lineage.thread);
    this.ancestorScopes = lineage.ancestors.map((thread) => keyOf(SCOPE.thread, thread));
  }

  /** `text` is the row's own JSON, for things that have no id. */
  read(row: Row, text: string): void {
    const payload = rowOf(row.payload);
    const content = (): string => text.slice(text.indexOf('"payload"'));
    if (row.type === 'response_item') this.readItem(payload, content);
    else if (row.type === 'token_usage_record') this.readRecord(payload);
    else if (row.type === 'turn_context') this.readTurn(payload, content);
    else if (row.type === 'compacted') this.emitUnnamed('compactions', 1, content(), true);
    else if (row.type === 'event_msg' && payload.type === 'token_count') this.readTokenCount(payload);
    else if (row.type === 'event_msg' && payload.type === 'task_complete' && payload.error) {
      this.emit({ key: keyOf(SCOPE.apiError, this.idOr(payload.turn_id)), counter: 'api_errors', amount: 1 });
    }
  }

  private get replaying(): boolean {
    return this.ancestorScopes.length > 0 && this.reading.context.replaying;
  }

  private idOr(id: unknown): string {
    return textOf(id) ?? `${this.scope} ${this.reading.place.at}`;
  }

  /** Passes on a fact whose id is unique across threads, and says whether it is this thread's own. */
  private emit(fact: Fact): boolean {
    if (this.lineage.inherited(fact.key)) return false;
    this.reading.sink.fact(fact, this.reading.place);
    return true;
  }

  private shownByAncestor(content: string): boolean {
    const { inherited, known } = this.lineage;
    return this.ancestorScopes.map((scope) => keyOf(scope, content)).some((key) => inherited(key) || known(key));
  }

  /** Two keys: the content alone, which descendants compare, and content with time, which is charged. */
  private emitUnnamed(counter: Counter, amount: number, content: string, mayBeCopy: boolean): void {
    const digest = String(keyOf(SCOPE.bytes, content));
    const shown = keyOf(this.scope, digest);
    const copy = mayBeCopy && this.shownByAncestor(digest);
    this.emit({ key: shown, counter, amount: 0 });
    this.emit({ key: keyOf(shown, String(this.reading.place.at)), counter, amount: copy ? 0 : amount });
  }

  private readTurn(payload: Row, content: () => string): void {
    const { context, activity } = this.reading;
    context.model = labelOf(payload.model) ?? context.model;
    context.effort = labelOf(payload.effort);
    if (!activity) return;
    const id = textOf(payload.turn_id);
    if (id) this.emit({ key: keyOf(SCOPE.turn, id), counter: 'turns', amount: 1 });
    else this.emitUnnamed('turns', 1, content(), this.replaying);
  }

  private readItem(item: Row, content: () => string): void {
    const { activity } = this.reading;
    if (CALLS.has(item.type)) {
      const id = this.idOr(item.call_id ?? item.id);
      const tool: Fact['tool'] = [item.name, item.arguments ?? item.input ?? item.action];
      this.emit({ key: keyOf(SCOPE.toolCall, id), counter: 'tool_calls', amount: 1, id, tool });
    } else if (OUTPUTS.has(item.type)) {
      const id = this.idOr(item.call_id);
      if (isFailure(item.output)) this.emit({ key: keyOf(SCOPE.toolError, id), counter: 'tool_errors', amount: 1 });
      if (!activity) return;
      this.emit({ key: keyOf(SCOPE.toolOutput, id), counter: 'tool_output_bytes', amount: byteSizeOf(item.output) });
    } else if (activity && item.type === 'message' && item.role === 'assistant') {
      this.emitUnnamed('assistant_bytes', byteSizeOf(item.content), content(), this.replaying);
    }
  }

  private readRecord(record: Row): void {
    const { context, sink } = this.reading;
    const usage = componentsOf(rowOf(record.usage));
    if (!isRow(record.usage) || usage.includes(NaN)) {
      sink.gap('malformed_native_log_record');
      return;
    }
    context.has_records = true;
    const key = keyOf(SCOPE.response, this.idOr(record.response_id));
    if (this.emit({ key, counter: 'responses', amount: 1, figures: figuresOf(usage) })) context.replaying = false;
  }

  private readTokenCount(event: Row): void {
    const info = rowOf(event.info);
    const copy = isRow(info.total_token_usage) && this.readTotal(info.total_token_usage, rowOf(info.last_token_usage));
    const { place, sink } = this.reading;
    if (copy || this.replaying || !(place.at >= 0)) return;
    const limits = rowOf(event.rate_limits);
    const windows = windowsOf(limits, place.at);
    if (windows.length > 0) sink.rateLimit?.(labelOf(limits.limit_id) ?? DEFAULT_LIMIT_ID, { at: place.at, windows });
  }

  /** An event is identified by its cumulative components. Returns whether an ancestor had shown them. */
  private readTotal(cumulative: Row, last: Row): boolean {
    const { context, sink } = this.reading;
    const total = componentsOf(cumulative);
    if (total.includes(NaN) || componentsOf(last).includes(NaN)) {
      sink.gap('malformed_native_log_record');
      return false;
    }
    const identity = total.join(' ');
    const key = keyOf(this.scope, identity);
    const previous = context.total;
    const fell = total.some((figure, index) => figure < (previous?.[index] ?? 0));
    const repeat = this.lineage.known(key) || identity === previous?.join(' ');
    const overflow = total.every((figure) => figure === 0);
    const copy = !overflow && this.shownByAncestor(identity);
    // An older snapshot that reappears must not become the baseline of the next difference.
    if (!repeat || !fell || overflow) context.total = total;

    const own = !repeat && !copy;
    const spent = own && !overflow && !context.has_records ? this.spentBy(last, total, fell ? [] : previous) : [];
    const figures = figuresOf(spent);
    const isResponse = figures.some((figure) => figure > 0);
    this.emit({ key, counter: 'responses', amount: Number(isResponse), figures: isResponse ? figures : undefined });
    if (own && !overflow) context.replaying = false;
    if (own && fell && this.reading.activity) {
      this.emit({ key: keyOf(key, 'reset'), counter: 'token_counter_resets', amount: 1 });
    }
    return copy;
  }

  private spentBy(last: Row, total: number[], previous: number[] | null): number[] {
    if (Object.keys(last).length > 0) return componentsOf(last);
    if (!previous && this.ancestorScopes.length > 0) {
      // A child may have inherited its counter, so its first total says nothing about what it spent.
      this.reading.sink.gap('malformed_native_log_record');
      return [];
    }
    return total.map((figure, index) => figure - (previous?.[index] ?? 0));
  }
}
