import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { differsFrom, type Position, readBlocks } from '../blocks.js';
import { type Fact, type Figures, promptOf, sumOf } from '../facts.js';
import { keyOf, SCOPE } from '../keys.js';
import { Lines } from '../lines.js';
import { type RowReader, readRows } from '../rows.js';
import type { Finder, LogFile, Origin, Reading, RuntimeLogs, Sessions } from '../runtime.js';
import { addTo, reachedFrom } from '../threads.js';
import { byteSizeOf, figureOf, isRow, labelOf, parseRow, type Row, rowOf, secondsOf, textOf } from '../values.js';

const SPEND_MARKS = ['_comple', '_call"', 'failed"'].map((mark) => Buffer.from(mark));
const SPAWN_MARKS = [Buffer.from('_spawne')];

/** What `summary.json` says of a session. Without one that can be read, its kind is unknown. */
interface Summary extends Origin {
  file: LogFile;
  kind: 'session' | 'subagent' | 'unknown';
  parent?: string;
}

interface Spawns {
  position?: Position;
  children: string[];
}

const updateOf = (row: Row): Row => rowOf(rowOf(row.params).update);

function summaryIn(folder: string): Row | undefined {
  try {
    return parseRow(readFileSync(join(folder, 'summary.json'), 'utf8').trim());
  } catch {
    return undefined;
  }
}

function readSummary(thread: string, folder: string): Summary | undefined {
  const path = join(folder, 'updates.jsonl');
  if (!existsSync(path)) return undefined;
  const summary = summaryIn(folder);
  const subagent = textOf(summary?.session_kind)?.startsWith('subagent') ?? false;
  return {
    file: { runtime: 'grok', path, thread, subagent, model: labelOf(summary?.current_model_id) },
    kind: subagent ? 'subagent' : summary ? 'session' : 'unknown',
    parent: textOf(summary?.parent_session_id),
    project: textOf(rowOf(summary?.info).cwd),
    at: secondsOf(summary?.created_at),
  };
}

/** Reads on through a log for the children that it says it spawned. */
function readSpawns(path: string, spawns: Spawns = { children: [] }): Spawns {
  const block = (lines: Buffer): void => {
    for (const line = new Lines(lines, SPAWN_MARKS); line.next(); ) {
      if (line.isUnmarked()) continue;
      const { sessionUpdate, child_session_id } = updateOf(parseRow(line.text()) ?? {});
      const child = textOf(child_session_id);
      if (sessionUpdate === 'subagent_spawned' && child) spawns.children.push(child);
    }
  };
  try {
    if (!differsFrom(path, spawns.position)) return spawns;
    spawns.position = readBlocks(path, spawns.position, () => false, { block, oversized() {}, rewound() {} }).position;
  } catch {
    // Reading the file proper fails too, and names the gap.
  }
  return spawns;
}

function listSessions(roots: string[], { walk, remember }: Finder): Sessions {
  const summaries = new Map<string, Summary[]>();
  const children = new Map<string, string[]>();
  let hasStrays = false;
  const projects = roots.flatMap((root) => walk.list(root)).filter((entry) => entry.isDirectory);
  for (const { name, path } of projects.flatMap((project) => walk.list(project.path))) {
    const summary = remember<Summary | undefined>(path, (known) =>
      known && known.kind !== 'unknown' ? known : readSummary(name, path),
    );
    if (!summary) continue;
    addTo(summaries, name, summary);
    if (summary.kind === 'subagent' && summary.parent) addTo(children, summary.parent, name);
    else hasStrays ||= summary.kind !== 'session';
  }

  const named = (id: string): Summary[] => summaries.get(id) ?? [];
  // A child whose summary does not name its parent is found through the parent's log.
  const childrenOf = (id: string): string[] => [
    ...(children.get(id) ?? []),
    ...(hasStrays ? named(id) : []).flatMap(
      ({ file }) => remember<Spawns>(file.path, (known) => readSpawns(file.path, known)).children,
    ),
  ];
  const ancestorsOf = (id: string): LogFile['ancestors'] =>
    reachedFrom(id, (fork) => named(fork).flatMap(({ parent }) => parent ?? []))
      .slice(1)
      .map((thread) => ({ thread, files: named(thread).map(({ file }) => file) }));
  return {
    ids() {
      const [all, kindOf] = [[...summaries.keys()], (id: string): unknown => named(id)[0]?.kind];
      const spawned = new Set(all.some((id) => kindOf(id) === 'unknown') ? all.flatMap(childrenOf) : []);
      return all.filter((id) => kindOf(id) === 'session' || (kindOf(id) === 'unknown' && !spawned.has(id)));
    },
    filesOf: (session) =>
      reachedFrom(session, childrenOf).flatMap((id) =>
        named(id).map(({ file }) => ({
          ...file,
          subagent: file.subagent || id !== session,
          ancestors: ancestorsOf(id),
        })),
      ),
    originOf: (session) => ({ project: named(session)[0]?.project, at: named(session)[0]?.at }),
  };
}

