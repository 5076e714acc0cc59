import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import type { Database } from '@jobcache/database';
import { SECOND } from '@jobcache/observation-schema';
import { type Announcement, readAnnouncements, takeAnnouncements } from '@jobcache/submit/internal';
import pLimit, { type LimitFunction } from 'p-limit';
import { FeedWriter } from './feed-writer.js';
import { indexAds } from './index-ads.js';
import { BYTES_TO_INDEX, slicesOf } from './slices.js';

// The follower drains `change_outbox` into the reducer and the change feed. Each step is one
// transaction under the lock on the `follower` row, so any number of processes may follow, and a crash loses nothing.

/** The most that one read indexes before it answers. */
export const CATCH_UP_ADS = 50_000;
const ADS_PER_STEP = 500;
/** The most that one turn of the background duty indexes, so that a shutdown need not wait for a backlog. */
const ADS_PER_TURN = 5_000;
/** Writes closer together than this are a burst. Background indexing sits out its start, up to the longest wait. */
const QUIET_MS = SECOND;
const LONGEST_WAIT_MS = 2 * SECOND;
const LOCK_POLL_MS = 10;

const feedWriter = (): FeedWriter => new FeedWriter();

/** Resolves to false if another process holds the lock. Waiting for it would end in a retry at SERIALIZABLE. */
async function step(database: Database, batchIds: readonly string[]): Promise<boolean> {
  const writer = database.attached(feedWriter);
  const locked = await database.transaction(async (tx) => {
    const follower = tx.kysely.selectFrom('follower').select(['last_seq', 'last_doc_id']).where('follower_id', '=', 1);
    const head = await tx.seam.lock(follower, 'follower', 'skip').executeTakeFirst();
    if (!head) return false;
    const announced = await takeAnnouncements(tx, batchIds);
    if (announced.length === 0) return true;
    let moved = head;
    for (const slice of await slicesOf(tx, [...new Set(announced)], (adId) => [adId], BYTES_TO_INDEX))
      moved = await indexAds(tx, moved, new Set(slice), database.now());
    const writer_id = await writer.advance(tx, moved.last_seq);
    await tx.kysely
      .updateTable('follower')
      .set({ ...moved, writer_id })
      .where('follower_id', '=', 1)
      .execute();
    return true;
  });
  writer.committed();
  return locked;
}

async function isWaiting({ kysely, seam }: Database, batchIds: readonly string[]): Promise<boolean> {
  const waiting = kysely.selectFrom('change_outbox').select('batch_id').where(seam.anyKey('batch_id', batchIds));
  return (await waiting.limit(1).execute()).length > 0;
}

const stepQueue = (): LimitFunction => pLimit(1);

/** Sees to it that these rows are indexed, here or by another process. Resolves to whether some were left. */
async function drain(database: Database, waiting: readonly Announcement[], mostAds: number): Promise<boolean> {
  const inTurn = database.attached(stepQueue);
  let [next, total] = [0, 0];
  while (next < waiting.length && total < mostAds) {
    const batchIds: string[] = [];
    const full = Math.min(total + ADS_PER_STEP, mostAds);
    for (let row = waiting[next]; row && total < full; row = waiting[++next]) {
      batchIds.push(row.batch_id);
      total += row.ads;
    }
    await inTurn(async () => {
      while ((await isWaiting(database, batchIds)) && !(await step(database, batchIds))) await pause(LOCK_POLL_MS);
    });
    // SQLite never leaves the event loop, and requests must get in between the steps.
    await nextTurn();
  }
  return next < waiting.length;
}

/**
 * Indexes every write that committed before the call, up to `mostAds`. Search, roles and the feed call it first, so
 * that a caller reads its own writes. Resolves to true if it stopped at the bound.
 */
export async function catchUp(database: Database, mostAds: number = CATCH_UP_ADS): Promise<boolean> {
  return drain(database, await readAnnouncements(database, mostAds), mostAds);
}

const burstState = (): { isLong: boolean } => ({ isLong: false });

/**
 * The background duty: like `catchUp`, but it keeps out of the way of a short burst. It keeps up with a long one, as
 * whatever it put off would fall to the next search. Resolves to true if it left work.
 */
export async function followChanges(database: Database): Promise<boolean> {
  const waiting = await readAnnouncements(database, ADS_PER_TURN);
  const ageOf = (index: number): number => database.now() - (waiting.at(index)?.created_at ?? 0);
  const [burst, isBurst] = [database.attached(burstState), ageOf(-1) < QUIET_MS];
  burst.isLong = isBurst && (burst.isLong || ageOf(0) >= LONGEST_WAIT_MS);
  if (isBurst && !burst.isLong) return false;
  return drain(database, waiting, ADS_PER_TURN);
}
