import { Readable } from 'node:stream';
import { keepApart, UNKNOWN_ROLE } from '@jobcache/indexer';
import { RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import {
  adViewSchema,
  changesQuerySchema,
  changesReplySchema,
  exportAds,
  exportQuerySchema,
  lookUpAds,
  lookupReplySchema,
  lookupRequestSchema,
  readAd,
  readAdByUrl,
  readChanges,
  readRole,
  roleQuerySchema,
  roleViewSchema,
  searchAds,
  searchQuerySchema,
  searchReplySchema,
  similarAds,
  similarQuerySchema,
  similarReplySchema,
  UNKNOWN_AD,
  urlQuerySchema,
} from '@jobcache/reads';
import * as v from 'valibot';
import { type Call, type Route, route } from '../route.js';

const ETAG_LENGTH = 32;
const EXPORT_TYPES = { jsonl: 'application/x-ndjson; charset=utf-8', csv: 'text/csv; charset=utf-8' };

function missing({ code, message }: typeof UNKNOWN_AD, path: string): never {
  throw new RefusedError(code, message, path);
}

/** A GET route for read tokens. Its ETag is the hash of the reply, so it also moves with what an ad inherits. */
function readRoute<Query>({
  read,
  ...definition
}: Pick<Route<unknown, Query>, 'path' | 'summary' | 'query' | 'reply'> & {
  read(call: Call<unknown, Query>): Promise<object>;
}): Route {
  return route({
    ...definition,
    method: 'GET',
    access: 'read',
    async handle(call) {
      const { request, reply } = call;
      const json = JSON.stringify(await read(call));
      const etag = `"${sha256(json).slice(0, ETAG_LENGTH)}"`;
      reply.headers({ etag, 'cache-control': 'private, no-cache' });
      const held = request.headers['if-none-match'];
      if (held === '*' || held?.includes(etag)) return reply.code(304).send();
      reply.type('application/json; charset=utf-8');
      return json;
    },
  });
}

function apartRoute(method: 'PUT' | 'DELETE', summary: string): Route {
  return route({
    method,
    path: '/v1/admin/roles/:role_id/apart',
    access: 'admin',
    summary,
    reply: v.object({ kept_apart: v.boolean() }),
    async handle({ database, params }) {
      const kept_apart = method === 'PUT';
      await keepApart(database, params.role_id ?? '', kept_apart);
      return { kept_apart };
    },
  });
}

export const readRoutes: Route[] = [
  readRoute({
    path: '/v1/ads/:ad_id',
    summary: "An ad, with each cell's level, provenance and freshness",
    reply: adViewSchema,
    read: async ({ database, params }) => (await readAd(database, params.ad_id ?? '')) ?? missing(UNKNOWN_AD, 'ad_id'),
  }),
  readRoute({
    path: '/v1/ads',
    summary: 'The ad at any spelling of a URL',
    query: urlQuerySchema,
    reply: adViewSchema,
    read: async ({ database, query }) => (await readAdByUrl(database, query)) ?? missing(UNKNOWN_AD, 'url'),
  }),
  route({
    method: 'POST',
    path: '/v1/ads/lookup',
    access: 'read',
    summary: 'Many ads at once, by id or URL',
    body: lookupRequestSchema,
    reply: lookupReplySchema,
    handle: ({ database, body }) => lookUpAds(database, body),
  }),
  readRoute({
    path: '/v1/ads/:ad_id/similar',
    summary: 'The jobs whose embeddings are nearest',
    query: similarQuerySchema,
    reply: similarReplySchema,
    read: async ({ database, params, query }) =>
      (await similarAds(database, params.ad_id ?? '', query)) ?? missing(UNKNOWN_AD, 'ad_id'),
  }),
  readRoute({
    path: '/v1/roles/:role_id',
    summary: 'A role, its ads with the preferred language first, and its links',
    query: roleQuerySchema,
    reply: roleViewSchema,
    read: async ({ database, params, query }) =>
      (await readRole(database, params.role_id ?? '', query)) ?? missing(UNKNOWN_ROLE, 'role_id'),
  }),
  readRoute({
    path: '/v1/search',
    summary: 'Search by words and filters',
    query: searchQuerySchema,
    reply: searchReplySchema,
    read: ({ database, query }) => searchAds(database, query),
  }),
  readRoute({
    path: '/v1/changes',
    summary: 'The ads that changed, or were removed, after a cursor',
    query: changesQuerySchema,
    reply: changesReplySchema,
    read: ({ database, query }) => readChanges(database, query),
  }),
  route({
    method: 'GET',
    path: '/v1/export',
    access: 'read',
    summary: 'Stream the ads as JSON Lines or CSV',
    query: exportQuerySchema,
    produces: ['application/x-ndjson', 'text/csv'],
    handle({ database, query, request, reply }) {
      const pieces = exportAds(database, query);
      reply
        .type(EXPORT_TYPES[query.format])
        .header('content-disposition', `attachment; filename="ads.${query.format}"`);
      // Fastify answers HEAD by reading the stream to its end.
      return Readable.from(request.method === 'HEAD' ? [] : pieces, { objectMode: false });
    },
  }),
  apartRoute('PUT', "Undo a role's links, and bar new ones"),
  apartRoute('DELETE', 'Let a role be linked again'),
];
