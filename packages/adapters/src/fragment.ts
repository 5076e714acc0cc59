import { normalizeLanguage } from '@jobcache/identity';
import { canonicalValue, type PayloadKey } from '@jobcache/payload-vocabulary';
import type { AdAddress, Fragment, Problem } from './adapter.js';
import { nameAnnotations, type OtherNames } from './other-names.js';
import { readDate } from './values/date.js';
import { readLanguage } from './values/language.js';
import { countriesOf, type Place, readPlace, workplacesOf } from './values/places.js';
import { type Pay, readSalary } from './values/salary.js';
import { readEmploymentTypes, readWorkplace } from './values/terms.js';
import { readLine, readText } from './values/text.js';
import { readWorkload } from './values/workload.js';

/** An ad's values as its source writes them. Whatever is missing or makes no sense is left out of the fragment. */
export interface Posting extends OtherNames {
  title?: unknown;
  company?: unknown;
  /** HTML or plain text, or a list of such parts in order. */
  description?: unknown;
  department?: unknown;
  locations?: Place[];
  workplace?: unknown;
  employment_types?: unknown;
  /** A field that may hold a percentage. Without one, the title's counts. */
  workload?: unknown;
  /** `from` names the source's pay field, for the evidence. */
  salary?: Pay & { from?: string };
  date_posted?: unknown;
  valid_through?: unknown;
  /** The source's own field for the ad's language. Without it, the description's is detected. */
  language?: unknown;
}

/** Where something was read, such as `{kind: 'api', locator: 'jobs[id=7]'}`. */
export interface Origin {
  kind: string;
  locator: string;
}

export interface PostingContext extends Origin {
  url: string;
  /** The language that the page or feed declares, for when the text does not tell. */
  declaredLanguage?: string;
  /** Fields that the source has but this response leaves out. */
  unread?: PayloadKey[];
}

const MAX_EVIDENCE_LENGTH = 200;
const POSTING_EVIDENCE = 'posting';
const DATE_KEYS = ['date_posted', 'valid_through'] as const;

function clip(text: string | undefined): string | undefined {
  return text?.slice(0, MAX_EVIDENCE_LENGTH).replaceAll('\0', '').toWellFormed() || undefined;
}

function evidence(id: string, { kind, locator }: Origin, quoted?: string): Fragment['evidence_refs'][number] {
  const excerpt = clip(quoted);
  return { id, kind, locator: clip(locator), ...(excerpt && { excerpt }) };
}

export function emptyFragment(url: string, language: string, reason?: Problem): Fragment {
  const lists = { evidence_refs: [], annotations: [], unread: [], diagnostics: [] };
  return { url, language, fields: {}, whole: false, ...lists, ...(reason && { reason }) };
}

/** `listing_status: closed` alone, with what says so. */
export function closedFragment({ url, language }: AdAddress, origin: Origin, excerpt?: string): Fragment {
  return {
    ...emptyFragment(url, normalizeLanguage(language)),
    fields: { listing_status: { cell: { value: 'closed' }, evidence_ref_ids: ['closure'] } },
    evidence_refs: [evidence('closure', origin, excerpt)],
  };
}

function readValues(posting: Posting): Record<PayloadKey, unknown> & { title?: string; description?: string } {
  const title = readLine(posting.title);
  const { locations: places = [] } = posting;
  const locations = places.flatMap(readPlace);
  return {
    title,
    company: readLine(posting.company),
    description: [posting.description].flat().map(readText).filter(Boolean).join('\n') || undefined,
    department: readLine(posting.department),
    locations: locations.length > 0 ? locations : undefined,
    workplace: readWorkplace(posting.workplace) ?? readWorkplace(workplacesOf(places)),
    employment_types: readEmploymentTypes(posting.employment_types),
    workload: readWorkload(posting.workload) ?? readWorkload(title),
    salary: posting.salary && readSalary(posting.salary, countriesOf(locations)),
    date_posted: readDate(posting.date_posted),
    valid_through: readDate(posting.valid_through),
    listing_status: 'open',
  };
}

/** Says where the two values that take interpreting came from. */
function annotate({ fields, evidence_refs, annotations }: Fragment, posting: Posting, origin: Origin): void {
  if (fields.salary && posting.salary) {
    const { from = 'salary', min, max, amount, currency, period } = posting.salary;
    const written = [currency, min, max, amount, period].map(readLine).filter(Boolean).join(' ');
    const evidence_ref_ids = ['salary'];
    evidence_refs.push(evidence('salary', { kind: origin.kind, locator: `${origin.locator}.${from}` }, written));
    fields.salary.evidence_ref_ids = evidence_ref_ids;
    annotations.push({ id: 'salary', kind: 'salary_source', field: 'salary', value: from, evidence_ref_ids });
  }
  if (fields.workload) {
    const value = readWorkload(posting.workload) ? 'workload_field' : 'title';
    const { evidence_ref_ids } = fields.workload;
    annotations.push({ id: 'workload', kind: 'workload_source', field: 'workload', value, evidence_ref_ids });
  }
}

/** Gives an ad that names no employer the one that its board stands for. */
export function withCompany(fragment: Fragment, company: unknown, locator: string): Fragment {
  const { fields, evidence_refs, unread } = fragment;
  const value =
    fields.title && !fields.company && !unread.includes('company') && canonicalValue('company', readLine(company));
  if (!value) return fragment;
  return {
    ...fragment,
    fields: { ...fields, company: { cell: { value }, evidence_ref_ids: ['company'] } },
    evidence_refs: [...evidence_refs, evidence('company', { kind: 'board', locator }, value)],
  };
}

/** Reads a posting's values by the rules that all adapters share, so that two honest devices get the same hashes. */
export function postingFragment(posting: Posting, context: PostingContext): Fragment {
  const { url, declaredLanguage: page, unread = [] } = context;
  const values = readValues(posting);
  const language = readLanguage({ stated: posting.language, text: values.description, page, url });
  if (!values.title && !values.description) {
    return emptyFragment(url, language, { code: 'no_posting', message: 'The posting has neither title nor text' });
  }
  const fragment = emptyFragment(url, language);
  fragment.whole = Boolean(values.title && values.description);
  fragment.unread.push(...unread);
  fragment.evidence_refs.push(evidence(POSTING_EVIDENCE, context, values.title));
  for (const [key, read] of Object.entries(values) as [PayloadKey, unknown][]) {
    if (read === undefined) continue;
    const value = canonicalValue(key, read);
    if (value) Object.assign(fragment.fields, { [key]: { cell: { value }, evidence_ref_ids: [POSTING_EVIDENCE] } });
    else {
      fragment.unread.push(key);
      fragment.diagnostics.push({ code: 'value_too_large', message: `The ${key} is over the vocabulary's limit` });
    }
  }
  for (const key of DATE_KEYS) {
    const written = values[key] ? undefined : clip(readLine(posting[key]));
    if (!written) continue;
    fragment.diagnostics.push({ code: 'unreadable_date', message: `The ${key} "${written}" is not a day for certain` });
  }
  annotate(fragment, posting, context);
  if (fragment.fields.title) fragment.annotations.push(...nameAnnotations(url, posting));
  return fragment;
}
