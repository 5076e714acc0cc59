import { MAX_BODY_BYTES, RefusedError } from '@jobcache/observation-schema';

export const MAX_BODY_DEPTH = 64;
/** Objects, lists and keys. Parsed, each takes some twenty times its size as text. */
export const MAX_BODY_PARTS = 500_000;
/** Room for a thousand embeddings of 1,536 numbers. */
export const MAX_BODY_VALUES = 2_000_000;

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET, COLON, COMMA] = Buffer.from('"\\{}[]:,');
const utf8 = new TextDecoder('utf-8', { fatal: true });

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** Runs before JSON.parse, which would build whatever it is given. A body at a limit weighs as much as the longest. */
function weightOf(text: string): number {
  let depth = 0;
  let parts = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COMMA) values++;
    else if (code === COLON) parts++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      parts++;
      if (++depth > MAX_BODY_DEPTH)
        throw new RefusedError('body_too_deep', `The body is nested deeper than ${MAX_BODY_DEPTH} levels`);
    }
  }
  if (parts > MAX_BODY_PARTS)
    throw new RefusedError('body_too_large', `The body holds more than ${MAX_BODY_PARTS} objects, lists and keys`);
  if (values >= MAX_BODY_VALUES)
    throw new RefusedError('body_too_large', `The body holds more than ${MAX_BODY_VALUES} values`);
  return Math.ceil(MAX_BODY_BYTES * Math.max(parts / MAX_BODY_PARTS, values / MAX_BODY_VALUES));
}

/** `admit` may still refuse the body, once its weight is known. */
export function parseJsonBody(body: Uint8Array, admit: (weight: number) => void = () => {}): unknown {
  if (body.length === 0) return undefined;
  try {
    const text = utf8.decode(body);
    admit(weightOf(text));
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the body.
    throw error instanceof RefusedError ? error : new RefusedError('invalid_json', 'The body is not JSON in UTF-8');
  }
}
