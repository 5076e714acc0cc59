import type { AdAddress, Adapter, Listing, SourceResponse, Steps } from '../adapter.js';
import { type Board, type BoardAdapterName, boardAdapterId, forceBoard, recognizeBoard } from '../boards.js';
import { at } from '../json.js';
import { findInListing } from '../listing.js';
import { fail, unexpectedFormat } from '../responses.js';
import { linkOf } from '../urls.js';

const MAX_ID_LENGTH = 500;

export function idOf(value: unknown): string | undefined {
  const id = typeof value === 'string' || typeof value === 'number' ? String(value).trim().toWellFormed() : '';
  return id && id.length <= MAX_ID_LENGTH ? id : undefined;
}

/** The list at a path of a response's JSON. Without it, the response is an error page and not an empty board. */
export function rowsAt(response: SourceResponse, json: unknown, ...path: string[]): unknown[] {
  const rows = at(json, ...path);
  return Array.isArray(rows)
    ? rows
    : unexpectedFormat(response, `The response has no list of ${path[0] ?? 'postings'}`);
}

/**
 * An ad's public URL: the source's own if it is on the board's hosts, else the page that the ATS hosts. A board may
 * not speak for an employer's domain. One that was forced onto another origin builds its pages there.
 */
export function adUrl(board: Board, written: unknown, hostedPath: string): string {
  const link = linkOf(written);
  if (link && board.hosts.includes(link.host)) return link.href;
  const [listingHost, adHost = listingHost] = board.hosts;
  const hosted = recognizeBoard(board.url)?.adapter.name === board.adapter.name;
  return (hosted ? `https://${adHost}` : new URL(board.url).origin) + hostedPath;
}

export function unsupportedUrl(name: string): never {
  fail({ code: 'unsupported_url', message: `The URL does not name a ${name} board and ad` });
}

/** The listing of the board that an ad's own URL belongs to, for an ad that no listing has given. */
export function boardUrlOf(ad: AdAddress, name: BoardAdapterName): string {
  const board = recognizeBoard(ad.url);
  return board?.adapter.name === name ? board.url : unsupportedUrl(name);
}

/** An adapter for a source whose one feed is also the only way to read a single ad. */
export function feedAdapter(name: BoardAdapterName, list: (board: Board) => Steps<Listing>): Adapter {
  return {
    ...boardAdapterId(name),
    list: (url) => list(forceBoard(url, name)),
    *read(ad) {
      return findInListing(ad, yield* list(forceBoard(ad.fetch_url ?? boardUrlOf(ad, name), name)));
    },
  };
}
