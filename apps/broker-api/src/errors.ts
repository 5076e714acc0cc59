import { isUnavailable } from '@jobcache/database';
import { MAX_BODY_BYTES, type Refusal, RefusedError } from '@jobcache/observation-schema';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';

const RETRY_AFTER_SECONDS = 1;

/** Any other refusal is a 404 if its code starts with `unknown_`, and else a 400. */
const STATUSES: Readonly<Record<string, number>> = {
  unauthorized: 401,
  token_revoked: 401,
  device_revoked: 403,
  forbidden: 403,
  verification_open: 409,
  body_too_large: 413,
  batch_too_large: 413,
  unsupported_media_type: 415,
  rate_limited: 429,
  internal_error: 500,
  overloaded: 503,
  not_ready: 503,
  database_unavailable: 503,
};

function refusalOf(error: FastifyError): Refusal {
  if (error instanceof RefusedError) return { code: error.code, message: error.message, path: error.path || undefined };
  if (error.statusCode === 413)
    return { code: 'body_too_large', message: `The body is too large; the most for JSON is ${MAX_BODY_BYTES} bytes` };
  if (error.statusCode === 415) return { code: 'unsupported_media_type', message: 'Send the body as application/json' };
  if (error.statusCode && error.statusCode < 500)
    return { code: 'invalid_request', message: `The request is malformed (${error.code})` };
  if (isUnavailable(error))
    return { code: 'database_unavailable', message: 'The database cannot take this now; send it again shortly' };
  return { code: 'internal_error', message: 'The broker failed; its log has the cause' };
}

/** Many feed readers send their password only when asked. Elsewhere, asking would open a browser's dialog. */
function challengeOf({ url }: FastifyRequest): string {
  return /[?&]format=atom(&|$)/i.test(url) ? 'Basic realm="JobCache", charset="UTF-8"' : 'Bearer';
}

/** Sets the status, and gives what the caller may be told. Logs get the route's pattern, never a URL or a header. */
export function reportError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): Refusal {
  const refusal = refusalOf(error);
  const status = STATUSES[refusal.code] ?? (refusal.code.startsWith('unknown_') ? 404 : 400);
  const entry = { method: request.method, route: request.routeOptions.url, status, code: refusal.code };
  if (status === 429 || status === 503) {
    if (!reply.hasHeader('retry-after')) reply.header('retry-after', RETRY_AFTER_SECONDS);
  }
  if (status === 401) reply.header('www-authenticate', challengeOf(request));
  if (status >= 500 && !(error instanceof RefusedError))
    request.log.error({ ...entry, cause: error.code, stack: error.stack }, 'request failed');
  // Shedding load must stay cheap, so it is not logged line by line.
  else request.log[status === 429 || status === 503 ? 'debug' : 'info'](entry, 'request refused');
  reply.code(status);
  return refusal;
}

/** Every error of the API leaves as `{error: {code, message, path?}}`. */
export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  reply.type('application/json').send({ error: reportError(error, request, reply) });
}
