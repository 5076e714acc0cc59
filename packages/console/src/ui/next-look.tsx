import type { Database } from '@jobcache/database';
import type { Hold, Task } from '@jobcache/observation-schema';
import { readHolds } from '@jobcache/sources';
import { describeTask, fetchHostOf, isRefresh, type TaskRow } from '@jobcache/tasks/internal';
import type { ComponentChildren } from 'preact';
import { shortUrl } from './format.js';
import { Due, Link, Time } from './parts.js';

function nextLook(tasks: Task[], paused: boolean, hold: Hold | undefined): ComponentChildren {
  if (tasks.some(({ state }) => state === 'leased')) return 'A device is reading it';
  const [soonest] = tasks.flatMap(({ due_at }) => due_at ?? []).sort();
  if (!soonest) return 'None planned';
  if (paused) return 'Once its source is resumed';
  if (hold && hold.until > soonest) return ["When its host's hold ends, ", <Time at={hold.until} />];
  return <Due at={soonest} />;
}

function lastRead({ state, last_error: error, source_id }: Task): ComponentChildren {
  const parked = (
    <Link to="/tasks" query={{ code: error?.code, source: source_id ?? undefined }}>
      Parked
    </Link>
  );
  return [state === 'parked' ? parked : 'Failed', ': ', <bdi>{error?.message}</bdi>];
}

/** Which source reads a page, when it next will, and what went wrong the last time. */
export async function lookFacts(database: Database, rows: TaskRow[]): Promise<Record<string, ComponentChildren>> {
  const now = database.now();
  const [source, holds] = await Promise.all([
    database.kysely
      .selectFrom('sources')
      .select(['source_id', 'name', 'paused_at'])
      .where('source_id', '=', rows.find(({ source_id }) => source_id)?.source_id ?? '')
      .executeTakeFirst(),
    readHolds(database, now),
  ]);
  const refreshes = rows.filter(isRefresh);
  const hold = holds.find(({ host }) => refreshes.some((row) => fetchHostOf(row) === host));
  const tasks = refreshes.map((row) => describeTask(row, now));
  const failed = tasks.find(({ last_error }) => last_error);
  return {
    Source: source && <Link to={`/sources/${source.source_id}`}>{shortUrl(source.name)}</Link>,
    'Next look': nextLook(tasks, Boolean(source?.paused_at), hold),
    'Last attempt': failed && lastRead(failed),
  };
}
