import { AD_STATUSES, type AdStatus } from '@jobcache/indexer/internal';
import { RefusedError } from '@jobcache/observation-schema';
import { plainWords } from '@jobcache/payload-vocabulary';
import { areAt, isNear } from '../places/place-filters.js';
import { type Columns, type LabelKind, orderOf } from '../store/columns.js';
import { dayOf, type Facts, type Labels, type PayPeriod, PERIODS_A_YEAR } from '../store/facts.js';
import { withoutUmlauts } from '../words/stem.js';
import { allOf, type DocSet } from './doc-set.js';
import type { IndexReader } from './index-reader.js';

export const LIVE_STATUSES: readonly AdStatus[] = ['open', 'stale'];
export const DEFAULT_RADIUS_KM = 25;

export interface Filters {
  language?: readonly string[];
  place?: readonly string[];
  near?: string;
  radius_km?: number;
  company?: readonly string[];
  /** The ids of sources. */
  source?: readonly string[];
  workplace?: readonly string[];
  employment_type?: readonly string[];
  workload_min?: number;
  workload_max?: number;
  pay_min?: number;
  pay_currency?: string;
  pay_period?: PayPeriod;
  /** A day, or a number of days and `d`. */
  posted_since?: string;
  status?: readonly (AdStatus | 'any')[];
}

/** One demand on an ad. Export asks it of the ad itself, and search of the index. */
interface Condition {
  accepts(facts: Facts): boolean;
  docs(reader: IndexReader): DocSet;
}

export interface Filter {
  statuses: readonly AdStatus[];
  /** All but the status. */
  conditions: readonly Condition[];
  /** The docs that pass. */
  docs(reader: IndexReader): DocSet;
}

/** Asks `test` once for each label, however many docs have it. */
function byLabel<Kind extends LabelKind>(
  reader: IndexReader,
  kind: Kind,
  test: (value: Labels[Kind]) => boolean,
): (doc: number) => boolean {
  const [labelOf, ids] = [reader.labels(kind), reader.columns[kind]];
  const verdicts = new Int8Array(reader.lastLabel() + 1);
  return (doc) => {
    const id = ids[doc] as number;
    verdicts[id] ||= test(labelOf(id)) ? 1 : -1;
    return verdicts[id] === 1;
  };
}

function onLabel<Kind extends LabelKind>(
  kind: Kind,
  key: unknown[],
  test: (value: Labels[Kind]) => boolean,
): Condition {
  return {
    accepts: (facts) => test(facts[kind]),
    docs: (reader) => reader.where(JSON.stringify(key), () => byLabel(reader, kind, test)),
  };
}

function onColumn(name: 'order' | 'pay', least: number, of: (facts: Facts) => number): Condition {
  const test = (columns: Columns): ((doc: number) => boolean) => {
    const values = columns[name];
    return (doc) => (values[doc] as number) >= least;
  };
  return { accepts: (facts) => of(facts) >= least, docs: (reader) => reader.where(`${name} ${least}`, test) };
}

/** The index holds the status that an ad had when it last changed, and the day from which it is expired. */
function docsWithStatus(reader: IndexReader, statuses: readonly AdStatus[], today: number): DocSet {
  return reader.where(`status ${statuses} ${today}`, ({ expires }) => {
    const [had, wantsExpired] = [
      byLabel(reader, 'traits', ({ status }) => statuses.includes(status)),
      statuses.includes('expired'),
    ];
    return (doc) => ((expires[doc] as number) <= today ? wantsExpired : had(doc));
  });
}

const spaced = (name: string): string => ` ${plainWords(name).map(withoutUmlauts).join(' ')} `;

function refuse(path: string, message: string): never {
  throw new RefusedError('invalid_request', message, path);
}

function* placeConditions({ place = [], near, radius_km }: Filters): Generator<Condition> {
  if (place.length > 0) {
    const tests = place.map(areAt);
    yield onLabel('places', ['place', place], (sites) => tests.some((test) => test(sites)));
  }
  if (near) {
    const test = isNear(near, radius_km ?? DEFAULT_RADIUS_KM);
    yield onLabel('places', ['near', near, radius_km], (sites) => sites.some(test));
  } else if (radius_km !== undefined) refuse('near', 'radius_km needs near');
}

function* payConditions({ pay_min, pay_currency, pay_period }: Filters): Generator<Condition> {
  if (pay_currency) yield onLabel('traits', ['currency', pay_currency], (ad) => ad.pay_currency === pay_currency);
  if (pay_min !== undefined) {
    if (!pay_currency) refuse('pay_currency', 'pay_min needs pay_currency, as currencies are never converted');
    yield onColumn('pay', pay_min * PERIODS_A_YEAR[pay_period ?? 'year'], (facts) => facts.pay);
  } else if (pay_period) yield onLabel('traits', ['period', pay_period], (ad) => ad.pay_period === pay_period);
}

function* otherConditions(filters: Filters, today: number): Generator<Condition> {
  const { language = [], company = [], source = [], workplace = [], employment_type = [], posted_since } = filters;
  const { workload_min: least, workload_max: most } = filters;
  if (language.length > 0) yield onLabel('traits', ['language', language], (ad) => language.includes(ad.language));
  if (workplace.length > 0)
    yield onLabel('traits', ['workplace', workplace], (ad) => ad.workplaces.some((kind) => workplace.includes(kind)));
  if (employment_type.length > 0)
    yield onLabel('traits', ['type', employment_type], (ad) =>
      ad.employment_types.some((type) => employment_type.includes(type)),
    );
  if (least !== undefined || most !== undefined) {
    const [min, max] = [least ?? 0, most ?? 100];
    if (min > max) refuse('workload_min', 'workload_min is above workload_max');
    yield onLabel(
      'traits',
      ['workload', min, max],
      ({ workload }) => !!workload && workload.max >= min && workload.min <= max,
    );
  }
  if (company.length > 0) {
    const names = company.map(spaced);
    yield onLabel('company', ['company', names], (name) => !!name && names.some((each) => spaced(name).includes(each)));
  }
  if (source.length > 0) yield onLabel('source', ['source', source], (id) => source.includes(id ?? ''));
  if (posted_since) {
    const day = posted_since.endsWith('d')
      ? today - Number.parseInt(posted_since, 10)
      : dayOf(Date.parse(posted_since));
    yield onColumn('order', orderOf(day, 0), (facts) => orderOf(facts.posted, 0));
  }
}

/** An ad that lacks a filtered field is left out. Filters that contradict each other are refused here. */
export function filterOf(filters: Filters, defaultStatuses: readonly AdStatus[], now: number): Filter {
  const { status = [] } = filters;
  const asked = AD_STATUSES.filter((each) => status.includes(each) || status.includes('any'));
  const statuses = asked.length > 0 ? asked : defaultStatuses;
  const today = dayOf(now);
  const conditions = [...placeConditions(filters), ...payConditions(filters), ...otherConditions(filters, today)];
  return {
    statuses,
    conditions,
    docs: (reader) => allOf([docsWithStatus(reader, statuses, today), ...conditions.map(({ docs }) => docs(reader))]),
  };
}
