import { openSession } from '@jobcache/devices';
import {
  batchSchema,
  confirmationSchema,
  failRequestSchema,
  idSchema,
  leaseReplySchema,
  leaseRequestSchema,
  leaseResultsSchema,
  observationSchema,
  RefusedError,
  releaseRequestSchema,
  renewRequestSchema,
  sessionReplySchema,
  sessionRequestSchema,
  submitReplySchema,
  submitRequestSchema,
} from '@jobcache/observation-schema';
import { hasRoomFor, OVERLOADED, submitObservation } from '@jobcache/submit';
import { failLeases, leaseTasks, releaseLeases, renewLeases } from '@jobcache/tasks';
import * as v from 'valibot';
import { type Route, route } from '../route.js';

export const deviceRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/sessions',
    access: 'device',
    summary: 'Open a session, naming the adapters that the device has',
    body: sessionRequestSchema,
    reply: sessionReplySchema,
    handle: ({ database, device_id, body }) => openSession(database, { ...body, device_id }),
  }),
  route({
    method: 'POST',
    path: '/v1/leases',
    access: 'device',
    summary: 'Lease due tasks',
    body: leaseRequestSchema,
    reply: leaseReplySchema,
    handle: async ({ database, device_id, body }) => ({ leases: await leaseTasks(database, { ...body, device_id }) }),
  }),
  route({
    method: 'POST',
    path: '/v1/leases/renew',
    access: 'device',
    summary: 'Extend leases',
    body: renewRequestSchema,
    reply: leaseResultsSchema,
    handle: async ({ database, device_id, body }) => ({ results: await renewLeases(database, { ...body, device_id }) }),
  }),
  route({
    method: 'POST',
    path: '/v1/leases/release',
    access: 'device',
    summary: 'Hand leases back unused',
    body: releaseRequestSchema,
    reply: leaseResultsSchema,
    handle: async ({ database, device_id, body }) => ({
      results: await releaseLeases(database, { ...body, device_id }),
    }),
  }),
  route({
    method: 'POST',
    path: '/v1/leases/fail',
    access: 'device',
    summary: 'Report fetches that failed',
    body: failRequestSchema,
    reply: leaseResultsSchema,
    handle: async ({ database, device_id, body }) => ({ results: await failLeases(database, { ...body, device_id }) }),
  }),
  route({
    method: 'POST',
    path: '/v1/observations',
    access: 'device',
    summary: 'Submit Observations under their leases',
    body: submitRequestSchema,
    fullBody: v.object({
      session_id: idSchema,
      items: batchSchema(
        v.object({
          lease_id: idSchema,
          observation: v.optional(observationSchema),
          confirmation: v.optional(confirmationSchema),
        }),
      ),
    }),
    reply: submitReplySchema,
    async handle({ database, device_id, body: { session_id, items } }) {
      if (!hasRoomFor(database, items.length)) throw new RefusedError(OVERLOADED.code, OVERLOADED.message);
      const results = items.map(({ lease_id, ...sent }) =>
        submitObservation(database, { provenance: { kind: 'lease', device_id, session_id, lease_id }, ...sent }),
      );
      return { results: await Promise.all(results) };
    },
  }),
];
