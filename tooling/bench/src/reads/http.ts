import { once } from 'node:events';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { ADMIN_TOKEN, type BrokerProcess } from '@jobcache/cache-kit';
import type { SearchReply } from '@jobcache/reads';

export async function fetchJson<Reply>({ url }: BrokerProcess, path: string): Promise<Reply> {
  const [response] = await once(get(url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }), 'response');
  const body = await json(response);
  if (response.statusCode !== 200) throw new Error(`${path}: ${JSON.stringify(body)}`);
  return body as Reply;
}

/** Resolves once the broker's search holds every ad. */
export async function untilSearchable(broker: BrokerProcess): Promise<void> {
  while ((await fetchJson<SearchReply>(broker, '/v1/search?limit=1')).behind) await pause(1);
}
