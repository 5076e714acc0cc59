import { type Change, diffArrays } from 'diff';
import type { ComponentChildren } from 'preact';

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

/** Both texts, each with the words marked that the other lacks. */
export function markDifferences(before: string, after: string): [ComponentChildren, ComponentChildren] {
  const changes = changesOf(before, after);
  return [
    changes.map(({ value, added, removed }) => !added && (removed ? <del>{value}</del> : unchanged(value))),
    changes.map(({ value, added, removed }) => !removed && (added ? <ins>{value}</ins> : unchanged(value))),
  ];
}
