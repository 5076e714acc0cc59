import { decodeHTMLAttribute } from 'entities';
import { LINE_END, readLine } from '../values/text.js';
import { fold, wordsPattern } from '../values/words.js';
import { MARGINS, type Outline, outlinePage, type SeenElement } from './outline.js';

/** A visible element, with its place on the page. */
export interface Box extends Omit<SeenElement, 'parent'> {
  parent?: Box;
  /** It is part of what surrounds every page of a site: a menu, a footer, a sidebar, a cookie notice. */
  isChrome: boolean;
  /** It is, or is in, a `main` or an `article`. */
  isContent: boolean;
  depth: number;
  /** Its place among the page's boxes. */
  index: number;
}

const CHROME_ROLES = /^(?:navigation|banner|contentinfo|complementary|menu|menubar|search|dialog|alertdialog)$/;
const CHROME_NAMES =
  /(?:^|\s)(?:(?:site|page|main|global|top|primary)[-_]?)?(?:footer|nav|navbar|navigation|menu|sidebar|breadcrumbs?)(?:[-_]*(?:wrapper|container|bar|links|bottom))?(?:\s|$)|cookie|consent|onetrust|usercentrics|didomi|gdpr|newsletter/i;
const LOGO_NAMES = /(?:^|[\s_-])(?:logo|brand|site[-_]?(?:title|name))(?:\s|$)/i;
const HOME_LINK = /^(?:https?:\/\/[^/]+\/?|\/(?:[a-z]{2}\/?)?)$/i;
const COOKIES = /cookie|traceur/gi;
const CONSENT =
  wordsPattern(`ok(?:ay)?, accept(?:er)?, agree, allow, got it, reject, decline, akzeptieren, zustimmen, einverstanden,
  verstanden, ablehnen, j'accepte, refuser, compris, accett[ao], rifiuta, capito`);
const MAX_COOKIE_MENTIONS = 20;
const MAX_NOTICE_DEPTH = 5;
const MAX_NOTICE_LENGTH = 1_500;
/** A notice comes to its subject at once, and an ad that stands above one does not. */
const MAX_NOTICE_LEAD = 150;

export function namesOf({ attributes }: Pick<Box, 'attributes'>): string {
  return `${attributes.id ?? ''} ${attributes.class ?? ''}`;
}

/** Where things stand on a page. It takes a second pass, so it is made only for pages that raise a question. */
export class Layout {
  readonly boxes: Box[] = [];
  /** The page's own heading: the first `h1` that is not a logo. */
  readonly heading: Box | undefined;
  /** The first `h1`, if it is the site's name. */
  readonly logo: Box | undefined;
  private readonly text: string;

  constructor({ html }: Pick<Outline, 'html'>) {
    const seen: SeenElement[] = [];
    this.text = outlinePage(html, seen).visibleText;
    const boxOf = new Map<SeenElement | undefined, Box>();
    // An element around the content is no chrome, whatever its class says, as in `<body class="cookies-set">`.
    const wrappers = new Set<SeenElement>();
    for (const element of seen.filter(({ name }) => name === 'main' || name === 'h1')) {
      for (let up = element.parent; up && !wrappers.has(up); up = up.parent) wrappers.add(up);
    }
    for (const [index, element] of seen.entries()) {
      const { name, attributes } = element;
      const parent = boxOf.get(element.parent);
      const isChrome =
        parent?.isChrome ||
        MARGINS.has(name) ||
        CHROME_ROLES.test(attributes.role ?? '') ||
        (!wrappers.has(element) &&
          !/^(?:html|body|main)$/.test(name) &&
          (CHROME_NAMES.test(namesOf(element)) || (name === 'header' && !parent?.isContent)));
      const isContent = parent?.isContent || name === 'main' || name === 'article' || attributes.role === 'main';
      const { start, end } = element;
      const depth = (parent?.depth ?? 0) + 1;
      const box = { name, attributes, start, end, parent, isChrome, isContent, depth, index };
      boxOf.set(element, box);
      this.boxes.push(box);
    }
    this.logo = this.boxes.find(({ name }) => name === 'h1');
    if (this.logo && !this.isLogo(this.logo)) this.logo = undefined;
    for (const box of this.cookieNotices().concat(this.logo ?? [])) {
      for (const part of this.inside(box)) part.isChrome = true;
    }
    const headings = this.boxes.filter((box) => box.name === 'h1' && !box.isChrome && this.textOf(box));
    this.heading = headings.find((box) => box.isContent) ?? headings[0];
  }

  /** Those that no name gives away: small elements that speak of cookies and have a button to agree. */
  private cookieNotices(): Box[] {
    const agrees = (box: Box): boolean => /^(?:a|button)$/.test(box.name) && CONSENT.test(fold(this.textOf(box)));
    return [...this.text.matchAll(COOKIES)].slice(0, MAX_COOKIE_MENTIONS).flatMap(({ index }) => {
      let box = this.boxAt(index);
      for (let up = 0; box && up < MAX_NOTICE_DEPTH; up++, box = box.parent) {
        if (box.isChrome || /^(?:html|body|main)$/.test(box.name)) break;
        if (this.textOf({ start: box.start, end: index }).length > MAX_NOTICE_LEAD) break;
        if (this.textOf(box).length > MAX_NOTICE_LENGTH) break;
        if (this.inside(box).some(agrees)) return box;
      }
      return [];
    });
  }

  private isLogo(box: Box): boolean {
    if (box.isContent) return false;
    const isHomeLink = (link: Box | undefined): boolean =>
      link !== undefined && HOME_LINK.test(hrefOf(link) ?? '') && this.textOf(link) === this.textOf(box);
    return LOGO_NAMES.test(namesOf(box)) || isHomeLink(box.parent) || isHomeLink(this.boxes[box.index + 1]);
  }

  /** A stretch of what a visitor sees, as one line. */
  textOf({ start, end }: Pick<Box, 'start' | 'end'>): string {
    return readLine(this.text.slice(start, end).replaceAll(LINE_END, ' ')) ?? '';
  }

  /** What a visitor sees apart from the chrome. */
  content(): string {
    const parts: string[] = [];
    let start = 0;
    for (const box of this.boxes.filter(({ isChrome, parent }) => isChrome && !parent?.isChrome)) {
      parts.push(this.textOf({ start, end: box.start }));
      start = box.end;
    }
    return [...parts, this.textOf({ start, end: this.text.length })].filter(Boolean).join(' ');
  }

  /** An element and all that is in it. */
  inside({ index, depth }: Box): Box[] {
    let end = index + 1;
    while ((this.boxes[end]?.depth ?? 0) > depth) end++;
    return this.boxes.slice(index, end);
  }

  /** The innermost element around a position in the visible text. */
  boxAt(position: number): Box | undefined {
    let [low, high] = [0, this.boxes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.boxes[middle]?.start ?? 0) <= position) low = middle + 1;
      else high = middle;
    }
    let box = this.boxes[low - 1];
    while (box && box.end <= position) box = box.parent;
    return box;
  }
}

export function hrefOf({ name, attributes }: Box): string | undefined {
  return name === 'a' && attributes.href ? decodeHTMLAttribute(attributes.href) : undefined;
}

const layouts = new WeakMap<Outline, Layout>();

export function layoutOf(outline: Outline): Layout {
  const layout = layouts.get(outline) ?? new Layout(outline);
  layouts.set(outline, layout);
  return layout;
}
