// An ad's language says little about its title's, so one set of rules serves German, French, Italian and English.
// They take off plural and gender only: a planer is no plan, and an engineer is not engineering.

const MIN_STEM = 4;
/** Shorter stems are listed, as news is no plural of new. */
const SHORT_PLURAL = /^(?:(job|app|api|dev|dba|ceo|lab|vet|rep|llm|gpu|art|car)s|(tax|bus)es)$/;
const TRADES = 'sales|fore|crafts|drafts|draughts|trades|handy|chair|repair|police|fire|business|camera|line|door';

/** Of each step, the first rule that fits is applied. */
const STEPS: readonly (readonly [RegExp, string])[][] = [
  [
    [/(?<=apprent)ies?$/, ''],
    [/(?<=[st]or|dent|^hos?t|steward|maitr)ess(?:a|es?)?$/, 'e'],
    [/^actress(?:es)?$/, 'actor'],
    [/(?<=..)ies$/, 'y'],
    [/(?<=..)eaux$/, 'eau'],
    [/^travaux$/, 'travail'],
    [/(?<=...)aux$/, 'al'],
    [/(?<=..[^aeious]|...[aeiou])s$/, ''],
  ],
  [
    [/(?<=...)(?:frau(?:en)?|manner|leute|wom[ae]n)$|(?<=fach)(?:person(?:en)?|krafte?)$/, 'man'],
    [new RegExp(`(?<=${TRADES})(?:men|person|people)$`), 'man'],
    [/(?<=lehr)(?:person(?:en)?|krafte?)$|(?<=...leit|arbeit)ende[rn]?$/, 'er'],
    [/innen$/, 'in'],
    [/euse$/, 'eur'],
    [/tric[ei]$/, 'trice'],
    [/(?<=...)tor[ei]$/, 'tore'],
    [/(?<=wai)tresse?$/, 'ter'],
    [/(?<=...)ive$/, 'if'],
    [/(?<=....)ie$/, 'y'],
    [/(?<=....(?:nd|lt|gt)|beamt|...iert|fahren)er$|(?<=...(?:[^b]lich|isch))er?$/, ''],
    [/(?<=...(?:ist|er|ent|ant|il|al|sor))[ai]$/, ''],
    [/(?<=.[^e]ic|uoc|log)h[ei]$/, 'o'],
    [/(?<=...[aiu])i[aeo]?$|(?<=...ar)i$/, 'io'],
    [/(?<=....)[ai]$/, 'o'],
    [/ee$/, ''],
    [/(?<!tric|tor)e$/, ''],
  ],
  [[/([flnst])\1$/, '$1']],
  [[/(?<![^m]m)en$/, '']],
  [[/(?<=[^aeiou])in$/, '']],
];

/** Zürich is written both Zurich and Zuerich. */
export function withoutUmlauts(word: string): string {
  return /[aou]e./.test(word) ? word.replace(/(?<=[ao]|(?<!q)u)e(?=.)/g, '') : word;
}

/** What a word in lower case and without accents shares with its plural and its other gender. */
export function stemOf(word: string): string {
  let stem = withoutUmlauts(word).replace(SHORT_PLURAL, '$1$2');
  for (const rules of STEPS) {
    if (stem.length < MIN_STEM) break;
    const rule = rules.find(([ending]) => ending.test(stem));
    const shorter = rule ? stem.replace(...rule) : stem;
    if (shorter.length >= MIN_STEM) stem = shorter;
  }
  return stem;
}

/** Endings that go with two others, which must not meet: a directrice is a directeur or a direttore. */
const KIN: readonly (readonly [RegExp, readonly string[]])[] = [
  [/trice$/, ['teur', 'tore']],
  [/(?:teur|tore)$/, ['trice']],
  [/^net$/, ['dotnet']],
];

/** The stems that a word of a query finds, its own first. */
export function stemsFor(word: string): string[] {
  const stem = stemOf(word);
  const kin = KIN.flatMap(([ending, others]) =>
    ending.test(stem) ? others.map((to) => stem.replace(ending, to)) : [],
  );
  // The Italian feminine plural, as in impiegate, has the stem that a French or English word would.
  const root = /^(.{3,}(?:at|ett|ess|ert|tiv|ai|ari))(?:[aeio]|(?<=i))$/.exec(word)?.[1];
  if (root) kin.push(stemOf(`${root}o`), stemOf(`${root}e`));
  // Analysis has no stem in common with its plural, which is also the French and German word's.
  if (/(?:ly|the|gno)ses$/.test(word)) kin.push(stemOf(`${word.slice(0, -2)}is`));
  return [...new Set([stem, ...kin])];
}
