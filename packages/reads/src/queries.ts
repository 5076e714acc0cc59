import { normalizeLanguage } from '@jobcache/identity';
import { AD_STATUSES } from '@jobcache/indexer/internal';
import { idSchema, languageSchema, textSchema, wholeNumberSchema } from '@jobcache/observation-schema';
import { EMPLOYMENT_TYPES, SALARY_PERIODS, WORKPLACES } from '@jobcache/payload-vocabulary';
import * as v from 'valibot';

// Each schema takes a query string's text as well as typed values, and also its own output.

export const MAX_LOOKUPS = 5_000;
const MAX_PAGE_LENGTH = 1_000;
const MAX_QUERY_LENGTH = 2_000;
const MAX_FILTER_VALUES = 50;

type Many<Item> = v.GenericSchema<string | readonly string[], Item[]>;

/** One, a few with commas between them, or a list. */
type Some<Choice extends string> = Choice | `${Choice},${Choice}` | `${Choice},${Choice},${Choice}` | readonly Choice[];

const oneOrMany = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((given) => [given].flat()),
);

function listOf(split: (text: string) => string[]): Many<string> {
  return v.pipe(
    oneOrMany,
    v.transform((texts) => [...new Set(texts.flatMap(split).map((text) => text.trim()))].filter(Boolean)),
    v.check((items) => items.length <= MAX_FILTER_VALUES, `has more than ${MAX_FILTER_VALUES} values`),
  );
}

function choicesOf<const Choice extends string>(choices: readonly Choice[]): v.GenericSchema<Some<Choice>, Choice[]> {
  const schema: Many<Choice> = v.pipe(
    listOf((text) => text.toLowerCase().replaceAll('-', '_').split(',')),
    v.check(
      (items) => items.every((item) => choices.includes(item as Choice)),
      `must be some of ${choices.join(', ')}`,
    ),
    v.transform((items) => items as Choice[]),
    v.description(`Comma-separated: ${choices.join(', ')}`),
  );
  return schema as v.GenericSchema<Some<Choice>, Choice[]>;
}

/** In any letter case, though its type and its description name only the choices. */
function choiceOf<const Choice extends string>(choices: readonly Choice[]): v.GenericSchema<Choice> {
  const schema = v.pipe(
    v.string(),
    v.toLowerCase(),
    v.picklist(choices),
    v.description(`One of ${choices.join(', ')}`),
  );
  return schema as v.GenericSchema<unknown> as v.GenericSchema<Choice>;
}

function numeric(schema: v.GenericSchema<number>): v.GenericSchema<string | number, number> {
  return v.pipe(
    v.union([v.number(), v.string()]),
    v.check((given) => /^\d+(\.\d{1,2})?$/.test(String(given)), 'must be a number in plain digits, such as 80'),
    v.transform(Number),
    schema,
  );
}

const languages = v.optional(
  v.pipe(
    listOf((text) => text.split(',')),
    v.check((tags) => tags.every((tag) => v.is(languageSchema, tag)), 'must be language tags, such as de,fr-CH'),
    v.transform((tags) => tags.map(normalizeLanguage)),
    v.description('Comma-separated language tags'),
  ),
);
const flag = v.pipe(
  v.union([v.boolean(), v.picklist(['true', 'false'])]),
  v.transform((given) => String(given) === 'true'),
);
const percent = v.optional(numeric(wholeNumberSchema(0, 100)));
const pageLength = numeric(wholeNumberSchema(1, MAX_PAGE_LENGTH));
const cursor = v.optional(v.pipe(v.string(), v.description('The `next` of the page before')));

const filters = {
  language: languages,
  // An address may hold a comma, so several places are given by repeating the parameter.
  place: v.optional(
    v.pipe(
      listOf((text) => [text]),
      v.check((places) => places.join().length <= MAX_QUERY_LENGTH, `is longer than ${MAX_QUERY_LENGTH} characters`),
      v.check((places) => places.every((place) => /[\p{L}\p{N}]/u.test(place)), 'must hold a letter or a digit'),
    ),
  ),
  workplace: v.optional(choicesOf(WORKPLACES)),
  employment_type: v.optional(choicesOf(EMPLOYMENT_TYPES)),
  workload_min: percent,
  workload_max: percent,
  pay_min: v.optional(numeric(v.pipe(v.number(), v.maxValue(Number.MAX_SAFE_INTEGER)))),
  pay_currency: v.optional(
    v.pipe(v.string(), v.regex(/^[A-Za-z]{3}$/, 'is not an ISO 4217 code, such as CHF'), v.toUpperCase()),
  ),
  pay_period: v.optional(choiceOf(SALARY_PERIODS)),
  status: v.optional(choicesOf([...AD_STATUSES, 'any'])),
};

export const searchQuerySchema = v.strictObject({
  q: v.optional(v.pipe(v.string(), v.maxLength(MAX_QUERY_LENGTH, `is longer than ${MAX_QUERY_LENGTH} characters`)), ''),
  ...filters,
  fold: v.optional(flag, true),
  limit: v.optional(pageLength, 20),
  cursor,
});

export const similarQuerySchema = v.strictObject({
  model: v.optional(textSchema(200)),
  ...filters,
  limit: v.optional(pageLength, 10),
});

export const changesQuerySchema = v.strictObject({ cursor, limit: v.optional(pageLength, 100) });

export const exportQuerySchema = v.strictObject({
  format: v.optional(choiceOf(['jsonl', 'csv']), 'jsonl'),
  delimiter: v.optional(v.picklist(['comma', 'semicolon']), 'comma'),
  ...filters,
});

/** Here `language` is a preference, best first, and no filter. */
export const roleQuerySchema = v.strictObject({ language: languages });
export const urlQuerySchema = v.strictObject({ url: v.string(), language: languages });

export const lookupRequestSchema = v.strictObject({
  items: v.pipe(
    v.array(
      v.pipe(
        v.strictObject({ ad_id: v.optional(idSchema), url: v.optional(v.string()), language: languages }),
        v.check((item) => (item.ad_id === undefined) !== (item.url === undefined), 'must have either ad_id or url'),
      ),
    ),
    v.maxLength(MAX_LOOKUPS),
  ),
  language: languages,
});

export type SearchQuery = v.InferInput<typeof searchQuerySchema>;
export type SimilarQuery = v.InferInput<typeof similarQuerySchema>;
export type ChangesQuery = v.InferInput<typeof changesQuerySchema>;
export type ExportQuery = v.InferInput<typeof exportQuerySchema>;
export type RoleQuery = v.InferInput<typeof roleQuerySchema>;
export type UrlQuery = v.InferInput<typeof urlQuerySchema>;
export type LookupRequest = v.InferInput<typeof lookupRequestSchema>;
