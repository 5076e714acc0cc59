export const CONSOLE_PATH = '/console';

export type Query = Record<string, string | number | undefined>;

/** The address of a console page. Empty parameters are left out. */
export function href(path: string, parameters: Query = {}): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return CONSOLE_PATH + path + (given.length > 0 ? `?${new URLSearchParams(given as [string, string][])}` : '');
}

/** As `href`. The pages about an ad hand on the search that led to it, and `/search` leads back to that. */
export function hrefFrom(search: string | undefined, path: string, parameters: Query = {}): string {
  if (path === '/search') return href(path, { ...Object.fromEntries(new URLSearchParams(search)), ...parameters });
  return href(path, /^\/(ads|disputes)\//.test(path) ? { search, ...parameters } : parameters);
}
