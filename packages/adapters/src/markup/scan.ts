import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

/** Positions are offsets into the markup. No entity is decoded. */
export interface MarkupHandler {
  /** Comes before its tag's `open`. */
  attribute?(name: string, value: string): void;
  open(name: string, tagStart: number, contentStart: number, selfClosing: boolean): void;
  close(name: string, tagStart: number): void;
  text(start: number, end: number): void;
  cdata?(start: number, end: number): void;
}

const NAME_SLOTS = 256;
/** V8 keeps a longer slice as a view of its whole page, which must not be held. */
const MAX_RECENT_LENGTH = 12;
/** Markup has few names, many times over. Knowing one again costs less than to cut it out, lower it and hash it. */
const recentNames = new Array<string>(NAME_SLOTS).fill('');

function nameAt(markup: string, start: number, end: number): string {
  const slot = (31 * markup.charCodeAt(start) + 7 * markup.charCodeAt(end - 1) + end - start) % NAME_SLOTS;
  const recent = recentNames[slot] ?? '';
  let same = recent.length === end - start;
  for (let at = 0; same && at < recent.length; at++) same = recent.charCodeAt(at) === markup.charCodeAt(start + at);
  if (same) return recent;
  const name = markup.slice(start, end).toLowerCase();
  if (name.length <= MAX_RECENT_LENGTH) recentNames[slot] = name;
  return name;
}

/** A class, so that the tokenizer meets the same functions on every page. */
class Callbacks implements TokenizerCallbacks {
  private tag = '';
  private tagStart = 0;
  private attribute = '';
  private value = '';

  constructor(
    private readonly markup: string,
    private readonly handler: MarkupHandler,
  ) {}

  onopentagname(start: number, end: number): void {
    this.tag = nameAt(this.markup, start, end);
    this.tagStart = start - '<'.length;
  }
  onattribname(start: number, end: number): void {
    this.attribute = nameAt(this.markup, start, end);
    this.value = '';
  }
  onattribdata(start: number, end: number): void {
    this.value += this.markup.slice(start, end);
  }
  onattribend(): void {
    this.handler.attribute?.(this.attribute, this.value);
  }
  onopentagend(end: number): void {
    this.handler.open(this.tag, this.tagStart, end + 1, false);
  }
  onselfclosingtag(end: number): void {
    this.handler.open(this.tag, this.tagStart, end + 1, true);
  }
  onclosetag(start: number, end: number): void {
    this.handler.close(nameAt(this.markup, start, end), start - '</'.length);
  }
  ontext(start: number, end: number): void {
    // The rest of a tag that the input cuts off comes with no start.
    if (start >= 0) this.handler.text(start, end);
  }
  oncdata(start: number, end: number, offset: number): void {
    this.handler.cdata?.(start, end - offset);
  }
  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}

/**
 * Reports tags as they are written, with names in lower case, and builds no tree. htmlparser2's own Parser is not
 * used: it drops stray end tags, which break lines here, and its stack costs quadratic time on deep nesting.
 */
export function scanMarkup(markup: string, handler: MarkupHandler, xmlMode = false): void {
  const tokenizer = new Tokenizer({ xmlMode, decodeEntities: false }, new Callbacks(markup, handler));
  tokenizer.write(markup);
  tokenizer.end();
}
