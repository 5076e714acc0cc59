import type { Problem } from '../adapter.js';
import { fold } from '../values/words.js';
import { JOB_WORDS, LIST_PATH } from './job-words.js';
import { LOGIN_WALL, MAINTENANCE } from './obstacles.js';

const LOGIN_ADDRESS =
  /^(?:login|auth|sso|accounts?|signin|idp)\.|\/(?:(?:wp-|user-?)?log-?[io]n|sign[-_]?in|auth(?:wall|orize|enticate)?|sso|oauth2?|saml2?|anmeld(?:en|ung)|connexion|accedi)(?:[/.]|$)/i;
const MAINTENANCE_ADDRESS =
  /^(?:maintenance|status|wartung)\.|\/(?:(?:under|site)[-_]?)?(?:maintenance(?:[-_]?(?:page|mode))?|wartung(?:sarbeiten|sseite)?|manutenzione|outage|offline|unavailable|50[03])(?:\.\w{3,4}|\/(?:index\.\w+)?)?$/i;
export const HOME_PATH = /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?)?(?:\/(?:index\.\w+|home)?)?$/i;
const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{3,}/gi;
/** One or two digits are an id only at the start of an address's last part. */
const SHORT_ID = /[/=](\d\d?)(?:-[^/]*)?\/?$/;
/** Words of an address that say nothing about which job it is. */
const COMMON_WORD =
  /^(?:details?|view|show|html?|aspx|index|offres?|senior|junior|lead|remote|mwd|wmd|the|and|und|for|fur)$/;

const addressOf = ({ pathname, search, hash }: URL): string => `${pathname}${search}${hash}`;
const idsOf = (text: string): string[] => text.toLowerCase().match(ID) ?? [];

/** A login or maintenance page, by its address alone. */
export function wallAt({ host, pathname }: URL): Problem | undefined {
  if (LOGIN_ADDRESS.test(host + pathname)) return LOGIN_WALL;
  return MAINTENANCE_ADDRESS.test(host + pathname) ? MAINTENANCE : undefined;
}

/**
 * Whether a redirect gave up on the ad. A list's name alone makes that likely: an ad's new address may have one too.
 * A site also sends everyone to its home page when it is down.
 */
export function leadsToList(asked: URL, landed: URL): 'surely' | 'likely' | 'home' | undefined {
  if (landed.searchParams.get('error') === 'true') return 'surely';
  const ids = idsOf(asked.pathname + asked.search);
  const namesAd =
    ids.some((id) => addressOf(landed).toLowerCase().includes(id)) ||
    /\d/.test(landed.hash) ||
    /(?:id|job)=/i.test(landed.search);
  if (namesAd) return undefined;
  if (HOME_PATH.test(landed.pathname)) return 'home';
  const hasListName = LIST_PATH.test(landed.pathname);
  const isParent = landed.host === asked.host && `${asked.pathname}/`.startsWith(landed.pathname.replace(/\/?$/, '/'));
  if (isParent && (hasListName || ids.length > 0)) return 'surely';
  return hasListName ? 'likely' : undefined;
}

function wordsOf(text: string): string[] {
  const words =
    fold(text)
      .replace(/%[\da-f]{2}/g, ' ')
      .match(/[a-z]{3,}/g) ?? [];
  return words.filter((word) => !COMMON_WORD.test(word) && !JOB_WORDS.test(word));
}

/** The last segment with words in it, which is where an address names its job. */
function slugOf({ pathname }: URL): string[] {
  return wordsOf(pathname.replace(/\/$/, '').split('/').at(-1) ?? '');
}

/** What a posting that a redirect led to says of itself. */
export interface Arrival {
  landed: URL;
  title: string;
  /** Its own `url` and `identifier`. Absent from a page without markup, which may be any page. */
  names?: string[];
  /** Whether its title is the one that the ad had before. Undefined for an ad that was never read. */
  keepsTitle?: boolean;
}

/** Whether a redirect led to another ad, rather than to this one's new address. */
export function isAnotherAd(asked: URL, { landed, title, names, keepsTitle }: Arrival): boolean {
  if (names?.includes(addressOf(asked))) return false;
  const askedIds = idsOf(addressOf(asked));
  // Where both paths have an id, the query may only say where the visitor came from.
  const arePathsNumbered = [asked, landed].every(({ pathname }) => idsOf(pathname).length > 0);
  const address =
    arePathsNumbered && idsOf(asked.search + asked.hash).length === 0 ? landed.pathname : addressOf(landed);
  const ids = idsOf([address, ...(names ?? [])].join(' '));
  // A year or a postal code may be shared by chance, so the longest number decides.
  const longest = Math.max(...askedIds.map(({ length }) => length));
  const numbersOf = (url: URL): string => addressOf(url).match(/\d+/g)?.join() ?? '';
  const shapeOf = (url: URL): string => url.host + addressOf(url).replace(/\d+/g, '0');
  if (askedIds.length > 0 && askedIds.every((id) => id.length < longest || ids.includes(id))) return false;
  if (shapeOf(asked) === shapeOf(landed)) return numbersOf(asked) !== numbersOf(landed);
  if (askedIds.length > 0 && ids.length > 0 && asked.host === landed.host) return true;
  const [shortId, landedId] = [asked, landed].map((url) => SHORT_ID.exec(addressOf(url))?.[1]);
  if (shortId && landedId) return shortId !== landedId;
  if (keepsTitle) return false;

  const slug = slugOf(asked);
  const known = new Set([...slugOf(landed), ...wordsOf(title)]);
  if (slug.length > 0) return slug.filter((word) => known.has(word)).length * 3 < slug.length * 2;
  const folderOf = (url: URL): string => url.host + url.pathname.replace(/[^/]+\/?$/, '');
  return (
    !names || keepsTitle === false || (askedIds.length > 0 && ids.length > 0) || folderOf(asked) === folderOf(landed)
  );
}
