import { join } from 'node:path';
import { type Fact, type Figures, newFigures, type Place, promptOf } from '../facts.js';
import { measureString } from '../json-string.js';
import { keyOf, SCOPE } from '../keys.js';
import type { Lines } from '../lines.js';
import { type RowReader, readHead, readRows } from '../rows.js';
import type { Finder, LogFile, Origin, Reading, RuntimeLogs, Sessions } from '../runtime.js';
import { addTo } from '../threads.js';
import {
  byteSizeOf,
  figureOf,
  isRow,
  labelOf,
  parseRow,
  type Row,
  rowOf,
  rowsOf,
  secondsOf,
  textOf,
} from '../values.js';

const SUBAGENT_FILE = /^agent-.+\.jsonl$/;
const SYNTHETIC_MODEL = '<synthetic>';
const TEXT_KEY_LENGTH = 64;

/**
 * Usage and a tool's failure have one of these in them. Each is short and starts with a rare byte, which keeps
 * Buffer.indexOf on memchr: searching for `"assistant"` took five times as long as both.
 */
const [USAGE_MARK, FAILURE_MARK] = [Buffer.from('_tokens'), Buffer.from('_error"')];
/** A row's own type, where only flat members come before it. */
const TYPE_IN_HEAD = /^\{(?:"\w+":(?:"[^"\\]*"|\w+),)*?"type":"([\w-]+)"/;
const HEAD_BYTES = 400;
const RESULT_TEXT = Buffer.from('_result","content":"');
/** Stands for the text of a result that was measured and left out. */
const CUT_OUT = -1;
const RESULT_COPY = ',"toolUseResult":';
const RESULT_COPY_MARK = Buffer.from('UseResu');
const RESULT_COPY_LEAD = RESULT_COPY.indexOf('U');
const TIMESTAMP = Buffer.from(',"timestamp":');

function sessionIdIn(path: string): string | undefined {
  let id: string | undefined;
  readHead(path, (row) => {
    id = textOf(row.sessionId);
    return id !== undefined;
  });
  return id;
}

function listSessions(roots: string[], { walk, remember }: Finder): Sessions {
  const files = new Map<string, LogFile[]>();
  const folders = new Map<string, string[]>();

  const projects = roots.flatMap((root) => walk.list(root)).filter((entry) => entry.isDirectory);
  for (const { name, path, isDirectory } of projects.flatMap((project) => walk.list(project.path))) {
    if (isDirectory) addTo(folders, name, path);
    else if (name.endsWith('.jsonl')) {
      const subagent = SUBAGENT_FILE.test(name);
      const thread =
        (subagent ? remember<string | undefined>(path, (id) => id ?? sessionIdIn(path)) : undefined) ??
        name.slice(0, -'.jsonl'.length);
      addTo(files, thread, { runtime: 'claude', path, thread, subagent });
    }
  }

  // Subagent folders are walked only for a session that is asked for.
  const filesOf = (thread: string): LogFile[] => {
    for (const folder of folders.get(thread) ?? []) {
      for (const { path } of walk.find(`${folder}/subagents`, SUBAGENT_FILE)) {
        addTo(files, thread, { runtime: 'claude', path, thread, subagent: true });
      }
    }
    folders.delete(thread);
    return (files.get(thread) ?? []).toSorted((a, b) => Number(a.subagent) - Number(b.subagent));
  };
  return {
    ids: () => [...new Set([...files.keys(), ...folders.keys()])],
    filesOf,
    // The folder's name is lossy, so the project is read from the rows.
    originOf(session) {
      const origin: Origin = {};
      for (const { path } of filesOf(session).slice(0, 1)) {
        readHead(path, (row) => {
          origin.at ||= secondsOf(row.timestamp);
          origin.project = textOf(row.cwd);
          return origin.project !== undefined;
        });
      }
      return origin;
    },
  };
}

const rowIdOf = (row: Row): string => textOf(row.uuid) ?? textOf(row.timestamp) ?? '';

/** The first row of a stream: it has no stop reason and no output, and its input may be a gateway's guess. */
interface Opening {
  fact: Fact;
  place: Place;
  viaGateway: boolean;
}

class ClaudeRows implements RowReader {
  readonly marks: Buffer[];
  /** By message id, until the next row with that id replaces it. */
  private readonly openings = new Map<string, Opening>();
  private lastResponseStart = 0;

  constructor(private readonly reading: Reading) {
    // For activity every result is looked into, and shows its failure then.
    this.marks = reading.activity ? [USAGE_MARK] : [USAGE_MARK, FAILURE_MARK];
  }

  /** Only top-level fields decide: progress rows and tool results repeat usage, and can imitate anything. */
  read(row: Row): void {
    const { place, sink } = this.reading;
    if (row.type !== 'assistant' && row.type !== 'user' && row.type !== 'system') return;
    place.at = secondsOf(row.timestamp);
    place.copied = Boolean(row.forkedFrom);
    if (row.type === 'assistant') this.readAssistant(row);
    else if (row.type === 'user') this.readToolResults(row);
    else if (row.subtype === 'compact_boundary') {
      sink.fact({ key: keyOf(SCOPE.compaction, rowIdOf(row)), counter: 'compactions', amount: 1 }, place);
    }
  }

  /** A torn row that has run into a response is marked, and so is parsed and found damaged. */
  skim(line: Lines): boolean {
    const type = line.isUnmarked() ? TYPE_IN_HEAD.exec(line.head(HEAD_BYTES))?.[1] : undefined;
    if (type === undefined || type === 'assistant' || type === 'system') return false;
    return type !== 'user' || !this.reading.activity || this.skimResults(line.block.subarray(line.start, line.end));
  }

  /**
   * Tool results are most of a log, and each is written twice. Only the size of the first is wanted, so the second is
   * cut out, and the first is measured where it lies. Each piece parses only if it was cut at the top level.
   */
  private skimResults(line: Buffer): boolean {
    const cut = line.indexOf(RESULT_COPY_MARK) - RESULT_COPY_LEAD;
    if (cut < 0 || line.toString('latin1', cut, cut + RESULT_COPY.length) !== RESULT_COPY) return false;
    const head = line.subarray(0, cut);
    const start = head.indexOf(RESULT_TEXT) + RESULT_TEXT.length;
    const text = start < RESULT_TEXT.length ? undefined : measureString(head, start);
    const json = text ? `${head.toString('utf8', 0, start - 1)}${CUT_OUT}${head.toString('utf8', text.end + 1)}` : head;
    const row = parseRow(`${json}}`);
    const blocks = rowsOf(rowOf(row?.message).content);
    if (!row?.message || (text && !blocks.some(({ content }) => content === CUT_OUT))) return false;
    row.timestamp ??= parseRow(`{${line.toString('latin1', line.lastIndexOf(TIMESTAMP) + 1)}`)?.timestamp;
    if (row.timestamp === undefined) return false;
    this.reading.place.at = secondsOf(row.timestamp);
    this.readToolResults(row, text?.bytes);
    return true;
  }

  /** Settles the openings that no row replaced. A gateway's is no response; the last may still be streaming. */
  finish(): void {
    const { sink } = this.reading;
    for (const { fact, place, viaGateway } of this.openings.values()) {
      if (!viaGateway) sink.fact(fact, place);
      else if (place.start < this.lastResponseStart && fact.figures?.some(Boolean)) {
        sink.gap('native_log_usage_incomplete');
      }
    }
  }

  private figuresOf(usage: Row): Figures | undefined {
    const figures = newFigures(
      figureOf(usage.input_tokens),
      figureOf(usage.output_tokens),
      figureOf(usage.cache_read_input_tokens),
      figureOf(usage.cache_creation_input_tokens),
    );
    if (promptOf(figures) + figures[1] >= 0) return figures;
    this.reading.sink.gap('malformed_native_log_record');
    return undefined;
  }

  private readAssistant(row: Row): void {
    const { context, place, sink, activity } = this.reading;
    const message = rowOf(row.message);
    if (row.isApiErrorMessage === true) {
      sink.fact({ key: keyOf(SCOPE.apiError, rowIdOf(row)), counter: 'api_errors', amount: 1 }, place);
    }
    if (message.model === SYNTHETIC_MODEL) return;
    context.model = labelOf(message.model) ?? labelOf(row.requestedModel) ?? context.model;
    context.effort = labelOf(row.effort) ?? labelOf(row.perTurnEffort) ?? context.effort;

    const response = this.readResponse(row, message);
    for (const block of rowsOf(message.content)) {
      if (block.type === 'tool_use') {
        const id = textOf(block.id) ?? rowIdOf(row);
        const tool: Fact['tool'] = [block.name, block.input];
        sink.fact({ key: keyOf(SCOPE.toolCall, id), counter: 'tool_calls', amount: 1, id, tool }, place);
      } else if (activity && block.type === 'text' && typeof block.text === 'string') {
        const key = keyOf(response, `text ${block.text.length} ${block.text.slice(0, TEXT_KEY_LENGTH)}`);
        sink.fact({ key, counter: 'assistant_bytes', amount: byteSizeOf(block.text) }, place);
      }
    }
  }

  /**
   * Returns the response's key. Side questions replay a response under a new requestId, so that is no part of it.
   * Gateways send none and may reuse one message id; there the input figures tell responses apart.
   */
  private readResponse(row: Row, message: Row): number {
    const { context, place, sink, file } = this.reading;
    const id = textOf(message.id);
    const named = keyOf(SCOPE.response, id ?? textOf(row.requestId) ?? rowIdOf(row));
    const { usage } = message;
    if (!isRow(usage)) return named;
    const figures = this.figuresOf(usage);
    if (!figures) return named;

    const key = row.requestId ? named : keyOf(named, `${figures[0]} ${figures[2]} ${figures[3]}`);
    const fact: Fact = {
      key,
      counter: 'responses',
      amount: 1,
      figures,
      grows: true,
      longWrite: longWriteOf(usage),
      id,
    };
    this.lastResponseStart = place.start;
    if (id && !message.stop_reason && figures[1] === 0) {
      fact.model = context.model;
      this.openings.set(id, { fact, place: { ...place }, viaGateway: !row.requestId });
      return key;
    }
    if (id && this.openings.size > 0) this.openings.delete(id);
    if (Array.isArray(usage.iterations)) this.readIterations(usage.iterations.map(rowOf), fact);
    sink.fact(fact, place);
    if (file.subagent || row.isSidechain !== true) context.size = fact.prompt ?? promptOf(figures);
    return key;
  }

  /**
   * The top figures sum the iterations, but for an advisor's and for the attempts that a fallback replaced. Those add
   * their tokens under their own model, and no response.
   */
  private readIterations(iterations: Row[], response: Fact): void {
    const fallback = iterations.findLastIndex(({ type }) => type === 'fallback_message');
    const isAdvisor = ({ type }: Row): boolean => type === 'advisor_message';
    const isAttempt = ({ type }: Row): boolean => type === 'message' || type === 'fallback_message';
    const extras = {
      advisor: iterations.filter(isAdvisor),
      attempt: iterations.slice(0, Math.max(fallback, 0)).filter(isAttempt),
    };
    for (const [kind, entries] of Object.entries(extras)) {
      for (const [index, entry] of entries.entries()) {
        const figures = this.figuresOf(entry);
        const key = keyOf(response.key, `${kind} ${index}`);
        const [model, longWrite] = [labelOf(entry.model), longWriteOf(entry)];
        const fact: Fact = { key, counter: 'responses', amount: 0, figures, grows: true, longWrite, model };
        if (figures) this.reading.sink.fact(fact, this.reading.place);
      }
    }
    const last = iterations.findLast((iteration) => !isAdvisor(iteration));
    const figures = last && this.figuresOf(last);
    response.prompt = (figures && promptOf(figures)) || undefined;
    response.model = labelOf(iterations[fallback]?.model) ?? undefined;
  }

  private readToolResults(row: Row, cutBytes?: number): void {
    const { place, sink, activity } = this.reading;
    for (const block of rowsOf(rowOf(row.message).content)) {
      if (block.type !== 'tool_result') continue;
      const id = textOf(block.tool_use_id) ?? rowIdOf(row);
      if (block.is_error === true) {
        sink.fact({ key: keyOf(SCOPE.toolError, id), counter: 'tool_errors', amount: 1 }, place);
      }
      if (!activity) continue;
      const amount = (block.content === CUT_OUT ? cutBytes : undefined) ?? byteSizeOf(block.content);
      sink.fact({ key: keyOf(SCOPE.toolOutput, id), counter: 'tool_output_bytes', amount }, place);
    }
  }
}

const longWriteOf = (usage: Row): number => figureOf(rowOf(usage.cache_creation).ephemeral_1h_input_tokens) || 0;

export const claude: RuntimeLogs = {
  roots: ({ home, configHome, named }) =>
    [...(named('CLAUDE_CONFIG_DIR') ?? [join(home, '.claude')]), join(configHome, 'claude')].map((root) =>
      join(root, 'projects'),
    ),
  list: listSessions,
  forksLookOld: true,
  read(reading) {
    const rows = new ClaudeRows(reading);
    const progress = readRows(reading, rows);
    rows.finish();
    return progress;
  },
};
