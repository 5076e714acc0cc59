import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { type Change, diffArrays } from 'diff';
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

function changesOf(before: string, after: string): Pick<Change, 'value' | 'added' | 'removed'>[] {
  const changes = diffArrays(tokensOf(before), tokensOf(after), { maxEditLength: MAX_EDITS });
  return (
    changes?.map((change) => ({ ...change, value: change.value.join('') })) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
  );
}

/** The texts of stored cells, to be compared. Values can differ and read the same, as a place does in parts and as text. */
export function readableCells(field: PayloadKey, cells: (string | undefined)[]): (string | undefined)[] {
  const texts = cells.map((cell) => cell && formatCell(field, cell));
  return texts.some((text, index) => text && texts.indexOf(text) < index) ? cells : texts;
}

/** One text, with what was taken out of it and what was put in. */
export function markEdits(before: string, after: string): ComponentChildren {
  return changesOf(before, after).map(({ value, added, removed }) =>
    removed ? <del>{value}</del> : added ? <ins>{value}</ins> : unchanged(value),
  );
}

/** Both texts, each with the words marked that the other lacks. */
export function markDifferences(before: string, after: string): [ComponentChildren, ComponentChildren] {
  const changes = changesOf(before, after);
  return [
    changes.map(({ value, added, removed }) => !added && (removed ? <del>{value}</del> : unchanged(value))),
    changes.map(({ value, added, removed }) => !removed && (added ? <ins>{value}</ins> : unchanged(value))),
  ];
}
