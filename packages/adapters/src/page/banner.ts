import { canonicalLine } from '@jobcache/payload-vocabulary';
import { identityOf, linkOf } from '../urls.js';
import { decodeEntities, LINE_END, readText } from '../values/text.js';
import { fold } from '../values/words.js';
import {
  BADGE,
  BARE_STATE,
  CONDITION,
  foldSentence,
  JOB_IS_CLOSED,
  MAY_SAY_CLOSED,
  OFFER_IS_CLOSED,
} from './closure-words.js';
import { JOB_WORDS, LIST_PATH, OTHER_ADS } from './job-words.js';
import { type Box, hrefOf, type Layout, layoutOf, namesOf } from './layout.js';
import type { Outline } from './outline.js';

export interface BannerContext {
  url: string;
  /** Its markup or its source says that the page is an ad's. */
  isAd: boolean;
  /** As its markup has it. */
  title?: string;
  /** Its description as it was read. */
  text?: string;
  descriptions(): unknown[];
}

/** From the surest to the least sure. */
type Claim = 'job' | 'offer' | 'badge' | 'bare';

interface Line {
  text: string;
  claim: Claim;
  /** Where its first word of closure is, in the visible text. */
  position: number;
}

/** A banner is short, and a page has few. */
const MAX_LINE_LENGTH = 2_000;
const MAX_LINES = 200;
/** A page may break its description's lines elsewhere than its markup does. A shorter overlap is chance. */
const MIN_OVERLAP = 30;
const MAX_CARD_DEPTH = 6;
const MAX_CARD_LENGTH = 600;
/** How far below the heading a bare "No longer available" is still about it. */
const NEAR_HEADING = 10;
/** A job's name may end otherwise in a sentence than in its title. */
const STEM_LENGTH = 4;
const CARD_NAME = /card|teaser|tile|item|result/i;
const OTHER_ADS_NAME = /similar|related|recommend/i;

function claimOf(line: string): Claim | undefined {
  const text = foldSentence(line);
  const states = (pattern: RegExp): boolean => {
    const found = pattern.exec(text);
    const sentence = found && text.slice(0, found.index + found[0].length).replace(/^.*[.!?] /, '');
    return sentence !== null && !CONDITION.test(sentence);
  };
  if (states(JOB_IS_CLOSED)) return 'job';
  if (states(OFFER_IS_CLOSED)) return 'offer';
  if (states(BADGE)) return 'badge';
  return BARE_STATE.test(text) ? 'bare' : undefined;
}

/** Inline elements leave no gap, so "Zurich" and a badge beside it arrive as one word. */
const unglued = (line: string): string =>
  line
    .replace(/(?<=\p{Ll}{2}|\d|[.!])(?=\p{Lu}\p{Ll}| (?:This|Dieser?|Cette|Quest[ao]) )/gu, '. ')
    .replaceAll('  ', ' ');

/** Lines of `ownText` are passed over. */
function* claimsIn(visibleText: string, ownText = ''): Generator<Line> {
  let end = 0;
  let count = 0;
  let own: Set<string> | undefined;
  for (const { index: position } of visibleText.matchAll(MAY_SAY_CLOSED)) {
    if (position < end) continue;
    const start = visibleText.lastIndexOf(LINE_END, position) + 1;
    end = visibleText.indexOf(LINE_END, position) + 1 || visibleText.length + 1;
    const text = canonicalLine(decodeEntities(visibleText.slice(start, end - 1)));
    own ??= new Set(ownText.split('\n'));
    const claim = text.length <= MAX_LINE_LENGTH && !own.has(text) && claimOf(unglued(text));
    if (claim) yield { text, claim, position };
    if (claim && ++count === MAX_LINES) return;
  }
}

/** Whether a line is the ad's own text, which may speak of anything. */
function isDescribed(line: string, described: string[]): boolean {
  const seen = fold(line);
  if (described.some((own) => own === seen || (seen.length >= MIN_OVERLAP && own.includes(seen)))) return true;
  const rest = described.reduce((text, own) => (own.length >= MIN_OVERLAP ? text.replaceAll(own, '') : text), seen);
  return rest !== seen && !claimOf(rest);
}

