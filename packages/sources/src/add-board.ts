import { isIP } from 'node:net';
import { BOARD_ADAPTER_NAMES, type Board, forceBoard, isVendorHost, recognizeBoard } from '@jobcache/adapters/boards';
import type { Database } from '@jobcache/database';
import {
  type AdapterId,
  type BoardRequest,
  boardRequestSchema,
  DEFAULT_ADAPTER,
  parseOrRefuse,
  RefusedError,
  type Source,
  type SourceRequest,
} from '@jobcache/observation-schema';
import { checkTaskUrl } from '@jobcache/tasks/internal';
import { putSource } from './manage-sources.js';
import { withScheme } from './save-sources.js';

const DOMAIN = /^(?:[a-z\d_](?:[\w-]*[a-z\d])?\.)+(?!(?:csv|tsv|txt|xlsx?|json|html?)$)[a-z][a-z\d-]+\.?$/;

function refuse(message: string, path = 'url'): never {
  throw new RefusedError('unrecognized_board', message, path);
}

/** A word such as "stripe" makes a valid URL, but none that a device could ever fetch. */
function checkAddress(given: string): string {
  const address = withScheme(given);
  const { hostname = '', port } = URL.parse(address.trim()) ?? {};
  const isNumeric =
    isIP(hostname.replace(/^\[|\]$/g, '')) > 0 && (hostname.startsWith('[') || given.includes(hostname));
  if (
    /^(?:https?:|[^:]*$)/i.test(address.trim()) &&
    !(DOMAIN.test(hostname) || isNumeric || hostname === 'localhost' || port)
  ) {
    refuse("This is no web address. Give a board's URL, such as https://jobs.lever.co/EMPLOYER");
  }
  return checkTaskUrl(address, 'url').url;
}

function boardOf(url: string): Board {
  const board = recognizeBoard(url) ?? forceBoard(url, 'careers');
  const isGuess = board.adapter.name === 'careers' || board.url.includes('/robots.txt');
  if (isGuess && isVendorHost(new URL(url).host)) refuse("The URL is an ATS's, and names no employer's board");
  return board;
}

function forcedBoard(url: string, name: string): Board {
  if (name === DEFAULT_ADAPTER.name) refuse(`The ${name} adapter reads single ads, not boards`, 'adapter');
  const builtIn = BOARD_ADAPTER_NAMES.find((known) => known === name);
  return builtIn ? forceBoard(url, builtIn) : { adapter: { ...DEFAULT_ADAPTER, name }, url, hosts: [] };
}

/** The source that a board's URL stands for. */
export function sourceFor(request: BoardRequest): SourceRequest & Required<Pick<SourceRequest, 'board'>> {
  const { url: given, name, adapter: named, hosts, ...settings } = parseOrRefuse(boardRequestSchema, request);
  const url = checkAddress(given);
  const board = named ? forcedBoard(url, typeof named === 'string' ? named : named.name) : boardOf(url);
  // A task names the oldest version that may read it, so that a fleet which has not been upgraded still gets work.
  const adapter: AdapterId = typeof named === 'object' ? named : { ...DEFAULT_ADAPTER, name: board.adapter.name };
  return {
    ...settings,
    name: name ?? board.url,
    hosts: [...hosts, ...board.hosts],
    board: { adapter, url: board.url },
  };
}

/** Recognises the board behind a URL, and keeps its ads current from now on. */
export async function addBoard(database: Database, request: BoardRequest): Promise<Source> {
  return putSource(database, sourceFor(request));
}
