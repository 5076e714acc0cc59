import type { PayloadValues } from '@jobcache/payload-vocabulary';

export type Period = NonNullable<PayloadValues['salary']['period']>;

const ISO_CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const SYMBOLS = new Map(
  Object.entries({
    '€': 'EUR',
    euro: 'EUR',
    euros: 'EUR',
    fr: 'CHF',
    sfr: 'CHF',
    franken: 'CHF',
    '£': 'GBP',
    $: 'USD',
    us$: 'USD',
    c$: 'CAD',
    ca$: 'CAD',
    a$: 'AUD',
    au$: 'AUD',
    nz$: 'NZD',
    r$: 'BRL',
    '₹': 'INR',
    zł: 'PLN',
    kč: 'CZK',
  }),
);
/** Other codes count only in capitals within text, where "all" and "top" are words. */
const CODES_IN_ANY_CASE = /^(?:chf|eur|usd|gbp)$/i;
const CURRENCY_WORD = /\p{L}+\$?|\p{Sc}/gu;

const PERIOD_WORDS: Record<Period, string> = {
  hour: 'hour(?:ly)?|hr|h|stunden?(?:lohn|satz)?|stündlich|std|heures?|horaire',
  day: 'day|daily|tag|tages(?:satz|lohn)|täglich|jour|journalier',
  week: 'week(?:ly)?|woche|wochenlohn|wöchentlich|semaine|hebdomadaire',
  month: 'month(?:ly)?|mo|monat(?:lich|s\\p{L}+)?|mtl|mois|mensuel(?:le)?s?',
  year: 'year(?:ly)?|yr|annual(?:ly)?|annum|jahr(?:es\\p{L}+)?|jährlich|p\\. ?a|an(?! \\p{L})|(?<=(?:par |/ ?))an|année|annuel(?:le)?s?',
};
const PERIODS = Object.keys(PERIOD_WORDS) as Period[];
/** The second lookbehind leaves out periods that the vocabulary lacks, such as bi-weekly. */
const PERIOD = new RegExp(
  `(?<!\\p{L})(?<!(?:bi|semi|half|two)[- ])(?:brutto-?)?(?:${PERIODS.map((period) => `(?<${period}>${PERIOD_WORDS[period]})`).join('|')})(?!\\p{L})`,
  'iu',
);

function isCode(word: string): boolean {
  return ISO_CURRENCIES.has(word) || CODES_IN_ANY_CASE.test(word);
}

export function isCurrency(word: string): boolean {
  return isCode(word) || SYMBOLS.has(word.toLowerCase());
}

/** A code wins over a symbol, so "$90,000 CAD" is Canadian. */
export function currencyIn(text: string): string | undefined {
  const words = text.match(CURRENCY_WORD)?.filter(isCurrency) ?? [];
  return words.find(isCode)?.toUpperCase() ?? SYMBOLS.get(words[0]?.toLowerCase() ?? '');
}

export function periodIn(text: string): Period | undefined {
  const groups = PERIOD.exec(text)?.groups;
  return groups && PERIODS.find((period) => groups[period]);
}

/** A unit may come with a count, and only "1 MONTH" is a month. */
export function periodOfUnit(unit: string): Period | undefined {
  return /^(?!1 )\d/.test(unit) ? undefined : periodIn(unit);
}
