import { MAX_BODY_BYTES, RefusedError } from '@jobcache/observation-schema';
import type { FastifyReply, FastifyRequest } from 'fastify';

const MAX_REQUESTS_IN_FLIGHT = 2_000;
/** A body takes several times its size while it is worked on. */
const MAX_BYTES_IN_FLIGHT = 24 * 2 ** 20;
/** What a body of unknown length is taken to hold. */
const CHUNKED_BYTES = MAX_BODY_BYTES / 4;

/** Refuses a request before its body is read if the broker has its hands full, so that memory stays bounded. */
export class Admission {
  #requests = 0;
  #bytes = 0;

  enter(reply: FastifyReply): void {
    if (this.#requests >= MAX_REQUESTS_IN_FLIGHT) throw overloaded();
    this.#requests += 1;
    reply.raw.once('close', () => {
      this.#requests -= 1;
    });
  }

  /** Called once the token is known to be good, so that strangers cannot take up the room. */
  reserveBody({ headers }: FastifyRequest, reply: FastifyReply): void {
    const bytes = Math.min(
      headers['transfer-encoding'] ? CHUNKED_BYTES : Number(headers['content-length'] ?? 0),
      MAX_BODY_BYTES,
    );
    if (bytes === 0 || reply.raw.closed) return;
    if (this.#bytes + bytes > MAX_BYTES_IN_FLIGHT) throw overloaded();
    this.#bytes += bytes;
    reply.raw.once('close', () => {
      this.#bytes -= bytes;
    });
  }
}

function overloaded(): RefusedError {
  return new RefusedError('overloaded', 'The broker has its hands full; send this again shortly');
}