/** Both cache figures lie inside the input, and reasoning inside the output. */
function figuresOf(usage: Row): Figures {
  const [read, written] = [figureOf(usage.cachedReadTokens), figureOf(usage.cacheCreationTokens)];
  return [Math.max(figureOf(usage.inputTokens) - read - written, 0), figureOf(usage.outputTokens), read, written];
}

/** A fork copies every line under a new time, but prompts and calls keep their ids. */
class GrokRows implements RowReader {
  readonly marks = SPEND_MARKS;

  constructor(private readonly reading: Reading) {
    reading.context.model ??= reading.file.model ?? null;
  }

  skim(line: Lines): boolean {
    return !this.reading.activity && line.isUnmarked();
  }

  read(row: Row): void {
    const { context, place, file, activity } = this.reading;
    place.at = typeof row.timestamp === 'number' ? row.timestamp : NaN;
    context.size = figureOf(rowOf(rowOf(row.params)._meta).totalTokens) || context.size;
    const update = updateOf(row);
    const keyFor = (kind: string, id: unknown): number =>
      keyOf(SCOPE.grok, `${kind} ${textOf(id) ?? `${file.thread} ${place.start}`}`);

    if (update.sessionUpdate === 'turn_completed') {
      // A subagent's spend is folded into its parent's turn.
      if (!file.subagent) this.readTurn(keyFor('prompt', update.prompt_id), update);
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      const { toolCallId, title, rawInput, status, content } = update;
      if (update.sessionUpdate === 'tool_call') {
        const tool: Fact['tool'] = rawInput === undefined ? undefined : [title, rawInput];
        this.emit({ key: keyFor('call', toolCallId), counter: 'tool_calls', amount: 1, tool });
      }
      if (status === 'failed') this.emit({ key: keyFor('error', toolCallId), counter: 'tool_errors', amount: 1 });
      if (activity && content && (status === 'failed' || status === 'completed')) {
        this.emit({ key: keyFor('output', toolCallId), counter: 'tool_output_bytes', amount: byteSizeOf(content) });
      }
    }
  }

  private emit(fact: Fact): void {
    if (!this.reading.inherited(fact.key)) this.reading.sink.fact(fact, this.reading.place);
  }

  private readTurn(key: number, { usage, usageIsIncomplete }: Row): void {
    const { context, sink, activity, inherited } = this.reading;
    if (inherited(key)) return;
    this.emit({ key, counter: activity ? 'turns' : 'responses', amount: Number(activity) });
    if (!isRow(usage) || usage.usageIsIncomplete || usageIsIncomplete) sink.gap('native_log_usage_incomplete');
    if (!isRow(usage)) return;

    const split = Object.entries(rowOf(usage.modelUsage)).map(([model, part]) => ({ model, part: rowOf(part) }));
    const splitSum = split.reduce((sum, { part }) => sum + sumOf(figuresOf(part)), 0);
    const isWhole = split.length > 0 && splitSum >= sumOf(figuresOf(usage));
    if (split.length === 1) context.model = labelOf(split[0]?.model);
    for (const { model, part } of isWhole ? split : [{ model: context.model, part: usage }]) {
      const figures = figuresOf(part);
      const amount = figureOf(part.modelCalls ?? 1);
      if (!(sumOf(figures) + amount >= 0)) sink.gap('malformed_native_log_record');
      else if (figures.some(Boolean)) {
        // A turn sums its requests, so their mean size decides the price.
        const prompt = promptOf(figures) / Math.max(amount, 1);
        const own = keyOf(key, isWhole ? `model ${model}` : 'whole');
        this.emit({ key: own, counter: 'responses', amount, figures, prompt, model: labelOf(model) });
      }
    }
  }
}

export const grok: RuntimeLogs = {
  roots: ({ home, named }) => (named('GROK_HOME') ?? [join(home, '.grok')]).map((root) => join(root, 'sessions')),
  list: listSessions,
  read: (reading) => readRows(reading, new GrokRows(reading)),
};
