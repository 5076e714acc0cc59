import { anyOf, fold } from './words.js';

const ISO_CODES = new Set(Intl.supportedValuesOf('currency'));
/** Other codes count only in capitals, since "all" and "top" are words. */
const CODES_IN_ANY_CASE = 'chf eur usd gbp pln huf czk sek nok dkk cad aud nzd inr'.split(' ');
const SIGNS = new Map(
  Object.entries({
    EUR: '€ euro euros',
    CHF: 'fr sfr frs franken francs franchi',
    GBP: '£ pounds',
    USD: 'us$ $us',
    CAD: 'c$ ca$ can$ $ca $can',
    AUD: 'a$ au$ $au',
    NZD: 'nz$',
    SGD: 's$ sg$',
    HKD: 'hk$',
    MXN: 'mx$',
    BRL: 'r$',
    INR: '₹',
    PLN: 'zl zlotych',
    CZK: 'kc',
    HUF: 'ft forint',
    RON: 'lei',
    BGN: 'лв',
    TRY: '₺',
    UAH: '₴ грн',
    ILS: '₪',
    KRW: '₩',
    PHP: '₱',
    JPY: '円',
  }).flatMap(([code, signs]) => signs.split(' ').map((sign) => [sign, code])),
);
const DOLLARS = { US: 'USD', CA: 'CAD', AU: 'AUD', NZ: 'NZD', SG: 'SGD', HK: 'HKD', TW: 'TWD' };
const PESOS = { MX: 'MXN', AR: 'ARS', CL: 'CLP', CO: 'COP', UY: 'UYU', DO: 'DOP' };
/** Signs that several currencies share, with what each means in a country, and elsewhere. */
const SHARED_SIGNS = new Map<string, Record<string, string>>([
  ['$', { ...DOLLARS, ...PESOS, elsewhere: 'USD' }],
  ['dollars', { ...DOLLARS, elsewhere: 'USD' }],
  ['kr', { SE: 'SEK', NO: 'NOK', DK: 'DKK', IS: 'ISK' }],
  ['¥', { JP: 'JPY', CN: 'CNY' }],
  ['rs', { IN: 'INR', PK: 'PKR', LK: 'LKR', NP: 'NPR' }],
]);
const WORD = new RegExp(
  anyOf('\\p{L}{1,3}\\$, (?:US|CA|AU|NZ) \\$, \\$ ?(?:US|CAN?|AU)(?!\\p{L}), \\p{L}+, \\p{Sc}'),
  'gu',
);

/** An ISO 4217 code, or a sign that only a country can settle. */
function signOf(word: string): string | undefined {
  if (ISO_CODES.has(word)) return word;
  const folded = fold(word).replace(' ', '');
  if (CODES_IN_ANY_CASE.includes(folded)) return folded.toUpperCase();
  return SHARED_SIGNS.has(folded) ? folded : SIGNS.get(folded);
}

/** The currency signs in a text, and the text without them. */
export function takeSigns(text: string): { signs: string[]; rest: string } {
  const signs: string[] = [];
  const rest = text.replace(WORD, (word) => {
    const sign = signOf(word);
    if (sign) signs.push(sign);
    return sign ? ' ' : word;
  });
  return { signs, rest };
}

/** The one currency that the signs name. A code wins over a shared sign, so "$90,000 CAD" is Canadian. */
export function currencyOf(signs: string[], countries: readonly string[]): string | undefined {
  const codes = signs.filter((sign) => !SHARED_SIGNS.has(sign));
  const local = signs.flatMap((sign) => {
    const meanings = SHARED_SIGNS.get(sign);
    return (countries.length > 0 ? countries : ['elsewhere']).map((code) => meanings?.[code] ?? meanings?.elsewhere);
  });
  const meant = new Set(codes.length > 0 ? codes : local);
  return meant.size === 1 ? [...meant][0] : undefined;
}
