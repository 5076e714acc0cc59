import type { Adapter } from '../adapter.js';
import { walkLinks } from '../lists/links.js';
import { countOf } from '../lists/rows.js';
import { linkedEntry, pageAdapter } from './ats.js';

const AD_PATH = /^.*-j(\d+)\.html$/;

export const rexx: Adapter = pageAdapter('rexx', AD_PATH, (board) =>
  walkLinks(board.url, {
    entryOf: ({ url }) => linkedEntry(board, url, AD_PATH),
    total: ({ outline }) => countOf(/\bdata-count\s*=\s*["']?(\d+)/.exec(outline.html)?.[1]),
    unsure: () => ({ code: 'partial_listing', message: 'The page does not say how many ads there are' }),
  }),
);
