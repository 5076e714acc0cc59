import { allOf, type DocSet, has, meet, without } from './doc-set.js';
import type { IndexReader } from './index-reader.js';
import type { Matches } from './match.js';

/** A place in the results, which go by tier and then from the newest ad to the oldest. */
export type Position = [tier: number, order: number];

/** The other docs of a doc's job that are in a set. */
export function siblingsIn({ columns: { sibling } }: IndexReader, set: DocSet, doc: number): number[] {
  const others: number[] = [];
  for (let other = sibling[doc] as number; other !== doc; other = sibling[other] as number)
    if (has(set, other)) others.push(other);
  return others;
}

const newestFirst =
  (order: Float64Array) =>
  (a: number, b: number): number =>
    (order[b] as number) - (order[a] as number);

/** The newest `count` docs of a set that lie under `below` and pass `accepts`, the newest first. */
function newest(
  reader: IndexReader,
  set: DocSet,
  below: number,
  count: number,
  accepts: (doc: number) => boolean,
): number[] {
  const {
    highest,
    columns: { order },
  } = reader;
  let docs: number[] = [];
  let floor = -1;
  const trim = (): void => {
    docs = docs.sort(newestFirst(order)).slice(0, count);
    if (docs.length === count) floor = order[docs.at(-1) ?? 0] as number;
  };
  for (let at = set.length - 1; at >= 0; at--) {
    let bits = set[at] as number;
    if (bits === 0 || (highest[at] as number) <= floor) continue;
    while (bits !== 0) {
      const bit = 31 - Math.clz32(bits);
      bits ^= 1 << bit;
      const doc = at * 32 + bit;
      const own = order[doc] as number;
      if (own > floor && own < below && accepts(doc) && docs.push(doc) === 2 * count) trim();
    }
  }
  trim();
  return docs;
}

/**
 * Up to `count` results after a position, each with the docs that are folded into it. A job shows where its best match
 * ranks and nowhere else, which a page can tell without knowing the pages before it.
 */
export function pageOf(
  reader: IndexReader,
  { docs, tiers }: Pick<Matches, 'docs' | 'tiers'>,
  { after: [firstTier, below], count, fold }: { after: Position; count: number; fold: boolean },
): { docs: number[]; position: Position }[] {
  const { order, sibling } = reader.columns;
  const results: { docs: number[]; position: Position }[] = [];
  let rest = docs;
  for (const [tier, docsOfTier] of tiers.entries()) {
    if (!meet(rest, rest)) break;
    const own = allOf([rest, docsOfTier()]);
    // A job is judged once, as it may have thousands of ads.
    const verdicts = new Map<number, boolean>();
    const isBest = (doc: number): boolean => {
      if (!verdicts.has(doc)) {
        const job = [doc, ...siblingsIn(reader, docs, doc)];
        const hasShown = job.some((other) => !has(rest, other));
        const [best] = job.filter((other) => has(own, other)).sort(newestFirst(order));
        for (const other of job) verdicts.set(other, !hasShown && other === best);
      }
      return verdicts.get(doc) === true;
    };
    if (tier >= firstTier) {
      const bound = tier === firstTier ? below : Number.POSITIVE_INFINITY;
      const shows = (doc: number): boolean => !fold || sibling[doc] === doc || isBest(doc);
      for (const doc of newest(reader, own, bound, count - results.length, shows)) {
        const others = fold ? siblingsIn(reader, docs, doc).sort(newestFirst(order)) : [];
        results.push({ docs: [doc, ...others], position: [tier, order[doc] as number] });
      }
    }
    if (results.length === count) break;
    rest = without(rest, own);
  }
  return results;
}
