import type { AdAddress, Adapter, Reading, SourceResponse } from '../adapter.js';
import { parseUrl } from '../boards.js';
import { BOT_CHECK, LOGIN_WALL } from '../page/obstacles.js';
import { readJobPage } from '../page/read-job-page.js';
import { closedReading, expectSuccess, fail, isGone, openReading, textOf } from '../responses.js';
import { identityOf } from '../urls.js';

const LOGIN_ADDRESS =
  /^(?:login|auth|sso|accounts?)\.|\/(?:log-?in|sign-?in|sign_in|authwall|sso|oauth2?|saml2?|anmeld(?:en|ung)|connexion)(?:[/.]|$)/i;
const LIST_PATH =
  /(?:^(?:\/[a-z]{2}(?:[-_][a-z]{2})?)?|\/(?:[a-z]+-)?(?:jobs?|careers?|positions|openings|vacancies|opportunities|search(?:-results)?|karriere|stellen\w*|jobsuche|emplois?|offres[\w-]*|carrieres?|postes)(?:\.\w{3,4})?)\/?$/i;
const ID = /\d{3,}/g;

/** Whether a redirect gave up on the ad. A list's name alone makes that likely: an ad's new address may have one too. */
function leadsToList(asked: URL, landed: URL): 'surely' | 'likely' | undefined {
  if (landed.searchParams.get('error') === 'true') return 'surely';
  const ids = `${asked.pathname}${asked.search}`.match(ID) ?? [];
  const address = `${landed.pathname}${landed.search}${landed.hash}`;
  const namesAd =
    ids.some((id) => address.includes(id)) || /\d/.test(landed.hash) || /(?:id|job)=/i.test(landed.search);
  if (namesAd) return undefined;
  const hasListName = LIST_PATH.test(landed.pathname);
  const isParent = landed.host === asked.host && `${asked.pathname}/`.startsWith(landed.pathname.replace(/\/?$/, '/'));
  if (isParent && (hasListName || ids.length > 0)) return 'surely';
  return hasListName ? 'likely' : undefined;
}

/** What the response to a request for an ad's page says of the ad. */
export function readPageResponse(ad: AdAddress, response: SourceResponse): Reading {
  const asked = parseUrl(ad.fetch_url ?? ad.url);
  const landed = new URL(response.url);
  // A request never sends its fragment, so losing it is no redirect.
  landed.hash ||= asked.hash;
  const redirected = identityOf(landed.href) !== identityOf(asked.href);
  if (redirected && LOGIN_ADDRESS.test(landed.host + landed.pathname)) fail(LOGIN_WALL);
  if (isGone(response)) return closedReading(ad, `status ${response.status}`);
  expectSuccess(response);

  const html = textOf(response, 'html');
  const toList = redirected && leadsToList(asked, landed);
  let fragment = readJobPage({ url: ad.url, html });
  if (redirected && !toList && fragment.reason?.code === 'several_postings') {
    fragment = readJobPage({ url: landed.href, html });
  }
  if (fragment.fields.listing_status?.cell.value === 'closed') {
    return { outcome: 'closed', fragment: { ...fragment, language: ad.language ?? fragment.language } };
  }
  const code = fragment.reason?.code;
  if (!code && toList === 'likely') {
    fail({ code: 'ambiguous_redirect', message: 'The redirect led to a list with one posting, or to the moved ad' });
  }
  const blocked = code === BOT_CHECK.code || code === LOGIN_WALL.code;
  if (!blocked && (toList || (redirected && code === 'several_postings'))) {
    return closedReading(ad, `redirect to ${landed.host}${landed.pathname}`);
  }
  return openReading(fragment);
}

export const jobPage: Adapter = {
  name: 'job-page',
  version: '1',
  *read(ad) {
    return readPageResponse(ad, yield { url: ad.fetch_url ?? ad.url, headers: { accept: 'text/html,*/*;q=0.8' } });
  },
};
