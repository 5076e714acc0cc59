import { hashCell } from '@jobcache/payload-vocabulary';
import type { AdAddress, Adapter, Fragment, Reading, SourceResponse } from '../adapter.js';
import { JOB_PAGE_ID, parseUrl } from '../boards.js';
import { JOB_WORDS } from '../page/job-words.js';
import { EMPTY_SHELL, isWall } from '../page/obstacles.js';
import { type PageReading, readPage } from '../page/read-job-page.js';
import { isAnotherAd, leadsToList, wallAt } from '../page/redirects.js';
import { closedReading, expectSuccess, fail, isGone, openReading, pageRequest, textOf } from '../responses.js';
import { identityOf, isAdPage } from '../urls.js';

function addressOf(ad: AdAddress): string {
  const address = ad.fetch_url ?? ad.url;
  return isAdPage(ad) ? address.replace(/#.*/, '') : address;
}

function ambiguous(message: string): never {
  fail({ code: 'ambiguous_redirect', message });
}

function pageReading(ad: AdAddress, fragment: Fragment): Reading {
  if (fragment.fields.listing_status?.cell.value !== 'closed') return openReading(fragment);
  return { outcome: 'closed', fragment: { ...fragment, language: ad.language ?? fragment.language } };
}

function afterRedirect(ad: AdAddress, asked: URL, landed: URL, { fragment, own, outline }: PageReading): Reading {
  if (fragment.reason && isWall(fragment.reason)) fail(fragment.reason);
  const toList = leadsToList(asked, landed);
  const closed = closedReading(ad, `redirect to ${landed.host}${landed.pathname}`);
  if (toList === 'surely' || fragment.reason?.code === 'several_postings') return closed;
  if (own) {
    if (toList) ambiguous('The redirect led to a list with one posting, or to the moved ad');
    const keepsTitle = ad.title_hash ? hashCell('title', { value: own.title }).startsWith(ad.title_hash) : undefined;
    if (isAnotherAd(asked, { ...own, landed, keepsTitle })) ambiguous('The redirect led to another ad');
  } else if (toList && fragment.reason) {
    // A list's name is all that speaks for it, and a script may as well fill the page with a login or the moved ad.
    if (fragment.reason === EMPTY_SHELL && outline?.hasScripts && !JOB_WORDS.test(outline.visibleText))
      fail(EMPTY_SHELL);
    if (toList === 'likely' || JOB_WORDS.test(outline?.visibleText ?? '')) return closed;
    ambiguous('The redirect led to a home page that says nothing of jobs');
  }
  return pageReading(ad, fragment);
}

/** What the response to a request for an ad's page says of the ad. */
export function readPageResponse(ad: AdAddress, response: SourceResponse): Reading {
  const asked = parseUrl(addressOf(ad));
  const landed = new URL(response.url);
  // A request never sends its fragment, so losing it is no redirect.
  landed.hash ||= asked.hash;
  const redirected = landed.href !== asked.href && identityOf(landed.href) !== identityOf(asked.href);
  const wall = redirected && wallAt(landed);
  if (wall) fail(wall);
  if (isGone(response)) return closedReading(ad, `status ${response.status}`);
  expectSuccess(response);

  // Every ad behind one script's routes gets the same page, whose text is none of theirs.
  const isRouted = ad.url.includes('#') && /#.*\d/.test(identityOf(ad.url) ?? '');
  const isAd = isAdPage(ad) && !(redirected && leadsToList(asked, landed)) && !isRouted;
  const page = { url: ad.url, html: textOf(response, 'html'), isAd, wasAd: ad.title_hash !== undefined };
  const read = readPage(page);
  if (!redirected) return pageReading(ad, read.fragment);
  const hasMoved = read.fragment.reason?.code === 'several_postings' && !leadsToList(asked, landed);
  return afterRedirect(ad, asked, landed, hasMoved ? readPage({ ...page, url: landed.href }) : read);
}

export const jobPage: Adapter = {
  ...JOB_PAGE_ID,
  *read(ad) {
    return readPageResponse(ad, yield pageRequest(addressOf(ad)));
  },
};
