// An ad's language says little about its title's, so one set of rules serves German, French, Italian and English.
// They take off plural and gender only: a planer is no plan, and an engineer is not engineering.

const MIN_STEM = 4;

/** Of each step, the first rule that fits is applied. */
const STEPS: readonly (readonly [RegExp, string])[][] = [
  [
    [/(?<=..)ies$/, 'y'],
    [/(?<=..)eaux$/, 'eau'],
    [/(?<=...)aux$/, 'al'],
    [/(?<=..[^aeious]|...[aeiou])s$/, ''],
  ],
  [
    [/(?<=...)(?:frau(?:en)?|manner|leute|wom[ae]n)$|(?<=fach)person(?:en)?$|(?<=sales|fore|crafts)men$/, 'man'],
    [/innen$/, 'in'],
    [/euse$/, 'eur'],
    [/tric[ei]$/, 'trice'],
    [/(?<=...)tor[ei]$/, 'tore'],
    [/(?<=wai)tresse?$/, 'ter'],
    [/(?<=...)ive$/, 'if'],
    [/(?<=....)ie$/, 'y'],
    [/(?<=....(?:nd|lt|gt))er$/, ''],
    [/(?<=...(?:ist|er|ent|ant|il|al))[ai]$/, ''],
    [/(?<=...[cg])h[ei]$/, 'o'],
    [/(?<=...[aiu])i[aeo]?$/, 'io'],
    [/(?<=....)[ai]$/, 'o'],
    [/ee$/, ''],
    [/(?<!tric|tor)e$/, ''],
  ],
  [[/([flnst])\1$/, '$1']],
  [[/(?<!m)en$/, '']],
  [[/(?<=[^aeiou])in$/, '']],
];

/** Zürich is written both Zurich and Zuerich. */
export function withoutUmlauts(word: string): string {
  return /[aou]e./.test(word) ? word.replace(/(?<=[ao]|(?<!q)u)e(?=.)/g, '') : word;
}

/** What a word in lower case and without accents shares with its plural and its other gender. */
export function stemOf(word: string): string {
  let stem = withoutUmlauts(word);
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
  // The Italian feminine plural: impiegate.
  if (/....(?:at|ett|ai|ari)e$/.test(word)) kin.push(stemOf(`${word.slice(0, -1)}o`));
  // Analysis has no stem in common with its plural, which is also the French and German word's.
  if (/(?:ly|the|gno)ses$/.test(word)) kin.push(stemOf(`${word.slice(0, -2)}is`));
  return [...new Set([stem, ...kin])];
}
