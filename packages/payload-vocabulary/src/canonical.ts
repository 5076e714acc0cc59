import { isLongPlainText, isPlainText } from './plain-text.js';

const INVISIBLE = /[\u00ad\u200b\ufeff]/g;
const SPACES = /\p{White_Space}+/gu;
const LINE_BREAKS = /[\n\r\u0085\u2028\u2029]/;
/** NFC takes quadratic time over a pile of combining marks, and no script needs more than thirty in a row. */
const PILE_OF_MARKS = /(\p{M}{30})\p{M}+/gu;

/** One line: NFC, nothing invisible, single spaces, trimmed. */
export function canonicalLine(text: string): string {
  if (isPlainText(text) && !text.includes('\n')) return text;
  return text.replace(INVISIBLE, '').replace(PILE_OF_MARKS, '$1').replace(SPACES, ' ').trim().normalize('NFC');
}

/** Canonical lines joined by newlines, with no empty line. */
export function canonicalText(text: string): string {
  return isPlainText(text) ? text : text.split(LINE_BREAKS).map(canonicalLine).filter(Boolean).join('\n');
}

/** A set's members without repeats, sorted by their JSON. Members must have their keys in order already. */
export function canonicalSet<Member>(members: Member[]): Member[] {
  if (members.length < 2) return members;
  const byJson = new Map(members.map((member) => [JSON.stringify(member), member]));
  return [...byJson].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, member]) => member);
}

/** RFC 8785 JSON of any value: sorted keys, no spaces, shortest numbers. */
export function canonicalJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`).join(',')}}`;
}

/** PostgreSQL stores neither NUL nor a lone surrogate, and one such value would fail a whole batch. */
export function isStorableText(text: string): boolean {
  return isLongPlainText(text) || (!text.includes('\0') && text.isWellFormed());
}
