import { refusalSchema } from '@jobcache/observation-schema';
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { Access, Route } from './route.js';

const JSON_TYPE = 'application/json';
const PATH_PARAMETER = /:(\w+)/g;

const SCHEMES = {
  admin: 'The admin token, or one made with `jobcache token add --kind admin`',
  read: 'A token made with `jobcache token add`',
  device: 'A token made with `jobcache device add`',
};
const TAKES: Record<Access, (keyof typeof SCHEMES)[]> = {
  public: [],
  device: ['device'],
  read: ['read', 'admin'],
  admin: ['admin'],
};

/** A check that JSON Schema cannot state is left out, so the broker may refuse what the document allows. */
function convert(schema: v.GenericSchema): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, {
    target: 'draft-2020-12',
    typeMode: 'input',
    errorMode: 'ignore',
  });
  return converted;
}

const contentOf = (schema: v.GenericSchema): object => ({ [JSON_TYPE]: { schema: convert(schema) } });

function parametersOf({ path, query }: Route): object[] {
  const { properties = {}, required = [] } = query ? convert(query) : {};
  return [
    ...[...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ];
}

function requestBodyOf({ body, fullBody = body, maxRawBytes }: Route): object | undefined {
  if (maxRawBytes) return { required: true, content: { 'application/octet-stream': {} } };
  return fullBody && { required: fullBody.type !== 'optional', content: contentOf(fullBody) };
}

function operationOf(route: Route): object {
  const { method, path, access, summary, reply, produces } = route;
  const words =
    path
      .replace(/^\/v1/, '')
      .replace(PATH_PARAMETER, 'by_$1')
      .match(/[a-z0-9]+/g) ?? [];
  return {
    operationId: [method.toLowerCase(), ...words].join('_'),
    summary,
    tags: [access],
    security: TAKES[access].map((scheme) => ({ [scheme]: [] })),
    parameters: parametersOf(route),
    requestBody: requestBodyOf(route),
    responses: {
      200: {
        description: 'Success',
        content: produces
          ? Object.fromEntries(produces.map((type) => [type, { schema: { type: 'string' } }]))
          : contentOf(reply ?? v.looseObject({})),
      },
      default: { $ref: '#/components/responses/Refusal' },
    },
  };
}

/** The OpenAPI 3.1 document of these routes, from the very schemas that check their requests. */
export function describeRoutes(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(PATH_PARAMETER, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const schemes = Object.entries(SCHEMES).map(([name, description]) => [
    name,
    { type: 'http', scheme: 'bearer', description },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'JobCache broker', version: '1' },
    paths,
    components: {
      securitySchemes: Object.fromEntries(schemes),
      responses: {
        Refusal: { description: 'A refusal or a failure', content: contentOf(v.object({ error: refusalSchema })) },
      },
    },
  };
}
