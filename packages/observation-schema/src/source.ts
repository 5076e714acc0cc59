import * as v from 'valibot';
import {
  adapterIdSchema,
  adapterNameSchema,
  adapterVersionSchema,
  textSchema,
  wholeNumberSchema,
} from './primitives.js';
import { MAX_OBSERVATION_BYTES } from './submission.js';

export const DEFAULT_FETCH_INTERVAL_MS = 1_000;
const DEFAULT_REFRESH_MS = 12 * 3_600_000;
const MAX_COMPANY_LENGTH = 200;
const MAX_FETCH_INTERVAL_MS = 600_000;
const MAX_REFRESH_MS = 365 * 86_400_000;

export const sourcePolicySchema = v.object({
  /** Host names, each with its port if that is not the default. */
  hosts: v.pipe(v.array(textSchema(260)), v.maxLength(100)),
  /** The employer of the board's ads that name none. */
  company: v.optional(v.pipe(textSchema(MAX_COMPANY_LENGTH), v.regex(/\S/, 'is blank'))),
  /** Any adapter if left out, and any version of an adapter that lists none. */
  adapters: v.optional(
    v.pipe(
      v.array(v.object({ name: adapterNameSchema, versions: v.optional(v.array(adapterVersionSchema)) })),
      v.maxLength(100),
    ),
  ),
  /** The least time between two fetches from one host. 0 lifts the limit. */
  fetch_interval_ms: v.optional(wholeNumberSchema(0, MAX_FETCH_INTERVAL_MS), DEFAULT_FETCH_INTERVAL_MS),
  /** How often an ad of ordinary churn is looked at. */
  refresh_ms: v.optional(wholeNumberSchema(1, MAX_REFRESH_MS), DEFAULT_REFRESH_MS),
  /** How often the board is listed. An eighth of `refresh_ms` if left out. */
  discover_ms: v.optional(wholeNumberSchema(1, MAX_REFRESH_MS)),
  max_observation_bytes: v.optional(wholeNumberSchema(1, MAX_OBSERVATION_BYTES), MAX_OBSERVATION_BYTES),
});
export type SourcePolicy = v.InferOutput<typeof sourcePolicySchema>;

/** Where a source's ads are listed, and the adapter that reads them. */
export const boardSchema = v.object({ adapter: adapterIdSchema, url: textSchema(2_000) });

export const sourceRequestSchema = v.object({
  name: textSchema(2_000),
  ...sourcePolicySchema.entries,
  /** Without it, a new source is only a policy for its hosts, and one that has a board keeps it. */
  board: v.optional(boardSchema),
});
export type SourceRequest = v.InferInput<typeof sourceRequestSchema>;

export const boardRequestSchema = v.object({
  /** A careers page, a feed, an ad, an API address, a sitemap or a site's home page. */
  url: textSchema(2_000),
  /** The listing's URL if left out. */
  name: v.optional(sourceRequestSchema.entries.name),
  /** Recognised from the URL if left out. */
  adapter: v.optional(v.union([adapterNameSchema, adapterIdSchema])),
  /** Besides those that the board is known to use. */
  hosts: v.optional(sourcePolicySchema.entries.hosts, []),
  ...v.pick(sourcePolicySchema, ['company', 'fetch_interval_ms', 'refresh_ms', 'discover_ms']).entries,
});
export type BoardRequest = v.InferInput<typeof boardRequestSchema>;

export const importRequestSchema = v.object({
  /** A URL on each line, or a CSV with the columns `url`, `name` and `company`. */
  text: v.string(),
  /** For every board in the list. Where left out, a new one gets the default and a known one keeps its own. */
  fetch_interval_ms: v.optional(v.unwrap(sourcePolicySchema.entries.fetch_interval_ms)),
  refresh_ms: v.optional(v.unwrap(sourcePolicySchema.entries.refresh_ms)),
  discover_ms: sourcePolicySchema.entries.discover_ms,
});
export type ImportRequest = v.InferInput<typeof importRequestSchema>;

export const importReportSchema = v.object({
  added: v.number(),
  updated: v.number(),
  /** Boards that were sources already, or that an earlier line had. */
  unchanged: v.number(),
  /** Lines count from 1. */
  refused: v.array(v.object({ line: v.number(), url: v.string(), code: v.string(), message: v.string() })),
});
export type ImportReport = v.InferOutput<typeof importReportSchema>;

/** Those that need attention first. */
export const SOURCE_STATES = ['failing', 'held', 'waiting', 'paused', 'healthy'] as const;

/** A host that is left alone because it sent 429 or Retry-After, and the device that reported that. */
export const holdSchema = v.object({
  host: v.string(),
  until: v.string(),
  device_id: v.nullable(v.string()),
  device_name: v.nullable(v.string()),
});
export type Hold = v.InferOutput<typeof holdSchema>;

export const sourceHealthSchema = v.object({
  state: v.picklist(SOURCE_STATES),
  /** Why it is not healthy, as a stable code and as a sentence. */
  cause_code: v.nullable(v.string()),
  cause: v.nullable(v.string()),
  holds: v.array(holdSchema),
  /** The ads whose last read failed, counted up to 1,000. The rest describes the board's listing, if it has a board. */
  ads_failing: v.number(),
  /** When a device last finished a listing, whole or not. */
  discovered_at: v.nullable(v.string()),
  complete: v.boolean(),
  ads_listed: v.number(),
  /** The URLs of the last listing that were left out, such as those on other hosts. */
  ads_refused: v.number(),
  last_error: v.nullable(v.object({ code: v.string(), message: v.string() })),
  /** Null while a device is at it. */
  next_discovery_at: v.nullable(v.string()),
});
export type SourceHealth = v.InferOutput<typeof sourceHealthSchema>;

export const sourceSchema = v.object({
  source_id: v.string(),
  ...sourceRequestSchema.entries,
  health: sourceHealthSchema,
  created_at: v.string(),
  paused_at: v.nullable(v.string()),
});
export type Source = v.InferOutput<typeof sourceSchema>;
