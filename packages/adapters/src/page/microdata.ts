import { decodeHTMLAttribute } from 'entities';
import { SourceError } from '../adapter.js';
import type { JsonObject } from '../json.js';
import { readText } from '../values/text.js';
import type { MarkedElement, Outline } from './outline.js';
import { type Candidate, isJobPostingType } from './schema-org.js';

/** A posting's place's address's country. */
const MAX_ITEM_DEPTH = 4;
/** Nested properties and `itemref` can have the same text read many times; this many page lengths is the limit. */
const MAX_REREADING = 16;
const VISIT_COST = 8;

/** Gives microdata items the shape that they would have in JSON-LD. */
class ItemReader {
  private budget: number;

  constructor(private readonly outline: Outline) {
    this.budget = outline.html.length * MAX_REREADING;
  }

  read(item: MarkedElement, depth = 1): JsonObject {
    const node: Record<string, unknown[]> = Object.create(null);
    for (const element of this.propertiesOf(item)) {
      const { itemprop = '' } = element.attributes;
      this.spend(itemprop.length);
      for (const written of itemprop.match(/\S+/g) ?? []) {
        const name = written.slice(written.lastIndexOf('/') + 1);
        node[name] ??= [];
        node[name].push(this.valueOf(element, name, depth));
      }
    }
    return node;
  }

  /** In document order. A nested item is a property, and what is inside it is its own. */
  private propertiesOf(item: MarkedElement): MarkedElement[] {
    const { itemref = '' } = item.attributes;
    this.spend(itemref.length);
    const referred = itemref.split(/\s+/).flatMap((id) => this.outline.byId.get(id) ?? []);
    const reached = new Set([...item.children, ...referred]);
    for (const element of reached) {
      this.spend(VISIT_COST);
      if (!isItem(element)) for (const child of element.children) reached.add(child);
    }
    reached.delete(item);
    return [...reached].filter(({ attributes }) => attributes.itemprop).sort((a, b) => a.start - b.start);
  }

  private valueOf(element: MarkedElement, name: string, depth: number): unknown {
    const nested = isItem(element) && depth < MAX_ITEM_DEPTH ? this.read(element, depth + 1) : {};
    if (Object.keys(nested).length > 0) return nested;
    const { content, datetime, href, value } = element.attributes;
    const stated =
      content ?? datetime ?? (name === 'url' ? href : undefined) ?? (element.name === 'li' ? undefined : value);
    const written = stated ?? this.outline.html.slice(element.start, element.end);
    this.spend(written.length);
    if (stated !== undefined) return decodeHTMLAttribute(stated);
    return name === 'description' ? written : readText(written);
  }

  private spend(cost: number): void {
    this.budget -= cost;
    if (this.budget < 0)
      throw new SourceError('too_large', `The microdata repeats the page over ${MAX_REREADING} times`);
  }
}

function isItem({ attributes }: MarkedElement): boolean {
  return (attributes.itemscope ?? attributes.itemtype) !== undefined;
}

export function readMicrodata(outline: Outline): Candidate[] {
  const reader = new ItemReader(outline);
  const graph = new Map();
  return outline.items
    .filter(({ attributes }) => isJobPostingType(attributes.itemtype?.split(/\s+/)))
    .map((item, index) => ({ node: reader.read(item), graph, kind: 'microdata', locator: `JobPosting[${index}]` }));
}
