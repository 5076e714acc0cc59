import { isDeepStrictEqual } from 'node:util';
import { decodeHTMLAttribute } from 'entities';
import { type Fragment, type Problem, problemOf } from '../adapter.js';
import { closedFragment, emptyFragment, postingFragment } from '../fragment.js';
import { decodeBody } from '../markup/decode.js';
import { identityOf, linkOf } from '../urls.js';
import { readLanguage } from '../values/language.js';
import { readLine } from '../values/text.js';
import { findBanner } from './banner.js';
import { readJsonLd } from './json-ld.js';
import { readMicrodata } from './microdata.js';
import { BOT_CHECK, findObstacle } from './obstacles.js';
import { type Outline, outlinePage } from './outline.js';
import { type Candidate, descriptionOf, postingOf, property, titleOf, urlOf } from './schema-org.js';

export interface JobPage {
  url: string;
  /** Bytes are decoded as a browser would decode them. */
  html: string | Uint8Array;
}

const MAX_PAGE_LENGTH = 20_000_000;
/** More postings than this, none with the page's URL, are a list even if all are alike. */
const MAX_COPIES = 16;

const SEVERAL_POSTINGS: Problem = {
  code: 'several_postings',
  message: 'The page holds several postings, and its URL singles out none of them',
};

function isStated({ node }: Candidate): boolean {
  return ['title', 'name', 'description'].some((name) => property(node, name));
}

function linkedUrl(candidate: Candidate, pageUrl: string): string {
  const written = urlOf(candidate);
  return linkOf(typeof written === 'string' && decodeHTMLAttribute(written), pageUrl)?.href ?? '';
}

/** The page's own posting among those it holds, as a fragment. */
function choose(candidates: Candidate[], url: string, outline: Outline): Fragment | undefined {
  const read = (candidate: Candidate): Fragment =>
    postingFragment(postingOf(candidate), { ...candidate, url, declaredLanguage: outline.language });
  if (candidates.length <= 1) return candidates[0] && read(candidates[0]);

  const identity = identityOf(url);
  const linked = candidates.map((candidate) => ({ candidate, link: linkedUrl(candidate, url) }));
  const own = linked.filter(({ link }) => link && identityOf(link) === identity);
  // Translations share an identity, and only the URL as written tells them apart.
  const exact = own.filter(({ link }) => link === url);
  const [first, ...others] = [exact, own].find(({ length }) => length > 0) ?? linked;
  if (!first || others.length >= MAX_COPIES) return undefined;

  const fragment = read(first.candidate);
  const isCopy = ({ candidate, link }: typeof first): boolean =>
    own.length > 0
      ? readLine(titleOf(candidate)) === fragment.fields.title?.cell.value
      : link === first.link && isDeepStrictEqual(read(candidate).fields, fragment.fields);
  return others.every(isCopy) ? fragment : undefined;
}

function readOutline(url: string, outline: Outline): Fragment {
  const jsonLd = readJsonLd(outline.jsonLd);
  const stated = jsonLd.candidates.filter(isStated);
  const candidates = stated.length > 0 ? stated : readMicrodata(outline).filter(isStated);
  const posting = choose(candidates, url, outline);
  const language = posting?.language ?? readLanguage({ page: outline.language, url });
  const diagnostics = jsonLd.skipped.slice(0, MAX_COPIES).map((index) => ({
    code: 'invalid_json_ld',
    message: `JSON-LD block ${index + 1} of ${outline.jsonLd.length} is not JSON, and cannot be repaired safely`,
  }));

  const obstacle = candidates.length === 0 ? findObstacle(outline) : undefined;
  const banner = findBanner(outline.visibleText, () => [
    ...new Set(candidates.flatMap(descriptionOf)),
    // A broken block still shows which visible lines are the ad's own.
    ...jsonLd.skipped.map((index) => outline.jsonLd[index]),
  ]);
  if (banner && obstacle !== BOT_CHECK) {
    return { ...closedFragment({ url, language }, { kind: 'banner', locator: 'body' }, banner), diagnostics };
  }
  if (posting) return { ...posting, diagnostics: [...diagnostics, ...posting.diagnostics] };

  const none = diagnostics[0] ?? obstacle ?? { code: 'no_posting', message: 'The page holds no JobPosting markup' };
  return { ...emptyFragment(url, language, candidates.length > 0 ? SEVERAL_POSTINGS : none), diagnostics };
}

/**
 * Reads the ad on a page from its JSON-LD, else its microdata. A visible closed banner gives `closed` alone, whatever
 * the markup says. A page with nothing to emit gives empty `fields` and a `reason`.
 */
export function readJobPage({ url, html }: JobPage): Fragment {
  if (html.length > MAX_PAGE_LENGTH) {
    return emptyFragment(url, 'und', { code: 'too_large', message: `The page is over ${MAX_PAGE_LENGTH} characters` });
  }
  try {
    return readOutline(url, outlinePage(typeof html === 'string' ? html : decodeBody(html)));
  } catch (error) {
    return emptyFragment(url, 'und', problemOf(error));
  }
}
