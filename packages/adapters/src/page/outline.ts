import { scanMarkup } from '../markup/scan.js';
import { separatorOf } from '../values/text.js';

/** An element that microdata can use. Its children are the nearest such elements inside it. */
export interface MarkedElement {
  name: string;
  attributes: Attributes;
  children: MarkedElement[];
  /** The offsets of its content in the page. */
  start: number;
  end: number;
}

/** A visible element. */
export interface SeenElement {
  name: string;
  attributes: Attributes;
  parent?: SeenElement;
  /** The offsets of its text in the visible text. */
  start: number;
  end: number;
}

/** What one pass over a page keeps of it. Entities are not decoded yet. */
export interface Outline {
  html: string;
  language?: string;
  title?: string;
  jsonLd: string[];
  /** The `href` of each `hreflang` alternate. */
  alternates: string[];
  /** Elements with `itemscope` or `itemtype`, in order. */
  items: MarkedElement[];
  byId: Map<string, MarkedElement>;
  /** What a visitor sees, with `LINE_END` between lines. */
  visibleText: string;
  /** Where menus, sidebars and footers are in the visible text, as far as their tags say. */
  margins: { start: number; end: number }[];
  hasScripts: boolean;
}

type Attributes = Record<string, string | undefined>;

/** What an element's name implies, looked up once for each tag, and how many of that name are open. */
interface Kind {
  name: string;
  separator: string;
  isVoid: boolean;
  isUnseen: boolean;
  isMargin: boolean;
  endedBy: ReadonlySet<string> | undefined;
  open: number;
}

interface OpenElement {
  kind: Kind;
  hidden: boolean;
  /** Itself if it is marked, else its nearest marked ancestor. */
  holder: MarkedElement | undefined;
  marked: boolean;
  isJsonLd: boolean;
  seen: SeenElement | undefined;
  textStart: number;
}

const names = (list: string): Set<string> => new Set(list.split(' '));

