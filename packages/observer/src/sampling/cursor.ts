import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isReread, type LogFile, newContext } from '@jobcache/native-logs';
import { type Agent, type Cursor, DAY_SECONDS, type LogFileRecord } from '@jobcache/observer-store';

const MAX_GAP_ENTRIES = 32;
const GAP_HISTORY_SECONDS = 14 * DAY_SECONDS;

/** What retention has given up. */
export interface Floors {
  /** A session first seen from now on counts from here. */
  telemetry: number;
  /** No record later than this has lost its key. */
  keys: number;
}

/** The floor is fixed at creation: whatever lies under it may have been charged to a cursor since evicted. */
export function newCursor({ session_key, provider }: Agent, floors: Floors): Cursor {
  return { key: session_key, provider, coverage: [], gap_history: [], floor: floors.telemetry, schema_version: 1 };
}

/** For a file read from its start: rows that this cursor has passed may have had their keys evicted since. */
export const rereadFloorOf = (cursor: Cursor, floors: Floors): number =>
  Math.min(floors.keys, cursor.watermark ?? floors.keys);

/**
 * Takes over from a collector that kept an offset and no keys. The file is read again to learn its keys, and what
 * that collector had reached is not charged.
 */
function adopt(cursor: Cursor, record: LogFileRecord, now: number): void {
  const stats = statSync(record.path, { throwIfNoEntry: false });
  const { file_id: [device, inode] = [], offset = 0, watermark, replay_through = 0, usage } = cursor;
  const sameFile = stats?.dev === device && stats?.ino === inode && offset <= (stats?.size ?? 0);
  record.floor = Math.max(record.floor, watermark ?? (sameFile ? now : 0), replay_through);
  record.charged_offset = sameFile && replay_through < record.floor ? offset : undefined;
  record.context.model ??= cursor.model ?? null;
  record.context.effort ??= cursor.effort ?? null;
  if (usage)
    record.context.total ??= [usage.input_tokens, usage.cached_input_tokens, 0, usage.output_tokens, 0].map(
      (n) => n ?? 0,
    );
}

/** Pairs each of a session's files with its record, which is carried over if the file was only moved. */
export function trackFiles(
  cursor: Cursor,
  files: LogFile[],
  floors: Floors,
  now: number,
): { file: LogFile; record: LogFileRecord }[] {
  const records = cursor.log_files ?? [];
  const placeOf = ({ path, thread = '' }: { path: string; thread?: string }): string => `${path}\0${thread}`;
  const places = files.map((file) => ({ path: file.path, thread: isReread(file) ? file.thread : undefined }));
  const stored = new Map(records.map((record) => [placeOf(record), record]));
  const present = new Set(places.map(placeOf));
  const vanished = records.filter((record) => !present.has(placeOf(record)) && !record.thread);
  const main = records.find(({ path }) => path === cursor.path);
  const advancedByAnother = (cursor.offset ?? 0) !== (main?.position?.offset ?? 0);
  // One that was still catching up may have been in history that had been evicted.
  cursor.floor ??= cursor.backlog_bytes ? floors.keys : rereadFloorOf(cursor, floors);

  return files.map((file, index) => {
    const place = places[index] as (typeof places)[number];
    const { path } = place;
    const known = stored.get(placeOf(place));
    const moved = known ? undefined : vanished.find((record) => basename(record.path) === basename(path));
    const record = known ??
      (moved && { ...structuredClone(moved), path }) ?? {
        ...place,
        floor: rereadFloorOf(cursor, floors),
        context: newContext(),
      };
    if (advancedByAnother && !file.subagent) adopt(cursor, record, now);
    return { file, record };
  });
}

/** Repeats the main file's state in the cursor's plain fields, from which any reader of the store can go on. */
export function mirrorMainFile(cursor: Cursor, { path, position, context }: LogFileRecord): void {
  const [input_tokens = 0, cached_input_tokens = 0, , output_tokens = 0] = context.total ?? [];
  Object.assign(cursor, {
    path,
    file_id: position?.file_id,
    offset: position?.offset ?? 0,
    skip_line: position?.skip_line,
    usage: context.total && { input_tokens, output_tokens, cached_input_tokens },
    model: context.model,
    effort: context.effort,
    context_tokens: context.size ?? cursor.context_tokens,
    discovery_gap: undefined,
  });
}

/** Sets the present gaps, and notes them in the history when they differ from the last sample's. */
export function noteGaps(cursor: Cursor, gaps: ReadonlySet<string>, now: number): void {
  const coverage = [...gaps].sort();
  const history = cursor.gap_history.filter(({ at }) => at >= now - GAP_HISTORY_SECONDS);
  const changed = coverage.join() !== cursor.coverage.join() || history.length === 0;
  if (coverage.length > 0 && changed) history.push({ at: now, gaps: coverage });
  cursor.coverage = coverage;
  cursor.gap_history = history.slice(-MAX_GAP_ENTRIES);
}
