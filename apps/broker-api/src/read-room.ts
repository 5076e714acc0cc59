import { MINUTE, SECOND } from '@jobcache/observation-schema';
import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex';
import type { FastifyReply } from 'fastify';
import { overloaded } from './admission.js';

/** What an ordinary ad takes while its reply is being made. Room is counted in these. */
const BYTES_PER_AD = 24_000;
export const SMALL_READ = 50;
export const LARGE_READ = 1_000;
const SMALL_ROOM = 1_000;
const LARGE_ROOM = 2_000;
export const MAX_EXPORTS = 8;
/** Shorter than a client's usual patience, so that it hears why. */
export const MAX_WAIT_MS = 20 * SECOND;
const STALL_MS = MINUTE;
/** An export's reader may stop to work through what it has. */
const EXPORT_STALL_MS = 10 * MINUTE;

/** The most ads that a reply holds at once, or as many as would take its room. */
export type ReadSize = number | 'export';

const roomOf = (size: number): SemaphoreInterface => withTimeout(new Semaphore(size), MAX_WAIT_MS, overloaded());

/** Has reads wait their turn, so that the replies that are being made or sent stay within a bound. */
export class ReadRoom {
  // Apart, so that a page of search never waits for the change feed, nor either for an export.
  readonly #small = roomOf(SMALL_ROOM);
  readonly #large = roomOf(LARGE_ROOM);
  readonly #exports = roomOf(MAX_EXPORTS);

  /** The room is held until `done`, when the reply has left or its reader has gone. */
  async serve(
    size: ReadSize,
    { request, raw }: FastifyReply,
    done: Promise<void>,
    read: () => unknown,
  ): Promise<unknown> {
    const isExport = size === 'export';
    const room = isExport ? this.#exports : size > SMALL_READ ? this.#large : this.#small;
    let held = isExport ? 1 : Math.max(size, 1);
    await room.acquire(held);
    void done.then(() => room.release(held));
    if (request.raw.socket.destroyed) throw overloaded();
    // With nothing to send, the silence is the broker's own, as when an export waits for the index.
    raw.setTimeout(isExport ? EXPORT_STALL_MS : STALL_MS, () => raw.writableLength > 0 && raw.destroy());

    const result = await read();
    if (Buffer.isBuffer(result)) {
      const needed = Math.ceil(result.length / BYTES_PER_AD);
      room.setValue(room.getValue() + held - needed);
      held = needed;
    }
    return result;
  }
}