/** Whether the text is on the card of another ad: in a small element with a link to one, or under "Similar jobs". */
function isOnCard(layout: Layout, { position, claim }: Line, url: string): boolean {
  const { heading, boxes } = layout;
  const leadsToOtherAd = (box: Box): boolean => {
    const link = linkOf(hrefOf(box), url);
    if (!link || link.pathname === '/' || identityOf(link.href) === identityOf(url)) return false;
    if (LIST_PATH.test(link.pathname)) return /\d{2}/.test(link.search);
    const isSibling = new URL('.', link).href === URL.parse('.', url)?.href;
    return isSibling || JOB_WORDS.test(link.pathname) || /\d{2}/.test(link.pathname);
  };
  let box = layout.boxAt(position);
  for (let depth = 0; box && depth < MAX_CARD_DEPTH; depth++, box = box.parent) {
    const { start, end, name } = box;
    if (/^(?:html|body|main)$/.test(name) || (heading && start <= heading.start && heading.end <= end)) break;
    if (OTHER_ADS_NAME.test(namesOf(box))) return true;
    if (layout.textOf(box).length > MAX_CARD_LENGTH) continue;
    const inside = layout.inside(box);
    const links = inside.filter(leadsToOtherAd);
    const isTitled = inside.some((title) => /^h[2-6]$/.test(title.name) && title.end <= position);
    const isCard = /^(?:li|article|tr|a)$/.test(name) || CARD_NAME.test(namesOf(box));
    // A banner may offer a link to other ads, but after its sentence.
    if (links.some((link) => (isCard && (claim !== 'job' || isTitled)) || link.start <= position)) return true;
  }
  const above = boxes.findLast(({ name, end }) => /^h[1-4]$/.test(name) && end <= position);
  return above !== undefined && above !== heading && OTHER_ADS.test(fold(layout.textOf(above)));
}

/** As "The position of CEO has been filled" does, on the page of a baker. */
function namesAnotherJob({ text }: Line, title: string): boolean {
  const found = JOB_IS_CLOSED.exec(foldSentence(text));
  if (!found?.groups?.name || /^(?:this|dies|ce|quest)/.test(found[0])) return false;
  const words = found.groups.name.replace(/^als /, '').match(/\p{L}{3,}/gu) ?? [];
  const known = foldSentence(title);
  return words.length > 0 && !words.some((word) => known.includes(word.slice(0, STEM_LENGTH)) || JOB_WORDS.test(word));
}

function isAboutThisJob(outline: Outline, line: Line, { url, isAd, title }: BannerContext): boolean {
  if (title && namesAnotherJob(line, title)) return false;
  const layout = layoutOf(outline);
  const { claim, position } = line;
  const box = layout.boxAt(position);
  if (claim !== 'job' && box?.isChrome) return false;
  // A visitor can report an ad with the same words.
  const isChoice = (control?: Box): boolean =>
    /^(?:label|button)$/.test(control?.name ?? '') && control?.attributes.disabled === undefined;
  if (isChoice(box) || isChoice(box?.parent)) return false;
  if (claim === 'bare') {
    const { heading } = layout;
    const lineStart = outline.visibleText.lastIndexOf(LINE_END, position);
    if (!isAd || (heading && layout.textOf({ start: heading.end, end: lineStart }).length > NEAR_HEADING)) return false;
  } else if (claim !== 'job' && !isAd && !/besetzt|pourvu/i.test(line.text)) {
    if (!JOB_WORDS.test(`${url} ${outline.title} ${layout.content()}`)) return false;
  }
  return !isOnCard(layout, line, url);
}

/** The visible line that says that this job is filled, expired, withdrawn or closed. */
export function findBanner(outline: Outline, context: BannerContext): string | undefined {
  let described: string[] | undefined;
  for (const line of claimsIn(outline.visibleText, context.text)) {
    // This spares most pages with a stray phrase their layout.
    const { claim, position } = line;
    if (claim !== 'job' && outline.margins.some(({ start, end }) => start <= position && position < end)) continue;
    described ??= [...claimsIn(context.descriptions().map(readText).join('\n').replaceAll('\n', LINE_END))].map(
      ({ text }) => fold(text),
    );
    if (!isDescribed(line.text, described) && isAboutThisJob(outline, line, context)) return line.text;
  }
  return undefined;
}
