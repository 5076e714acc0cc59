import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import type { Progress } from '../blocks.js';
import { type Fact, type Figures, promptOf, sumOf } from '../facts.js';
import { keyOf, SCOPE } from '../keys.js';
import type { Finder, Reading, RuntimeLogs } from '../runtime.js';
import { addTo, sessionsOf, type Thread } from '../threads.js';
import { byteSizeOf, figureOf, isRow, labelOf, parseRow, type Row, rowOf, textOf } from '../values.js';
import { measure } from '../walk.js';

const DATABASE = /^opencode(?:-.+)?\.db$/;
const BUSY_MS = 2000;
/** Most pages are read once, and a larger cache would only be more memory to fault in. */
const CACHE_PAGES = 100;
const HEAD_LENGTH = 300;
const TEXT_IN_HEAD = /^\{"type":"(?:text|reasoning|file|patch)"/;
const CALL_IN_HEAD =
  /^\{"type":"tool",(?:"tool":"[^"\\]*",)?"callID":"[^"\\]*",(?:"tool":"[^"\\]*",)?"state":\{"status":"\w+"/;

/** The database also holds credentials. Only `session`, `message`, `part` and `session_message` are ever asked for. */
function withDatabase<Result>(path: string, use: (db: Database.Database) => Result): Result {
  // A missing folder would be a TypeError without a code.
  statSync(path);
  // Loaded here, since every thread would otherwise pay for it at its start.
  const Sqlite: typeof Database = createRequire(import.meta.url)('better-sqlite3');
  const db = new Sqlite(path, { readonly: true, timeout: BUSY_MS });
  try {
    db.pragma(`cache_size = ${CACHE_PAGES}`);
    return db.transaction(() => use(db))();
  } finally {
    db.close();
  }
}

/** Rows reach the write-ahead log first. */
function stampOf(path: string): string {
  return [path, `${path}-wal`]
    .map(measure)
    .map(({ bytes, written }) => (bytes > 0 ? `${bytes} ${written}` : 'empty'))
    .join(' ');
}

interface Contents {
  stamp: string;
  threads: Thread[];
  gap?: string;
}

function readContents(path: string, stamp: string): Contents {
  try {
    return withDatabase(path, (db) => {
      // Columns differ between versions.
      const threads = db
        .prepare<[], Row>('SELECT * FROM session')
        .all()
        .map(
          ({ id, parent_id, directory, time_created, time_updated }): Thread => ({
            file: { runtime: 'opencode', path, thread: String(id), subagent: false },
            spawnedBy: textOf(parent_id),
            project: textOf(directory),
            at: Number(time_created) / 1000,
            touched: Number(time_updated ?? time_created) / 1000,
          }),
        )
        .sort((a, b) => (a.at || 0) - (b.at || 0));
      const hasTable = db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'session_message'").get();
      const isNewer = hasTable && db.prepare('SELECT 1 FROM session_message LIMIT 1').get();
      return { stamp, threads, gap: isNewer ? 'native_log_schema_unsupported' : undefined };
    });
  } catch {
    return { stamp: '', threads: [], gap: 'native_log_unreadable' };
  }
}

/** A root is a database, or the folder that holds them. */
function listThreads(roots: string[], { walk, remember }: Finder): Thread[] {
  const paths = roots.flatMap((root) => {
    if (existsSync(root) && statSync(root).isFile()) return [root];
    const databases = walk.list(root).filter(({ name, isDirectory }) => !isDirectory && DATABASE.test(name));
    // Older versions kept JSON files, which a newer one moves into its database.
    if (databases.length === 0 && walk.list(join(root, 'storage', 'message')).length > 0) {
      walk.gaps.add('native_log_unsupported:opencode');
    }
    return databases.map(({ path }) => path);
  });
  return paths.flatMap((path) => {
    const stamp = stampOf(path);
    const { threads, gap } = remember<Contents>(path, (known) =>
      known?.stamp === stamp ? known : readContents(path, stamp),
    );
    if (gap) walk.gaps.add(gap);
    return threads;
  });
}

/** Reasoning lies outside the output, unless the total shows a version that counted it inside. */
function figuresOf(tokens: Row): Figures {
  const cache = rowOf(tokens.cache);
  const figures = [tokens.input, tokens.output, cache.read, cache.write].map(figureOf) as Figures;
  if (tokens.total !== sumOf(figures)) figures[1] += figureOf(tokens.reasoning);
  return figures;
}

/** A fork clones messages and parts under new ids, and keeps their times, so keys are made of time and content. */
function readMessage({ context, place, sink, activity }: Reading, message: Row, parts: Row[]): void {
  const scope = keyOf(SCOPE.opencode, `${place.at} ${labelOf(message.modelID)}`);
  const emit = (name: string, fact: Omit<Fact, 'key'>): void => sink.fact({ key: keyOf(scope, name), ...fact }, place);
  const partsOf = (type: string): Row[] => parts.filter((part) => part.type === type);
  if (partsOf('compaction').length > 0) emit('compaction', { counter: 'compactions', amount: 1 });
  if (message.role !== 'assistant') return;
  context.model = labelOf(message.modelID) ?? context.model;
  context.vendor = labelOf(message.providerID);
  context.effort = labelOf(message.variant);

  // Each step overwrites the message's own figures, and leaves a part with the same.
  const steps = partsOf('step-finish');
  for (const [index, { tokens }] of (steps.length > 0 ? steps : [message]).entries()) {
    const figures = figuresOf(rowOf(tokens));
    if (Number.isNaN(sumOf(figures))) sink.gap('malformed_native_log_record');
    if (!(sumOf(figures) > 0)) continue;
    context.size = promptOf(figures);
    emit(`step ${index} ${figures}`, { counter: 'responses', amount: 1, figures });
  }
  if (isRow(message.error) && message.error.name !== 'MessageAbortedError') {
    emit('error', { counter: 'api_errors', amount: 1 });
  }
  for (const [index, { callID, tool, state }] of partsOf('tool').entries()) {
    const { status, input, output } = rowOf(state);
    const id = textOf(callID) ?? index;
    // Its input is still being written.
    if (status === 'pending' && activity && !rowOf(message.time).completed) continue;
    emit(`call ${id}`, { counter: 'tool_calls', amount: 1, tool: [tool, input] });
    if (status === 'error') emit(`error ${id}`, { counter: 'tool_errors', amount: 1 });
    if (activity && status === 'completed') {
      emit(`output ${id}`, { counter: 'tool_output_bytes', amount: byteSizeOf(output) });
    }
  }
}

interface MessageRow {
  id: string;
  time_created: number;
  time_updated: number;
  data: unknown;
}

const HAS_SESSION_INDEX = `SELECT 1 FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS keys
  WHERE keys.seqno = 0 AND keys.name = 'session_id'`;

/** For each table without that index: the rowids of each session, as they were at a stamp. */
const surveys = new Map<string, { stamp: string; rowids: Map<string, string> }>();

/** Where a session's rows are. A copy that lacks OpenCode's indexes is scanned once, and not once for each session. */
function sessionRowsIn(db: Database.Database, table: 'message' | 'part', session: string, stamp: string): string {
  const own = `${table} WHERE session_id = :thread`;
  if (db.prepare(HAS_SESSION_INDEX).get(table)) return own;
  let survey = surveys.get(`${table} ${db.name}`);
  if (survey?.stamp !== stamp) {
    const all = db.prepare<[], [string, string]>(`SELECT session_id, group_concat(rowid) FROM ${table} GROUP BY 1`);
    survey = { stamp, rowids: new Map(all.raw().all()) };
    surveys.set(`${table} ${db.name}`, survey);
  }
  return `${own} AND rowid IN (${survey.rowids.get(session) ?? ''})`;
}

/** Parts are nearly all text and what tools printed. This gives what spend needs of one from its head, if it can. */
function abridged(head: string): string | undefined {
  if (head.length < HEAD_LENGTH) return head;
  if (TEXT_IN_HEAD.test(head)) return '{}';
  const call = CALL_IN_HEAD.exec(head)?.[0];
  return call && `${call}}}`;
}

/** The position's offset is a time in milliseconds: no message last updated before it can change any more. */
function readSession(reading: Reading, db: Database.Database, stamp: string): Progress {
  const { file, position, place, sink, since, activity } = reading;
  const { dev, ino } = statSync(file.path);
  const resumes = position?.file_id[0] === dev && position.file_id[1] === ino;
  const range = { thread: file.thread, from: resumes ? position.offset : Math.max(Math.floor(since * 1000), 0) };
  let bytesRead = 0;
  const parse = (data: unknown): Row => {
    const row = parseRow(String(data));
    if (!row) sink.gap('malformed_native_log_record');
    return row ?? {};
  };

  const messages = `${sessionRowsIn(db, 'message', file.thread, stamp)} AND time_updated >= :from`;
  const wanted = activity ? 'data' : `substr(CAST(data AS TEXT), 1, ${HEAD_LENGTH})`;
  const partRows = db.prepare<object, [message: string, id: string, bytes: number | null, text: unknown]>(
    `SELECT message_id, id, octet_length(data), ${wanted}
    FROM ${sessionRowsIn(db, 'part', file.thread, stamp)} AND +message_id IN (SELECT id FROM ${messages}) ORDER BY id`,
  );
  const wholePart = db.prepare<[string]>('SELECT data FROM part WHERE id = ?').pluck();
  const parts = new Map<string, Row[]>();
  for (const [message, id, bytes, text] of partRows.raw().iterate(range)) {
    bytesRead += bytes ?? 0;
    addTo(parts, message, parse(activity ? text : (abridged(String(text)) ?? wholePart.get(id))));
  }
  const began = Number(db.prepare<[string], Row>('SELECT * FROM session WHERE id = ?').get(file.thread)?.time_created);
  let [newest, unfinished] = [range.from, Number.POSITIVE_INFINITY];
  const inOrder = `SELECT id, time_created, time_updated, data FROM ${messages} ORDER BY time_created, id`;
  for (const row of db.prepare<object, MessageRow>(inOrder).all(range)) {
    bytesRead += String(row.data).length;
    const message = parse(row.data);
    const time = rowOf(message.time);
    const created = typeof time.created === 'number' ? time.created : Number(row.time_created);
    place.at = created / 1000;
    place.copied = created < began;
    readMessage(reading, message, parts.get(row.id) ?? []);
    const updated = Math.floor(row.time_updated) || range.from;
    newest = Math.max(newest, updated);
    if (message.role === 'assistant' && !time.completed) unfinished = Math.min(unfinished, updated);
  }
  const offset = Math.min(newest, unfinished);
  return {
    position: { file_id: [dev, ino], offset, skip_line: false, seal: 0, stamp },
    bytesRead,
    backlog: 0,
    unfinished: false,
  };
}

export const opencode: RuntimeLogs = {
  roots({ dataHome, named }) {
    const folder = join(dataHome, 'opencode');
    return named('OPENCODE_DB', folder) ?? [folder];
  },
  list: (roots, finder) => sessionsOf(listThreads(roots, finder)),
  read(reading) {
    // Taken first, so that a write during the reading shows as a change.
    const stamp = stampOf(reading.file.path);
    return withDatabase(reading.file.path, (db) => readSession(reading, db, stamp));
  },
  stampOf,
};
