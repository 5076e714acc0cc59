import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { href } from '../paths.js';
import { Viewing } from './parts.js';

/** Cursors only lead forward, so an address carries those of the pages before it, as far as it has room. */
const MAX_TRAIL_LENGTH = 4_000;
const FIRST = '-';

export function Pager(props: { next?: string | null; name?: string; onward?: string }): VNode | null {
  const { next, name = 'after', onward = 'Next page' } = props;
  const { path, query } = useContext(Viewing);
  const [here, trail] = [query[name], query.back?.split(' ') ?? []];
  if (!here && !next) return null;
  const to = (cursor: string | undefined, back: string[]): string => {
    while (back.join(' ').length > MAX_TRAIL_LENGTH) back.shift();
    return href(path, { ...query, [name]: cursor === FIRST ? undefined : cursor, back: back.join(' ') });
  };
  return (
    <nav class="actions more" aria-label="Pages">
      {here && (
        <a class="button" rel="prev" href={to(trail.at(-1), trail.slice(0, -1))}>
          {trail.length > 0 ? 'Previous page' : 'First page'}
        </a>
      )}
      {next && (
        <a class="button" rel="next" href={to(next, [...trail, here ?? FIRST])}>
          {onward}
        </a>
      )}
    </nav>
  );
}
