import type { LoadedAd } from '@jobcache/indexer/internal';
import type { SearchResult } from './replies.js';
import { recordOf } from './views.js';

const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD = 60;

function snippetOf(description: string, findWord: (text: string) => number): string {
  const lead = findWord(description) - SNIPPET_LEAD;
  const start = lead > 0 ? lead + description.slice(lead, lead + SNIPPET_LEAD).search(/\s/) + 1 : 0;
  const text = description.slice(start, start + SNIPPET_LENGTH).replaceAll('\n', ' ');
  const whole = start + SNIPPET_LENGTH >= description.length;
  return `${start > 0 ? '…' : ''}${whole ? text : `${text.replace(/ \S{0,40}$/, '')}…`}`.toWellFormed();
}

/** An ad as a list shows it: with a snippet in place of its description. */
export function hitOf(ad: LoadedAd, findWord: (text: string) => number, now: number): Omit<SearchResult, 'folded'> {
  const { description, ...payload } = ad.payload;
  return { ...recordOf(ad, now), payload, snippet: description ? snippetOf(description, findWord) : null };
}
