import { readFile } from 'node:fs/promises';
import cookies from '@fastify/cookie';
import formBodies from '@fastify/formbody';
import { type Database, randomId } from '@jobcache/database';
import type { Counters } from '@jobcache/monitoring';
import type { ObjectStore } from '@jobcache/object-store';
import { idSchema, parseOrRefuse, type Refusal, RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { filledIn, readUpload } from './forms.js';
import type { View, Visit } from './page.js';
import { PAGES } from './pages/index.js';
import { CONSOLE_PATH, hrefFrom } from './paths.js';
import { RecentForms } from './recent-forms.js';
import { formKeyOf, type Session, Sessions } from './sessions.js';
import { addSignIn, HTML, secretOf } from './sign-in.js';
import { renderSignIn, renderView } from './ui/frame.js';
import { Heading, Problem } from './ui/parts.js';

/** The longest description, with every character escaped. */
const MAX_FORM_BYTES = 4 * 2 ** 20;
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

export interface ConsoleOptions {
  database: Database;
  objects?: ObjectStore;
  counters: Counters;
  /** Whether this is the hash of the broker's own admin token, as that is now. */
  isAdminHash(tokenHash: string): boolean;
  /** Throws unless this Authorization header holds an admin token. A script may read pages with one. */
  authorize(authorization: string): Promise<unknown>;
  /** Logs a failure, sets the reply's status, and says what may be told of it. */
  report(error: FastifyError, request: FastifyRequest, reply: FastifyReply): Refusal;
}

function errorView({ code, message }: Refusal, status: number): View {
  const title = status === 404 ? 'Not found' : status < 500 ? 'That was refused' : 'Something went wrong';
  const content = (
    <>
      <Heading title={title} up={['Overview', '']} />
      <Problem>
        {code === 'body_too_large' ? `A form may hold ${MAX_FORM_BYTES / 2 ** 20} MiB.` : message} <code>{code}</code>
      </Problem>
    </>
  );
  return { title, content, status };
}

/** A Fastify plugin, to be registered under `CONSOLE_PATH`. */
export async function serveConsole(app: FastifyInstance, options: ConsoleOptions): Promise<void> {
  const { database, objects, counters, authorize, report } = options;
  const sessions = new Sessions(database, options.isAdminHash);
  const recentForms = new RecentForms(database.now);
  /** A script that reads pages with a token has no session. */
  const admitted = new WeakMap<FastifyRequest, Session | undefined>();

  app.removeAllContentTypeParsers();
  await app.register(cookies);
  await app.register(formBodies);
  app.addContentTypeParser('multipart/form-data', { parseAs: 'buffer' }, (request: FastifyRequest, body: Buffer) =>
    readUpload(request.headers['content-type'], body),
  );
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
    if (/^bearer /i.test(authorization) && request.method !== 'POST') {
      await authorize(authorization);
      admitted.set(request, undefined);
      return;
    }
    const session = secretOf(request) && (await sessions.find(secretOf(request)));
    if (!session) {
      throw new RefusedError(
        'unauthorized',
        request.method === 'POST' ? 'Your session has ended. Nothing was changed.' : '',
      );
    }
    admitted.set(request, session);
  }

  async function checkFormKey(request: FastifyRequest): Promise<void> {
    if (request.method !== 'POST') return;
    const given = String((request.body as Visit['form'] | undefined)?.form_key);
    // Comparing hashes tells a timing attack nothing about the key.
    if (sha256(given) === sha256(formKeyOf(secretOf(request)))) return;
    throw new RefusedError('forbidden', 'The form is not from this session. Load its page again.');
  }

  async function show(request: FastifyRequest, reply: FastifyReply, view: View): Promise<FastifyReply> {
    const session = admitted.get(request);
    const path = request.url.slice(CONSOLE_PATH.length).replace(/\/?(\?.*)?$/, '');
    const shown = session && request.method === 'GET' && !view.status;
    const notice = shown ? await sessions.takeNotice(session, path) : undefined;
    const form = { form_key: formKeyOf(secretOf(request)), form_id: randomId('', 8) };
    const query = filledIn((request.query ?? {}) as Visit['query']);
    return reply
      .code(view.status ?? 200)
      .type(HTML)
      .send(renderView(view, { now: database.now(), form, path, query }, notice));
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

  addSignIn(app, sessions, database.now);

  for (const { method, path, answer } of PAGES) {
    app.route<{ Querystring: Visit['query']; Body: Visit['form'] }>({
      method,
      url: path,
      onRequest: admit,
      preHandler: checkFormKey,
      bodyLimit: MAX_FORM_BYTES,
      async handler(request, reply) {
        const { query, body: form = {}, headers } = request;
        const params = parseOrRefuse(paramsSchema, request.params);
        const origin = headers.origin ?? `http://${request.host}`;
        const visit = { database, objects, counters, origin, params, query, form };
        const result = await recentForms.once(request.url, form, () => answer(visit));
        if ('text' in result) return reply.headers(EVIDENCE_HEADERS).send(result.text);
        if (!('redirect' in result)) return show(request, reply, result);
        const session = admitted.get(request);
        if (session && result.notice) await sessions.leaveNotice(session, result.redirect, result.notice);
        return reply.redirect(hrefFrom(filledIn(query).search, result.redirect, result.query), 303);
      },
    });
  }
}
