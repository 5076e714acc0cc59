import type { Adapter, Fetcher, Listing, Reading } from '@jobcache/adapters';
import { recognizeBoard, SourceError } from '@jobcache/adapters/boards';
import { DEFAULT_ADAPTER } from '@jobcache/observation-schema';

export interface Saved {
  url: string;
  body: Uint8Array;
  /** By default, the URL's board if the bytes are its JSON or XML, and else `job-page`. */
  adapter?: string;
  /** Besides the built-in ones. */
  adapters?: readonly Adapter[];
}

const IS_HTML = /^\s*<(?:!doctype html|!--|html|head|body|script|div)/i;
const HEAD_BYTES = 200;

/** Gives the bytes for the first request. An adapter that goes on to a next page hears that there is none. */
function answerWith(body: Uint8Array): Fetcher {
  let asked = false;
  return async ({ url }) => {
    if (asked) throw new SourceError('not_saved', `The adapter would go on to ${url}`);
    asked = true;
    return { url, status: 200, headers: {}, body };
  };
}

async function readWith(adapter: Adapter, { url, body }: Saved): Promise<Reading | Listing> {
  const { listBoard, readAd } = await import('@jobcache/adapters');
  const listing = adapter.list && (await listBoard(adapter, url, answerWith(body)));
  if (listing && (listing.complete || listing.entries.length > 0 || listing.error?.code === 'not_saved'))
    return listing;
  const reading = await readAd(adapter, { url }, answerWith(body));
  return listing && reading.outcome === 'error' && reading.error.code === 'unsupported_url' ? listing : reading;
}

/** What an adapter sees in a saved response: a board's listing, or one ad. It fetches nothing. */
export async function readSaved(saved: Saved): Promise<{ adapter: string } & (Reading | Listing)> {
  const { BUILT_IN_ADAPTERS } = await import('@jobcache/adapters');
  const adapters = new Map([...BUILT_IN_ADAPTERS, ...(saved.adapters ?? [])].map((adapter) => [adapter.name, adapter]));
  const board = recognizeBoard(saved.url)?.adapter.name;
  const read = async (name: string): Promise<{ adapter: string } & (Reading | Listing)> => {
    const adapter = adapters.get(name);
    if (!adapter) throw new Error(`No adapter is named ${name}. There are: ${[...adapters.keys()].join(', ')}`);
    return { adapter: name, ...(await readWith(adapter, saved)) };
  };
  if (saved.adapter) return read(saved.adapter);
  const asPage = await read(DEFAULT_ADAPTER.name);
  const isRead = 'outcome' in asPage && asPage.outcome !== 'error';
  // An ad's page has links too, which a board's adapter would take for its listing.
  if (!board || (isRead && IS_HTML.test(new TextDecoder().decode(saved.body.subarray(0, HEAD_BYTES))))) return asPage;
  const asBoard = await read(board);
  const isEmpty =
    'outcome' in asBoard ? asBoard.outcome === 'error' : asBoard.entries.length === 0 && !asBoard.complete;
  return isEmpty && isRead ? asPage : asBoard;
}
