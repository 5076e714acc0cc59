import { normalizeLanguage } from '@jobcache/identity';
import { AD_STATUSES } from '@jobcache/indexer/internal';
import { idSchema, languageSchema, textSchema, wholeNumberSchema } from '@jobcache/observation-schema';
import { EMPLOYMENT_TYPES, SALARY_PERIODS, WORKPLACES } from '@jobcache/payload-vocabulary';
import { DEFAULT_RADIUS_KM, FACETS } from '@jobcache/search';
import * as v from 'valibot';

// Each schema takes a query string's text as well as typed values, and also its own output.

export const MAX_LOOKUPS = 5_000;
const MAX_PAGE_LENGTH = 1_000;
const MAX_QUERY_LENGTH = 2_000;
const MAX_FILTER_VALUES = 50;
const MAX_RADIUS_KM = 20_000;

type Many<Item> = v.GenericSchema<string | readonly string[], Item[]>;

/** Each choice at most once, with commas between them. */
type Joined<Choice extends string, All extends string = Choice> = Choice extends unknown
  ? Choice | `${Choice},${Joined<Exclude<All, Choice>>}`
  : never;
type Some<Choice extends string> = Joined<Choice> | readonly Choice[];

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

const text = v.pipe(v.string(), v.maxLength(MAX_QUERY_LENGTH, `is longer than ${MAX_QUERY_LENGTH} characters`));
const q = v.optional(
  v.pipe(text, v.description('Words that an ad must have. Also "a phrase", -word, and one OR another')),
  '',
);

/** A name may hold a comma, so several are given by repeating the parameter. */
function namesOf(what: string): Many<string> {
  return v.pipe(
    listOf((name) => [name]),
    v.check((names) => names.join().length <= MAX_QUERY_LENGTH, `is longer than ${MAX_QUERY_LENGTH} characters`),
    v.check((names) => names.every((name) => /[\p{L}\p{N}]/u.test(name)), 'must hold a letter or a digit'),
    v.description(`${what}. Repeat it for several`),
  );
}

function isDayOrAge(given: string): boolean {
  if (/^(\d{1,5}d)?$/.test(given)) return true;
  return /^\d{4}-\d\d-\d\d$/.test(given) && new Date(given).toJSON()?.startsWith(given) === true;
}

const filters = {
  language: languages,
  place: v.optional(namesOf('A town, region, postal code or country')),
  near: v.optional(v.pipe(text, v.trim(), v.description('A town, with its country or region if it has namesakes'))),
  radius_km: v.optional(
    v.pipe(
      numeric(v.pipe(v.number(), v.maxValue(MAX_RADIUS_KM))),
      v.description(`Around near. ${DEFAULT_RADIUS_KM} by default`),
    ),
  ),
  company: v.optional(namesOf("A company's name, or whole words of it")),
  source: v.optional(namesOf("A source's id, name or URL")),
  posted_since: v.optional(
    v.pipe(
      v.string(),
      v.trim(),
      v.toLowerCase(),
      v.check(isDayOrAge, 'must be a day, such as 2027-01-31, or a number of days, such as 7d'),
      v.description('A day, such as 2027-01-31, or a number of days, such as 7d'),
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
  q,
  ...filters,
  sort: v.optional(choiceOf(['relevance', 'posted']), 'relevance'),
  facets: v.optional(choicesOf(FACETS)),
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
  q,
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
