import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { readLine } from './text.js';
import { anyOf, fold } from './words.js';

const PERCENTAGE = /(?<!\d|\b\d\d?[.,])(?:(?<from>\d{1,3})(?<sign> ?%)? ?(?:[-‐-―−]|bis|a|to) ?)?(?<to>\d{1,3}) ?%/gu;
/** What else a percentage may be a share of. */
const OTHER_SHARE = anyOf(`remote(?:ly|[- ]?(?:work(?:ing)?|arbeit|anteil))?, home[ -]?office(?:[- ]?anteil)?, wfh,
  work(?:ing)? from home, home[- ]based, telework, telearbeit, mobiles? (?:arbeiten|office|work(?:ing)?), teletravail,
  distance, distanciel, remoto, smart ?working, telelavoro, teletrabajo, thuiswerken?, zdaln\\w+, on[- ]?site, vor ort,
  in[- ]office, prasenz, presentiel, sur site, travel(?:l?ing| time| required)?, reise(?:n|tatigkeit|anteil|bereitschaft|zeit),
  dienstreisen, deplacements?, trasferte, viajes, bonus, provision, commission, equity, rabatt, discount, zuschlag`);
const ABOUT = anyOf(
  'up to, bis(?: zu)?, zu, max\\.?, mind?\\.?, ca\\.?, approx\\.?, about, jusqu.a, fino al?, al?, of, von, de',
);
const SHARE_BEFORE = new RegExp(`\\b${OTHER_SHARE}(?::? ?| \\()(?:${ABOUT} )?$`);
const SHARE_AFTER = new RegExp(`^[ -]?(?:(?:im|in|en|de|of|a|da|di|fully?) )?${OTHER_SHARE}\\b`);
const WORKLOAD_BEFORE = /(?:pensum|workload|beschaftigungsgrad|taux(?: d'\w+)?):? ?$/;
const CONTEXT_LENGTH = 40;
const FULL_TIME = 100;
/** Below this, a bare number before the dash is a grade, as in "Engineer 2 - 80%". */
const LEAST_BARE_START = 5;

function isOtherShare(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  if (WORKLOAD_BEFORE.test(before)) return false;
  return SHARE_BEFORE.test(before) || SHARE_AFTER.test(text.slice(end, end + CONTEXT_LENGTH));
}

/** The first percentage or range of them that is not a share of something else, such as remote work or travel. */
export function readWorkload(value: unknown): PayloadValues['workload'] | undefined {
  const line = readLine(value);
  if (!line?.includes('%')) return undefined;
  const text = fold(line);
  for (const { 0: found, index, groups = {} } of text.matchAll(PERCENTAGE)) {
    const to = Number(groups.to);
    if (to === 0 || to > FULL_TIME || isOtherShare(text, index, index + found.length)) continue;
    const written = Number(groups.from);
    const from = written <= FULL_TIME && (groups.sign || written >= LEAST_BARE_START) ? written : to;
    return { max: Math.max(from, to), min: Math.min(from, to) };
  }
  return undefined;
}
