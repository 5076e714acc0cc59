import { readFile } from 'node:fs/promises';
import cookies from '@fastify/cookie';
import formBodies from '@fastify/formbody';
import type { Database } from '@jobcache/database';
import type { Counters } from '@jobcache/monitoring';
import type { ObjectStore } from '@jobcache/object-store';
import { idSchema, parseOrRefuse, type Refusal, RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { NOTICES, type View, type Visit } from './page.js';
import { PAGES } from './pages/index.js';
import { CONSOLE_PATH, href } from './paths.js';
import { formKeyOf, SESSION_MS, Sessions } from './sessions.js';
import { renderSignIn, renderView } from './ui/frame.js';
import { Heading, Problem } from './ui/parts.js';

const COOKIE = 'jobcache_console';
const COOKIE_SCOPE = { path: CONSOLE_PATH, httpOnly: true, sameSite: 'strict' } as const;
const HTML = 'text/html; charset=utf-8';
/** The longest description, with every character escaped. */
const MAX_FORM_BYTES = 4 * 2 ** 20;
const MAX_SIGN_IN_BYTES = 32 * 2 ** 10;
const ASSETS = { 'frame.css': 'text/css', 'content.css': 'text/css', 'icon.svg': 'image/svg+xml' };

/** The console has no script, so the browser may run none. */
const HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};
const EVIDENCE_HEADERS = {
  'content-type': 'text/plain; charset=utf-8',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
};

const paramsSchema = v.record(v.string(), idSchema);
const signInSchema = v.object({
  token: v.pipe(v.string(), v.trim()),
  // Only the console's own pages, so that signing in leads nowhere else.
  next: v.fallback(v.pipe(v.string(), v.regex(new RegExp(`^${CONSOLE_PATH}([/?][!-~]*)?$`))), CONSOLE_PATH),
});

export interface ConsoleOptions {
  database: Database;
  objects?: ObjectStore;
  counters: Counters;
  adminToken: string;
  /** Throws unless this Authorization header holds an admin token. A script may read pages with one. */
  authorize(authorization: string): Promise<unknown>;
  /** Logs a failure, sets the reply's status, and says what may be told of it. */
  report(error: FastifyError, request: FastifyRequest, reply: FastifyReply): Refusal;
}

function errorView({ code, message }: Refusal, status: number): View {
  const title = status === 404 ? 'Not found' : status < 500 ? 'That was refused' : 'Something went wrong';
  const content = (
    <>
      <Heading title={title} up={['Overview', href('')]} />
      <Problem>
        {message} <code>{code}</code>
      </Problem>
    </>
  );
  return { title, content, status };
}

/** A Fastify plugin, to be registered under `CONSOLE_PATH`. */
export async function serveConsole(app: FastifyInstance, options: ConsoleOptions): Promise<void> {
  const { database, objects, counters, authorize, report } = options;
  const sessions = new Sessions(database, options.adminToken);
  const admitted = new WeakSet<FastifyRequest>();
  const secretOf = (request: FastifyRequest): string => request.cookies?.[COOKIE] ?? '';

  app.removeAllContentTypeParsers();
  await app.register(cookies);
  await app.register(formBodies);
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(HEADERS);
    if (request.method === 'POST' && (request.headers['sec-fetch-site'] ?? 'same-origin') !== 'same-origin') {
      throw new RefusedError('forbidden', 'The form was sent from another site');
    }
  });

  /** Runs before a body is read. */
  async function admit(request: FastifyRequest): Promise<void> {
    const { authorization = '' } = request.headers;
    // Any other scheme is for a proxy in front.
    if (/^bearer /i.test(authorization) && request.method !== 'POST') await authorize(authorization);
    else if (!secretOf(request) || !(await sessions.isOpen(secretOf(request)))) {
      throw new RefusedError(
        'unauthorized',
        request.method === 'POST' ? 'Your session has ended. Nothing was changed.' : '',
      );
    }
    admitted.add(request);
  }

  async function checkFormKey(request: FastifyRequest): Promise<void> {
    if (request.method !== 'POST') return;
    const given = String((request.body as Visit['form'] | undefined)?.form_key);
    // Comparing hashes tells a timing attack nothing about the key.
    if (sha256(given) === sha256(formKeyOf(secretOf(request)))) return;
    throw new RefusedError('forbidden', 'The form is not from this session. Load its page again.');
  }

  function show(request: FastifyRequest, reply: FastifyReply, view: View): FastifyReply {
    const { done } = request.query as Visit['query'];
    const notice = Object.entries(NOTICES).find(([key]) => key === done && !view.status)?.[1];
    const page = renderView(view, { now: database.now(), formKey: formKeyOf(secretOf(request)) }, notice);
    return reply
      .code(view.status ?? 200)
      .type(HTML)
      .send(page);
  }

  app.setErrorHandler((error: FastifyError, request, reply) => {
    const refusal = report(error, request, reply);
    if (admitted.has(request)) return show(request, reply, errorView(refusal, reply.statusCode));
    const next = request.method === 'GET' ? request.url : String((request.body as Visit['form'])?.next ?? '');
    return reply.type(HTML).send(renderSignIn(next, refusal.message));
  });
  app.setNotFoundHandler(async (request) => {
    await admit(request);
    throw new RefusedError('unknown_route', 'The console has no such page');
  });

  for (const [name, type] of Object.entries(ASSETS)) {
    app.get(`/assets/${name}`, async (_request, reply) =>
      reply
        .headers({ 'content-type': type, 'cache-control': 'max-age=300' })
        .send(await readFile(new URL(`../assets/${name}`, import.meta.url))),
    );
  }

  app.get('/sign-in', (_request, reply) => reply.type(HTML).send(renderSignIn(CONSOLE_PATH)));
  app.post('/sign-in', { bodyLimit: MAX_SIGN_IN_BYTES }, async (request, reply) => {
    const { token, next } = parseOrRefuse(signInSchema, request.body);
    const secret = await sessions.open(token);
    if (!secret) throw new RefusedError('unauthorized', 'That is not an admin token.');
    // Behind a proxy that ends TLS, only the browser knows the scheme.
    const secure = request.headers.origin?.startsWith('https:') ?? false;
    return reply.setCookie(COOKIE, secret, { ...COOKIE_SCOPE, secure, maxAge: SESSION_MS / 1000 }).redirect(next, 303);
  });

  const guards = { onRequest: admit, preHandler: checkFormKey, bodyLimit: MAX_FORM_BYTES };
  app.post('/sign-out', guards, async (request, reply) => {
    await sessions.close(secretOf(request));
    return reply.clearCookie(COOKIE, COOKIE_SCOPE).redirect(href('/sign-in'), 303);
  });

  for (const { method, path, answer } of PAGES) {
    app.route<{ Querystring: Visit['query']; Body: Visit['form'] }>({
      method,
      url: path,
      ...guards,
      async handler(request, reply) {
        const params = parseOrRefuse(paramsSchema, request.params);
        const result = await answer({
          database,
          objects,
          counters,
          params,
          query: request.query,
          form: request.body ?? {},
        });
        if ('redirect' in result) return reply.redirect(href(result.redirect, { done: result.notice }), 303);
        if ('text' in result) return reply.headers(EVIDENCE_HEADERS).send(result.text);
        return show(request, reply, result);
      },
    });
  }
}
