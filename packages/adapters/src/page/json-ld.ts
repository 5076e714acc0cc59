import { isObject, type JsonObject } from '../json.js';
import { parseJsonLd } from './repair-json.js';
import { type Candidate, isJobPostingType, property } from './schema-org.js';

export interface JsonLd {
  candidates: Candidate[];
  /** The indexes of blocks that could not be read. */
  skipped: number[];
}

/** A posting inside another is a suggestion of that one, and no candidate for the page. */
type Pending = [value: unknown, inPosting: boolean];

/** Finds the postings in a page's blocks, at any depth. A bad block hides no other. */
export function readJsonLd(blocks: string[]): JsonLd {
  const graph = new Map<unknown, JsonObject>();
  const sizes = new Map<unknown, number>();
  const found: JsonLd = { candidates: [], skipped: [] };
  for (const [index, block] of blocks.entries()) {
    const parsed = parseJsonLd(block);
    if (parsed === undefined) found.skipped.push(index);
    const pending: Pending[] = [[parsed, false]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, inPosting] = next;
      if (typeof node !== 'object' || node === null) continue;
      const members = Object.values(node);
      const isPosting = isObject(node) && isJobPostingType(property(node, '@type') ?? property(node, 'type'));
      if (isPosting && !inPosting) found.candidates.push({ node, graph, kind: 'json-ld', locator: `script[${index}]` });
      // Of the nodes with one id, the fullest is the definition and the others refer to it.
      if (isObject(node) && node['@id'] && members.length > (sizes.get(node['@id']) ?? 1)) {
        graph.set(node['@id'], node);
        sizes.set(node['@id'], members.length);
      }
      for (const member of members.reverse()) {
        if (typeof member === 'object') pending.push([member, inPosting || isPosting]);
      }
    }
  }
  return found;
}
