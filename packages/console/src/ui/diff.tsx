import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { diffArrays } from 'diff';
import type { ComponentChildren } from 'preact';
import { formatCell } from './format.js';

/** The work grows with the square of the difference. Texts that differ by more are marked as a whole. */
const MAX_EDITS = 1_000;
/** Characters of unchanged text that stay on either side of a fold. */
const CONTEXT = 160;

/** Words, with numbers such as 82,000 in one piece, and what stands between them. */
const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}\p{M}]+(?:[.,'’]\p{N}+)*|\s+|./gsu) ?? [];

function unchanged(text: string): ComponentChildren {
  if (text.length <= 4 * CONTEXT) return text;
  const [from, to] = [text.lastIndexOf(' ', CONTEXT) + 1, text.indexOf(' ', text.length - CONTEXT) + 1 || text.length];
  return [
    text.slice(0, from),
    <details class="fold">
      <summary>Unchanged text</summary>
      {text.slice(from, to)}
    </details>,
    text.slice(to),
  ];
}

/** Text that both sides share, and the edit that follows it. */
type Stretch = { same: string; removed: string; added: string };

function stretchesOf(before: string, after: string): Stretch[] {
  const changes = diffArrays(tokensOf(before), tokensOf(after), { maxEditLength: MAX_EDITS });
  if (!changes) return [{ same: '', removed: before, added: after }];
  let last: Stretch = { same: '', removed: '', added: '' };
  const stretches = [last];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const text = value.join('');
    // A space that two edits share would shuffle their words together.
    const joins = text === ' ' && index > 0 && index < changes.length - 1;
    if (added || removed || joins) {
      if (!added) last.removed += text;
      if (!removed) last.added += text;
    } else {
      last = { same: text, removed: '', added: '' };
      stretches.push(last);
    }
  }
  return stretches;
}

const struck = ({ removed }: Stretch): ComponentChildren => removed && <del>{removed}</del>;
const inserted = ({ added }: Stretch): ComponentChildren => added && <ins>{added}</ins>;

/** The texts of stored cells, to be compared. Values can differ and read the same, as a place does in parts and as text. */
export function readableCells(field: PayloadKey, cells: (string | undefined)[]): (string | undefined)[] {
  const texts = cells.map((cell) => cell && formatCell(field, cell));
  return texts.some((text, index) => text && texts.indexOf(text) < index) ? cells : texts;
}

/** One text, with what was taken out of it and what was put in. */
export function markEdits(before: string, after: string): ComponentChildren {
  return stretchesOf(before, after).map((stretch) => [unchanged(stretch.same), struck(stretch), inserted(stretch)]);
}

/** Both texts, each with the words marked that the other lacks. */
export function markDifferences(before: string, after: string): [ComponentChildren, ComponentChildren] {
  const stretches = stretchesOf(before, after);
  return [
    stretches.map((stretch) => [unchanged(stretch.same), struck(stretch)]),
    stretches.map((stretch) => [unchanged(stretch.same), inserted(stretch)]),
  ];
}
