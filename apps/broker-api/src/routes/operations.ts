import { setTimeout as pause } from 'node:timers/promises';
import { assertMigrated, type Database, DatabaseSetupError } from '@jobcache/database';
import { RefusedError } from '@jobcache/observation-schema';
import * as v from 'valibot';
import { SMALL_READ } from '../read-room.js';
import { type Route, route } from '../route.js';

/** A probe wants its answer long before the database's own retries give up. */
const READY_TIMEOUT_MS = 2_000;
const PROMETHEUS_TEXT = 'text/plain; version=0.0.4; charset=utf-8';

/** The check under way. Probes need no token, so however many come at once, they share one. */
const readiness = (): { check?: Promise<string | undefined> } => ({});

/** Why the database cannot be used, if it cannot. */
function obstacleOf(database: Database): Promise<string | undefined> {
  const silent = 'The database does not answer';
  const shared = database.attached(readiness);
  shared.check ??= assertMigrated(database)
    .then(
      () => undefined,
      (error) => (error instanceof DatabaseSetupError ? error.message : silent),
    )
    .finally(() => {
      shared.check = undefined;
    });
  return Promise.race([shared.check, pause(READY_TIMEOUT_MS, silent, { ref: false })]);
}

export const operationRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/healthz',
    access: 'public',
    summary: 'Whether the process is up',
    reply: v.object({ status: v.literal('ok') }),
    handle: () => ({ status: 'ok' }),
  }),
  route({
    method: 'GET',
    path: '/readyz',
    access: 'public',
    summary: 'Whether the database answers, and has the schema that this broker needs',
    reply: v.object({ status: v.literal('ready') }),
    async handle({ database }) {
      const obstacle = await obstacleOf(database);
      if (obstacle) throw new RefusedError('not_ready', obstacle);
      return { status: 'ready' };
    },
  }),
  route({
    method: 'GET',
    path: '/metrics',
    access: 'read',
    summary: 'Metrics for Prometheus',
    produces: ['text/plain'],
    handle: async ({ request, reply }) => reply.type(PROMETHEUS_TEXT).send(await request.server.scrape()),
  }),
  route({
    method: 'GET',
    path: '/openapi.json',
    access: 'read',
    summary: 'The OpenAPI document of these routes',
    sizeOf: () => SMALL_READ,
    // The list of routes holds this one, so it is imported late.
    handle: async () => (await import('../openapi.js')).describeRoutes((await import('./index.js')).ROUTES),
  }),
];
