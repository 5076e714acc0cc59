import { MAX_SET_SIZE } from '@jobcache/payload-vocabulary';
import type { Origin, Posting } from '../fragment.js';
import { at, isObject, type JsonObject, listOf } from '../json.js';
import { type Place, readCountry, readPlace } from '../values/places.js';
import { readSalary } from '../values/salary.js';
import { readWorkplace } from '../values/terms.js';
import { readLine, readText } from '../values/text.js';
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
const BODY_PARTS = ['responsibilities', 'qualifications', 'skills', 'jobBenefits'];
const IRI = /^(?:#|_:|https?:)/;

const spellings = new Map<string, string[]>();

export function isJobPostingType(type: unknown): boolean {
  return listOf(type).some((name) => typeof name === 'string' && /(?:^|[/:#])JobPosting\/?$/i.test(name.trim()));
}

function spellingsOf(name: string): string[] {
  let known = spellings.get(name);
  if (!known) {
    const pascal = name.replace(/[a-z]/, (initial) => initial.toUpperCase());
    known = [...new Set([name, pascal, name.toLowerCase(), name.toUpperCase(), `schema:${name}`])];
    spellings.set(name, known);
  }
  return known;
}

/** A property under any of the spellings that sites use. */
export function property(node: unknown, name: string): unknown {
  if (!isObject(node)) return undefined;
  const key = spellingsOf(name).find((spelling) => node[spelling] !== undefined);
  return key && (node[key] ?? undefined);
}

/** Reads properties however a site has wrapped them: in lists, value objects, named things or references. */
class NodeReader {
  constructor(private readonly graph: Graph) {}

  all(node: unknown, name: string): unknown[] {
    return listOf(this.get(node, name))
      .slice(0, MAX_SET_SIZE + 1)
      .flat()
      .map((value) => this.resolve(value));
  }

  first(node: unknown, name: string): unknown {
    return this.resolve(listOf(this.get(node, name))[0]);
  }

  scalar(node: unknown, name: string): unknown {
    return this.unwrap(this.first(node, name));
  }

  unwrap(wrapped: unknown): unknown {
    let value = wrapped;
    for (let depth = 0; depth < MAX_WRAPPING && isObject(value); depth++) {
      value = this.first(value, 'name') ?? this.first(value, 'legalName');
    }
    return value;
  }

  /** A node's own word comes first, as some sites give all their places one id. */
  private get(node: unknown, name: string): unknown {
    return property(node, name) ?? property(this.graph.get(at(node, '@id')), name);
  }

  private resolve(value: unknown): unknown {
    if (typeof value === 'string' && IRI.test(value)) return this.graph.get(value) ?? value;
    return at(value, '@value') ?? value;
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
  return places.map(({ address, name }) => {
    if (copied) return { text: name };
    return readPlace(address).length > 0
      ? address
      : { ...address, text: readLine(name) ?? address.text ?? address.street };
  });
}

/** Where the applicants for a remote job must live. */
function readApplicantPlaces(reader: NodeReader, posting: JsonObject): Place[] {
  return reader.all(posting, 'applicantLocationRequirements').map((area) => {
    const name = short(reader.unwrap(area));
    const isSmaller = /State|City/.test(String(readLine(property(area, '@type'))));
    return readCountry(name) && !isSmaller ? { country: name } : { text: name };
  });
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
  return pays.length > 1 ? pays.find((pay) => readSalary(pay)) : pays[0];
}

/** Parts of one text are joined. Values with a language each are translations, of which the first is taken. */
function descriptionOf({ node, graph }: Candidate): unknown[] {
  const written = listOf(property(node, 'description'));
  return written.some(isObject) ? [new NodeReader(graph).scalar(node, 'description')] : [...new Set(written)];
}

/** The description, then the other parts of the body that it does not hold already. */
export function bodyOf(candidate: Candidate): unknown[] {
  const reader = new NodeReader(candidate.graph);
  const body = descriptionOf(candidate);
  const parts = BODY_PARTS.flatMap((name) => reader.all(candidate.node, name).map((part) => reader.unwrap(part)));
  if (parts.length === 0) return body;
  // Letters alone, as the same words may have other bullets and breaks.
  const wordsOf = (part: unknown): string => ` ${readText(part) ?? ''} `.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ');
  let held = body.map(wordsOf).join('');
  for (const part of new Set(parts)) {
    const words = wordsOf(part);
    if (held.includes(words)) continue;
    body.push(part);
    held += words;
  }
  return body;
}

export function identifierOf({ node, graph }: Candidate): string | undefined {
  const reader = new NodeReader(graph);
  const identifier = reader.first(node, 'identifier');
  return readLine(short(isObject(identifier) ? reader.scalar(identifier, 'value') : identifier));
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
  const places = readPlaces(reader, node);
  const workplace = scalars('jobLocationType');
  const isNowhere = readWorkplace(workplace) === 'remote' && places.flatMap(readPlace).length === 0;
  return {
    title: titleOf(candidate),
    company: reader.scalar(node, 'hiringOrganization'),
    description: bodyOf(candidate),
    locations: isNowhere ? readApplicantPlaces(reader, node) : places,
    workplace,
    employment_types: scalars('employmentType'),
    workload: [...scalars('workload'), ...scalars('workHours')].find(readWorkload),
    salary: readPay(reader, node),
    date_posted: reader.scalar(node, 'datePosted'),
    valid_through: reader.scalar(node, 'validThrough'),
    identifier: identifierOf(candidate),
    language: reader.scalar(reader.first(node, 'inLanguage'), 'alternateName') ?? reader.scalar(node, 'inLanguage'),
  };
}
