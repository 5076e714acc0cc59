import type { Socket } from 'node:net';
import { type Readable, Transform } from 'node:stream';
import { MAX_BODY_BYTES, RefusedError } from '@jobcache/observation-schema';
import type { FastifyReply, FastifyRequest } from 'fastify';

export const MAX_REQUESTS_IN_FLIGHT = 2_000;
/** A body takes several times its size while it is worked on. */
const MAX_BYTES_IN_FLIGHT = 20 * 2 ** 20;
/** A device that announces bodies and never sends them leaves room for the others. */
const MAX_BYTES_OF_SENDER = MAX_BODY_BYTES;

interface Ticket {
  sender: string;
  bytes: number;
  /** The reply holds the ticket, and so does the handler: its work goes on when the client hangs up. */
  holders: number;
  onEnd?(): void;
}

/** Refuses a request before its body is read if the broker has its hands full, so that memory stays bounded. */
export class Admission {
  readonly #tickets = new Map<FastifyRequest, Ticket>();
  readonly #bytesOf = new Map<string, number>();
  readonly #unanswered = new WeakMap<Socket, Set<FastifyRequest>>();
  #bytes = 0;

  enter(request: FastifyRequest, reply: FastifyReply): void {
    const { socket } = request.raw;
    if (this.#tickets.size >= MAX_REQUESTS_IN_FLIGHT || socket.destroyed) throw overloaded();
    this.#tickets.set(request, { sender: '', bytes: 0, holders: 1 });
    const unanswered = this.#unansweredOn(socket).add(request);
    reply.raw.once('close', () => unanswered.delete(request) && this.#release(request));
  }

  /**
   * Makes room for a body, and returns the stream to read it from. One of unknown length is counted as it arrives.
   * Call it once the token is known to be good, so that strangers cannot take up the room.
   */
  admitBody(request: FastifyRequest, body: Readable, sender: string): Readable {
    const ticket = this.#tickets.get(request);
    if (ticket) ticket.sender = sender;
    if (!request.headers['transfer-encoding']) {
      if (this.#reserve(request, Number(request.headers['content-length'] ?? 0))) return body;
      throw overloaded();
    }
    const transform: Transform['_transform'] = (chunk: Buffer, _encoding, next) =>
      next(this.#reserve(request, chunk.length) ? null : overloaded(), chunk);
    return body.pipe(new Transform({ transform }));
  }

  /** Counts a body at its weight from here on, where that is more than its length. */
  weigh(request: FastifyRequest, weight: number): void {
    const counted = this.#tickets.get(request)?.bytes ?? 0;
    if (weight > counted && !this.#reserve(request, weight - counted)) throw overloaded();
  }

  /** The rest of a refused body is read, or its sender might never get to read the refusal. */
  drop({ raw }: FastifyRequest): void {
    raw.unpipe();
    raw.resume();
  }

  async during<Result>(request: FastifyRequest, work: () => Result): Promise<Result> {
    const ticket = this.#tickets.get(request);
    if (ticket) ticket.holders += 1;
    try {
      return await work();
    } finally {
      this.#release(request);
    }
  }

  /** Resolves when the request is no longer in hand. One caller may ask, during its work. */
  endOf(request: FastifyRequest): Promise<void> {
    const ticket = this.#tickets.get(request);
    return new Promise((onEnd) => (ticket ? Object.assign(ticket, { onEnd }) : onEnd()));
  }

  /** A reply that waits behind another on its connection never hears of a hang-up, so the socket is watched too. */
  #unansweredOn(socket: Socket): Set<FastifyRequest> {
    const known = this.#unanswered.get(socket);
    if (known) return known;
    const requests = new Set<FastifyRequest>();
    this.#unanswered.set(socket, requests);
    socket.once('close', () => {
      for (const request of requests) this.#release(request);
      requests.clear();
    });
    return requests;
  }

  /** Bytes beyond the largest body are not counted: the body's own limit refuses those. */
  #reserve(request: FastifyRequest, wanted: number): boolean {
    const ticket = this.#tickets.get(request);
    if (!ticket) return false;
    const bytes = Math.min(wanted, MAX_BODY_BYTES - ticket.bytes);
    const ofSender = (this.#bytesOf.get(ticket.sender) ?? 0) + bytes;
    if (this.#bytes + bytes > MAX_BYTES_IN_FLIGHT || ofSender > MAX_BYTES_OF_SENDER) return false;
    this.#count(ticket, bytes);
    return true;
  }

  #count(ticket: Ticket, bytes: number): void {
    ticket.bytes += bytes;
    this.#bytes += bytes;
    this.#bytesOf.set(ticket.sender, (this.#bytesOf.get(ticket.sender) ?? 0) + bytes);
  }

  #release(request: FastifyRequest): void {
    const ticket = this.#tickets.get(request);
    if (!ticket || --ticket.holders > 0) return;
    this.#count(ticket, -ticket.bytes);
    this.#tickets.delete(request);
    ticket.onEnd?.();
  }
}

export function overloaded(): RefusedError {
  return new RefusedError('overloaded', 'The broker has its hands full; send this again shortly');
}
