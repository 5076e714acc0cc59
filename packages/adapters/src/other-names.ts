import type { Fragment } from './adapter.js';
import { identityOf } from './urls.js';
import { readLine } from './values/text.js';

/** How else a source names a job. The reducer links the job's URLs by these. */
export interface OtherNames {
  /** The source's own id, which stays when the URL changes. No other job on the ad's host may have it. */
  source_id?: unknown;
  /** An id that may not be the job's alone: some sites put their own number into all their ads. */
  identifier?: unknown;
  /** The URLs at which the source says that it has the same job, such as its translations. */
  alternates?: string[];
}

const MAX_ID_LENGTH = 200;
/** These two keep the annotation under its size limit. */
const MAX_ALTERNATES = 8;
const MAX_ALTERNATE_LENGTH = 400;
const MIN_TELLING_ID_LENGTH = 3;

function idOf(value: unknown): string | undefined {
  const id = readLine(value);
  return id && id.length <= MAX_ID_LENGTH ? id : undefined;
}

const tokensOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim()} `;

/** An identifier that the ad's URL ends in, or has just before its slug, is the ad's own. */
function isInUrl(id: string, url: string): boolean {
  const { pathname = '', search = '' } = URL.parse(url) ?? {};
  const [folder = '', before = '', last = ''] = ['', '', ...pathname.split('/').filter(Boolean)].slice(-3);
  // In `/employers/55/cook` or `/55/4711` the number before the last part may be the employer's.
  const own =
    /\d{3}/.test(last) || !/job|stelle|offre|vacanc|position|career/i.test(folder) ? last : `${before} ${last}`;
  return (
    id.length >= MIN_TELLING_ID_LENGTH &&
    tokensOf(search.match(/\d+/g)?.length === 1 ? `${own} ${search}` : own).includes(tokensOf(id))
  );
}

function alternatesOf(url: string, alternates: string[]): string[] {
  const others = new Map(
    alternates.filter(({ length }) => length <= MAX_ALTERNATE_LENGTH).map((other) => [identityOf(other), other]),
  );
  others.delete(identityOf(url));
  others.delete(undefined);
  return [...others.values()].sort().slice(0, MAX_ALTERNATES);
}

/** They cite the title, so that they are kept as long as the ad is that job. */
export function nameAnnotations(
  url: string,
  { source_id, identifier, alternates = [] }: OtherNames,
): Fragment['annotations'] {
  // Without a digit, an identifier is most likely the employer's name.
  const unsure = idOf(identifier)?.match(/^.*\d.*$/)?.[0];
  const sure = idOf(source_id) ?? (unsure && isInUrl(unsure, url) ? unsure : undefined);
  const others = alternates.length > 0 ? alternatesOf(url, alternates) : [];
  const names = {
    source_id: sure,
    identifier: sure ? undefined : unsure,
    alternates: others.length > 0 ? others : undefined,
  };
  return Object.entries(names).flatMap(([kind, value]) =>
    value ? { id: kind, kind, field: 'title' as const, value } : [],
  );
}
