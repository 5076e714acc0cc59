import { Tokenizer } from 'htmlparser2';

/** Positions are offsets into the markup. No entity is decoded. */
export interface MarkupHandler {
  /** Comes before its tag's `open`. */
  attribute?(name: string, value: string): void;
  open(name: string, tagStart: number, contentStart: number, selfClosing: boolean): void;
  close(name: string, tagStart: number): void;
  text(start: number, end: number): void;
  cdata?(start: number, end: number): void;
}

const NAME_SLOTS = 128;

function ignore(): void {}

/** Markup has few names, many times over. Knowing one again costs less than to cut it out, lower it and hash it. */
function nameReader(markup: string): (start: number, end: number) => string {
  const recent = new Array<string>(NAME_SLOTS).fill('');
  return (start, end) => {
    const slot = (31 * markup.charCodeAt(start) + 7 * markup.charCodeAt(end - 1) + end - start) % NAME_SLOTS;
    let name = recent[slot] ?? '';
    if (name.length !== end - start || !markup.startsWith(name, start)) {
      name = markup.slice(start, end).toLowerCase();
      recent[slot] = name;
    }
    return name;
  };
}

/**
 * Reports tags as they are written, with names in lower case, and builds no tree. htmlparser2's own Parser is not
 * used: it drops stray end tags, which break lines here, and its stack costs quadratic time on deep nesting.
 */
export function scanMarkup(markup: string, handler: MarkupHandler, xmlMode = false): void {
  const nameAt = nameReader(markup);
  let tag = '';
  let tagStart = 0;
  let attribute = '';
  let value = '';
  const tokenizer = new Tokenizer(
    { xmlMode, decodeEntities: false },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        tagStart = start - '<'.length;
      },
      onattribname(start, end) {
        attribute = nameAt(start, end);
        value = '';
      },
      onattribdata(start, end) {
        value += markup.slice(start, end);
      },
      onattribend: () => handler.attribute?.(attribute, value),
      onopentagend: (end) => handler.open(tag, tagStart, end + 1, false),
      onselfclosingtag: (end) => handler.open(tag, tagStart, end + 1, true),
      onclosetag: (start, end) => handler.close(nameAt(start, end), start - '</'.length),
      ontext(start, end) {
        // The rest of a tag that the input cuts off comes with no start.
        if (start >= 0) handler.text(start, end);
      },
      oncdata: (start, end, offset) => handler.cdata?.(start, end - offset),
      onattribentity: ignore,
      ontextentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(markup);
  tokenizer.end();
}
