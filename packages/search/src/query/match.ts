import type { ParsedQuery, Part } from '../words/syntax.js';
import { IN_COMPANY_OR_PLACE, IN_TEXT, IN_TITLE } from '../words/text.js';
import { correctionOf } from './corrections.js';
import { allOf, anyOf, type DocSet, inAnyOf, meet, NONE, without } from './doc-set.js';
import type { IndexReader } from './index-reader.js';
import { combinations, phraseIn, spelledInTitle, together, wordAnywhere, wordInHeadline } from './word-sets.js';

/** The words of a longer query are not joined with their neighbours, nor corrected. */
const MAX_WEIGHED_WORDS = 16;

export interface Correction {
  from: string;
  to: string;
}

export interface Matches {
  docs: DocSet;
  /** The best first. A doc belongs to the first that holds it, and each is worked out only if a page reaches it. */
  tiers: (() => DocSet)[];
  corrections: Correction[];
  /** The words that were looked for. */
  words: string[];
}

/** Where the words of a tier may stand. */
interface Scope {
  marks: string[];
  word(reader: IndexReader, word: string): DocSet[];
}
const HEADLINE: Scope = { marks: [IN_TITLE, IN_COMPANY_OR_PLACE], word: wordInHeadline };
const ANYWHERE: Scope = { marks: [IN_TITLE, IN_COMPANY_OR_PLACE, IN_TEXT], word: wordAnywhere };

/** The sets in any of which a word counts as found. "front end zürich" also finds a Frontend job in Zürich. */
function setsOf(reader: IndexReader, scope: Scope, run: readonly string[], at: number): DocSet[] {
  const pairs = run.length > MAX_WEIGHED_WORDS ? [] : [run.slice(Math.max(at - 1, 0), at + 1), run.slice(at, at + 2)];
  const joined = pairs
    .filter((pair) => pair.length === 2)
    .flatMap((pair) => [
      ...spelledInTitle(reader, pair),
      ...scope.marks.map((mark) => together(reader, mark, [pair.join('')])),
    ]);
  return [...scope.word(reader, run[at] ?? ''), ...joined];
}

function docsWithPart(reader: IndexReader, scope: Scope, { words, quoted }: Part, among: DocSet): DocSet {
  if (quoted) return allOf([among, phraseIn(reader, scope.marks, words)]);
  let docs = among;
  for (let at = 0; at < words.length && meet(docs, docs); at++) docs = inAnyOf(docs, setsOf(reader, scope, words, at));
  return docs;
}

function docsWithGroups(reader: IndexReader, scope: Scope, groups: readonly Part[][], among: DocSet): DocSet {
  return groups.reduce((docs, parts) => anyOf(parts.map((part) => docsWithPart(reader, scope, part, docs))), among);
}

/** Makes one part of plain words that follow each other, so that they can be joined. */
function inRuns(groups: readonly Part[][]): Part[][] {
  const isPlain = (parts: Part[] | undefined): parts is [Part] => parts?.length === 1 && !parts[0]?.quoted;
  const runs: Part[][] = [];
  for (const parts of groups) {
    const last = runs.at(-1);
    if (isPlain(last) && isPlain(parts)) last[0].words.push(...parts[0].words);
    else runs.push(parts.map((part) => ({ ...part, words: [...part.words] })));
  }
  return runs;
}

/** Replaces each word outside quotes that no ad holds. */
function correct(reader: IndexReader, parts: readonly Part[]): Correction[] {
  const corrections: Correction[] = [];
  const isHeld = (set: DocSet): boolean => meet(set, reader.everyDoc());
  for (const { words } of parts.filter((part) => !part.quoted)) {
    for (const [at, from] of words.entries()) {
      const to = setsOf(reader, ANYWHERE, words, at).some(isHeld) ? undefined : correctionOf(reader, from);
      if (!to) continue;
      corrections.push({ from, to });
      words[at] = to;
    }
  }
  return corrections;
}

/** The docs among `allowed` that meet a query, with the tiers that rank them. */
export function matchQuery(reader: IndexReader, query: ParsedQuery, allowed: DocSet): Matches {
  const groups = inRuns(query.groups);
  const parts = groups.flat();
  const isShort = parts.flatMap((part) => part.words).length <= MAX_WEIGHED_WORDS;
  const corrections = isShort ? correct(reader, parts) : [];
  const words = parts.flatMap((part) => part.words);
  const among = query.excluded.reduce(
    (docs, part) => without(docs, docsWithPart(reader, ANYWHERE, part, docs)),
    allowed,
  );
  if (groups.length === 0) return { docs: among, tiers: [() => among], corrections, words };

  const readings = combinations(groups);
  const wordsOf = (reading: Part[]): string[] => reading.flatMap((part) => part.words);
  const loose = readings.filter((reading) => !reading.some((part) => part.quoted));
  const spelled = (): DocSet[] => loose.flatMap((reading) => spelledInTitle(reader, wordsOf(reading)));
  // Three words may be cut otherwise than any two of them.
  const respelled = words.length > 2 ? inAnyOf(among, spelled()) : NONE;
  const docs = anyOf([docsWithGroups(reader, ANYWHERE, groups, among), respelled]);
  const tiers = [
    () => anyOf(readings.map((reading) => together(reader, IN_TITLE, wordsOf(reading)))),
    () => anyOf(spelled()),
    () => docsWithGroups(reader, HEADLINE, groups, docs),
    () => docs,
  ];
  return { docs, tiers, corrections, words };
}
