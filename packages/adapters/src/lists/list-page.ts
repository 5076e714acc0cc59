import { decodeHTMLAttribute } from 'entities';
import type { SourceResponse } from '../adapter.js';
import { scanMarkup } from '../markup/scan.js';
import { type Box, hrefOf, layoutOf, namesOf } from '../page/layout.js';
import { findObstacle, isWall } from '../page/obstacles.js';
import { type Outline, outlinePage } from '../page/outline.js';
import { MAX_PAGE_LENGTH, PAGE_TOO_LARGE } from '../page/read-job-page.js';
import { wallAt } from '../page/redirects.js';
import { expectSuccess, fail, textOf } from '../responses.js';
import { linkOf } from '../urls.js';
import { LINE_END, readLine } from '../values/text.js';
import { anyOf, fold, wordsPattern } from '../values/words.js';

export interface PageLink {
  url: URL;
  /** It stands in a menu or a footer, and nowhere else. */
  isChrome: boolean;
  /** It leads to another page of this list. */
  isPaging: boolean;
  /** That page comes after this one, and so has other ads. */
  isNext: boolean;
}

/** A page that lists ads. */
export interface ListPage {
  url: string;
  outline: Outline;
  links: PageLink[];
  /** It has a button for more, which only a script can press. */
  hasMore: boolean;
  /** It shows next to nothing, unless a script fills it. */
  isShell: boolean;
  /** It ends in the middle of its markup, as when the server failed while sending it. */
  isCutOff: boolean;
}

interface Control {
  name: string;
  attributes: Record<string, string>;
  text: string;
}

const MAX_LABEL_LENGTH = 200;
const MAX_COUNT_LINE_LENGTH = 80;
const NEXT_LABEL = new RegExp(
  `^\\W*${anyOf(`next(?: page)?, older(?: \\w+)?, weiter, nachste(?: seite)?, (?:page )?suivante?, (?:pagina )?successiva, avanti, siguiente,
    volgende, (?:load|show|view|see) more(?: jobs| results| positions)?, more (?:jobs|results), (?:mehr|weitere)(?: \\w+)? (?:laden|anzeigen),
    (?:voir|afficher|charger) plus(?: d'offres)?, (?:carica|mostra) altr[ioe], [›»>→]`)}\\W*$`,
);
const NEXT_CLASS = /(?:^|\s)(?:pag\w+[-_]{1,2})?next(?:[-_]?(?:page|link))?(?:\s|$)/i;
/** What a script looks for to load further rows, on an element that need be no button. */
const LOADER_NAME = /(?:^|[\s_-])(?:load[-_]?more|infinite[-_]?scroll)(?:[\s_-]|$)/i;
const LOADER_TRIGGER = /revealed|intersect/;
const PAGE_OF = /\b(?:page|seite|pagina) (\d{1,4}) ?(?:of|von|sur|de|di|\/) ?(\d{1,4})\b/i;
const BETWEEN_WORDS = new RegExp(`(?:[\\s${LINE_END}]|&nbsp;)+`, 'g');
const PAGE_NUMBER = /^(?:page |seite )?\d{1,4}$/;
const PAGE_SELECT = /^(?:current|go[-_]?to)?[-_]?(?:page|seite)[-_]?(?:n[or]|num\w*|index|select\w*)?$/i;
const PAGING_ADDRESS =
  /[?&][^=&]*(?:page|paged|seite|offset|start|startrow|skip)(?:%5D|\])?=\d+(?:&|$)|\/(?:page|seite)[/-]?\d+(?:\.html)?\/?$/i;
const STATED_COUNT =
  /(?<![\d.,'])(\d{1,3}(?:[.,']\d{3})*|\d+) (?:open |offene |current |aktuelle )?(?:jobs|positions|openings|roles|vacancies|results|stellen\w*|ergebnisse|treffer|offres|postes|resultats|risultati|annunci|offerte|posizioni)\b|\d ?[-–] ?\d+ (?:of|von|sur|di) (\d+)/g;
const NO_OPENINGS =
  wordsPattern(`no (?:\\w+ ){0,2}(?:jobs|positions|openings|roles|vacancies), (?:don't|do not) have any (?:\\w+ ){0,2}(?:positions|openings|vacancies),
  keine (?:\\w+ ){0,2}(?:stellen\\w*|jobs|vakanzen), aucune? (?:offre|poste), pas d'offres?, nessuna (?:posizione|offerta)`);

/** Hidden ones too, as a list often keeps its further rows or tabs out of sight. */
function controlsIn(html: string): Control[] {
  const controls: Control[] = [];
  let attributes: Control['attributes'] = {};
  let current: Control | undefined;
  let selectsPage = false;
  scanMarkup(html, {
    attribute(name, value) {
      attributes[name] ??= value;
    },
    open(name) {
      if (/^(?:a|button|link|base)$/.test(name)) controls.push({ name, attributes, text: '' });
      else if (name === 'img' && current) current.text += attributes.alt ?? '';
      else if (name === 'input' && /^(?:submit|button)$/i.test(attributes.type ?? ''))
        controls.push({ name, attributes, text: attributes.value ?? '' });
      else if (name === 'select') selectsPage = PAGE_SELECT.test(attributes.name ?? attributes.id ?? '');
      else if (name === 'option' && PAGING_ADDRESS.test(decodeHTMLAttribute(attributes.value ?? '')))
        controls.push({ name: 'a', attributes: { href: attributes.value ?? '' }, text: '' });
      else if (name === 'option' && selectsPage) {
        current = { name, attributes, text: '' };
        controls.push(current);
      }
      if (name === 'a' || name === 'button') current = controls.at(-1);
      attributes = {};
    },
    close(name) {
      if (name === current?.name || name === 'select') current = undefined;
    },
    text(start, end) {
      if (current && current.text.length < MAX_LABEL_LENGTH)
        current.text += html.slice(start, end).replace(/\s+/g, ' ');
    },
  });
  return controls;
}

