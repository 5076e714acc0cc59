import {
  createToken,
  getDevice,
  listDevices,
  listTokens,
  registerDevice,
  revokeDevice,
  revokeToken,
} from '@jobcache/devices';
import {
  batchSchema,
  deviceSchema,
  enqueueReplySchema,
  enqueueRequestSchema,
  idSchema,
  MAX_BATCH_LENGTH,
  nameSchema,
  registerReplySchema,
  registerRequestSchema,
  TASK_STATES,
  wholeNumberSchema,
} from '@jobcache/observation-schema';
import { enqueueTasks, listTasks, retryTasks } from '@jobcache/tasks';
import * as v from 'valibot';
import { type Route, route } from '../route.js';

const taskQuery = v.object({
  state: v.optional(v.picklist(TASK_STATES)),
  after: v.optional(idSchema),
  limit: v.optional(v.pipe(v.string(), v.transform(Number), wholeNumberSchema(1, MAX_BATCH_LENGTH)), '100'),
});

export const adminRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/admin/devices',
    access: 'admin',
    summary: 'Register a device. Its token is shown this once',
    body: registerRequestSchema,
    reply: registerReplySchema,
    handle: ({ database, body }) => registerDevice(database, body),
  }),
  route({
    method: 'GET',
    path: '/v1/admin/devices',
    access: 'admin',
    summary: 'List the devices',
    reply: v.object({ devices: v.array(deviceSchema) }),
    handle: async ({ database }) => ({ devices: await listDevices(database) }),
  }),
  route({
    method: 'GET',
    path: '/v1/admin/devices/:id',
    access: 'admin',
    summary: 'A device and its trust',
    reply: deviceSchema,
    handle: ({ database, params }) => getDevice(database, params.id ?? ''),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/devices/:id/revoke',
    access: 'admin',
    summary: 'Revoke a device',
    reply: deviceSchema,
    handle: ({ database, params }) => revokeDevice(database, params.id ?? ''),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/tokens',
    access: 'admin',
    summary: 'Create a read or admin token. It is shown this once',
    body: v.object({ name: nameSchema, kind: v.optional(v.picklist(['read', 'admin']), 'read') }),
    reply: v.object({ token_id: v.string(), token: v.string() }),
    handle: ({ database, body }) => createToken(database, body),
  }),
  route({
    method: 'GET',
    path: '/v1/admin/tokens',
    access: 'admin',
    summary: 'List the tokens, without their secrets',
    handle: async ({ database }) => ({ tokens: await listTokens(database) }),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/tokens/:id/revoke',
    access: 'admin',
    summary: 'Revoke a token',
    handle: ({ database, params }) => revokeToken(database, params.id ?? '').then(() => ({ revoked: true })),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/tasks',
    access: 'admin',
    summary: 'Have these URLs observed now',
    body: enqueueRequestSchema,
    reply: enqueueReplySchema,
    handle: async ({ database, body }) => ({ tasks: await enqueueTasks(database, body) }),
  }),
  route({
    method: 'GET',
    path: '/v1/admin/tasks',
    access: 'admin',
    summary: 'List tasks, by id',
    query: taskQuery,
    reply: enqueueReplySchema,
    handle: async ({ database, query }) => ({ tasks: await listTasks(database, query) }),
  }),
  route({
    method: 'POST',
    path: '/v1/admin/tasks/retry',
    access: 'admin',
    summary: 'Make parked tasks due again',
    body: v.object({ task_ids: batchSchema(idSchema) }),
    reply: enqueueReplySchema,
    handle: async ({ database, body }) => ({ tasks: await retryTasks(database, body.task_ids) }),
  }),
];
