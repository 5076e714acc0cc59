import {
  boardRequestSchema,
  importReportSchema,
  importRequestSchema,
  sourceRequestSchema,
  sourceSchema,
} from '@jobcache/observation-schema';
import {
  addBoard,
  getSource,
  importBoards,
  listSourceNow,
  listSources,
  pauseSource,
  putSource,
  removeSource,
  resumeSource,
} from '@jobcache/sources';
import * as v from 'valibot';
import { LARGE_READ } from '../read-room.js';
import { type Route, route } from '../route.js';

const ACTIONS = [
  ['GET', '', 'Read a source, with its health', getSource],
  ['POST', '/pause', "Stop giving out a source's tasks", pauseSource],
  ['POST', '/resume', "Give out a paused source's tasks again", resumeSource],
  ['POST', '/list-now', "Have a source's board listed at once", listSourceNow],
  ['DELETE', '', 'Remove a source and stop its tasks; its ads stay', removeSource],
] as const;

export const sourceRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/admin/boards',
    access: 'admin',
    summary: 'Recognise the board behind a URL, and add it as a source',
    body: boardRequestSchema,
    reply: sourceSchema,
    handle: ({ database, body }) => addBoard(database, body),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/boards/import',
    access: 'admin',
    summary: 'Add the boards in a list of URLs or a CSV, and name the lines that are bad',
    body: importRequestSchema,
    reply: importReportSchema,
    handle: ({ database, body }) => importBoards(database, body),
  }),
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
    summary: 'List the sources, with their health',
    reply: v.object({ sources: v.array(sourceSchema) }),
    sizeOf: () => LARGE_READ,
    handle: async ({ database }) => ({ sources: await listSources(database) }),
  }),
  ...ACTIONS.map(([method, action, summary, act]) =>
    route({
      method,
      path: `/v1/admin/sources/:source_id${action}`,
      access: 'admin',
      summary,
      reply: sourceSchema,
      handle: ({ database, params }) => act(database, params.source_id ?? ''),
    }),
  ),
];
