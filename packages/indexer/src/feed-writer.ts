/*
 * A restored database gives out the sequence numbers of its lost history again, so a number cannot prove a cursor.
 * Each process that moves the feed on does so under an id of its own, and notes how far it came. A cursor names the
 * writer and the end of the feed that it saw. After a restore no process goes on under an id whose row has fallen
 * back, so that row never again reaches a cursor from the lost history.
 */
import { randomInt } from 'node:crypto';
import { type Queries, upsertRows } from '@jobcache/database';

const MAX_WRITER_ID = 2 ** 47;

export async function reachOf({ kysely }: Queries, writerId: number): Promise<number | undefined> {
  const row = await kysely
    .selectFrom('feed_writers')
    .select('last_seq')
    .where('writer_id', '=', writerId)
    .executeTakeFirst();
  return row?.last_seq;
}

export class FeedWriter {
  #id = 0;
  /** As last committed, and as last written, which may or may not have committed. */
  #reach: { committed?: number; written?: number } = {};

  /** Notes, under the follower's lock, that this process has taken the feed to `last_seq`. Returns its id. */
  async advance(tx: Queries, last_seq: number): Promise<number> {
    const stored = this.#id > 0 ? await reachOf(tx, this.#id) : undefined;
    if (stored === undefined || ![this.#reach.committed, this.#reach.written].includes(stored))
      this.#id = randomInt(1, MAX_WRITER_ID);
    this.#reach = { committed: stored, written: last_seq };
    await upsertRows(tx, 'feed_writers', [{ writer_id: this.#id, last_seq }], {
      key: ['writer_id'],
      set: ['last_seq'],
    });
    return this.#id;
  }

  committed(): void {
    this.#reach = { committed: this.#reach.written ?? this.#reach.committed };
  }
}
