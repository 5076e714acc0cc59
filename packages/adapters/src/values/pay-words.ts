// The words of pay texts in English, German, French, Italian, Spanish, Dutch and Polish, as `fold` writes them.
import type { PayloadValues } from '@jobcache/payload-vocabulary';
import { anyOf, fold, wordsPattern } from './words.js';

export type Period = NonNullable<PayloadValues['salary']['period']>;

const GERMAN_PAY = '(?:brutto|ziel|grund|mindest|fix)?(?:gehalt|lohn|salar|entgelt|einkommen|satz|brutto|vergutung)';
const PERIOD_WORDS: Record<Period, string> = {
  hour: `hour(?:ly)?, hr, (?:p/?)?h, stunde, stunden${GERMAN_PAY}, stundlich, std, heure, horaire, ora, orari[oa], hora, uur,
    uurloon, godz(?:ine|ina|inowo)?`,
  day: `day, daily, tag, tages${GERMAN_PAY}, taglich, jour, journalier, tjm, giorno, giornalier[oi], dia, diarios?, dag,
    dzien(?:nie)?`,
  week: `week(?:ly)?, wk, pw, woche, wochen${GERMAN_PAY}, wochentlich, semaine, hebdomadaires?, settimana(?:l[ei])?,
    semana(?:l|les)?, wekelijks, tydzien, tygodniowo`,
  month: `month(?:ly)?, mo, mth, pc?m, p[./] ?m, monat(?:lich(?:es?)?)?, monats${GERMAN_PAY}, mtl, mois, mensuel(?:le)?s?,
    mese, mensil[ei], mes, mensual(?:es)?, maand(?:elijks|salaris|loon)?, mies(?:iac|iecznie)?, m-?c, msc, manad(?:en)?, maned,
    ho, luna, mesic(?:ne)?`,
  year: `year(?:ly)?, yr, annual(?:ly)?, annum, p[./]? ?a, jahr, jahres${GERMAN_PAY}, jahrlich(?:es?)?, an(?! \\p{L}),
    (?<=(?:par |/ ?))an, annee, annuel(?:le)?s?, anno, annu[iaoe], annual[ei], ral, ano, anual(?:es)?,
    jaar(?:lijks|salaris|basis)?, rok, rocznie, ar`,
};
const PERIODS = Object.keys(PERIOD_WORDS) as Period[];
/** The second lookbehind leaves out periods that the vocabulary lacks, such as bi-weekly. */
const PERIOD = new RegExp(
  `(?<!\\p{L})(?<!(?:bi|semi|half|two)[- ])(?:brutto-?)?(?:${PERIODS.map((period) => `(?<${period}>${anyOf(PERIOD_WORDS[period])})`).join('|')})(?!\\p{L})`,
  'gu',
);

/** The periods in a folded text, and the text without them. */
export function takePeriods(text: string): { periods: Period[]; rest: string } {
  const periods = [...text.matchAll(PERIOD)].flatMap(({ groups }) => PERIODS.find((name) => groups?.[name]) ?? []);
  return { periods, rest: text.replace(PERIOD, ' ') };
}

/** A unit may come with a count, and only "1 MONTH" is a month. */
export function periodOfUnit(unit: string): Period | undefined {
  return /^(?!1 )\d/.test(unit) ? undefined : takePeriods(fold(unit)).periods[0];
}

export const MULTIPLIERS = Object.entries({
  1000: 'k, t, tsd, tausend, thousand, mille, mila, mil, duizend, tys',
  100000: "lakhs?, lacs?, l(?!')",
  1000000: 'm, mio, mill, mln, millions?, millionen, milion[ei], millones, miljoen',
  10000000: 'crores?, cr',
}).map(([factor, words]) => ({ factor: Number(factor), words: new RegExp(`^ ?${anyOf(words)}(?!\\p{L})`, 'u') }));

