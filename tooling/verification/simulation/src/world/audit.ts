/*
 * The promise itself: what a user is served, against what the sites say. Nothing here knows a rule of the product.
 */
import { isDeepStrictEqual } from 'node:util';
import { adIdFromUrl } from '@jobcache/identity';
import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import type { AdView } from '@jobcache/reads';
import { LANGUAGES, type Payload, TEXTS } from './job.js';
import { isLive, type Reader } from './reader.js';
import type { Site, TrueAd } from './site.js';

/** Liars and wrong imports put this word into their texts, and no site does. */
export const FALSE_WORD = 'casino';

export interface Difference {
  /** Where a user meets it. */
  through: string;
  url: string;
  problem: string;
}

export const describeDifference = ({ through, url, problem }: Difference): string => `${through}: ${url} ${problem}`;

type Served = Pick<AdView, 'ad_id' | 'url' | 'language' | 'status'> & { payload: Payload };

const BESIDES_DESCRIPTION = PAYLOAD_KEYS.filter((key) => key !== 'description');

function problemOf(served: Served, ad: TrueAd, keys: readonly PayloadKey[]): string | undefined {
  if (served.ad_id !== ad.ad_id) return `[${ad.language}] is answered with the ad in ${served.language}`;
  if (served.status !== 'open') return `[${ad.language}] is ${served.status}, and the site has it open`;
  const wrong = keys.find((key) => !isDeepStrictEqual(served.payload[key], ad.payload[key]));
  const [given, stated] = [served, ad].map(({ payload }) => wrong && JSON.stringify(payload[wrong]));
  return wrong && `[${ad.language}] has ${wrong} ${given}, and the site says ${stated}`;
}

/** An old URL that redirects to a live job may be served as that job, or not at all. */
function aliasesOf(site: Site): TrueAd[] {
  return [...site.redirects].flatMap(([id, first]) => {
    let target = first;
    while (site.redirects.has(target)) target = site.redirects.get(target) as number;
    const job = site.jobs.find((candidate) => candidate.id === target);
    return (job ? site.adsOf(job) : []).map((ad) => {
      const url = ad.url.replace(String(target), String(id));
      return { ...ad, url, ad_id: adIdFromUrl(url, ad.language) };
    });
  });
}

/** Everything in which search, look-up, export and a feed reader differ from the sites. */
export async function audit(
  reader: Reader,
  sites: readonly Site[],
  takenDown: ReadonlySet<string> = new Set(),
): Promise<Difference[]> {
  const ads = sites.flatMap((site) => site.ads).filter(({ ad_id }) => !takenDown.has(ad_id));
  const allowed = new Map([...ads, ...sites.flatMap(aliasesOf)].map((ad) => [ad.ad_id, ad]));
  const differences: Difference[] = [];

  function compare(through: string, all: Iterable<Served>, keys: readonly PayloadKey[], wanted = ads): void {
    const served = new Map([...all].filter(isLive).map((ad) => [ad.ad_id, ad]));
    for (const { ad_id, url, language } of wanted)
      if (!served.has(ad_id)) differences.push({ through, url, problem: `[${language}] is missing` });
    for (const one of served.values()) {
      const ad = allowed.get(one.ad_id);
      const problem = ad ? problemOf(one, ad, keys) : `[${one.language}] is ${one.status}, and no site has it`;
      if (problem) differences.push({ through, url: one.url, problem });
    }
  }

  const found = await reader.lookUp(ads.map(({ url, language }) => ({ url, language })));
  for (const [index, ad] of ads.entries()) {
    const served = found[index];
    const problem = served ? problemOf(served, ad, PAYLOAD_KEYS) : `[${ad.language}] is missing`;
    if (problem) differences.push({ through: 'look-up', url: ad.url, problem });
  }
  await reader.follow();
  // A workspace may have stored any id, also that of an ad which search and the feed no longer give.
  const urls = [...new Set([...ads, ...reader.copy.values()].map(({ url }) => url))];
  const ids = urls.flatMap((url) => [...LANGUAGES, 'und', 'xx'].map((language) => adIdFromUrl(url, language)));
  const byId = await reader.lookUp(ids.map((ad_id) => ({ ad_id })));
  compare(
    'look-up by id',
    byId.filter((ad) => ad !== null),
    PAYLOAD_KEYS,
  );

  compare('search', await reader.search(), BESIDES_DESCRIPTION);
  for (const language of LANGUAGES) {
    const inLanguage = ads.filter((ad) => ad.language === language);
    const { trade } = TEXTS[language];
    compare(`search for ${trade}`, await reader.search({ q: trade }), BESIDES_DESCRIPTION, inLanguage);
  }
  for (const { url, language } of await reader.search({ q: FALSE_WORD }))
    differences.push({ through: 'search', url, problem: `[${language}] is found by "${FALSE_WORD}"` });

  compare('export', await reader.export(), PAYLOAD_KEYS);
  compare('feed', reader.copy.values(), PAYLOAD_KEYS);
  return differences;
}
