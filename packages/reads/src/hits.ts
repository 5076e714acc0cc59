import type { Queries, Row } from '@jobcache/database';
import { findWord } from '@jobcache/payload-vocabulary';
import type { LoadedAd } from './load-ads.js';
import type { SearchResult } from './replies.js';
import { recordOf } from './views.js';

const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD = 60;

export const ENTRY_COLUMNS = ['ad_id', 'doc_id', 'job_id', 'valid_through'] as const;
export type Entry = Pick<Row<'ad_index'>, (typeof ENTRY_COLUMNS)[number]>;

/** The index rows of these documents, the newest first. */
export async function readEntries({ kysely, seam }: Queries, docIds: readonly number[]): Promise<Entry[]> {
  if (docIds.length === 0) return [];
  const entries = await kysely
    .selectFrom('ad_index')
    .select(ENTRY_COLUMNS)
    .where(seam.anyKey('doc_id', docIds, 'int8'))
    .execute();
  return entries.sort((a, b) => b.doc_id - a.doc_id);
}

function snippetOf(description: string, words: ReadonlySet<string>): string {
  const lead = findWord(description, words) - SNIPPET_LEAD;
  const start = lead > 0 ? lead + description.slice(lead, lead + SNIPPET_LEAD).search(/\s/) + 1 : 0;
  const text = description.slice(start, start + SNIPPET_LENGTH).replaceAll('\n', ' ');
  const whole = start + SNIPPET_LENGTH >= description.length;
  return `${start > 0 ? '…' : ''}${whole ? text : `${text.replace(/ \S{0,40}$/, '')}…`}`.toWellFormed();
}

/** An ad as a list shows it: with a snippet in place of its description. */
export function hitOf(ad: LoadedAd, words: ReadonlySet<string>, now: number): Omit<SearchResult, 'folded'> {
  const { description, ...payload } = ad.payload;
  return { ...recordOf(ad, now), payload, snippet: description ? snippetOf(description, words) : null };
}
