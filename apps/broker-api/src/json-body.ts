import { RefusedError } from '@jobcache/observation-schema';

export const MAX_BODY_DEPTH = 64;
/** Parsed, an empty object takes some twenty times its size as text. */
export const MAX_BODY_CONTAINERS = 500_000;

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = Buffer.from('"\\{}[]');
const utf8 = new TextDecoder('utf-8', { fatal: true });

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** Runs before JSON.parse, which would build whatever it is given. */
function checkShape(text: string): void {
  let depth = 0;
  let containers = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (++depth > MAX_BODY_DEPTH)
        throw new RefusedError('body_too_deep', `The body is nested deeper than ${MAX_BODY_DEPTH} levels`);
      if (++containers > MAX_BODY_CONTAINERS) {
        throw new RefusedError('body_too_large', `The body holds more than ${MAX_BODY_CONTAINERS} objects and lists`);
      }
    }
  }
}

export function parseJsonBody(body: Uint8Array): unknown {
  if (body.length === 0) return undefined;
  try {
    const text = utf8.decode(body);
    checkShape(text);
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the body.
    throw error instanceof RefusedError ? error : new RefusedError('invalid_json', 'The body is not JSON in UTF-8');
  }
}
