import type { Database } from '@jobcache/database';
import { InvalidUrlError, parseAdId, urlDigest } from '@jobcache/identity';
import { readAdByUrl } from '@jobcache/reads';
import { isAlive, isRefresh, type TaskRow, tasksOfRoles } from '@jobcache/tasks/internal';
import { takedownsAt } from './ad-records.js';

const SCHEME = /^https?:\/\//i;
/** A host with a path or a query. A bare "node.js" or "TCP/IP" is a word. */
const HOST_AND_MORE = /^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+(:\d+)?[/?#]/u;

export interface Named {
  ad_id?: string;
  /** What is to read a URL that has given no ad. */
  task?: TaskRow;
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

async function findAt(database: Database, url: string): Promise<Omit<Named, 'is_url'>> {
  try {
    const digest = urlDigest(url);
    const [takedowns, ad] = [await takedownsAt(database, digest), await readAdByUrl(database, { url })];
    // A translation that still stands must not hide that the ad which was asked for is down.
    const named = takedowns.find(
      (takedown) => takedown.url.replace(SCHEME, '') === url.replace(SCHEME, '') && takedown.url !== ad?.url,
    );
    const ad_id = (named ?? ad ?? takedowns[0])?.ad_id;
    if (ad_id) return { ad_id };
    return { task: (await tasksOfRoles(database, [digest])).find((task) => isRefresh(task) && isAlive(task)) };
  } catch (error) {
    if (error instanceof InvalidUrlError) return {};
    throw error;
  }
}

/** The ad, standing or taken down, that a pasted id or URL means. */
export async function findNamedAd(database: Database, text: string): Promise<Named> {
  if (parseAdId(text)) return { ad_id: text, is_url: false };
  for (const url of spellingsOf(text)) {
    const found = await findAt(database, url);
    if (found.ad_id || found.task) return { ...found, is_url: true };
  }
  return { is_url: SCHEME.test(text) };
}
