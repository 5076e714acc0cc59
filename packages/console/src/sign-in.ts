import { parseOrRefuse, RefusedError, SECOND } from '@jobcache/observation-schema';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { CONSOLE_PATH, href } from './paths.js';
import { SESSION_MS, type Sessions } from './sessions.js';
import { SignInLimit } from './sign-in-limit.js';
import { formatCount } from './ui/format.js';
import { renderSignIn } from './ui/frame.js';

export const HTML = 'text/html; charset=utf-8';
const COOKIE = 'jobcache_console';
const COOKIE_SCOPE = { path: CONSOLE_PATH, httpOnly: true, sameSite: 'strict' } as const;
const SMALL_FORM = { bodyLimit: 32 * 2 ** 10 };

const signInSchema = v.object({
  token: v.pipe(v.string(), v.trim()),
  // Only the console's own pages, so that signing in leads nowhere else.
  next: v.fallback(v.pipe(v.string(), v.regex(new RegExp(`^${CONSOLE_PATH}([/?][!-~]*)?$`))), CONSOLE_PATH),
});

export const secretOf = (request: FastifyRequest): string => request.cookies?.[COOKIE] ?? '';

export function addSignIn(app: FastifyInstance, sessions: Sessions, now: () => number): void {
  const limit = new SignInLimit(now);

  app.get('/sign-in', (_request, reply) => reply.type(HTML).send(renderSignIn(CONSOLE_PATH)));

  app.post('/sign-in', SMALL_FORM, async (request, reply) => {
    const { token, next } = parseOrRefuse(signInSchema, request.body);
    const seconds = Math.ceil(limit.take(request.ip) / SECOND);
    if (seconds > 0) {
      reply.header('retry-after', seconds);
      throw new RefusedError('rate_limited', `Too many wrong tokens. Try again in ${formatCount(seconds, 'second')}.`);
    }
    const secret = await sessions.open(token);
    if (!secret) throw new RefusedError('unauthorized', 'That is not an admin token.');
    limit.refund(request.ip);
    // The browser is about to forget the session that another tab opened, and could then never end it.
    await sessions.close(secretOf(request));
    // Behind a proxy that ends TLS, only the browser knows the scheme.
    const secure = request.headers.origin?.startsWith('https:') ?? false;
    return reply
      .setCookie(COOKIE, secret, { ...COOKIE_SCOPE, secure, maxAge: SESSION_MS / SECOND })
      .redirect(next, 303);
  });

  // It takes no form key: a page from an earlier session must still be able to end the present one.
  app.post('/sign-out', SMALL_FORM, async (request, reply) => {
    if (secretOf(request)) {
      await sessions.close(secretOf(request));
      reply.clearCookie(COOKIE, COOKIE_SCOPE);
    }
    return reply.redirect(href('/sign-in'), 303);
  });
}
