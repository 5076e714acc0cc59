import { decodeHTMLAttribute } from 'entities';
import { parseJson } from '../json.js';

/** A string, a wrapper or comment, or any other character. Strings and comments may be cut off, so none is read twice. */
const TOKEN =
  /("(?:[^"\\]+|\\[\s\S])*"?)|((?:\/\/\s*)?<!\[CDATA\[|\]\]>|(?:\/\/\s*)?<!--|-->|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|\S/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what JSON forbids in a string
const STRING_FAULT = /(\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))|\\|[\x00-\x1f]/g;
const ENCODED_QUOTE = /&(?:quot|#0*34|#x0*22);/i;

/** Far above any real block, and below the length at which one string overflows the pattern's stack. */
const MAX_REPAIR_LENGTH = 2_000_000;

function mendString(literal: string): string {
  return literal.replace(
    STRING_FAULT,
    (fault, valid) => valid ?? (fault === '\\' ? '' : JSON.stringify(fault).slice(1, -1)),
  );
}

/** Rewrites a block as a JSON array of its top-level values. It guesses at no missing quote, comma or bracket. */
function repair(block: string): string {
  let json = '';
  let depth = 0;
  let comma = '';
  let wordEnd = -1;
  for (const { 0: token, 1: string, 2: wrapper, index } of block.matchAll(TOKEN)) {
    if (wrapper || (depth === 0 && (token === ';' || token === ','))) continue;
    if (token === ',') {
      comma += token;
      continue;
    }
    const closes = token === '}' || token === ']';
    if (!closes) json += depth === 0 && json ? ',' : comma;
    comma = '';
    // White space stays a separator, so that `1 2` does not become 12.
    json += (index === wordEnd ? '' : ' ') + (string ? mendString(string) : token);
    wordEnd = index + token.length;
    if (closes) depth--;
    else if (token === '{' || token === '[') depth++;
  }
  return `[${json}]`;
}

/** Parses strictly, and repairs only what fails. Undefined for a block that cannot be read without guessing. */
export function parseJsonLd(block: string): unknown {
  if (block.length > MAX_REPAIR_LENGTH) return parseJson(block);
  const parsed = parseJson(block) ?? parseJson(repair(block));
  if (parsed !== undefined || !ENCODED_QUOTE.test(block)) return parsed;
  const decoded = decodeHTMLAttribute(block);
  return parseJson(decoded) ?? parseJson(repair(decoded));
}
