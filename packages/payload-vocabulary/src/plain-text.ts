/** Latin letters and common punctuation, but no backslash: visible, storable, and left alone by NFC in any order. */
const PLAIN = /^[\n -[\]-~\xa1-\xac\xae-\u02ff\u2010-\u2027\u20ac]*$/;
const LOOSE = /[ \n][ \n]/;
const LONG_TEXT = 256;

const scan = (text: string): boolean => PLAIN.test(text) && !LOOSE.test(text) && text.trim().length === text.length;

/** A description is asked about three times on its way to its hash, and scanned once. */
let last = { text: '', isPlain: true };

export function isLongPlainText(text: string): boolean {
  if (text.length < LONG_TEXT) return false;
  if (last.text !== text) last = { text, isPlain: scan(text) };
  return last.isPlain;
}

/** Most text is plain: canonical and storable as it stands, and JSON escapes only its quotes and newlines. */
export function isPlainText(text: string): boolean {
  return text.length < LONG_TEXT ? scan(text) : isLongPlainText(text);
}
