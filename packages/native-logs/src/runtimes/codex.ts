import { join } from 'node:path';
import { type Counter, type Fact, type Figures, newFigures, promptOf, type RateLimit } from '../facts.js';
import { keyOf, SCOPE } from '../keys.js';
import type { Lines } from '../lines.js';
import { type RowReader, readHead, readRows } from '../rows.js';
import type { Finder, Reading, RuntimeLogs } from '../runtime.js';
import { sessionsOf, type Thread } from '../threads.js';
import { byteSizeOf, figureOf, isRow, labelOf, parseRow, type Row, rowOf, secondsOf, textOf } from '../values.js';
import type { Entry } from '../walk.js';

const ROLLOUT = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+)\.jsonl(?:\.zst)?$/;
const UUID_AT_END = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const CALLS = new Set<unknown>(['function_call', 'custom_tool_call', 'local_shell_call']);
const OUTPUTS = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);
const TURN_EVENTS = new Set<unknown>(['task_started', 'task_complete', 'turn_aborted']);
const EVENTS = new Set<unknown>(['token_count', 'item_completed', ...TURN_EVENTS]);
const MAX_OPEN_CALLS = 32;
const DEFAULT_LIMIT_ID = 'codex';
const EXIT_LINE = /^(?:Exit code:|Process exited with code) (-?\d+)\r?$/m;
const OUTPUT_LINE = /^Output:/m;

/**
 * The end of a row's time. A torn row that has run into another has a second, and so is parsed and found damaged. Its
 * first byte is rare in what tools print, which keeps Buffer.indexOf on memchr.
 */
const ROW_MARKS = [Buffer.from('Z","')];
const HEAD_BYTES = 400;
const TYPES_IN_HEAD =
  /^\{"timestamp":"[^"\\]*Z",(?:"\w+":\w+,)*"type":"(response_item|event_msg)","payload":\{"type":"(\w+)"/;
