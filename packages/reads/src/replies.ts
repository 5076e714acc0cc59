import { AD_STATUSES, ROLE_ORIGINS } from '@jobcache/indexer/internal';
import { refusalSchema } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS, valueSchemas } from '@jobcache/payload-vocabulary';
import { FACETS } from '@jobcache/search';
import * as v from 'valibot';

const payloadSchema = v.partial(v.object(valueSchemas));

export const cellSchema = v.object({
  level: v.picklist(['ad', 'role']),
  /** What wrote the role's cell. Null for the ad's own. */
  origin: v.nullable(v.picklist(ROLE_ORIGINS)),
  /** The ad on which the value was observed. All that follows is that ad's. */
  source_ad_id: v.string(),
  cleared: v.boolean(),
  value_hash: v.string(),
  /** A device id, or `import`. */
  writer: v.string(),
  adapter: v.string(),
  written_at: v.string(),
  confirmer: v.nullable(v.string()),
  /** When the value was last seen. */
  confirmed_at: v.string(),
  corroborated: v.boolean(),
  disputed: v.boolean(),
  fresh: v.boolean(),
});
const cellsSchema = v.partial(v.object(v.entriesFromList(PAYLOAD_KEYS, cellSchema)));

const identity = { ad_id: v.string(), role_id: v.string(), url: v.string(), language: v.string() };

/** An ad without its provenance. */
export const adRecordSchema = v.object({
  ...identity,
  status: v.picklist(AD_STATUSES),
  payload: payloadSchema,
  created_at: v.string(),
  updated_at: v.string(),
  last_observed_at: v.string(),
});

export const exportRecordSchema = v.object({
  ...adRecordSchema.entries,
  /** The same for a job's translations and linked URLs. */
  job_id: v.string(),
  /** The name of the source that crawls the ad. */
  source: v.nullable(v.string()),
  source_id: v.nullable(v.string()),
});

export const adViewSchema = v.object({
  ...adRecordSchema.entries,
  /** Only among a role's ads: the ad that this one's page gives now. */
  superseded_by: v.optional(v.string()),
  cells: cellsSchema,
});

export const lookupReplySchema = v.object({
  results: v.array(v.object({ ad: v.nullable(adViewSchema), error: v.optional(refusalSchema) })),
});

export const roleViewSchema = v.object({
  role_id: v.string(),
  payload: payloadSchema,
  cells: cellsSchema,
  /** The preferred one first. */
  ads: v.array(adViewSchema),
  /** The same job at other URLs. */
  linked: v.array(v.object(identity)),
  /** Whether an operator has barred this role from links. */
  kept_apart: v.boolean(),
});

const hit = {
  ...adRecordSchema.entries,
  payload: v.omit(payloadSchema, ['description']),
  /** Plain text from the description, around the first word that matched. */
  snippet: v.nullable(v.string()),
};
/** True if the broker's index has yet to reach the latest writes, so that the reply may lack some of them. */
const behind = v.boolean();

const searchResultSchema = v.object({
  ...hit,
  /** The job's other ads that also matched: translations, and linked URLs. */
  folded: v.array(v.object(identity)),
});
export const searchReplySchema = v.object({
  results: v.array(searchResultSchema),
  next: v.nullable(v.string()),
  /** The results on all pages. */
  total: v.number(),
  /** For each facet that was asked for, its commonest values. */
  facets: v.partial(v.object(v.entriesFromList(FACETS, v.array(v.object({ value: v.string(), count: v.number() }))))),
  /** True if there were so many matches that `total` or the facets were counted in a sample. */
  estimated: v.boolean(),
  /** The words of `q` that no ad holds, and what was searched for in their place. */
  corrections: v.array(v.object({ from: v.string(), to: v.string() })),
  behind,
});

export const similarReplySchema = v.object({
  /** Null if the ads were compared by their words. */
  model: v.nullable(v.string()),
  results: v.array(v.object({ ...hit, similarity: v.number() })),
  /** How many ads were compared. */
  candidates: v.number(),
  behind,
});

export const changesReplySchema = v.object({
  changes: v.array(v.object({ ad_id: v.string(), removed: v.boolean(), ad: v.nullable(adViewSchema) })),
  /** Always given: keep it, and ask again later. */
  next: v.string(),
  more: v.boolean(),
});

export type CellView = v.InferOutput<typeof cellSchema>;
export type AdRecord = v.InferOutput<typeof adRecordSchema>;
export type ExportRecord = v.InferOutput<typeof exportRecordSchema>;
export type AdView = v.InferOutput<typeof adViewSchema>;
export type AdIdentity = Pick<AdRecord, keyof typeof identity>;
export type LookupReply = v.InferOutput<typeof lookupReplySchema>;
export type RoleView = v.InferOutput<typeof roleViewSchema>;
export type SearchResult = v.InferOutput<typeof searchResultSchema>;
export type SearchReply = v.InferOutput<typeof searchReplySchema>;
export type SimilarReply = v.InferOutput<typeof similarReplySchema>;
export type ChangesReply = v.InferOutput<typeof changesReplySchema>;
