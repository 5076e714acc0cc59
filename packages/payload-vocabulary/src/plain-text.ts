/*
 * Most text is plain: canonical and storable as it stands, and JSON escapes only its quotes and newlines. Checking,
 * quoting and encoding a description each read all of it, so for plain text they are one pass. With regular
 * expressions and JSON.stringify an Observation takes 21 µs longer on Node 20, a fifth of a recrawl. The tests hold
 * these bytes equal to JSON.stringify's for every UTF-16 unit.
 */
import { copyUnits } from '#platform';

/** Latin letters and common punctuation, but no backslash: visible, storable, and left alone by NFC in any order. */
const PLAIN = /^[\n -[\]-~\xa1-\xac\xae-\u02ff\u2010-\u2027\u20ac]*$/;
const LAST_PLAIN_UNIT = 0x20ac;
const LOOSE = /[ \n][ \n]/;
const LONG_TEXT = 256;
/** Room for the longest description. Anything longer takes the general way. */
const MAX_PLAIN_UNITS = 2 ** 18;

/** Its constants stand in a closure: a bundler turns a module's into variables, which halves the loop's speed. */
function plainEncoder(): (text: string) => Uint8Array | undefined {
  const [NEWLINE, QUOTE, BACKSLASH, LETTER_N] = [0x0a, 0x22, 0x5c, 0x6e];
  /** Of the plain units, only a space and a newline are below it. */
  const FIRST_VISIBLE = 0x21;
  const [AS_IT_IS, ESCAPED, TWO_BYTES, THREE_BYTES] = [1, 2, 3, 4];

  const forms = new Uint8Array(2 ** 16);
  for (let unit = 0; unit <= LAST_PLAIN_UNIT; unit++) {
    if (!PLAIN.test(String.fromCharCode(unit))) continue;
    if (unit === NEWLINE || unit === QUOTE) forms[unit] = ESCAPED;
    else forms[unit] = unit < 0x80 ? AS_IT_IS : unit < 0x800 ? TWO_BYTES : THREE_BYTES;
  }

  const units = new Uint16Array(MAX_PLAIN_UNITS);
  const bytes = new Uint8Array(3 * MAX_PLAIN_UNITS + 2);

  return (text) => {
    copyUnits(text, units);
    const { length } = text;
    let end = 0;
    // Negative after white space, which the start counts as. So `loose` turns negative at a second one in a row.
    let before = -1;
    let loose = 0;
    bytes[end++] = QUOTE;
    for (let index = 0; index < length; index++) {
      const unit = units[index] as number;
      loose |= before & (unit - FIRST_VISIBLE);
      before = unit - FIRST_VISIBLE;
      const form = forms[unit];
      if (form === AS_IT_IS) bytes[end++] = unit;
      else if (form === TWO_BYTES) {
        bytes[end++] = 0xc0 | (unit >> 6);
        bytes[end++] = 0x80 | (unit & 0x3f);
      } else if (form === ESCAPED) {
        bytes[end++] = BACKSLASH;
        bytes[end++] = unit === NEWLINE ? LETTER_N : unit;
      } else if (form === THREE_BYTES) {
        bytes[end++] = 0xe0 | (unit >> 12);
        bytes[end++] = 0x80 | ((unit >> 6) & 0x3f);
        bytes[end++] = 0x80 | (unit & 0x3f);
      } else return undefined;
    }
    bytes[end++] = QUOTE;
    return (loose | before) < 0 ? undefined : bytes.subarray(0, end);
  };
}

const encode = plainEncoder();

/** A description is asked about three times on its way to its hash, and scanned once. */
let last: { text: string; json: Uint8Array | undefined } | undefined;

/** The JSON of a long plain text in UTF-8, which the next long text overwrites. Undefined for any other text. */
export function longPlainJson(text: string): Uint8Array | undefined {
  if (text.length < LONG_TEXT || text.length > MAX_PLAIN_UNITS) return undefined;
  if (last?.text !== text) last = { text, json: encode(text) };
  return last.json;
}

export function isPlainText(text: string): boolean {
  if (text.length >= LONG_TEXT) return longPlainJson(text) !== undefined;
  return PLAIN.test(text) && !LOOSE.test(text) && text.trim().length === text.length;
}
