const QUOTE = 0x22;
const LETTER_U = 0x75;
const WORD_BYTES = 4;

/**
 * Where the JSON string whose text begins at `start` has its closing quote, and its size in UTF-8, without decoding it.
 * Gives nothing for a string that has a `\u` escape, or does not end a few bytes before `json` does.
 */
export function measureString(json: Buffer, start: number): { end: number; bytes: number } | undefined {
  const words = new DataView(json.buffer, json.byteOffset, json.length);
  const last = json.length - WORD_BYTES;
  let escapes = 0;
  for (let at = start; at <= last; ) {
    const word = words.getInt32(at, true);
    const quotes = word ^ 0x22222222;
    const backslashes = word ^ 0x5c5c5c5c;
    // The lowest bit that is set lies in the first byte that either has made zero.
    const found =
      ((((quotes - 0x01010101) | 0) & ~quotes) | (((backslashes - 0x01010101) | 0) & ~backslashes)) & 0x80808080;
    if (found === 0) {
      at += WORD_BYTES;
      continue;
    }
    at += (31 - Math.clz32(found & ((~found + 1) | 0))) >> 3;
    if (json[at] === QUOTE) return { end: at, bytes: at - start - escapes };
    if (json[at + 1] === LETTER_U) return undefined;
    escapes++;
    at += 2;
  }
  return undefined;
}