const KEPT_ATTRIBUTES = names(
  'itemscope itemtype itemprop itemref id content datetime value href hreflang type lang xml:lang open',
);
export const MARGINS = names('nav footer aside menu dialog');
const VOID = names('area base br col embed hr img input link meta param source track wbr');
const UNSEEN = names('script style template title noscript noframes noembed iframe textarea select datalist svg');
const ENDS_PARAGRAPH = names(
  'address article aside blockquote dd div dl dt figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table td th tr ul',
);
/** Elements whose end tag may be left out, and the start tags that then end them. */
const ENDED_BY = new Map([
  ['p', ENDS_PARAGRAPH],
  ['li', names('li')],
  ['dt', names('dt dd')],
  ['dd', names('dt dd')],
  ['td', names('td th tr')],
  ['th', names('td th tr')],
  ['tr', names('tr')],
]);
const JSON_LD_TYPE = /^\s*application\/ld(?:\+|&#x2b;|&#43;|&plus;)json\s*(?:;|$)/i;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|ng-hide|modal)(?:\s|$)/;
/** As in `hidden md:block`, which hides only on small screens, and `modal show`. */
const SHOWING_CLASS =
  /(?::|\bd-\w\w-)(?:block|flex|grid|inline)|\bmodal\s(?:.{0,100}\s)?(?:show|in|(?:is-)?(?:open|active))(?:\s|$)/;

function hides(attribute: string, value: string): boolean {
  switch (attribute) {
    case 'class':
      return HIDING_CLASS.test(value) && !SHOWING_CLASS.test(value);
    case 'style':
      return HIDING_STYLE.test(value);
    case 'aria-hidden':
      return value === 'true';
    default:
      return attribute === 'hidden';
  }
}

/** Tracks open elements as a browser would in the common cases, in time that does not grow with their depth. */
class Outliner {
  readonly outline: Outline;
  private readonly stack: OpenElement[] = [];
  private readonly kinds = new Map<string, Kind>();
  private attributes: Attributes | undefined;
  private hiding = false;

  constructor(
    private readonly html: string,
    private readonly seen?: SeenElement[],
  ) {
    const found = { jsonLd: [], alternates: [], margins: [], items: [], byId: new Map(), hasScripts: false };
    this.outline = { html, visibleText: '', ...found };
  }

  attribute(name: string, value: string): void {
    this.hiding ||= hides(name, value);
    if (!this.seen && !KEPT_ATTRIBUTES.has(name)) return;
    this.attributes ??= {};
    this.attributes[name] ??= value;
  }

  open(name: string, tagStart: number, contentStart: number, selfClosing: boolean): void {
    while (this.stack.at(-1)?.kind.endedBy?.has(name)) this.pop(tagStart);
    const kind = this.kindOf(name);
    const { outline, attributes } = this;
    const parent = this.stack.at(-1);
    const hidden =
      parent?.hidden || this.hiding || kind.isUnseen || (name === 'dialog' && attributes?.open === undefined);
    this.attributes = undefined;
    this.hiding = false;

    if (!hidden) outline.visibleText += kind.separator;
    if (name === 'html') outline.language ??= attributes?.lang ?? attributes?.['xml:lang'];
    if (name === 'link' && attributes?.hreflang && attributes.href) outline.alternates.push(attributes.href);
    outline.hasScripts ||= name === 'script';

    const seen = hidden ? undefined : this.see(name, attributes, parent?.seen);
    const element = attributes && this.mark(name, attributes, contentStart);
    if (element) parent?.holder?.children.push(element);
    // Only in SVG does a slash end an element.
    if (kind.isVoid || (selfClosing && (name === 'svg' || this.kindOf('svg').open > 0))) return;
    const isJsonLd = name === 'script' && JSON_LD_TYPE.test(attributes?.type ?? '');
    this.stack.push({
      kind,
      hidden,
      holder: element ?? parent?.holder,
      marked: element !== undefined,
      isJsonLd,
      seen,
      textStart: outline.visibleText.length,
    });
    kind.open++;
  }

  close(name: string, tagStart: number): void {
    const wasHidden = this.stack.at(-1)?.hidden;
    const kind = this.kindOf(name);
    if (kind.open > 0) while (this.pop(tagStart) !== kind);
    if (!wasHidden) this.outline.visibleText += kind.separator;
  }

  text(start: number, end: number): void {
    const parent = this.stack.at(-1);
    if (!parent?.hidden) this.outline.visibleText += this.html.slice(start, end);
    else if (parent.isJsonLd) this.outline.jsonLd.push(this.html.slice(start, end));
    else if (parent.kind.name === 'title') this.outline.title ??= this.html.slice(start, end);
  }

  finish(): Outline {
    while (this.pop(this.html.length));
    return this.outline;
  }

  private see(name: string, attributes: Attributes | undefined, parent?: SeenElement): SeenElement | undefined {
    if (!this.seen) return undefined;
    const start = this.outline.visibleText.length;
    const element = { name, attributes: attributes ?? {}, parent, start, end: start };
    this.seen.push(element);
    return element;
  }

  private mark(name: string, attributes: Attributes, start: number): MarkedElement | undefined {
    const { itemscope = attributes.itemtype, itemprop, id } = attributes;
    if ((itemscope ?? itemprop ?? id) === undefined || this.kindOf('template').open > 0) return undefined;
    const element = { name, attributes, children: [], start, end: start };
    if (itemscope !== undefined) this.outline.items.push(element);
    if (id && !this.outline.byId.has(id)) this.outline.byId.set(id, element);
    return element;
  }

  private kindOf(name: string): Kind {
    let kind = this.kinds.get(name);
    if (!kind) {
      const traits = { isVoid: VOID.has(name), isUnseen: UNSEEN.has(name), isMargin: MARGINS.has(name) };
      kind = { name, separator: separatorOf(name), endedBy: ENDED_BY.get(name), open: 0, ...traits };
      this.kinds.set(name, kind);
    }
    return kind;
  }

  private pop(end: number): Kind | undefined {
    const element = this.stack.pop();
    if (!element) return undefined;
    if (element.marked && element.holder) element.holder.end = end;
    const textEnd = this.outline.visibleText.length;
    if (element.seen) element.seen.end = textEnd;
    if (element.kind.isMargin) this.outline.margins.push({ start: element.textStart, end: textEnd });
    element.kind.open--;
    return element.kind;
  }
}

/** Given a list, it also adds every visible element to it, in order. */
export function outlinePage(page: string, seen?: SeenElement[]): Outline {
  const html = page.replaceAll('\0', '');
  const outliner = new Outliner(html, seen);
  scanMarkup(html, outliner);
  return outliner.finish();
}
