import type { Row } from '@jobcache/database';
import { DAY } from '@jobcache/observation-schema';
import {
  decodeCell,
  type Location,
  PAYLOAD_KEYS,
  type PayloadKey,
  type PayloadValues,
  plainWords,
  sha256,
} from '@jobcache/payload-vocabulary';
import { isSamePlace } from './same-place.js';

const MATCH_KEY_LENGTH = 24;
const SHINGLE_WORDS = 3;
/** A shorter description says too little to tell two jobs apart. */
const MIN_SHINGLES = 25;
/** The share of the shorter description that the longer one must hold. Boards add and drop whole sections. */
const MIN_OVERLAP = 0.8;
/** The shorter one must not be a mere part of the longer, such as the employer's standard paragraph. */
const MIN_LENGTH_RATIO = 0.25;
const MAX_DAYS_APART = 60;
/** Without two descriptions to compare, the dates must be much closer. */
const MAX_DAYS_APART_UNREAD = 14;

const LEGAL_FORMS = new Set(['ag', 'sa', 'gmbh', 'sarl', 'sagl', 'ltd', 'inc', 'llc', 'plc', 'se']);
const GENDER_MARK =
  /\(\s*(?:[mwfdxh](?:\s*[/|,]\s*[mwfdxh])+|a|alle?|all genders?)\s*\)|\b[mwfh]\/[mwfh](?:\/[dx])?\b/gi;
const PERCENTAGE = /\b(?:\d{1,3}\s*%?\s*(?:[-–]|bis|à|to)\s*)?\d{1,3}\s*%/g;

const CONTENT_COLUMNS = ['language', ...PAYLOAD_KEYS] as const;
export const POSTING_COLUMNS = ['ad_id', 'role_id', 'url', ...CONTENT_COLUMNS] as const;
export type PostingRow = Pick<Row<'ads'>, (typeof POSTING_COLUMNS)[number]>;

function cellValue<Key extends PayloadKey>(row: Record<Key, string | null>, key: Key): PayloadValues[Key] | undefined {
  const json = row[key];
  const cell = json === null ? undefined : decodeCell(json);
  return cell && 'value' in cell ? (cell.value as PayloadValues[Key]) : undefined;
}

/** The same for ads of one employer and one title, whatever the legal form, gender mark and workload. Else empty. */
export function matchKeyOf(ad: Pick<Row<'ads'>, 'title' | 'company'>): string {
  const company = plainWords(cellValue(ad, 'company') ?? '').filter((word) => !LEGAL_FORMS.has(word));
  const title = plainWords((cellValue(ad, 'title') ?? '').replace(GENDER_MARK, ' ').replace(PERCENTAGE, ' '));
  if (company.length === 0 || title.length === 0) return '';
  return sha256(`${company.join('')} ${title.join('')}`).slice(0, MATCH_KEY_LENGTH);
}

function shinglesOf(text: string): Set<string> {
  const words = plainWords(text);
  return new Set(words.slice(SHINGLE_WORDS - 1).map((_, at) => words.slice(at, at + SHINGLE_WORDS).join(' ')));
}

/** An ad as it is compared. Its description is read only if nothing cheaper tells it from the others. */
class Posting {
  #shingles: Set<string> | undefined;
  readonly host: string | undefined;
  readonly posted: number | undefined;

  constructor(
    readonly row: PostingRow,
    /** By description, since the ads of one job often have the same. */
    readonly known: Map<string | null, Set<string>>,
  ) {
    this.host = URL.parse(row.url)?.hostname.replace(/^www\./, '');
    const day = cellValue(row, 'date_posted');
    this.posted = day ? Date.parse(day) : undefined;
  }

  get shingles(): Set<string> {
    if (this.#shingles) return this.#shingles;
    this.#shingles = this.known.get(this.row.description) ?? shinglesOf(cellValue(this.row, 'description') ?? '');
    this.known.set(this.row.description, this.#shingles);
    return this.#shingles;
  }
}

type Agreement = { [Key in PayloadKey]?: (a: PayloadValues[Key], b: PayloadValues[Key]) => boolean };

const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const covers = (all: Location[], some: Location[]): boolean => some.every((a) => all.some((b) => isSamePlace(a, b)));

/** Where both ads have one of these cells, the values must agree. */
const AGREEMENTS = {
  locations: (a, b) => covers(a, b) || covers(b, a),
  department: (a, b) => isEqual(plainWords(a), plainWords(b)),
  workplace: isEqual,
  employment_types: (a, b) => a.every((type) => b.includes(type)) || b.every((type) => a.includes(type)),
  workload: (a, b) => a.max === b.max,
  salary: isEqual,
} satisfies Agreement;

function contradicts(a: PostingRow, b: PostingRow): boolean {
  return Object.entries(AGREEMENTS).some(([key, agree]) => {
    if (a[key as PayloadKey] === b[key as PayloadKey]) return false;
    const [x, y] = [a, b].map((row) => cellValue(row, key as keyof typeof AGREEMENTS));
    return x !== undefined && y !== undefined && !agree(x as never, y as never);
  });
}

/** For two ads with one match key. In doubt the answer is no: a wrong link hides a job, a missing one shows it twice. */
function isSameJob(a: Posting, b: Posting): boolean {
  const days = a.posted === undefined || b.posted === undefined ? undefined : Math.abs(a.posted - b.posted) / DAY;
  // One site lists a job twice by posting it again later. Two at once that differ at all are two openings.
  if (a.host === b.host && !days && CONTENT_COLUMNS.some((key) => a.row[key] !== b.row[key])) return false;
  if ((days ?? 0) > MAX_DAYS_APART || contradicts(a.row, b.row)) return false;

  const [short, long] = a.shingles.size < b.shingles.size ? [a.shingles, b.shingles] : [b.shingles, a.shingles];
  if (short.size < MIN_SHINGLES) {
    const placed = [a, b].every(({ row }) => cellValue(row, 'locations'));
    return a.host !== b.host && placed && days !== undefined && days <= MAX_DAYS_APART_UNREAD;
  }
  if (short === long) return true;
  const shared = [...short].filter((shingle) => long.has(shingle)).length;
  return shared >= MIN_OVERLAP * short.size && short.size >= MIN_LENGTH_RATIO * long.size;
}

/**
 * The groups of roles that are one job, each in order of id. Every two members must match, and none may match an
 * outsider: an ad that fits two different jobs is evidence for neither.
 */
export function groupPostings(rows: readonly PostingRow[]): string[][] {
  const shingles = new Map<string | null, Set<string>>();
  const postings = rows.map((row) => new Posting(row, shingles));
  const matches = new Map(postings.map((posting) => [posting, [posting.row.role_id]]));
  for (const [index, a] of postings.entries()) {
    for (const b of postings.slice(index + 1).filter((other) => isSameJob(a, other))) {
      matches.get(a)?.push(b.row.role_id);
      matches.get(b)?.push(a.row.role_id);
    }
  }
  const votes = new Map<string, number>();
  for (const roleIds of matches.values()) {
    const group = roleIds.sort().join(' ');
    votes.set(group, (votes.get(group) ?? 0) + 1);
  }
  return [...votes]
    .map(([group, count]) => ({ roleIds: group.split(' '), count }))
    .filter(({ roleIds, count }) => count > 1 && count === roleIds.length)
    .map(({ roleIds }) => roleIds);
}
