import { isDeepStrictEqual } from 'node:util';
import { decodeHTMLAttribute, escapeText } from 'entities';
import { type Fragment, type Problem, problemOf } from '../adapter.js';
import { closedFragment, emptyFragment, postingFragment } from '../fragment.js';
import { decodeBody } from '../markup/decode.js';
import { identityOf, linkOf } from '../urls.js';
import { readLanguage } from '../values/language.js';
import { readLine } from '../values/text.js';
import { findBanner } from './banner.js';
import { readJsonLd } from './json-ld.js';
import { type MainText, readMainText } from './main-text.js';
import { readMicrodata } from './microdata.js';
import { findObstacle, isWall } from './obstacles.js';
import { type Outline, outlinePage } from './outline.js';
import { bodyOf, type Candidate, identifierOf, postingOf, property, titleOf, urlOf } from './schema-org.js';

export interface JobPage {
  url: string;
  /** Bytes are decoded as a browser would decode them. */
  html: string | Uint8Array;
  /** The page's source says that it is an ad, so its title and main text are read if it has no markup. */
  isAd?: boolean;
}

export interface PageReading {
  fragment: Fragment;
  /** What the page's posting says of itself, even under a banner: its title, its own URL and its id. */
  own?: { title: string; names?: string[] };
  outline?: Outline;
}

interface PageContext extends JobPage {
  /** The URL has given an ad before. */
  wasAd?: boolean;
}

interface Chosen {
  fragment: Fragment;
  candidate: Candidate;
}

export const MAX_PAGE_LENGTH = 20_000_000;
export const PAGE_TOO_LARGE: Problem = { code: 'too_large', message: `The page is over ${MAX_PAGE_LENGTH} characters` };

/** More postings than this, none with the page's URL, are a list even if all are alike. */
const MAX_COPIES = 16;
const MAX_ALTERNATES = 64;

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

function alternatesOf({ alternates }: Outline, url: string): string[] {
  return alternates.slice(0, MAX_ALTERNATES).flatMap((href) => linkOf(decodeHTMLAttribute(href), url)?.href ?? []);
}

/** The page's own posting among those it holds, as a fragment. */
function choose(candidates: Candidate[], url: string, outline: Outline): Chosen | undefined {
  const read = (candidate: Candidate): Fragment =>
    postingFragment(
      { alternates: alternatesOf(outline, url), ...postingOf(candidate) },
      { kind: candidate.kind, locator: candidate.locator, url, declaredLanguage: outline.language },
    );
  if (candidates.length <= 1) return candidates[0] && { fragment: read(candidates[0]), candidate: candidates[0] };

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
  return others.every(isCopy) ? { fragment, candidate: first.candidate } : undefined;
}

/** It is never `whole`, as the page may show a place or pay that only markup would let us read. */
function plainFragment({ title, lines }: MainText, url: string, outline: Outline): Fragment {
  const description = lines.map((line) => `<p>${escapeText(line)}</p>`).join('');
  const context = { url, kind: 'main_text', locator: 'body', declaredLanguage: outline.language };
  return { ...postingFragment({ title, description, alternates: alternatesOf(outline, url) }, context), whole: false };
}

function ownOf({ candidate }: Chosen, url: string): PageReading['own'] {
  const names = [linkedUrl(candidate, url).replace(/^.*?\/\/[^/]*/, ''), identifierOf(candidate) ?? ''];
  return { title: readLine(titleOf(candidate)) ?? '', names };
}

function readOutline({ url, isAd, wasAd }: PageContext, outline: Outline): PageReading {
  const jsonLd = readJsonLd(outline.jsonLd);
  const stated = jsonLd.candidates.filter(isStated);
  const candidates = stated.length > 0 ? stated : readMicrodata(outline).filter(isStated);
  const chosen = choose(candidates, url, outline);
  const language = chosen?.fragment.language ?? readLanguage({ page: outline.language, url });
  const skipped = jsonLd.skipped.slice(0, MAX_COPIES).map((index) => ({
    code: 'invalid_json_ld',
    message: `JSON-LD block ${index + 1} of ${outline.jsonLd.length} is not JSON, and cannot be repaired safely`,
  }));
  const result = (fragment: Fragment): PageReading => ({
    fragment: { ...fragment, diagnostics: [...skipped, ...fragment.diagnostics] },
    own: chosen && ownOf(chosen, url),
    outline,
  });

  const obstacle = candidates.length === 0 ? findObstacle(outline) : undefined;
  if (isWall(obstacle)) return result(emptyFragment(url, language, obstacle));
  const banner = findBanner(outline, {
    url,
    isAd: Boolean(isAd || wasAd || chosen),
    title: chosen && readLine(titleOf(chosen.candidate)),
    text: chosen?.fragment.fields.description?.cell.value,
    descriptions: () => [
      ...new Set(
        candidates
          .slice(0, MAX_COPIES)
          .concat(chosen?.candidate ?? [])
          .flatMap(bodyOf),
      ),
      // A broken block still shows which visible lines are the ad's own.
      ...jsonLd.skipped.map((index) => outline.jsonLd[index]),
    ],
  });
  if (banner) return result(closedFragment({ url, language }, { kind: 'banner', locator: 'body' }, banner));
  if (chosen) return result(chosen.fragment);
  if (candidates.length > 0) return result(emptyFragment(url, language, SEVERAL_POSTINGS));
  const main = isAd ? readMainText(outline) : undefined;
  if (main) return { ...result(plainFragment(main, url, outline)), own: { title: main.title } };
  const none = skipped[0] ?? obstacle ?? { code: 'no_posting', message: 'The page holds no JobPosting markup' };
  return result(emptyFragment(url, language, none));
}

export function readPage(page: PageContext): PageReading {
  const { url, html } = page;
  if (html.length > MAX_PAGE_LENGTH) return { fragment: emptyFragment(url, 'und', PAGE_TOO_LARGE) };
  try {
    return readOutline(page, outlinePage(typeof html === 'string' ? html : decodeBody(html)));
  } catch (error) {
    return { fragment: emptyFragment(url, 'und', problemOf(error)) };
  }
}

/**
 * Reads the ad on a page from its JSON-LD, else its microdata, else its main text if `isAd`. A visible closed banner gives `closed` alone, whatever
 * the markup says. A page with nothing to emit gives empty `fields` and a `reason`.
 */
export function readJobPage(page: JobPage): Fragment {
  return readPage(page).fragment;
}
