import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { readLine } from './text.js';

const PERCENTAGE =
  /(?<!\d|\b\d\d?[.,])(?:(?<from>\d{1,3})(?<sign> ?%)? ?(?:[-‐-―−]|bis|à|to) ?)?(?<to>\d{1,3}) ?%(?<remote>[ -]?(?:(?:im|en|de) )?(?:remote|home[ -]?office|t[ée]l[ée]travail))?/giu;
const FULL_TIME = 100;
/** Below this, a bare number before the dash is a grade, as in "Engineer 2 - 80%". */
const LEAST_BARE_START = 5;

/** The first percentage or range of them that is not a share of remote work. */
export function readWorkload(value: unknown): PayloadValues['workload'] | undefined {
  const text = readLine(value);
  if (!text?.includes('%')) return undefined;
  for (const { groups = {} } of text.matchAll(PERCENTAGE)) {
    const to = Number(groups.to);
    if (groups.remote || to === 0 || to > FULL_TIME) continue;
    const written = Number(groups.from);
    const from = written <= FULL_TIME && (groups.sign || written >= LEAST_BARE_START) ? written : to;
    return { max: Math.max(from, to), min: Math.min(from, to) };
  }
  return undefined;
}
