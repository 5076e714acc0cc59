import { parseJson } from '../json.js';

/** The JSON object or array that a page's script holds right after a marker. */
export function dataAfter(html: string, marker: RegExp): unknown {
  const found = marker.exec(html);
  if (!found) return undefined;
  const start = found.index + found[0].length;
  let depth = 0;
  let inString = false;
  for (let index = start; index < html.length; index++) {
    const character = html[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return parseJson(html.slice(start, index + 1));
  }
  return undefined;
}
