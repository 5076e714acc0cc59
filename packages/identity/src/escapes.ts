const PERCENT = /%([0-9a-f]{2})?/gi;
const UNRESERVED = /[\w.~-]/;
/** An ASCII escape, so that its last digit is not taken for a letter; or non-ASCII text with the letter it may accent. */
const ESCAPED_TEXT = /%[0-7][0-9A-F]|([A-Za-z]?(?:%[89A-F][0-9A-F])+)/g;
const DIGIT_OR_ESCAPE = /%[0-9A-F]{2}|(\d)/g;

function canonicalByte(_escape: string, hex = '25'): string {
  const character = String.fromCharCode(Number.parseInt(hex, 16));
  return UNRESERVED.test(character) ? character : `%${hex.toUpperCase()}`;
}

function composed(escaped: string, nonAscii: string | undefined): string {
  if (!nonAscii) return escaped;
  try {
    return encodeURIComponent(decodeURIComponent(nonAscii).normalize('NFC'));
  } catch {
    // Not UTF-8, as in an old Latin-1 link: the bytes themselves are the identity.
    return escaped;
  }
}

/** One spelling of a parsed URL's part: unreserved characters raw, other escapes in upper case, text in NFC. */
export function canonicalEscapes(part: string): string {
  return part.includes('%') ? part.replace(PERCENT, canonicalByte).replace(ESCAPED_TEXT, composed) : part;
}

/** Whether text with canonical escapes holds a digit. Those of `%20` are not its own. */
export function hasDigit(text: string): boolean {
  return /\d/.test(text.replace(DIGIT_OR_ESCAPE, '$1'));
}
