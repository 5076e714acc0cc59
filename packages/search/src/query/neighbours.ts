import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { bandTerms, dot, spaceTerm } from '../store/vectors.js';
import { stemOf } from '../words/stem.js';
import { foldedWords, IN_TEXT, IN_TITLE, phraseOf } from '../words/text.js';
import { allOf, anyOf, type DocSet, docsOf, has, sizeOf } from './doc-set.js';
import type { IndexReader } from './index-reader.js';

/** The most ads that one request compares. Up to this many, the answer is exact. */
export const SIMILAR_CANDIDATES = 2_000;
const WEIGHED_WORDS = 120;
const TELLING_WORDS = 25;
/** A word's share of all ads is judged from the newest so many that hold it. */
const RARITY_SAMPLE = 32;
const TITLE_WEIGHT = 4;

export interface Neighbours {
  model: string | null;
  scored: { doc: number; similarity: number }[];
}

/** Takes docs from each set in turn, the last to be indexed first, until there are enough. */
function candidatesFrom(sets: readonly DocSet[], allowed: DocSet): number[] {
  const docs = new Set<number>();
  for (const set of sets) {
    if (docs.size === SIMILAR_CANDIDATES) break;
    for (const doc of docsOf(allOf([set, allowed]), SIMILAR_CANDIDATES))
      if (docs.size < SIMILAR_CANDIDATES) docs.add(doc);
  }
  return [...docs];
}

const floatsOf = (bytes: Buffer): Float32Array => new Float32Array(Uint8Array.from(bytes).buffer);

/** By the cosine of the embeddings. Undefined if the ad has none of that model. */
export function byEmbedding(
  reader: IndexReader,
  own: number,
  wanted: string | undefined,
  allowed: DocSet,
): Neighbours | undefined {
  const row = reader.file
    .sql<{ model: string; vector: Buffer }>(
      'select model, vector from vectors where doc = ? and model = coalesce(?, model) order by model',
    )
    .get(own, wanted ?? null);
  if (!row) return undefined;
  const [{ model }, vector] = [row, floatsOf(row.vector)];
  // First the ads that hash near this one, and then any with a vector of its kind.
  const sets = [bandTerms(model, vector), [spaceTerm(model, vector)]].map((terms) =>
    reader.withTerms(terms.map((term) => `"${term}"`)),
  );
  const others = reader.file
    .sql<{ doc: number; vector: Buffer }>(
      'select doc, vector from vectors where model = ? and doc in (select value from json_each(?))',
    )
    .all(model, JSON.stringify(candidatesFrom(sets, allowed)));
  return {
    model,
    scored: others.map((other) => ({ doc: other.doc, similarity: dot(vector, floatsOf(other.vector)) })),
  };
}

/** How much it says that two ads share a term. Nothing, if no other ad has it. */
function rarityOf(reader: IndexReader, query: string): number {
  const { top, ads } = reader.head;
  const newest = reader.spellings(`newest ${reader.head.version} ${query}`, () =>
    reader.file.column(`select rowid from terms where terms match ? order by rowid desc limit ${RARITY_SAMPLE}`, query),
  );
  if (newest.length < 2) return 0;
  const holders = newest.length < RARITY_SAMPLE ? newest.length : (RARITY_SAMPLE * top) / (top - Number(newest.at(-1)));
  return Math.log(1 + ads / holders);
}

/** By the share of the ad's most telling words that another ad has too. Those of the title count most. */
export function byWords(
  reader: IndexReader,
  { title = '', description = '' }: Partial<PayloadValues>,
  allowed: DocSet,
): Neighbours {
  const stemsOf = (text: string): string[] => [
    ...new Set([...new Set(foldedWords(text))].filter((word) => /\D\D/.test(word)).map(stemOf)),
  ];
  // Longer words are the rarer ones, as a rule.
  const longest = stemsOf(description).sort((a, b) => b.length - a.length);
  const terms = [
    ...stemsOf(title).map((stem) => ({ query: phraseOf(IN_TITLE, [stem]), boost: TITLE_WEIGHT })),
    ...longest.map((stem) => ({ query: phraseOf(IN_TEXT, [stem]), boost: 1 })),
  ]
    .slice(0, WEIGHED_WORDS)
    .map(({ query, boost }) => ({ query, weight: boost * rarityOf(reader, query) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TELLING_WORDS)
    .map(({ query, weight }) => ({ weight, docs: reader.withTerms([query]) }));

  // Where each word is common, the ads with the most of them would be crowded out by the ads with one.
  let closest = anyOf(terms.slice(0, 1).map(({ docs }) => docs));
  for (const { docs } of terms.slice(1)) {
    const narrower = allOf([closest, docs, allowed]);
    const size = sizeOf(narrower);
    if (size > 1) closest = narrower;
    if (size > 1 && size <= SIMILAR_CANDIDATES / 2) break;
  }
  const whole = terms.reduce((sum, { weight }) => sum + weight, 0);
  const scored = candidatesFrom([closest, ...terms.map(({ docs }) => docs)], allowed).map((doc) => ({
    doc,
    similarity: terms.reduce((sum, { docs, weight }) => (has(docs, doc) ? sum + weight : sum), 0) / whole,
  }));
  return { model: null, scored };
}
