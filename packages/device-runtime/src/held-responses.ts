import { EventEmitter, once } from 'node:events';

/** More than a full backlog of ordinary pages. */
export const MAX_HELD_BYTES = 24 * 2 ** 20;

/** Counts the responses that wait to be read or answered, so that sites with large pages cannot outrun the device. */
export class HeldResponses {
  readonly #bytesOf = new Map<object, number>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #bytes = 0;

  get isFull(): boolean {
    return this.#bytes >= MAX_HELD_BYTES;
  }

  /** The holder must not be waiting for a site. One alone never fills the room, as a large feed takes long to answer. */
  hold(holder: object, bytes: number): void {
    this.release(holder);
    const counted = Math.min(bytes, MAX_HELD_BYTES / 2);
    this.#bytesOf.set(holder, counted);
    this.#bytes += counted;
  }

  release(holder: object): void {
    this.#bytes -= this.#bytesOf.get(holder) ?? 0;
    if (this.#bytesOf.delete(holder)) this.#events.emit('released');
  }

  async room(signal: AbortSignal): Promise<void> {
    while (this.isFull) await once(this.#events, 'released', { signal }).catch(() => signal.throwIfAborted());
  }
}