function isOff({ attributes }: Pick<Box, 'attributes'>): boolean {
  return 'disabled' in attributes || /disabled/.test(attributes.class ?? '') || attributes['aria-disabled'] === 'true';
}

function loadsMore(box: Box): boolean {
  const { attributes } = box;
  const isLoader = LOADER_NAME.test(namesOf(box)) && box.end > box.start;
  return (
    !isOff(box) &&
    (isLoader || Boolean(attributes['data-next-page']) || LOADER_TRIGGER.test(attributes['hx-trigger'] ?? ''))
  );
}

/** A whole page may leave out `</body>` and `</html>`, but not the ends of its containers. */
function isCutOff(html: string): boolean {
  if (/<\/(?:body|html)\s*>/i.test(html)) return false;
  const tags = html.match(/<\/?(?:div|main|section|table|[ou]l)(?=[\s>])/gi) ?? [];
  return 2 * tags.filter((tag) => tag[1] === '/').length < tags.length;
}

/** Throws a `SourceError` for a failure, or for a wall in front of the list. */
export function readListPage(asked: string, response: SourceResponse): ListPage {
  const moved = new URL(response.url);
  const wall = moved.pathname === new URL(asked).pathname ? undefined : wallAt(moved);
  if (wall) fail(wall);
  expectSuccess(response);
  const html = textOf(response, 'html');
  if (html.length > MAX_PAGE_LENGTH) fail(PAGE_TOO_LARGE);
  const outline = outlinePage(html);
  const obstacle = findObstacle(outline);
  if (obstacle && isWall(obstacle)) fail(obstacle);

  const { boxes } = layoutOf(outline);
  const [inChrome, inContent] = [true, false].map(
    (is) => new Set(boxes.filter((box) => box.isChrome === is).map(hrefOf)),
  );
  const controls = controlsIn(outline.html);
  const base =
    linkOf(controls.find(({ name }) => name === 'base')?.attributes.href, response.url)?.href ?? response.url;
  const page: ListPage = {
    url: response.url,
    outline,
    links: [],
    hasMore: boxes.some(loadsMore),
    isShell: obstacle !== undefined,
    isCutOff: isCutOff(html),
  };
  for (const { name, attributes, text } of controls) {
    const href = decodeHTMLAttribute(attributes.href ?? '');
    const url = /^#[^/!]*$/.test(href) ? undefined : linkOf(href, base);
    const labels = [text, attributes['aria-label'], attributes.title].map((label) => fold(readLine(label) ?? ''));
    const isNext = /\bnext\b/i.test(attributes.rel ?? '');
    const saysNext = labels.some((label) => NEXT_LABEL.test(label));
    if (!url) {
      page.hasMore ||= !isOff({ attributes }) && (saysNext || /^(?:page |seite )?2$/.test(labels[0] ?? ''));
    } else if (name === 'a' || isNext) {
      const address = url.pathname + url.search;
      // "See more" on a card leads to its ad, so words alone make no link a next page.
      const isNumbered = labels.some((label) => PAGE_NUMBER.test(label));
      const isNamedNext = NEXT_CLASS.test(attributes.class ?? '');
      const isPaging =
        isNext ||
        PAGING_ADDRESS.test(address) ||
        (saysNext ? continues(moved, url, labels) : (isNumbered || isNamedNext) && continues(moved, url, []));
      const leadsOn = (isNext || saysNext || isNamedNext) && !isOff({ attributes });
      page.links.push({
        url,
        isPaging,
        isNext: isPaging && leadsOn,
        isChrome: Boolean(inChrome?.has(href) && !inContent?.has(href)),
      });
    }
  }
  return page;
}

/** Whether an address can be a further page of a list: the same with another query, or with a small number. */
function continues(list: URL, link: URL, labels: string[]): boolean {
  const stemOf = ({ pathname }: URL): string => pathname.replace(/(?:[/_-]p?\d{1,3})?(?:\.html?)?\/?$/, '');
  if (/[?&]\w*id=/i.test(link.search)) return false;
  return stemOf(list) === stemOf(link) || labels.some((label) => /next|nachste|suivant|successiva/.test(label));
}

/** The largest number of ads that the page says there are. */
export function statedCount({ outline }: ListPage): number | undefined {
  const lines = outline.visibleText.split(LINE_END).filter((line) => /\d/.test(line));
  const counts = lines
    .map((line) => readLine(line) ?? '')
    .filter((line) => line.length <= MAX_COUNT_LINE_LENGTH)
    .flatMap((line) => [...fold(line).matchAll(STATED_COUNT)])
    .map(([, named, total]) => Number((named ?? total)?.replace(/\D/g, '')));
  return counts.length > 0 ? counts.reduce((a, b) => Math.max(a, b)) : undefined;
}

/** As in "Page 1 of 4". */
export function statedPlace({ outline }: ListPage): { page: number; pages: number } {
  const [, page = 0, pages = 0] = PAGE_OF.exec(outline.visibleText.replace(BETWEEN_WORDS, ' ')) ?? [];
  return { page: Number(page), pages: Number(pages) };
}

export function saysNoOpenings({ outline }: ListPage): boolean {
  return NO_OPENINGS.test(fold(layoutOf(outline).content()));
}
