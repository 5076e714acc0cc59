import type { Query } from '@jobcache/d1-commands/drain';
import type { RestOptions } from '@jobcache/d1-commands/rest';
import { RefusedError } from '@jobcache/observation-schema';

export interface QueueSettings {
  d1File?: string;
  d1Database?: string;
  account?: string;
  apiUrl: string;
}

const misconfigured = (message: string): RefusedError => new RefusedError('invalid_configuration', message);

async function openQueue(
  { d1File, d1Database, account, apiUrl }: QueueSettings,
  hooks: Pick<RestOptions, 'signal' | 'onRateLimited'>,
): Promise<{ query: Query; close?(): void }> {
  if (d1File && d1Database) throw misconfigured('Give either --d1-file or --d1-database, not both');
  if (d1File) return (await import('./d1-file.js')).openD1File(d1File);
  if (!d1Database) throw misconfigured('Name the queue: --d1-database ID for Cloudflare, or --d1-file PATH');
  if (!account) throw misconfigured('Name the Cloudflare account: --account ID or CLOUDFLARE_ACCOUNT_ID');
  if (!/^https?:\/\//i.test(apiUrl) || !URL.canParse(apiUrl)) throw misconfigured('--api-url is not an http(s) URL');
  // Checked here because fetch's own complaint about a header would print the token.
  const token = process.env.CLOUDFLARE_API_TOKEN?.trim() ?? '';
  if (!/^[!-~]+$/.test(token)) throw misconfigured('Set CLOUDFLARE_API_TOKEN to an API token with D1 Edit');
  const { queryRest } = await import('@jobcache/d1-commands/rest');
  return { query: queryRest({ apiUrl, accountId: account.trim(), databaseId: d1Database.trim(), token, ...hooks }) };
}

/** Opens the configured D1 for the time that `work` takes. */
export async function withQueue<Result>(
  settings: QueueSettings,
  hooks: Pick<RestOptions, 'signal' | 'onRateLimited'>,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  const { query, close } = await openQueue(settings, hooks);
  return work(query).finally(close);
}
