const INVISIBLE = /[\u00ad\u200b\ufeff]/g;
const SPACES = /\p{White_Space}+/gu;
const LINE_BREAKS = /[\n\r\u0085\u2028\u2029]/;
/** NFC takes quadratic time over a pile of combining marks, and no script needs more than thirty in a row. */
const PILE_OF_MARKS = /(\p{M}{30})\p{M}+/gu;
/** Latin letters and common punctuation, but no backslash: visible, storable, and left alone by NFC in any order. */
const PLAIN = /^[\n -[\]-~\xa1-\xac\xae-\u02ff\u2010-\u2027\u20ac]*$/;
const LOOSE = /[ \n][ \n]/;
export const LONG_TEXT = 256;

/** A description is asked about three times on its way to its hash, and scanned once. */
let lastLongPlainText = '';

/** Whether text is canonical and storable as it stands, and JSON escapes only its quotes and newlines. Most is. */
export function isPlainText(text: string): boolean {
  if (text === lastLongPlainText) return true;
  const plain = PLAIN.test(text) && !LOOSE.test(text) && text.trim().length === text.length;
  if (plain && text.length >= LONG_TEXT) lastLongPlainText = text;
  return plain;
}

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
  return (text.length >= LONG_TEXT && isPlainText(text)) || (!text.includes('\0') && text.isWellFormed());
}
