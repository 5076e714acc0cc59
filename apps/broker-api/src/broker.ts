import rateLimit from '@fastify/rate-limit';
import { CONSOLE_PATH, serveConsole } from '@jobcache/console';
import type { Principal } from '@jobcache/devices';
import { Counters } from '@jobcache/monitoring';
import { idSchema, MAX_BODY_BYTES, parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import fastify, { type FastifyInstance, type FastifyRequest, type FastifyServerOptions, LogController } from 'fastify';
import * as v from 'valibot';
import { Admission } from './admission.js';
import { type AdminToken, adminHashCheck, authorizer, tokenOf } from './authorize.js';
import { reportError, sendError } from './errors.js';
import { parseJsonBody } from './json-body.js';
import { addMetrics } from './metrics.js';
import { ReadRoom } from './read-room.js';
import type { Services } from './route.js';
import { ROUTES } from './routes/index.js';

export const DEFAULT_RATE_LIMIT = 10_000;
const REQUEST_TIMEOUT_MS = 60_000;

const paramsSchema = v.record(v.string(), idSchema);

const unknownRoute = (): RefusedError => new RefusedError('unknown_route', 'The broker has no such route');

declare module 'fastify' {
  interface FastifyInstance {
    /** What this broker has committed, for its duties to store. */
    counters: Counters;
  }
}

export interface BrokerOptions extends Services {
  adminToken: AdminToken;
  /** Requests a second, for each token. */
  rateLimit?: number;
  logger?: FastifyServerOptions['logger'];
}

/** The broker's HTTP side, not yet listening. */
export async function createBroker({
  adminToken,
  rateLimit: max = DEFAULT_RATE_LIMIT,
  logger,
  ...services
}: BrokerOptions): Promise<FastifyInstance> {
  const app = fastify({
    logger,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    frameworkErrors: sendError,
    // While closing, a request on an open connection is still answered in full.
    return503OnClosing: false,
  });
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(() => {
    throw unknownRoute();
  });
  // Left to the handler above, a stranger's body would be read in full first.
  app.addHook('onRequest', ({ is404, method }, _reply, done) =>
    done(is404 && method !== 'GET' ? unknownRoute() : undefined),
  );
  const admission = new Admission();
  app.addHook('onError', async (request) => admission.drop(request));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) =>
    parseJsonBody(body, (weight) => admission.weigh(request, weight)),
  );
  app.addContentTypeParser(
    'application/octet-stream',
    { parseAs: 'buffer' },
    async (request: FastifyRequest, body: Buffer) => {
      if (request.method !== 'PUT')
        throw new RefusedError('unsupported_media_type', 'Send the body as application/json');
      return body;
    },
  );

  await app.register(rateLimit, {
    global: false,
    max,
    timeWindow: 1_000,
    keyGenerator: ({ headers, ip }) => sha256(tokenOf(headers.authorization, 'read') ?? ip),
    errorResponseBuilder: () => new RefusedError('rate_limited', `A token may send ${max} requests a second`),
  });
  const limitRate = app.rateLimit();
  const isAdminHash = adminHashCheck(adminToken);
  const authorize = authorizer(services.database, isAdminHash);
  const readRoom = new ReadRoom();
  const callers = new WeakMap<FastifyRequest, Principal>();

  addMetrics(app, services.database);
  const counters = new Counters(services.database);
  app.decorate('counters', counters);
  app.addHook('onClose', () =>
    counters.close().catch(({ stack }: Error) => app.log.warn({ stack }, 'counters not stored')),
  );
  app.get('/', (_request, reply) => reply.redirect(CONSOLE_PATH));
  await app.register(serveConsole, {
    ...services,
    counters,
    prefix: CONSOLE_PATH,
    isAdminHash,
    authorize: (authorization: string) => authorize(authorization, 'admin'),
    report: reportError,
  });

  for (const { method, path, access, body, query, maxRawBytes, sizeOf, handle } of ROUTES) {
    app.route<{ Params: Record<string, string> }>({
      method,
      url: path,
      bodyLimit: maxRawBytes,
      async onRequest(request, reply) {
        if (access === 'public') return;
        await limitRate.call(app, request, reply);
        admission.enter(request, reply);
        callers.set(request, await authorize(request.headers.authorization, access));
      },
      preParsing: async (request, _reply, stream) =>
        access === 'public' ? stream : admission.admitBody(request, stream, callers.get(request)?.device_id ?? access),
      async handler(request, reply) {
        const call = {
          ...services,
          body: body ? parseOrRefuse(body, request.body) : request.body,
          query: query && parseOrRefuse(query, request.query),
          params: parseOrRefuse(paramsSchema, request.params),
          device_id: callers.get(request)?.device_id ?? '',
          is_admin: callers.get(request)?.kind === 'admin',
          request,
          reply,
        };
        const result = await admission.during(request, () =>
          sizeOf ? readRoom.serve(sizeOf(call), reply, admission.endOf(request), () => handle(call)) : handle(call),
        );
        request.log.debug({ method, route: path, ms: reply.elapsedTime }, 'request served');
        return result;
      },
    });
  }
  return app;
}
