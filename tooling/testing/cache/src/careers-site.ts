import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Answer, type Asked, answerAsBoard, BOARD_PATHS, pagePath, type SiteAd } from './board-formats.js';

export { pageOf, type SiteAd } from './board-formats.js';

export interface SiteRequest {
  /** When it arrived, by `performance.now()`. */
  at: number;
  path: string;
  headers: IncomingHttpHeaders;
  status?: number;
}

/** An invented employer on loopback. It serves its ads as pages, a sitemap, and three kinds of board. */
export interface CareersSite {
  origin: string;
  /** Change it, and the site changes. */
  ads: SiteAd[];
  log: SiteRequest[];
  /** Answers in the site's place, unless it gives undefined. */
  intercept?(asked: Asked): Answer | undefined | Promise<Answer | undefined>;
  boardUrl(adapter: keyof typeof BOARD_PATHS): string;
  pageUrl(ad: Pick<SiteAd, 'language' | 'id'>): string;
  close(): Promise<void>;
}

const SENTENCE =
  'You will look after the pumps and lifts of the mine, and work with a small team that plans its own week. ';

export function inventAds(count: number, sentences = 2): SiteAd[] {
  return Array.from({ length: count }, (_, index) => ({
    id: 1_000 + index,
    language: 'en',
    title: `Mechanic ${index}`,
    text: `<p>This is opening ${index}.</p>${`<p>${SENTENCE}</p>`.repeat(sentences)}`,
    salary: 80_000 + index,
  }));
}

export async function startCareersSite(ads: SiteAd[], address = '127.0.0.1'): Promise<CareersSite> {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '/', site.origin);
    const entry: SiteRequest = { at: performance.now(), path: url.pathname, headers: request.headers };
    site.log.push(entry);
    const asked = { url, body: request.method === 'POST' ? await text(request) : '', ads: site.ads };
    const intercepted = await site.intercept?.(asked);
    const { status = 200, headers, body = '' } = intercepted ?? answerAsBoard(asked);
    const etag = intercepted || status !== 200 ? undefined : `"${hash('md5', body)}"`;
    entry.status = etag && etag === request.headers['if-none-match'] ? 304 : status;
    response.writeHead(entry.status, { ...headers, ...(etag && { etag }) }).end(body);
  });
  await once(server.listen(0, address), 'listening');
  const origin = `http://${address}:${(server.address() as AddressInfo).port}`;
  const site: CareersSite = {
    origin,
    ads,
    log: [],
    boardUrl: (adapter) => origin + BOARD_PATHS[adapter],
    pageUrl: (ad) => origin + pagePath(ad),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return site;
}
