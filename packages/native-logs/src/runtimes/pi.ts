import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Fact, type Figures, promptOf, sumOf } from '../facts.js';
import { keyOf, SCOPE } from '../keys.js';
import type { Lines } from '../lines.js';
import { type RowReader, readHead, readRows } from '../rows.js';
import type { Finder, LogFile, Origin, Reading, RuntimeLogs, Sessions } from '../runtime.js';
import { addTo } from '../threads.js';
import { byteSizeOf, figureOf, isRow, labelOf, type Row, rowOf, rowsOf, secondsOf, textOf } from '../values.js';

const SESSION_FILE = /\.jsonl$/;
const TIME_BEFORE_ID = /^\d{4}-\d\d-\d\dT[^_]*_/;
/** Usage and a tool's failure have one of these in them. */
const SPEND_MARKS = ['Read":', 'Error"'].map((mark) => Buffer.from(mark));
const HEAD_BYTES = 200;
const RESULT_IN_HEAD = /^\{"type":"message","id":"\w+",(?:"\w+":(?:"[^"\\]*"|null),)*"message":\{"role":"toolResult"/;

function listSessions(roots: string[], { walk }: Finder): Sessions {
  const files = new Map<string, LogFile[]>();
  const fileOf = (path: string, thread: string): LogFile => ({ runtime: 'pi', path, thread, subagent: false });
  for (const { path } of roots.flatMap((root) => walk.find(root, SESSION_FILE))) {
    const thread = basename(path, '.jsonl').replace(TIME_BEFORE_ID, '');
    addTo(files, thread, fileOf(path, thread));
  }
  return {
    ids: () => [...files.keys()],
    // pi can be told to keep a session anywhere.
    filesOf: (session, path) => (path && existsSync(path) ? [fileOf(path, session)] : (files.get(session) ?? [])),
    originOf(session) {
      let origin: Origin = {};
      for (const { path } of files.get(session)?.slice(0, 1) ?? []) {
        readHead(path, (header) => {
          origin = { project: textOf(header.cwd), at: secondsOf(header.timestamp) };
          return header.type === 'session';
        });
      }
      return origin;
    },
  };
}

/** The figures are meant to be disjoint, but Google's adapters leave cache reads in the input, as the total shows. */
function figuresOf(usage: Row, api: unknown): Figures {
  const figures = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite].map(figureOf) as Figures;
  const overlaps = usage.totalTokens
    ? sumOf(figures) - figures[2] === usage.totalTokens
    : api === 'google-generative-ai' || api === 'google-vertex';
  if (overlaps) figures[0] = Math.max(figures[0] - figures[2], 0);
  return figures;
}

/** Branches stay in the file and were all paid for. A fork copies entries unchanged. */
class PiRows implements RowReader {
  readonly marks = SPEND_MARKS;

  constructor(private readonly reading: Reading) {}

  /** Tool results are most of a log, and only a failed one is spend. */
  skim(line: Lines): boolean {
    return !this.reading.activity && line.isUnmarked() && RESULT_IN_HEAD.test(line.head(HEAD_BYTES));
  }

  read(entry: Row): void {
    const { context, place, activity, known } = this.reading;
    if (entry.type === 'thinking_level_change') context.effort = labelOf(entry.thinkingLevel);
    if (entry.type !== 'message' && entry.type !== 'compaction') return;
    place.at = secondsOf(entry.timestamp);
    const message = rowOf(entry.message);

    // Ids are short and repeat, so the time is part of the key. The oldest files have none, and gain them when loaded.
    const { totalTokens, output } = rowOf(message.usage);
    const unnamed = keyOf(SCOPE.pi, JSON.stringify([entry.timestamp, message.toolCallId, totalTokens, output]));
    const id = textOf(entry.id);
    const key = id && !known(unnamed) ? keyOf(SCOPE.pi, `${id} ${place.at}`) : unnamed;

    if (entry.type === 'compaction') this.emit({ key, counter: 'compactions', amount: 1 });
    else if (message.role === 'assistant') this.readAssistant(key, message);
    else if (message.role === 'toolResult') {
      const failed = message.isError === true;
      if (failed || !id) this.emit({ key, counter: 'tool_errors', amount: Number(failed) });
      if (!activity) return;
      this.emit({ key: keyOf(key, 'output'), counter: 'tool_output_bytes', amount: byteSizeOf(message.content) });
    }
  }

  private emit(fact: Fact): void {
    this.reading.sink.fact(fact, this.reading.place);
  }

  private readAssistant(key: number, message: Row): void {
    const { context, sink, activity } = this.reading;
    context.model = labelOf(message.model) ?? context.model;
    context.vendor = labelOf(message.provider);
    const figures = figuresOf(rowOf(message.usage), message.api);
    if (!isRow(message.usage)) sink.gap('native_log_usage_incomplete');
    if (Number.isNaN(sumOf(figures))) sink.gap('malformed_native_log_record');
    // A request that failed has no usage, and is no response.
    if (sumOf(figures) > 0) {
      context.size = promptOf(figures);
      this.emit({ key, counter: 'responses', amount: 1, figures });
    } else this.emit({ key, counter: 'responses', amount: 0 });
    if (message.stopReason === 'error') this.emit({ key: keyOf(key, 'error'), counter: 'api_errors', amount: 1 });

    for (const [index, block] of rowsOf(message.content).entries()) {
      const own = keyOf(key, `block ${index}`);
      if (block.type === 'toolCall') {
        this.emit({ key: own, counter: 'tool_calls', amount: 1, tool: [block.name, block.arguments] });
      } else if (activity && block.type === 'text') {
        this.emit({ key: own, counter: 'assistant_bytes', amount: byteSizeOf(block.text) });
      }
    }
  }
}

export const pi: RuntimeLogs = {
  roots: ({ home, named }) =>
    (named('PI_CODING_AGENT_DIR') ?? [join(home, '.pi', 'agent')]).map((root) => join(root, 'sessions')),
  list: listSessions,
  read: (reading) => readRows(reading, new PiRows(reading)),
  asksLedger: true,
};
