import type { Database } from '@jobcache/database';
import type { TokenKind } from '@jobcache/devices';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as v from 'valibot';

/** What the routes and the duties of one broker work with. */
export interface Services {
  database: Database;
}

/** `read` routes also take the admin token. No token opens both device routes and others. */
export type Access = TokenKind | 'public';

export interface Call<Body, Query> extends Services {
  body: Body;
  query: Query;
  params: Record<string, string>;
  /** The calling device, on device routes. */
  device_id: string;
  request: FastifyRequest;
  reply: FastifyReply;
}

export interface Route<Body = unknown, Query = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** With parameters as `:name`. */
  path: string;
  access: Access;
  summary: string;
  body?: v.GenericSchema<unknown, Body>;
  query?: v.GenericSchema<unknown, Query>;
  reply?: v.GenericSchema;
  handle(call: Call<Body, Query>): unknown;
}

/** Routes are data, so that one list serves the server, its description and the test of every token. */
export function route<Body, Query>(definition: Route<Body, Query>): Route {
  return definition;
}
