import { type ObjectStore, ObjectStoreError, objectKey } from '@jobcache/object-store';
import {
  endTurnRequestSchema,
  finishListingSchema,
  type LeaseResult,
  leaseResultsSchema,
  listingPartSchema,
  listingReplySchema,
  MAX_OBJECT_BYTES,
  RefusedError,
  turnRequestSchema,
  turnSchema,
  uploadBatchSchema,
  uploadReplySchema,
  uploadRequestSchema,
} from '@jobcache/observation-schema';
import { askTurn, endTurn, finishListing, reportListing } from '@jobcache/sources';
import { admitUpload, admitUploads } from '@jobcache/tasks';
import * as v from 'valibot';
import { type Route, route } from '../route.js';

const FALSE_CLAIMS = ['invalid_gzip', 'size_mismatch', 'hash_mismatch'];
const doneSchema = v.object({});
const done = (): object => ({});

function storeOf(objects: ObjectStore | undefined): ObjectStore {
  if (!objects) throw new RefusedError('no_object_store', 'This broker keeps no objects');
  return objects;
}

function refusedIfFalse(error: unknown): LeaseResult {
  if (!(error instanceof ObjectStoreError) || !FALSE_CLAIMS.includes(error.code)) throw error;
  return { status: 'refused', error: { code: error.code, message: error.message, path: 'gzip' } };
}

export const crawlRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/listings',
    access: 'device',
    summary: "Send one part of a board's listing, and get leases for the due ads that it answers",
    body: listingPartSchema,
    reply: listingReplySchema,
    handle: ({ database, device_id, body }) => reportListing(database, { ...body, device_id }),
  }),
  route({
    method: 'POST',
    path: '/v1/listings/finish',
    access: 'device',
    summary: 'Close a discover lease',
    body: finishListingSchema,
    reply: doneSchema,
    handle: ({ database, device_id, body }) => finishListing(database, { ...body, device_id }).then(done),
  }),
  route({
    method: 'POST',
    path: '/v1/turns',
    access: 'device',
    summary: 'Ask to send one request to a host now',
    body: turnRequestSchema,
    reply: turnSchema,
    handle: ({ database, device_id, body }) => askTurn(database, { ...body, device_id }),
  }),
  route({
    method: 'POST',
    path: '/v1/turns/end',
    access: 'device',
    summary: 'End a turn, and pass on any pause that the site asked for',
    body: endTurnRequestSchema,
    reply: doneSchema,
    handle: ({ database, device_id, body }) => endTurn(database, { ...body, device_id }).then(done),
  }),
  route({
    method: 'POST',
    path: '/v1/objects',
    access: 'device',
    summary: 'Ask where to upload an object',
    body: uploadRequestSchema,
    reply: uploadReplySchema,
    async handle({ database, objects, device_id, body }) {
      await admitUpload(database, { ...body, device_id });
      return {
        upload: (await storeOf(objects).presignUpload?.({ sha256: body.sha256, size: body.size_bytes })) ?? null,
      };
    },
  }),
  route({
    method: 'POST',
    path: '/v1/objects/batch',
    access: 'device',
    summary: 'Upload small objects through the broker, compressed',
    body: uploadBatchSchema,
    reply: leaseResultsSchema,
    async handle({ database, objects, device_id, body: { session_id, items } }) {
      const refusals = await admitUploads(database, { device_id, session_id }, items);
      const results = items.map(({ sha256, size_bytes, gzip }, index): LeaseResult | Promise<LeaseResult> => {
        const error = refusals[index];
        if (error) return { status: 'refused', error };
        return storeOf(objects)
          .putGzipped({ sha256, size: size_bytes }, Buffer.from(gzip, 'base64'))
          .then(() => ({ status: 'accepted' }), refusedIfFalse);
      });
      return { results: await Promise.all(results) };
    },
  }),
  route({
    method: 'PUT',
    path: '/v1/objects/:sha256',
    access: 'device',
    summary: 'Upload an object through the broker, as application/octet-stream',
    maxRawBytes: MAX_OBJECT_BYTES,
    query: v.pick(uploadRequestSchema, ['session_id', 'lease_id']),
    reply: doneSchema,
    async handle({ database, objects, device_id, params: { sha256 = '' }, query, body: bytes = Buffer.alloc(0) }) {
      if (!Buffer.isBuffer(bytes)) throw new RefusedError('unsupported_media_type', 'Send application/octet-stream');
      await admitUpload(database, { ...query, device_id, sha256, size_bytes: bytes.length });
      await storeOf(objects)
        .put({ sha256: sha256.toLowerCase(), size: bytes.length }, bytes)
        .catch((error) => {
          if (!(error instanceof ObjectStoreError) || error.code !== 'hash_mismatch') throw error;
          throw new RefusedError(error.code, `The bytes have the SHA-256 ${objectKey(bytes)}`, 'sha256');
        });
      return done();
    },
  }),
];
