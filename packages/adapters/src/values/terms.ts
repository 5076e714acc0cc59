import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { readLine } from './text.js';

type EmploymentType = PayloadValues['employment_types'][number];

function byTerm<Value extends string>(terms: Record<Value, string>): Map<string, Value> {
  const entries = Object.entries(terms) as [Value, string][];
  return new Map(entries.flatMap(([value, spellings]) => spellings.split(' ').map((term) => [term, value] as const)));
}

const EMPLOYMENT_TERMS = byTerm<EmploymentType>({
  full_time: 'fulltime vollzeit tempsplein',
  part_time: 'parttime teilzeit tempspartiel',
  contract: 'contract contractor freelance',
  temporary: 'temporary befristet cdd',
  internship: 'internship intern praktikum stage',
  apprenticeship: 'apprenticeship lehrstelle',
});

const WORKPLACE_TERMS = byTerm<PayloadValues['workplace']>({
  onsite: 'onsite',
  hybrid: 'hybrid',
  remote: 'remote fullyremote telecommute',
});

/** The items of a value, a list, or a list written with commas. */
function termsIn(value: unknown): string[] {
  return [value].flat().flatMap((item) => readLine(item)?.toLowerCase().replace(/[-_ ]/g, '').split(',') ?? []);
}

/** Only whole items count, so `unbefristet` is not `befristet`. */
export function readEmploymentTypes(value: unknown): EmploymentType[] | undefined {
  const types = new Set(termsIn(value).flatMap((term) => EMPLOYMENT_TERMS.get(term) ?? []));
  return types.size > 0 ? [...types].sort() : undefined;
}

/** Undefined where the source names several. */
export function readWorkplace(value: unknown): PayloadValues['workplace'] | undefined {
  const [workplace, other] = new Set(termsIn(value).flatMap((term) => WORKPLACE_TERMS.get(term) ?? []));
  return other ? undefined : workplace;
}