/** Numbers that pay texts hold beside the pay: a share, weekly hours, the count of monthly salaries, a grade. */
export const NOT_PAY = new RegExp(
  `(?<![\\d'.,])${anyOf(`(?:\\d{1,3} ?%? ?[-–] ?)?\\d{1,3}(?:[.,]\\d+)? ?%,
    \\d\\d?(?:[.,]\\d+)?[ -]?(?:stunden|std\\.?|hours|heures|ore|horas|uur|h)[ -]?(?:/|pro|per|par|a)? ?(?:woche|week|semaine|settimana|semana),
    1[2-4](?:\\.? (?:monats|gehalt|mois|month|mensilita|pagas)\\p{L}*| ?(?:[x×]|mal)(?!\\p{L})),
    (?<!\\p{L})[x×] ?1[2-4](?!\\d), (?:lohnklasse|entgeltgruppe|grade|band|schaal|livello) \\d\\d?(?![\\d']|[.,]\\d)`)}`,
  'gu',
);

/** What follows the pay and changes nothing about it, if it has no number: "plus bonus", "je nach Erfahrung". */
export const ASIDE = new RegExp(
  `(?:\\+ ?(?=\\p{L})|(?<!\\p{L})${anyOf(`plus, zzgl, zuzuglich, in[ck]l(?:usive|uding)?, ex[ck]l(?:usief)?, depending, dependent, based on,
    commensurate, je nach, abhangig, angelehnt, selon, en fonction, in base, a seconda, segun, afhankelijk, w zaleznosci`)}(?!\\p{L}))\\D*$`,
  'u',
);

/** Words that leave an amount what it is. Any word that is in no list here may not, and so gives no salary. */
export const FILLERS = wordsPattern(
  `per, pro, par, por, im, al, all', alla, au, na, za, w, op, an, de l', l', la, el, il, the, is, of, for, fur, bei, sur, su, on, at,
  salary, pay, base, basic, range, rate, wage, compensation, ${GERMAN_PAY}, gehalts(?:spanne|rahmen|band), lohnband, salaire,
  remuneration, fourchette, stipendio, retribuzione, compenso, salario, sueldo, salaris, loon, wynagrodzenie, stawka,
  gross, brutto, brute?s?, brut[oa]s?, lord[oia], net, nett[oie], nets, net[oa]s?, ht, fixe?, fixed, fisso, ctc, ote, fte, pro rata,
  full[- ]?time, vollzeit(?:basis)?, temps plein, pensum, doe, negotiable, neg, verhandelbar, vb, negociable, competitive,
  ca, circa, approx(?:imately)?, about, around, etwa, rund, environ, aprox, ongeveer, ok(?:olo)?, estimated, expected, b2b, uop`,
  'g',
);

const whole = (list: string): RegExp => new RegExp(`^${anyOf(list)}$`);
const FROM = `ab, des, from, min(?:imum|imo|imal|imaal)?, mind(?:estens)?, a partir de, starting(?: from)?, least, over, da,
  a partire da, almeno, desde, menos, vanaf, od, >=?, ≥`;
const UP_TO = `bis(?: zu)?, jusqu'a, up ?to, max(?:imum|imal|imo|imaal)?, bis max, hochstens, fino ad?, massimo, hasta,
  tot(?: maximaal)?, do, maks(?:ymalnie)?, <=?, ≤`;
/** These open a range, and before a lone amount mean nothing: "un salaire de 2000 €". */
const OPENING = 'von, de, di, van, between, zwischen, entre, tra, fra, tussen, miedzy';

export const SAYS_NOTHING = whole(`, ${OPENING}, a`);
export const SAYS_FROM = whole(FROM);
export const SAYS_UP_TO = whole(UP_TO);
export const SAYS_OR_MORE = whole('\\+, min(?:imum)?, or more, and up, oder mehr, et plus');
export const JOINS_RANGE = whole(`[-‐-―−~](?: max)?, ${UP_TO}, a, ai, to, und, and, et, e, y, en, i`);
