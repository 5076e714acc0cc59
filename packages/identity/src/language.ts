const PRIMARY_SUBTAG = /^[a-z]{2,8}(?=$|[-_])/i;
const URL_LANGUAGE = /^(?:de|fr|it|en)(?:[-_][a-z]{2})?$/i;

/** The primary subtag in lower case, or `und` for anything that has none. */
export function normalizeLanguage(tag?: string | null): string {
  return PRIMARY_SUBTAG.exec(tag?.trim() ?? '')?.[0].toLowerCase() ?? 'und';
}

/** Only four languages count in a URL: other pairs of letters are too often a country, a team or an id. */
export function isUrlLanguage(text: string | undefined): boolean {
  return text !== undefined && URL_LANGUAGE.test(text);
}
