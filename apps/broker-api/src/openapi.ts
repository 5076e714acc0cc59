import { refusalSchema } from '@jobcache/observation-schema';
import * as v from 'valibot';
import { jsonSchemaOf } from './json-schema.js';
import { type Access, PATH_PARAMETER, parameterNamesOf, type Route } from './route.js';

const JSON_TYPE = 'application/json';

const SCHEMES = {
  admin: 'The admin token, or one made with `jobcache token add --kind admin`',
  read: 'A token made with `jobcache token add`',
  basic: 'A read token as the password, with any user name',
  device: 'A token made with `jobcache device add`',
};
const TAKES: Record<Access, (keyof typeof SCHEMES)[]> = {
  public: [],
  device: ['device'],
  read: ['read', 'admin', 'basic'],
  admin: ['admin'],
};

const contentOf = (schema: v.GenericSchema): object => ({ [JSON_TYPE]: { schema: jsonSchemaOf(schema) } });

function parametersOf({ path, query }: Route): object[] {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  return [
    ...parameterNamesOf(path).map((name) => ({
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
        content: {
          ...((reply || !produces) && contentOf(reply ?? v.looseObject({}))),
          ...Object.fromEntries(produces?.map((type) => [type, { schema: { type: 'string' } }]) ?? []),
        },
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
    { type: 'http', scheme: name === 'basic' ? 'basic' : 'bearer', description },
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
