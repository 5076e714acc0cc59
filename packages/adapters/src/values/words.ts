const NOT_PLAIN = /[^ -_a-~]/;

/** Lower case, without accents and with plain apostrophes, so that a list of words needs each one once. */
export function fold(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[’‘ʼ`´]/g, "'")
    .replaceAll('ß', 'ss')
    .replaceAll('ł', 'l');
}

/** A group that matches any of the patterns in a list with commas, which may run over several lines. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join('|')})`;
}

/** Matches any of the patterns, but not as part of a longer word. */
export function wordsPattern(list: string, flags = ''): RegExp {
  return new RegExp(`(?<!\\p{L})${anyOf(list)}(?!\\p{L})`, `u${flags}`);
}
