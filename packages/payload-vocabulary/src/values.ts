import * as v from 'valibot';
import { canonicalLine, canonicalSet, canonicalText, isStorableText } from './canonical.js';

export const MAX_LINE_LENGTH = 2_000;
export const MAX_TEXT_LENGTH = 200_000;
export const MAX_SET_SIZE = 1_000;

export const WORKPLACES = ['onsite', 'hybrid', 'remote'] as const;
export const EMPLOYMENT_TYPES = [
  'full_time',
  'part_time',
  'contract',
  'temporary',
  'internship',
  'apprenticeship',
] as const;
export const SALARY_PERIODS = ['hour', 'day', 'week', 'month', 'year'] as const;
export const LISTING_STATUSES = ['open', 'stale', 'closed'] as const;

const EMPTY = 'is empty; leave the field out, or send a cleared cell';

function prose(maxLength: number, canonical: (text: string) => string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.maxLength(maxLength, `is longer than ${maxLength} characters`),
    v.check(isStorableText, 'holds NUL or a lone surrogate'),
    v.transform(canonical),
    v.nonEmpty(EMPTY),
  );
}

function setOf<Member>(member: v.GenericSchema<Member>): v.GenericSchema<Member[]> {
  return v.pipe(
    v.array(member),
    v.nonEmpty(EMPTY),
    v.maxLength(MAX_SET_SIZE, `has more than ${MAX_SET_SIZE} members`),
    v.transform(canonicalSet<Member>),
  );
}

const IN_EVERY_MONTH = /-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/;

function isCalendarDay(day: string): boolean {
  return IN_EVERY_MONTH.test(day) || new Date(day).getUTCDate() === Number(day.slice(8));
}

const line = prose(MAX_LINE_LENGTH, canonicalLine);
const day = v.pipe(
  v.string(),
  v.regex(/^20\d\d-\d\d-\d\d$/, 'is not a YYYY-MM-DD day from 2000 to 2099'),
  v.check(isCalendarDay, 'is not a day of the calendar'),
);
const percent = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(100));
const amount = v.pipe(v.number(), v.finite(), v.gtValue(0));

// Each object lists its keys in alphabetical order. Parsing copies them in that order, so the plain
// JSON.stringify of a parsed value is its RFC 8785 form.
const location = v.pipe(
  v.strictObject({
    city: v.optional(line),
    country: v.optional(v.pipe(v.string(), v.regex(/^[A-Z]{2}$/, 'is not an ISO 3166 alpha-2 code'))),
    postal_code: v.optional(line),
    region: v.optional(line),
    text: v.optional(line),
  }),
  v.check(
    ({ city, country, postal_code, region, text }) => !text !== !(city ?? country ?? postal_code ?? region),
    'must have either text, or some of city, region, postal_code and country',
  ),
);

const workload = v.pipe(
  v.strictObject({ max: percent, min: percent }),
  v.check(({ min, max }) => min <= max, 'has min above max'),
);

const salary = v.pipe(
  v.strictObject({
    currency: v.pipe(v.string(), v.regex(/^[A-Z]{3}$/, 'is not an ISO 4217 code')),
    max: v.optional(amount),
    min: v.optional(amount),
    period: v.optional(v.picklist(SALARY_PERIODS)),
  }),
  v.check(({ min, max }) => (min ?? max) !== undefined, 'has neither min nor max'),
  v.check(({ min = 0, max = Infinity }) => min <= max, 'has min above max'),
);

/** Each schema checks a value and gives its canonical form. Add keys at the end: stored ad state counts on the order. */
export const valueSchemas = {
  title: line,
  company: line,
  description: prose(MAX_TEXT_LENGTH, canonicalText),
  department: line,
  locations: setOf(location),
  workplace: v.picklist(WORKPLACES),
  employment_types: setOf(v.picklist(EMPLOYMENT_TYPES)),
  workload,
  salary,
  date_posted: day,
  valid_through: day,
  listing_status: v.picklist(LISTING_STATUSES),
};

export type PayloadKey = keyof typeof valueSchemas;
export type PayloadValues = { [Key in PayloadKey]: v.InferOutput<(typeof valueSchemas)[Key]> };
export type Location = v.InferOutput<typeof location>;
