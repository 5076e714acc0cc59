import * as v from 'valibot';
import { batchSchema, leaseSchema, taskErrorSchema } from './lease.js';
import { idSchema, languageSchema, textSchema } from './primitives.js';
import { refusalSchema } from './refusal.js';

const digestSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/, 'is not the digest of a URL'));

export const listedAdSchema = v.object({
  url: v.string(),
  fetch_url: v.optional(v.string()),
  language: v.optional(languageSchema),
  /** Given where the listing holds the ad itself: any text that changes when the ad does. */
  fingerprint: v.optional(textSchema(64)),
});
export type ListedAd = v.InferOutput<typeof listedAdSchema>;

/**
 * A listing is sent in the order of its URLs' digests, so each part covers a range of them. The broker sees what is
 * absent from that range without remembering the parts before.
 */
export const listingPartSchema = v.object({
  session_id: idSchema,
  lease_id: idSchema,
  /** Whether the device read the whole board. Only then does an absence count. */
  complete: v.boolean(),
  /** The `next` of the reply before. */
  from: v.optional(digestSchema),
  /** The first ads whose digest is `from` or later. */
  ads: batchSchema(listedAdSchema),
  /** Whether no ad follows these. */
  last: v.boolean(),
});
export type ListingPart = v.InferOutput<typeof listingPartSchema>;

export const listingReplySchema = v.object({
  /** For ads that are due and that this listing answers for. None needs a fetch. */
  leases: v.array(leaseSchema),
  /** The ads that were left out. Each path names one. */
  refused: v.array(refusalSchema),
  /** The digest to go on from, or null at the end. */
  next: v.nullable(v.string()),
});
export type ListingReply = v.InferOutput<typeof listingReplySchema>;

export const finishListingSchema = v.object({
  session_id: idSchema,
  lease_id: idSchema,
  /** Why the listing was not complete. */
  error: v.optional(taskErrorSchema),
});
export type FinishListing = v.InferOutput<typeof finishListingSchema>;
