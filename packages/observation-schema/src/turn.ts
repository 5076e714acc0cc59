import * as v from 'valibot';
import { idSchema, textSchema } from './primitives.js';

export const turnRequestSchema = v.object({
  session_id: idSchema,
  lease_id: idSchema,
  /** The origin that the device is about to ask, which a redirect may have changed. */
  origin: v.pipe(textSchema(300), v.regex(/^https?:\/\//), v.url()),
  /** Made up by the device for one request, so that asking again after a lost reply gets the same turn. */
  turn_id: idSchema,
  /** How long the device has been asking for this turn. */
  waited_ms: v.optional(v.number()),
});
export type TurnRequest = v.InferOutput<typeof turnRequestSchema>;

export const turnSchema = v.variant('status', [
  /** Send one request, and then end the turn. */
  v.object({ status: v.literal('granted') }),
  /** The host has no limit. Ask again after `valid_ms`, as it may be paused by then. */
  v.object({ status: v.literal('unlimited'), valid_ms: v.number() }),
  v.object({ status: v.literal('wait'), wait_ms: v.number() }),
]);
export type Turn = v.InferOutput<typeof turnSchema>;

export const endTurnRequestSchema = v.object({
  ...v.omit(turnRequestSchema, ['waited_ms']).entries,
  /** What the site asked for, by Retry-After or Crawl-delay. */
  pause_seconds: v.optional(v.pipe(v.number(), v.minValue(0))),
  /** As much of that as is the site's Crawl-delay, which is its usual pace and no sign of trouble. */
  crawl_delay_seconds: v.optional(v.pipe(v.number(), v.minValue(0))),
});
export type EndTurnRequest = v.InferOutput<typeof endTurnRequestSchema>;
