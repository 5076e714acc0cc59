import type { Adapter } from '../adapter.js';
import { at } from '../json.js';
import { countOf, walkRows } from '../lists/rows.js';
import { dataAfter } from '../markup/script-data.js';
import { expectSuccess, pageRequest, textOf } from '../responses.js';
import { memberUrl, pageEntry, withParameters } from '../urls.js';
import { idOf, pageAdapter, rowsAt } from './ats.js';

export const join: Adapter = pageAdapter('join', /\/(\d+)(?:-[^/]*)?$/, (board) => {
  let asked = 0;
  return walkRows({
    request({ page }) {
      asked = page;
      return pageRequest(page > 1 ? withParameters(board.url, { page }) : board.url);
    },
    read(response) {
      expectSuccess(response);
      const data = dataAfter(textOf(response, 'html'), /<script[^<>]{0,200}__NEXT_DATA__[^<>]*>/);
      const jobs = at(data, 'props', 'pageProps', 'initialState', 'jobs');
      const paging = at(jobs, 'pagination');
      // A link with `id` in place of `idParam` leads nowhere.
      const ids = rowsAt(response, jobs, 'items').map((job) => idOf(at(job, 'idParam')));
      return {
        entries: ids.map((id) => (id ? pageEntry(memberUrl(board.url, id)) : undefined)),
        total: at(paging, 'total'),
        isLast: asked >= (countOf(at(paging, 'pageCount') ?? at(paging, 'totalPages')) ?? Infinity),
      };
    },
  });
});
