/*
 * RFC 9309 compares a rule with a URL once both are spelled alike, and robots-parser encodes only the rule. The
 * spelling here is one that neither it nor the URL parser changes.
 */

/** These stand for themselves, escaped or not. All others are escaped, except the delimiters `/` and `?`. */
const BARE = /^[\w.~!&()+,:;=@-]$/;
const RULE = /^([^\S\r\n]*(?:dis)?allow[^\S\r\n]*:)([^#\r\n]*)/gim;

function spell(text: string): string {
  return text.replace(/%([0-9a-f]{2})|[^/?]/giu, (found, hex?: string) => {
    const bytes = hex ? Buffer.from(hex, 'hex') : Buffer.from(found);
    const character = bytes.toString('latin1');
    return BARE.test(character) ? character : bytes.toString('hex').toUpperCase().replace(/../g, '%$&');
  });
}

/** Within a query, `/` and `?` delimit nothing, so their escapes mean the same. */
function withQueryFrom(start: RegExp, text: string): string {
  return text.replace(start, (query) => query.replaceAll('%2F', '/').replaceAll('%3F', '?'));
}

export function spellUrl({ origin, pathname, search }: URL): string {
  return origin + withQueryFrom(/\?.*/, spell(pathname + search));
}

/** A wildcard may or may not reach into the query, so a rule can have two spellings. */
function spellRule(pattern: string): Set<string> {
  const end = pattern.endsWith('$') ? '$' : '';
  const spelled =
    pattern
      .slice(0, pattern.length - end.length)
      .split('*')
      .map(spell)
      .join('*') + end;
  return new Set([withQueryFrom(/\?.*/, spelled), withQueryFrom(/[*?].*/, spelled)]);
}

export function spellRules(file: string): string {
  return file.replace(RULE, (_line, key: string, pattern: string) =>
    Array.from(spellRule(pattern.trim()), (spelled) => key + spelled).join('\n'),
  );
}
