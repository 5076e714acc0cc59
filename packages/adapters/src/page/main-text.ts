/// <reference lib="dom" />
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom/worker';
import { LINE_END, readLine } from '../values/text.js';
import { anyOf, fold, wordsPattern } from '../values/words.js';
import { OTHER_ADS } from './job-words.js';
import { type Box, type Layout, layoutOf, namesOf } from './layout.js';
import type { Outline } from './outline.js';

export interface MainText {
  title: string;
  lines: string[];
}

interface Line {
  text: string;
  start: number;
  box: Box | undefined;
}

/** Far above any ad. Readability's time grows faster than its input. */
const MAX_LINES = 2_000;
const MAX_DEPTH = 32;
const MAX_TITLE_LENGTH = 200;
const MIN_TEXT_LENGTH = 30;
/** A page with this many lines of links, and more of them than of text, is a list. */
const MIN_LIST_LINKS = 3;
const BETWEEN_TITLE_PARTS = / [|·•»–—-] | :: /;
const NAMES_NO_JOB = new RegExp(
  `^${anyOf(`(?:our |open |current |all |offene |aktuelle |unsere |nos )?(?:jobs?|careers?|positions|openings|vacancies|karriere|stellen|stellenangebote?|stelleninserat|carrieres?|emplois?|offres?(?: d'emploi)?)(?: (?:at|bei|chez) .*| (?:details?|description|portal))?,
    join (?:us|(?:our|the) team), work (?:with us|at .*), we(?:'re| are) hiring, werden? (?:sie )?teil .*, arbeiten bei .*,
    (?:nous )?rejo(?:ignez|indre)(?:-nous| notre equipe)?, unisciti a.*, lavora con noi, home, welcome, willkommen, loading`)}\\W*$`,
);
const NOTHING_HERE =
  wordsPattern(`404, not found, (?:could not|couldn't|cannot|can't) (?:be )?f(?:ou|i)nd, does(?: not|n't) exist,
  no longer (?:available|exists), nicht gefunden, existiert nicht, nicht mehr verfugbar, introuvable, n'existe pas, non trovat[ao],
  enable javascript, javascript (?:is )?required, an error (?:has )?occurred`);
const MAX_NOTICE_LENGTH = 300;
const SMALL_PRINT =
  /^(?:©|\(c\) \d|copyright (?:©|\d))|all rights reserved|alle rechte vorbehalten|tous droits reserves|(?:we|site|website) uses? cookies|(?:verwende[tn]|nutz(?:t|en)) cookies|utilis\w+ des cookies|utilizza i cookie|\b(?:impressum|imprint|mentions legales|note legali)$|^(?=.*\bcookies?\b).*\b(?:web ?site|webseite|sito|browser|device|navigat\w+|consent\w*|agree|einwillig\w+|traceurs)\b/;

const SECTION_NAME = wordsPattern(
  'about, tasks, responsibilities, requirements, your, we, uber, aufgaben, profil, ihre?, deine?, wir, missions?, vos, votre, nous, siamo, requisiti',
);

const isHeading = (box: Box | undefined): boolean => /^h[1-4]$/.test(box?.name ?? '');
const contains = (outer: Box, position: number): boolean => outer.start <= position && position < outer.end;

/** A heading that the page's title repeats, else its `h1`, else the title without the site's name, else the heading below a logo. */
function findTitle(outline: Outline, layout: Layout): { title: string; end?: number } | undefined {
  const shared = layout.boxes.find(({ attributes }) => attributes.property === 'og:title')?.attributes.content;
  const titles = [shared, outline.title].flatMap((title) => readLine(title) ?? []);
  const namesJob = (text: string): boolean =>
    text !== '' && text.length <= MAX_TITLE_LENGTH && !NAMES_NO_JOB.test(fold(text));
  const headings = layout.boxes
    .filter((box) => isHeading(box) && !box.isChrome)
    .slice(0, MAX_DEPTH)
    .map((box) => ({ box, title: layout.textOf(box), end: box.end }))
    .filter(({ title }) => namesJob(title));
  const isPart = (text: string, title: string): boolean => title.split(BETWEEN_TITLE_PARTS).includes(text);
  const own = headings.find(({ box }) => box === layout.heading);
  const repeated = headings.filter(({ title }) => titles.some((whole) => whole === title || isPart(title, whole)));
  // A logo may be the `h1`, above the content that holds the job's name.
  const heading = own?.box.isContent
    ? own
    : (repeated.find(({ box }) => box.isContent) ??
      repeated.find(({ title }) => titles.some((whole) => whole.startsWith(title))) ??
      own ??
      repeated[0]);
  const site = layout.logo && layout.textOf(layout.logo);
  const title = titles.flatMap((whole) => whole.split(/ [|·•»] | :: /)).find((part) => namesJob(part) && part !== site);
  const [first] = headings;
  const belowLogo = site && first && !SECTION_NAME.test(fold(first.title)) ? first : undefined;
  return heading ?? (title ? { title } : belowLogo);
}

/** The lines outside the chrome, parted into text and mere links or controls. */
function linesOf(outline: Outline, layout: Layout, titleEnd: number): { lines: Line[]; links: Line[] } {
  const isControl = new Set<Box | undefined>();
  for (const box of layout.boxes) {
    // Some sites put the whole page into a form.
    const isForm = box.name === 'form' && box.start > titleEnd;
    const isLink = box.name === 'a' && !/^(?:mailto:|tel:|$)/.test(box.attributes.href ?? '');
    if (isForm || isLink || /^(?:button|label)$/.test(box.name) || isControl.has(box.parent)) isControl.add(box);
  }
  const found: ReturnType<typeof linesOf> = { lines: [], links: [] };
  for (const { 0: raw, index } of outline.visibleText.matchAll(new RegExp(`[^${LINE_END}]+`, 'g'))) {
    const trimmed = raw.trim();
    const start = index + raw.length - raw.trimStart().length;
    const box = trimmed ? layout.boxAt(start) : undefined;
    const text = box?.isChrome ? undefined : readLine(trimmed);
    if (!text || (text.length <= MAX_NOTICE_LENGTH && SMALL_PRINT.test(fold(text)))) continue;
    const places = [start, start + (trimmed.length >> 2), start + trimmed.length - 1];
    const linked = places.filter((place) => isControl.has(layout.boxAt(place))).length;
    (isControl.has(box) && linked > 1 ? found.links : found.lines).push({ text, start, box });
    if (found.lines.length === MAX_LINES) break;
  }
  return found;
}

/** The lines that Readability takes for the article. It sees each as a paragraph, as it thinks little of bullets. */
function findArticle(lines: Line[]): Line[] {
  const { document } = parseHTML('<html><head></head><body></body></html>');
  const create = (name: string): Element => document.createElement(name);
  const containers = new Map<Box, Element>();
  const containerOf = (box: Box | undefined): Element => {
    if (!box || /^(?:html|body)$/.test(box.name)) return document.body;
    const known = containers.get(box);
    if (known) return known;
    if (!/^(?:div|section|article|main|td)$/.test(box.name)) return containerOf(box.parent);
    const element = create(box.name === 'article' ? 'article' : 'section');
    element.setAttribute('class', namesOf(box));
    containerOf(box.parent).append(element);
    containers.set(box, element);
    return element;
  };
  for (const [index, line] of lines.entries()) {
    let { box } = line;
    while (box && box.depth > MAX_DEPTH) box = box.parent;
    const paragraph = create('p');
    paragraph.setAttribute('data-line', String(index));
    paragraph.textContent = line.text;
    containerOf(box).append(paragraph);
  }
  const serializer = (article: Node): Line[] =>
    Array.from((article as Element).querySelectorAll('[data-line]')).flatMap(
      (kept) => lines[Number(kept.getAttribute('data-line'))] ?? [],
    );
  return new Readability(document, { charThreshold: 1, disableJSONLD: true, serializer }).parse()?.content ?? [];
}

/**
 * The title and main text of a page without markup. Readability finds where the text is. All from the title to the end
 * of that element is then taken, since an ad's short sections score too low for it to keep.
 */
export function readMainText(outline: Outline): MainText | undefined {
  const layout = layoutOf(outline);
  const found = findTitle(outline, layout);
  if (!found) return undefined;
  const from = found.end ?? 0;
  const page = linesOf(outline, layout, found.end ?? Infinity);
  const others = page.lines.find(
    ({ text, start, box }) => start > from && isHeading(box) && OTHER_ADS.test(fold(text)),
  );
  const isOwn = ({ start }: Line): boolean => start >= from && start < (others?.start ?? Infinity);
  const candidates = page.lines.filter(isOwn);
  const article = findArticle(candidates);
  const [first, last] = [article[0], article.at(-1)];
  if (!first || !last) return undefined;

  let around = first.box;
  while (around && !(contains(around, last.start) && /^(?:div|section|article|main|td|body)$/.test(around.name))) {
    around = around.parent;
  }
  while (around?.parent?.isContent) around = around.parent;
  const start = found.end ?? (around?.isContent ? around.start : first.start);
  const end = around && around.name !== 'body' ? around.end : last.start + 1;
  const isWithin = (line: Line): boolean => isOwn(line) && line.start >= start && line.start < end;
  const lines = candidates.filter(isWithin).map(({ text }) => text);
  const text = lines.join(' ');
  const links = page.links.filter(isOwn);
  const isList = links.length >= MIN_LIST_LINKS && links.map((link) => link.text).join(' ').length * 2 > text.length;
  const isNotice = NOTHING_HERE.test(fold(text.length > MAX_NOTICE_LENGTH ? found.title : `${found.title} ${text}`));
  return text.length < MIN_TEXT_LENGTH || isList || isNotice ? undefined : { title: found.title, lines };
}
