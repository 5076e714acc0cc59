import { MAX_SET_SIZE } from '@jobcache/payload-vocabulary';
import type { Origin, Posting } from '../fragment.js';
import { isObject, type JsonObject, listOf } from '../json.js';
import { type Place, readPlace } from '../values/places.js';
import { readSalary } from '../values/salary.js';
import { readLine } from '../values/text.js';
import { readWorkload } from '../values/workload.js';

/** A JobPosting from JSON-LD, or from microdata in the same shape. */
export interface Candidate extends Origin {
  node: JsonObject;
  /** The page's nodes by `@id`. */
  graph: Graph;
}

export type Graph = ReadonlyMap<unknown, JsonObject>;

/** As in `addressCountry: [{name: [{'@value': 'CH'}]}]`. */
const MAX_WRAPPING = 4;
/** No part of an address is longer. Many places can refer to one huge value, and each would read it again. */
const MAX_PLACE_PART_LENGTH = 4_000;
const MAX_PAY_ALTERNATIVES = 8;

export function isJobPostingType(type: unknown): boolean {
  return listOf(type).some((name) => typeof name === 'string' && /(?:^|[/:#])JobPosting\/?$/i.test(name.trim()));
}

/** A property under any of the spellings that sites use. */
export function property(node: unknown, name: string): unknown {
  if (!isObject(node)) return undefined;
  return (
    node[name] ??
    node[name.replace(/[a-z]/, (initial) => initial.toUpperCase())] ??
    node[name.toLowerCase()] ??
    node[name.toUpperCase()] ??
    node[`schema:${name}`]
  );
}

/** Reads properties however a site has wrapped them: in lists, value objects, named things or references. */
class NodeReader {
  constructor(private readonly graph: Graph) {}

  all(node: unknown, name: string): unknown[] {
    return listOf(property(node, name))
      .slice(0, MAX_SET_SIZE + 1)
      .flat()
      .map((value) => this.resolve(value));
  }

  first(node: unknown, name: string): unknown {
    return this.resolve(listOf(property(node, name))[0]);
  }

  scalar(node: unknown, name: string): unknown {
    return this.unwrap(property(node, name));
  }

  unwrap(wrapped: unknown): unknown {
    let value = wrapped;
    for (let depth = 0; depth < MAX_WRAPPING && typeof value === 'object'; depth++) {
      value = this.resolve(listOf(value)[0]);
      if (isObject(value)) value = property(value, 'name') ?? property(value, 'legalName');
    }
    return value;
  }

  private resolve(value: unknown): unknown {
    if (!isObject(value))
      return (typeof value === 'string' && /^(?:#|_:|https?:)/.test(value) && this.graph.get(value)) || value;
    if ('@value' in value) return value['@value'];
    // A node that says more than its id and type speaks for itself: some sites give all their places one id.
    for (const key in value) if (!key.startsWith('@')) return value;
    return this.graph.get(value['@id']) ?? value;
  }
}

interface WrittenPlace {
  address: Place & { street?: unknown };
  name?: unknown;
}

function readAddress(reader: NodeReader, address: unknown): WrittenPlace['address'] {
  const part = (name: string): unknown => short(reader.scalar(address, name));
  if (!isObject(address)) return { text: short(address) };
  return {
    street: part('streetAddress'),
    city: part('addressLocality'),
    region: part('addressRegion'),
    postal_code: part('postalCode'),
    country: part('addressCountry') ?? (property(address, '@type') === 'Country' ? part('name') : undefined),
    text: part('name'),
  };
}

function short(value: unknown): unknown {
  return typeof value === 'number' || (typeof value === 'string' && value.length <= MAX_PLACE_PART_LENGTH)
    ? value
    : undefined;
}

function readPlaces(reader: NodeReader, posting: JsonObject): Place[] {
  const places: WrittenPlace[] = [];
  for (const place of reader.all(posting, 'jobLocation')) {
    if (places.length > MAX_SET_SIZE) break;
    const name = short(reader.scalar(place, 'name'));
    const addresses = reader.all(place, 'address');
    for (const address of addresses.length > 0 ? addresses : [place]) {
      places.push({ name, address: readAddress(reader, address) });
    }
  }
  const copied =
    places.length > 1 &&
    new Set(places.map(({ address }) => JSON.stringify(address))).size === 1 &&
    new Set(places.flatMap(({ name }) => readLine(name) ?? [])).size > 1;
  return places.map(({ address, name }) => (copied || !readPlace(address) ? { text: name } : address));
}

function readPay(reader: NodeReader, posting: JsonObject): Posting['salary'] {
  const alternatives = reader.all(posting, 'baseSalary').slice(0, MAX_PAY_ALTERNATIVES);
  const pays = alternatives.map((salary) => {
    const inner = reader.first(salary, 'value') ?? salary;
    const either = (name: string): unknown => reader.scalar(inner, name) || reader.scalar(salary, name);
    return {
      from: 'baseSalary',
      min: either('minValue'),
      max: either('maxValue'),
      amount: isObject(inner) ? (reader.scalar(inner, 'value') ?? either('price') ?? either('name')) : inner,
      currency: [either('currency'), either('priceCurrency'), reader.scalar(posting, 'salaryCurrency')].find(readLine),
      period: either('unitText'),
    };
  });
  return pays.length > 1 ? pays.find(readSalary) : pays[0];
}

/** Parts of one text are joined. Values with a language each are translations, of which the first is taken. */
export function descriptionOf({ node, graph }: Candidate): unknown[] {
  const written = listOf(property(node, 'description'));
  return written.some(isObject) ? [new NodeReader(graph).unwrap(written)] : [...new Set(written)];
}

export function titleOf({ node, graph }: Candidate): unknown {
  const reader = new NodeReader(graph);
  return [reader.scalar(node, 'title'), reader.scalar(node, 'name')].find(readLine);
}

export function urlOf({ node }: Candidate): unknown {
  const [url] = listOf(property(node, 'url'));
  return isObject(url) ? (url['@id'] ?? url['@value']) : url;
}

export function postingOf(candidate: Candidate): Posting {
  const { node } = candidate;
  const reader = new NodeReader(candidate.graph);
  const scalars = (name: string): unknown[] => reader.all(node, name).map((value) => short(reader.unwrap(value)));
  return {
    title: titleOf(candidate),
    company: reader.scalar(node, 'hiringOrganization'),
    description: descriptionOf(candidate),
    locations: readPlaces(reader, node),
    workplace: scalars('jobLocationType'),
    employment_types: scalars('employmentType'),
    workload: [...scalars('workload'), ...scalars('workHours')].find(readWorkload),
    salary: readPay(reader, node),
    date_posted: reader.scalar(node, 'datePosted'),
    valid_through: reader.scalar(node, 'validThrough'),
    language: reader.scalar(reader.first(node, 'inLanguage'), 'alternateName') ?? reader.scalar(node, 'inLanguage'),
  };
}
