import type { Database } from '@jobcache/database';
import type { TokenKind } from '@jobcache/devices';
import type { ObjectStore } from '@jobcache/object-store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as v from 'valibot';
import type { ReadSize } from './read-room.js';

/** What the routes and the duties of one broker work with. */
export interface Services {
  database: Database;
  /** Cold storage for evidence. Without it, uploads are refused. */
  objects?: ObjectStore;
  /** How long evidence outlives the value that it explained. */
  retentionMs?: number;
}

/** `read` routes also take the admin token. No token opens both device routes and others. */
export type Access = TokenKind | 'public';

export interface Call<Body, Query> extends Services {
  body: Body;
  query: Query;
  params: Record<string, string>;
  /** The calling device, on device routes. */
  device_id: string;
  /** Whether the caller holds an admin token. */
  is_admin: boolean;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A read as `jobcache mcp` offers it. */
export interface Tool<Input = unknown> {
  name: string;
  /** The query or the body. The path's parameters are added to it. */
  input?: v.GenericSchema<unknown, Input> & { entries: v.ObjectEntries };
  read(call: Services & { params: Record<string, string>; input: Input }): Promise<object>;
}

export interface Route<Body = unknown, Query = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** With parameters as `:name`. */
  path: string;
  access: Access;
  summary: string;
  body?: v.GenericSchema<unknown, Body>;
  /** For a route that takes bytes instead of JSON. */
  maxRawBytes?: number;
  query?: v.GenericSchema<unknown, Query>;
  reply?: v.GenericSchema;
  /** What the OpenAPI document shows, where `body` leaves a part to be judged later. */
  fullBody?: v.GenericSchema;
  /** The media types of a reply that is not JSON. */
  produces?: readonly string[];
  tool?: Tool;
  /** For a read with a long reply, which has to wait for room. */
  sizeOf?(call: Call<Body, Query>): ReadSize;
  handle(call: Call<Body, Query>): unknown;
}

export const PATH_PARAMETER = /:(\w+)/g;

export function parameterNamesOf(path: string): string[] {
  return [...path.matchAll(PATH_PARAMETER)].map(([, name = '']) => name);
}

/** Routes are data, so that one list serves the server, its description and the test of every token. */
export function route<Body, Query>(definition: Route<Body, Query>): Route {
  return definition;
}
