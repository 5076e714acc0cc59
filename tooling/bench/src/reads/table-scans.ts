import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_TOKEN, type Scratch } from '@jobcache/cache-kit';
import { createBroker } from '@jobcache/cache-kit/broker';
import { connectDatabase, type Statement, sql } from '@jobcache/database';
import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import { configureSearch, exportAds } from '@jobcache/reads';
import { teamWord, urlOf } from './corpus.js';

/** The tables that grow with the ads. In SQLite's plans, `role_payloads` goes by the origin that it is joined for. */
const GROWING = 'ads|ad_state|ad_index|role_payloads|reducer|ad_propagation|tasks';
const SCAN = new RegExp(`(?:Seq Scan on|SCAN) (?:${GROWING})\\b`);

/** Calls every read route, asks the engine for its plan of each statement sent, and names those that scan a table. */
export async function tableScans({ url, directory }: Scratch): Promise<string[]> {
  const sent: Statement[] = [];
  const database = await connectDatabase(url, { onStatement: (statement) => sent.push(statement) });
  const index = readdirSync(directory).find((name) => /search.*\.sqlite3$/.test(name));
  configureSearch(database, { file: index && join(directory, index) });
  const app = await createBroker({ database, adminToken: ADMIN_TOKEN });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const adId = adIdFromUrl(urlOf(0), 'de');
  const items = Array.from({ length: 1_000 }, (_, index) => ({ url: urlOf(index) }));
  const paths = [
    `/v1/ads/${adId}`,
    `/v1/ads?url=${urlOf(0)}`,
    `/v1/ads/${adId}/similar`,
    `/v1/roles/${roleIdFromUrl(urlOf(0))}`,
    '/v1/search',
    `/v1/search?q=${teamWord(1, 0)}`,
    '/v1/search?q=koch+lehrer',
    '/v1/search?q=w1&place=Bern&workplace=remote&limit=1000',
    '/v1/search?pay_min=150000&pay_currency=CHF&status=any',
    '/v1/changes?limit=1000',
  ];
  const requests = [
    ...paths.map((path) => ({ url: path })),
    { url: '/v1/ads/lookup', method: 'POST' as const, payload: { items } },
  ];
  for (const request of requests) {
    const response = await app.inject({ ...request, headers });
    if (response.statusCode !== 200) throw new Error(`${request.url}: ${response.body}`);
  }
  await exportAds(database).next();

  const explain = database.seam.ddl.engine === 'sqlite' ? 'explain query plan' : 'explain';
  const scans: string[] = [];
  for (const { sql: text, parameters } of sent.splice(0)) {
    const query = { ...sql``.compile(database.kysely), sql: `${explain} ${text}`, parameters };
    const scan = SCAN.exec(JSON.stringify((await database.kysely.executeQuery(query)).rows));
    if (scan) scans.push(`${scan[0]}: ${text}`);
  }
  await app.close();
  await database.close();
  return scans;
}
