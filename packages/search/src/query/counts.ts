import type { LabelKind } from '../store/columns.js';
import type { Labels } from '../store/facts.js';
import { add, addAll, allOf, type DocSet, docsOf, has, sizeOf } from './doc-set.js';
import type { IndexReader } from './index-reader.js';
import { siblingsIn } from './page.js';

/** Beyond so many matches, what has to be counted doc by doc is counted in a sample of this size. */
export const EXACT_MATCHES = 10_000;
const VALUES_PER_FACET = 50;

export const FACETS = ['company', 'place', 'workplace', 'employment_type', 'language'] as const;
export type Facet = (typeof FACETS)[number];

export interface Counts {
  total: number;
  estimated: boolean;
  facets: Partial<Record<Facet, { value: string; count: number }[]>>;
}

type FacetReader = (reader: IndexReader) => { ids: Int32Array; valuesOf(id: number): readonly (string | null)[] };

function from<Kind extends LabelKind>(
  kind: Kind,
  values: (label: Labels[Kind]) => readonly (string | null)[],
): FacetReader {
  return (reader) => {
    const labelOf = reader.labels(kind);
    return { ids: reader.columns[kind], valuesOf: (id) => values(labelOf(id)) };
  };
}

const READERS: Record<Facet, FacetReader> = {
  company: from('company', (name) => [name]),
  place: from('places', (sites) => [...new Set(sites.map((site) => site.label))]),
  workplace: from('traits', (traits) => traits.workplaces),
  employment_type: from('traits', (traits) => traits.employment_types),
  language: from('traits', (traits) => [traits.language]),
};

/** The docs to count, and how many matches each stands for. */
function sampleOf(set: DocSet, size: number): { docs: number[]; weight: number } {
  const docs = docsOf(set, undefined, Math.min(1, EXACT_MATCHES / size));
  return { docs, weight: docs.length > 0 ? size / docs.length : 1 };
}

/** The docs to count, sorted once for all facets. */
interface Counted {
  /** Those that are a job by themselves. */
  alone: number[];
  /** All the matches of the other docs' jobs, the lowest first. */
  jobs: number[][];
  sampled: DocSet;
}

function byJob(reader: IndexReader, matches: DocSet, docs: readonly number[], fold: boolean): Counted {
  const counted: Counted = { alone: [], jobs: [], sampled: new Int32Array(matches.length) };
  const placed = new Int32Array(matches.length);
  for (const doc of docs) {
    add(counted.sampled, doc);
    if (!fold || reader.columns.sibling[doc] === doc) counted.alone.push(doc);
    else if (!has(placed, doc)) {
      const job = [doc, ...siblingsIn(reader, matches, doc)].sort((a, b) => a - b);
      addAll(placed, 0, job);
      counted.jobs.push(job);
    }
  }
  return counted;
}

/** A job counts once for each value that any of its matching ads has, by the lowest of them. */
function countFacet(reader: IndexReader, facet: Facet, { alone, jobs, sampled }: Counted): Map<string | null, number> {
  const { ids, valuesOf } = READERS[facet](reader);
  const counts = new Map<string | null, number>();
  const count = (value: string | null, jobs: number): unknown => counts.set(value, (counts.get(value) ?? 0) + jobs);
  const byLabel = new Int32Array(reader.lastLabel() + 1);
  const labels: number[] = [];
  for (const doc of alone) {
    const id = ids[doc] as number;
    if ((byLabel[id] as number)++ === 0) labels.push(id);
  }
  for (const docs of jobs) {
    const seen = new Set<string | null>();
    for (const doc of docs) {
      for (const value of valuesOf(ids[doc] as number)) {
        if (!seen.has(value) && has(sampled, doc)) count(value, 1);
        seen.add(value);
      }
    }
  }
  for (const id of labels) for (const value of valuesOf(id)) count(value, byLabel[id] as number);
  return counts;
}

/** Whether a lower doc of the same job matches too. */
function isRepeat(sibling: Int32Array, matches: DocSet, doc: number): boolean {
  for (let other = sibling[doc] as number; other < doc; other = sibling[other] as number)
    if (has(matches, other)) return true;
  return false;
}

/** How many results there are on all pages, and how many of them have each value of the facets. */
export function countsOf(reader: IndexReader, matches: DocSet, fold: boolean, wanted: readonly Facet[]): Counts {
  const size = sizeOf(matches);
  const counts: Counts = { total: size, estimated: false, facets: {} };
  if (fold) {
    // Only a doc with a lower one in its job can be a repeat.
    const upper = allOf([
      matches,
      reader.where(
        'has a lower sibling',
        ({ sibling }) =>
          (doc) =>
            (sibling[doc] as number) < doc,
      ),
    ]);
    const { docs, weight } = sampleOf(upper, sizeOf(upper));
    const repeats = docs.filter((doc) => isRepeat(reader.columns.sibling, matches, doc));
    counts.total -= Math.round(repeats.length * weight);
    counts.estimated = weight !== 1;
  }
  if (wanted.length === 0) return counts;
  const { docs, weight } = sampleOf(matches, size);
  counts.estimated ||= weight !== 1;
  const counted = byJob(reader, matches, docs, fold);
  for (const facet of wanted) {
    counts.facets[facet] = [...countFacet(reader, facet, counted)]
      .flatMap(([value, count]) => (value === null ? [] : { value, count: Math.round(count * weight) }))
      .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
      .slice(0, VALUES_PER_FACET);
  }
  return counts;
}
