import { hash } from 'node:crypto';
import { Readable } from 'node:stream';
import { keepApart, UNKNOWN_ROLE } from '@jobcache/indexer';
import { RefusedError } from '@jobcache/observation-schema';
import {
  adViewSchema,
  changesQuerySchema,
  changesReplySchema,
  exportAds,
  exportQuerySchema,
  historyQuerySchema,
  historyReplySchema,
  LOOKUPS_PER_PART,
  type LookupRequest,
  lookUpAds,
  lookUpInParts,
  lookupReplySchema,
  lookupRequestSchema,
  readAd,
  readAdByUrl,
  readChanges,
  readHistory,
  readRole,
  roleQuerySchema,
  roleViewSchema,
  type SearchQuery,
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
import { ATOM_TYPE, alertDefaults, atomOf } from '../atom.js';
import { type Call, type Route, route, type Services, type Tool } from '../route.js';

const ETAG_LENGTH = 32;
const JSON_TYPE = 'application/json';
const EXPORT_TYPES = { jsonl: 'application/x-ndjson; charset=utf-8', csv: 'text/csv; charset=utf-8' };

const formatSchema = v.pipe(v.string(), v.toLowerCase(), v.picklist(['json', 'atom']), v.description('json or atom'));

function missing({ code, message }: typeof UNKNOWN_AD, path: string): never {
  throw new RefusedError(code, message, path);
}

/** The ETag is the hash of the reply, so it also moves with what an ad inherits. */
function tagged({ request, reply }: Call<unknown, unknown>, type: string, text: string): unknown {
  // A text that waited for a slow reader would be held twice, and on the heap.
  const bytes = Buffer.from(text);
  const etag = `"${hash('sha256', bytes).slice(0, ETAG_LENGTH)}"`;
  reply.headers({ etag, 'cache-control': 'private, no-cache' });
  const held = request.headers['if-none-match'];
  if (held === '*' || held?.includes(etag)) return reply.code(304).send();
  reply.type(`${type}; charset=utf-8`);
  return bytes;
}

/** Made in one piece, a reply of ordinary ads could take 200 MB. The first piece waits for a part, so a refusal can still come. */
async function* lookUpAsJson({ database, body }: Call<LookupRequest, unknown>): AsyncGenerator<string> {
  let before = '{"results":[';
  for await (const results of lookUpInParts(database, body)) {
    yield before + JSON.stringify(results).slice(1, -1);
    before = ',';
  }
  yield before === ',' ? ']}' : `${before}]}`;
}

function pageLength<Query extends { limit: number }>({ query }: Call<unknown, Query>): number {
  return query.limit;
}

/** A GET route for read tokens, and a tool for agents if it names one. */
function readRoute<Query>({
  read,
  tool,
  ...definition
}: Pick<Route<unknown, Query>, 'path' | 'summary' | 'reply' | 'sizeOf'> & {
  query?: Tool<Query>['input'];
  tool?: string;
  read(call: Services & Pick<Call<unknown, Query>, 'params' | 'query'> & { is_admin?: boolean }): Promise<object>;
}): Route {
  return route({
    ...definition,
    method: 'GET',
    access: 'read',
    tool: tool
      ? { name: tool, input: definition.query, read: (call) => read({ ...call, query: call.input as Query }) }
      : undefined,
    handle: async (call) => tagged(call, JSON_TYPE, JSON.stringify(await read(call))),
  });
}

const searchRoute = route({
  method: 'GET',
  path: '/v1/search',
  access: 'read',
  summary: 'Search job ads by words and filters',
  query: v.strictObject({ ...searchQuerySchema.entries, format: v.optional(formatSchema, 'json') }),
  reply: searchReplySchema,
  produces: [ATOM_TYPE],
  tool: {
    name: 'search_ads',
    input: searchQuerySchema,
    read: ({ database, input }) => searchAds(database, input as SearchQuery),
  },
  sizeOf: pageLength,
  async handle(call) {
    const { format, ...query } = call.query;
    if (format === 'json') return tagged(call, JSON_TYPE, JSON.stringify(await searchAds(call.database, query)));
    const search = call.request.url.replace(/^[^?]*/, '');
    const found = await searchAds(call.database, { ...query, ...alertDefaults(search) });
    return tagged(call, ATOM_TYPE, atomOf(found, search));
  },
});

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
    tool: 'read_ad',
    summary: "An ad, with each cell's level, provenance and freshness",
    reply: adViewSchema,
    read: async ({ database, params }) => (await readAd(database, params.ad_id ?? '')) ?? missing(UNKNOWN_AD, 'ad_id'),
  }),
  readRoute({
    path: '/v1/ads',
    tool: 'read_ad_by_url',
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
    tool: {
      name: 'look_up_ads',
      input: lookupRequestSchema,
      read: ({ database, input }) => lookUpAds(database, input as LookupRequest),
    },
    // One part is made while another is sent.
    sizeOf: ({ body }) => Math.min(body.items.length, 2 * LOOKUPS_PER_PART),
    handle(call) {
      call.reply.type(`${JSON_TYPE}; charset=utf-8`);
      return Readable.from(lookUpAsJson(call), { objectMode: false });
    },
  }),
  readRoute({
    path: '/v1/ads/:ad_id/similar',
    tool: 'similar_ads',
    summary: 'The jobs that are most like an ad, by embeddings or by words',
    query: similarQuerySchema,
    reply: similarReplySchema,
    sizeOf: pageLength,
    read: async ({ database, params, query }) =>
      (await similarAds(database, params.ad_id ?? '', query)) ?? missing(UNKNOWN_AD, 'ad_id'),
  }),
  readRoute({
    path: '/v1/ads/:ad_id/history',
    summary: "Each change of an ad's values within the retention time, newest first",
    query: historyQuerySchema,
    reply: historyReplySchema,
    sizeOf: pageLength,
    async read({ database, params, query, is_admin }) {
      const history = (await readHistory(database, params.ad_id ?? '', query)) ?? missing(UNKNOWN_AD, 'ad_id');
      if (is_admin) return history;
      return { ...history, changes: history.changes.map((change) => ({ ...change, writer_name: null, note: null })) };
    },
  }),
  readRoute({
    path: '/v1/roles/:role_id',
    tool: 'read_role',
    summary: 'A role, its ads with the preferred language first, and its links',
    query: roleQuerySchema,
    reply: roleViewSchema,
    read: async ({ database, params, query }) =>
      (await readRole(database, params.role_id ?? '', query)) ?? missing(UNKNOWN_ROLE, 'role_id'),
  }),
  searchRoute,
  readRoute({
    path: '/v1/changes',
    summary: 'The ads that changed, or were removed, after a cursor',
    query: changesQuerySchema,
    reply: changesReplySchema,
    sizeOf: pageLength,
    read: ({ database, query }) => readChanges(database, query),
  }),
  route({
    method: 'GET',
    path: '/v1/export',
    access: 'read',
    summary: 'Stream the ads as JSON Lines or CSV',
    query: exportQuerySchema,
    produces: ['application/x-ndjson', 'text/csv'],
    sizeOf: () => 'export',
    handle({ database, query, request, reply }) {
      const pieces = exportAds(database, query);
      reply
        .type(EXPORT_TYPES[query.format])
        .header('content-disposition', `attachment; filename="ads.${query.format}"`);
      // Fastify answers HEAD by reading the stream to its end.
      const stream = Readable.from(request.method === 'HEAD' ? [] : pieces, { objectMode: false });
      // A refusal that comes in place of the first piece is no file to save.
      return stream.on('error', () => reply.raw.headersSent || reply.removeHeader('content-disposition'));
    },
  }),
  apartRoute('PUT', "Undo a role's links, and bar new ones"),
  apartRoute('DELETE', 'Let a role be linked again'),
];
