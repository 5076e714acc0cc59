export const CONSOLE_PATH = '/console';

/** The address of a console page. Empty parameters are left out. */
export function href(path: string, parameters: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return CONSOLE_PATH + path + (given.length > 0 ? `?${new URLSearchParams(given as [string, string][])}` : '');
}
