import { observationOf } from '@jobcache/cache-kit';

const MAX_MUTATIONS = 4;

export const ENVELOPE = JSON.stringify(
  observationOf(
    'https://jobs.example.com/de/stellen/4711?utm_source=x',
    {
      title: 'Pflegefachperson HF',
      description: 'Aufgaben\nund Bedingungen',
      locations: [{ city: 'Bern', country: 'CH' }, { text: 'Remote' }],
      employment_types: ['part_time', 'full_time'],
      workload: { min: 80, max: 100 },
      salary: { currency: 'CHF', min: 80_000, period: 'year' },
      date_posted: '2027-01-03',
      department: null,
    },
    {
      observed_at: '2027-01-03T09:00:00Z',
      adapter: { name: 'job-page', version: '1' },
      object_refs: [{ id: 'o', kind: 'raw_page', sha256: 'a'.repeat(64), size_bytes: 1, content_type: 'text/html' }],
      evidence_refs: [{ id: 'e', kind: 'selector', locator: 'h1', object_ref_id: 'o' }],
      chunk_refs: [{ id: 'c', field: 'description', text: 'Aufgaben' }],
      annotations: [{ id: 'a', kind: 'skills', value: { skills: ['Pflege'] }, evidence_ref_ids: ['e'] }],
      search_chunks: [{ id: 's', chunk_ref_id: 'c' }],
      embeddings: [{ id: 'v', model: 'small', vector: [0.5, -1], search_chunk_id: 's' }],
    },
  ),
);
export const LEASE_ID = `${'0123456789a'.repeat(4)}-12`;

const ODD_TEXTS = [
  '',
  ' ',
  '\0',
  '\ud800',
  '\ufeff',
  '\n',
  'e\u0301',
  '"',
  '\\',
  '-',
  '0',
  '%',
  '2027-02-30',
  'ſ',
  '😀',
];
const ODD_KEYS = [
  '__proto__',
  'constructor',
  'toString',
  'toJSON',
  'length',
  'status_id',
  'cell',
  'value',
  'cleared',
  'id',
];
const ODD_VALUES = [null, true, false, 0, -1, 0.5, 1e308, 2 ** 53, [], {}, [[]], [null], ...ODD_TEXTS, ...ODD_KEYS];

export type Random = () => number;

const oneOf = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)] as Item;
const someMutations = (random: Random): undefined[] =>
  Array(1 + Math.floor(random() ** 2 * MAX_MUTATIONS)).fill(undefined);

function mutateText(text: string, random: Random): string {
  const at = Math.floor(random() * (text.length + 1));
  const end = at + Math.floor(random() ** 3 * 40);
  const insertion = oneOf([...ODD_TEXTS, text.slice(at, end).repeat(2), ...'{}[],:'], random);
  return text.slice(0, at) + insertion + text.slice(end);
}

function slotsOf(value: unknown): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [[value, key] as [object, string], ...slotsOf(member)]);
}

function mutateTree(root: object, random: Random): object {
  const slots = slotsOf(root);
  const [holder, key] = oneOf(slots, random);
  const old: unknown = Reflect.get(holder, key);
  const moved: unknown = Reflect.get(...oneOf(slots, random));
  const value = oneOf(
    [typeof old === 'string' ? mutateText(old, random) : [old], oneOf(ODD_VALUES, random), moved],
    random,
  );
  const target = random() < 0.2 ? oneOf(ODD_KEYS, random) : key;
  if (random() < 0.2) Reflect.deleteProperty(holder, key);
  else if (!Array.isArray(holder) || target === key) {
    // As JSON.parse does it, so that `__proto__` is a key like any other.
    Object.defineProperty(holder, target, { value: structuredClone(value), enumerable: true, configurable: true });
  }
  return JSON.parse(JSON.stringify(root));
}

export function mutatedEnvelope(random: Random): object {
  return someMutations(random).reduce<object>((tree) => mutateTree(tree, random), JSON.parse(ENVELOPE));
}

export function mutatedText(text: string, random: Random): string {
  return someMutations(random).reduce<string>((before) => mutateText(before, random), text);
}
