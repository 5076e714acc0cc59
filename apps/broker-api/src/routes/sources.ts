import { sourceRequestSchema, sourceSchema } from '@jobcache/observation-schema';
import { listSources, putSource } from '@jobcache/tasks';
import * as v from 'valibot';
import { type Route, route } from '../route.js';

export const sourceRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/admin/sources',
    access: 'admin',
    summary: 'Create a source, or replace the policy of the one with this name',
    body: sourceRequestSchema,
    reply: sourceSchema,
    handle: ({ database, body }) => putSource(database, body),
  }),
  route({
    method: 'GET',
    path: '/v1/admin/sources',
    access: 'admin',
    summary: 'List the sources',
    reply: v.object({ sources: v.array(sourceSchema) }),
    handle: async ({ database }) => ({ sources: await listSources(database) }),
  }),
];
