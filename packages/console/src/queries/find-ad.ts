import type { Database } from '@jobcache/database';
import { InvalidUrlError, parseAdId, urlDigest } from '@jobcache/identity';
import { readAdByUrl } from '@jobcache/reads';
import { takedownsAt } from './ad-records.js';

const SCHEME = /^https?:\/\//i;
/** A host with a path or a query. A bare "node.js" or "TCP/IP" is a word. */
const HOST_AND_MORE = /^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+(:\d+)?[/?#]/u;

export interface Named {
  ad_id?: string;
  /** Whether the text can only have been meant as an address. */
  is_url: boolean;
}

/** A space may belong to the URL, or have come from a line break in the mail that it was copied from. */
function spellingsOf(text: string): string[] {
  const bare = text.replace(/^[<"']|[>"']$/g, '');
  const urls = [bare.replace(/\s/g, '%20'), bare.replace(/\s/g, '')].flatMap((url) =>
    SCHEME.test(url) ? url : HOST_AND_MORE.test(url) ? `https://${url}` : [],
  );
  return [...new Set(urls)];
}

async function adAt(database: Database, url: string): Promise<string | undefined> {
  try {
    const [takedowns, ad] = [await takedownsAt(database, urlDigest(url)), await readAdByUrl(database, { url })];
    // A translation that still stands must not hide that the ad which was asked for is down.
    const named = takedowns.find(
      (takedown) => takedown.url.replace(SCHEME, '') === url.replace(SCHEME, '') && takedown.url !== ad?.url,
    );
    return (named ?? ad ?? takedowns[0])?.ad_id;
  } catch (error) {
    if (error instanceof InvalidUrlError) return undefined;
    throw error;
  }
}

/** The ad, standing or taken down, that a pasted id or URL means. */
export async function findNamedAd(database: Database, text: string): Promise<Named> {
  if (parseAdId(text)) return { ad_id: text, is_url: false };
  for (const url of spellingsOf(text)) {
    const ad_id = await adAt(database, url);
    if (ad_id) return { ad_id, is_url: true };
  }
  return { is_url: SCHEME.test(text) };
}