/** A call's output as far as the end of its header, which says whether it failed. The group is set for a list of parts. */
const OUTPUT_HEADER = /^[^[]*?"call_id":"[\w-]+","output":(\[\{"type":"\w+","text":)?"[A-Z](?:[^"\\]|\\.)*?\\nOutput:/;

function spawnerOf(meta: Row): string | undefined {
  const spawn = rowOf(rowOf(rowOf(meta.source).subagent).thread_spawn);
  // Reviewers name their parent in the payload itself.
  return textOf(spawn.parent_thread_id) ?? textOf(meta.parent_thread_id);
}

const parentOf = (meta: Row): string | undefined => textOf(meta.forked_from_id) ?? spawnerOf(meta);

/** The first `session_meta` is the file's own. Those straight after it are replayed, and name ancestors that may be gone. */
function readThread({ name, path }: Entry): Thread {
  const metas: Row[] = [];
  const { empty } = readHead(path, (row) => {
    if (row.type !== 'session_meta') return metas.length > 0;
    metas.push({ timestamp: row.timestamp, ...rowOf(row.payload) });
    return parentOf(rowOf(row.payload)) === undefined;
  });
  const [meta = {}] = metas;
  const stem = ROLLOUT.exec(name)?.[1] ?? name;
  const alias = UUID_AT_END.exec(stem)?.[0] ?? stem;
  return {
    file: { runtime: 'codex', path, thread: textOf(meta.id) ?? alias, subagent: false, unnamed: empty },
    alias,
    spawnedBy: spawnerOf(meta),
    parents: metas.flatMap((each) => parentOf(each) ?? []),
    project: textOf(meta.cwd),
    at: secondsOf(meta.timestamp),
  };
}

function listThreads(roots: string[], { walk, remember }: Finder): Thread[] {
  return roots
    .flatMap((root) => walk.find(root, ROLLOUT))
    .map((entry) =>
      remember<Thread>(entry.path, (known) => (known && !known.file.unnamed ? known : readThread(entry))),
    );
}

/** A usage object's components. `total_tokens` is left out: it also carries estimates that nobody paid for. */
const componentsOf = (usage: Row): number[] => [
  figureOf(usage.input_tokens),
  figureOf(usage.cached_input_tokens),
  figureOf(usage.cache_write_input_tokens),
  figureOf(usage.output_tokens),
  figureOf(usage.reasoning_output_tokens),
];

/** Codex counts cache reads and writes inside its input, and reasoning inside its output. */
function figuresOf([input = 0, cached = 0, written = 0, output = 0]: number[]): Figures {
  return newFigures(Math.max(input - cached - written, 0), output, cached, written);
}

/** There is no error flag, only a script's verdict, or an exit code in the metadata or header. What the tool printed is no header. */
function isFailure(output: unknown): boolean {
  const text = textOf(Array.isArray(output) ? rowOf(output[0]).text : output) ?? '';
  if (text.startsWith('Script failed')) return true;
  const code = text.startsWith('{')
    ? rowOf(parseRow(text)?.metadata).exit_code
    : Number(EXIT_LINE.exec(text.slice(0, Math.max(text.search(OUTPUT_LINE), 0)))?.[1] ?? 0);
  return typeof code === 'number' && code !== 0;
}

function gaugeOf(value: unknown): number | null {
  return typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : null;
}

function windowsOf(limits: Row, at: number): RateLimit['windows'] {
  return [limits.primary, limits.secondary].filter(isRow).flatMap((window) => {
    const used_percent = gaugeOf(window.used_percent);
    const resetsIn = gaugeOf(window.resets_in_seconds);
    const resets_at = gaugeOf(window.resets_at) ?? (resetsIn === null ? null : Math.floor(at + resetsIn));
    return used_percent === null ? [] : [{ used_percent, window_minutes: gaugeOf(window.window_minutes), resets_at }];
  });
}

/** Reads one thread's rows. A child replays its ancestors with new timestamps, so only content tells a copy. */
class CodexRows implements RowReader {
  readonly marks = ROW_MARKS;
  private readonly scope: number;
  private readonly ancestorScopes: number[];
  /** Set if an ancestor is gone: the scope of the farthest, which the thread shares with its siblings. */
  private readonly orphanScope: number | undefined;

  constructor(private readonly reading: Reading) {
    const { thread, ancestors = [] } = reading.file;
    this.scope = keyOf(SCOPE.thread, thread);
    this.ancestorScopes = ancestors.map((ancestor) => keyOf(SCOPE.thread, ancestor.thread));
    this.orphanScope = ancestors.some(({ files }) => files.length === 0) ? this.ancestorScopes.at(-1) : undefined;
  }

  read(row: Row, text: string): void {
    this.reading.place.at = secondsOf(row.timestamp);
    const payload = rowOf(row.payload);
    const content = (): string => text.slice(text.indexOf('"payload"'));
    if (row.type === 'response_item') this.readItem(payload, content);
    else if (row.type === 'event_msg') this.readEvent(payload);
    else if (row.type === 'token_usage_record') this.readRecord(payload);
    else if (row.type === 'turn_context') this.readTurn(payload, content);
    else if (row.type === 'compacted') this.emitUnnamed('compactions', 1, content(), true);
  }

  /** Most of a log is reasoning, events that mirror other rows, and what tools printed. None of that is decoded for spend. */
  skim(line: Lines): boolean {
    const { activity } = this.reading;
    const head = line.head(HEAD_BYTES);
    const types = TYPES_IN_HEAD.exec(head);
    if (!types || !line.isUnmarked(types[0].length)) return false;
    const kind = types[2];
    if (types[1] !== 'response_item') return !EVENTS.has(kind);
    if (!OUTPUTS.has(kind)) return !CALLS.has(kind) && !(activity && kind === 'message');
    const header = activity ? null : OUTPUT_HEADER.exec(head);
    const row = header && parseRow(`${header[0]}"${header[1] ? '}]' : ''}}}`);
    if (row) this.read(row, '');
    return Boolean(row);
  }

  private get replaying(): boolean {
    return this.ancestorScopes.length > 0 && this.reading.context.replaying;
  }

  private idOr(id: unknown): string {
    return textOf(id) ?? `${this.scope} ${this.reading.place.at}`;
  }

  /** Passes on a fact whose id is unique across threads, and says whether it is this thread's own. */
  private emit(fact: Fact): boolean {
    if (this.reading.inherited(fact.key)) return false;
    this.reading.sink.fact(fact, this.reading.place);
    return true;
  }

  private shownByAncestor(content: string): boolean {
    const { inherited, known } = this.reading;
    return this.ancestorScopes.some((scope) => {
      const key = keyOf(scope, content);
      return inherited(key) || known(key);
    });
  }

  /** With an ancestor gone, a replay cannot be told from own work, so its forks charge each thing in a turn under one key. */
  private orphanKeyOf(content: string): number | undefined {
    if (this.orphanScope === undefined) return undefined;
    const turn = this.reading.context.turn ?? '';
    return keyOf(UUID_AT_END.test(turn) ? SCOPE.turn : this.orphanScope, `orphan ${turn} ${content}`);
  }

  /** Two keys: the content alone, which descendants compare, and content with time, which is charged. */
  private emitUnnamed(counter: Counter, amount: number, content: string, mayBeCopy: boolean): void {
    const digest = String(keyOf(SCOPE.bytes, content));
    const shown = keyOf(this.scope, digest);
    const copy = mayBeCopy && this.shownByAncestor(digest);
    this.emit({ key: shown, counter, amount: 0 });
    const key = this.orphanKeyOf(digest) ?? keyOf(shown, String(this.reading.place.at));
    this.emit({ key, counter, amount: copy ? 0 : amount });
  }

  private readTurn(payload: Row, content: () => string): void {
    const { context, activity } = this.reading;
    context.model = labelOf(payload.model) ?? context.model;
    context.effort = labelOf(payload.effort);
    const id = textOf(payload.turn_id);
    context.turn = labelOf(id) ?? context.turn;
    if (!activity) return;
    if (id) this.emit({ key: keyOf(SCOPE.turn, id), counter: 'turns', amount: 1 });
    else this.emitUnnamed('turns', 1, content(), this.replaying);
  }

  private readEvent(event: Row): void {
    const { context } = this.reading;
    if (event.type === 'token_count') this.readTokenCount(event);
    else if (event.type === 'item_completed') this.readCommand(rowOf(event.item));
    else if (TURN_EVENTS.has(event.type)) {
      context.turn = labelOf(event.turn_id) ?? context.turn;
      context.open_calls = undefined;
      if (event.type !== 'task_complete' || !event.error) return;
      this.emit({ key: keyOf(SCOPE.apiError, this.idOr(event.turn_id)), counter: 'api_errors', amount: 1 });
    }
  }

  /** A command inside a script has an id of its own. Its failure is that of the call which is waiting for its output. */
  private readCommand({ type, id, status, exit_code }: Row): void {
    const failed = status === 'failed' || (typeof exit_code === 'number' && exit_code !== 0);
    if (type !== 'CommandExecution' || !failed) return;
    const open = this.reading.context.open_calls ?? [];
    const mirrored = keyOf(SCOPE.toolError, textOf(id) ?? '');
    const key = open.includes(mirrored) ? mirrored : open.at(-1);
    if (key !== undefined) this.emit({ key, counter: 'tool_errors', amount: 1 });
  }

  private readItem(item: Row, content: () => string): void {
    const { context, activity } = this.reading;
    const open = context.open_calls ?? [];
    if (CALLS.has(item.type)) {
      const id = this.idOr(item.call_id ?? item.id);
      const tool: Fact['tool'] = [item.name, item.arguments ?? item.input ?? item.action];
      this.emit({ key: keyOf(SCOPE.toolCall, id), counter: 'tool_calls', amount: 1, id, tool });
      const key = keyOf(SCOPE.toolError, id);
      context.open_calls = (item.name === 'exec' ? [...open, key] : [key, ...open]).slice(-MAX_OPEN_CALLS);
    } else if (OUTPUTS.has(item.type)) {
      const id = this.idOr(item.call_id);
      const key = keyOf(SCOPE.toolError, id);
      context.open_calls = open.filter((other) => other !== key);
      if (isFailure(item.output)) this.emit({ key, counter: 'tool_errors', amount: 1 });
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
    const figures = figuresOf(usage);
    context.size = promptOf(figures);
    if (this.emit({ key, counter: 'responses', amount: 1, figures })) context.replaying = false;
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
    const repeat = this.reading.known(key) || total.every((figure, index) => figure === previous?.[index]);
    const overflow = total.every((figure) => figure === 0);
    const copy = !overflow && this.shownByAncestor(identity);
    // An older snapshot that reappears must not become the baseline of the next difference.
    if (!repeat || !fell || overflow) context.total = total;

    const own = !repeat && !copy;
    const spent = own && !overflow && !context.has_records ? this.spentBy(last, total, fell ? [] : previous) : [];
    const figures = figuresOf(spent);
    const charged = figures.some(Boolean) ? (this.orphanKeyOf(identity) ?? key) : undefined;
    if (charged !== key) this.emit({ key, counter: 'responses', amount: 0 });
    if (charged !== undefined) {
      context.size = promptOf(figures);
      this.emit({ key: charged, counter: 'responses', amount: 1, figures });
    }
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

export const codex: RuntimeLogs = {
  roots: ({ home, named }) =>
    (named('CODEX_HOME') ?? [join(home, '.codex')]).flatMap((root) => [
      join(root, 'sessions'),
      join(root, 'archived_sessions'),
    ]),
  list: (roots, finder) => sessionsOf(listThreads(roots, finder)),
  read: (reading) => readRows(reading, new CodexRows(reading)),
  asksLedger: true,
};
