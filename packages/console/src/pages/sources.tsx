import { parseOrRefuse, SOURCE_STATES, type Source } from '@jobcache/observation-schema';
import { listSources } from '@jobcache/sources';
import type { VNode } from 'preact';
import * as v from 'valibot';
import { filledIn } from '../forms.js';
import type { PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { offsetQuery, sliceOf } from '../queries/lists.js';
import { formatCount, formatNumber, labelOf } from '../ui/format.js';
import { SOURCE_COLUMNS } from '../ui/health.js';
import { Pager } from '../ui/pager.js';
import { Card, Empty, Heading, Hidden, Link, Table, Tabs, Time } from '../ui/parts.js';
import { PauseButton } from './source.js';

const listQuery = v.object({ state: v.optional(v.picklist(SOURCE_STATES)), q: v.optional(v.string()) });

function Filters({ sources, state, q }: { sources: Source[] } & v.InferOutput<typeof listQuery>): VNode {
  const tabs = SOURCE_STATES.flatMap((tab): [string, string, boolean][] => {
    const { length } = sources.filter(({ health }) => health.state === tab);
    return length > 0 || tab === state
      ? [[`${labelOf(tab)} ${formatNumber(length)}`, href('/sources', { state: tab, q }), tab === state]]
      : [];
  });
  return (
    <div class="bar-row">
      <Tabs label="Health" tabs={[['All', href('/sources', { q }), !state], ...tabs]} />
      <search>
        <form class="query" action={href('/sources')}>
          <Hidden values={{ state }} />
          <input type="search" name="q" value={q} aria-label="Name or host" placeholder="Name or host" />
          <button type="submit">Find</button>
        </form>
      </search>
    </div>
  );
}

async function list({ database, query }: Visit): Promise<View> {
  const { state, q } = parseOrRefuse(listQuery, filledIn(query));
  const all = await listSources(database);
  const sought = q?.toLowerCase() ?? '';
  const named = all.filter(
    ({ name, hosts, board }) => !q || [name, board?.url, ...hosts].join(' ').toLowerCase().includes(sought),
  );
  const ranked = (state ? [state] : SOURCE_STATES).flatMap((each) =>
    named.filter(({ health }) => health.state === each),
  );
  const { items, next } = sliceOf(ranked, parseOrRefuse(offsetQuery, query).after);
  const content = (
    <>
      <Heading title="Sources" lead={`${formatCount(all.length, 'source')}, those that need attention first.`}>
        <Link look="button" to="/sources/import">
          Import
        </Link>
        <Link look="button primary" to="/sources/new">
          Add a source
        </Link>
      </Heading>
      {all.length > 0 && <Filters sources={named} state={state} q={q} />}
      {items.length === 0 ? (
        <Empty title={all.length > 0 ? 'No such sources' : 'No sources'}>
          {all.length > 0
            ? 'None passes these filters.'
            : 'Add a careers page, a job board or a sitemap, and its ads are kept current.'}
        </Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              ...SOURCE_COLUMNS,
              {
                name: 'Ads listed',
                kind: 'number',
                cell: ({ board, health }) => (board ? formatNumber(health.ads_listed) : '–'),
              },
              { name: 'Last listing', cell: ({ board, health }) => (board ? <Time at={health.discovered_at} /> : '–') },
              { name: 'Action', kind: 'action', cell: (source) => <PauseButton source={source} /> },
            ]}
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
  return { title: 'Sources', section: 'sources', content };
}

export const sourceListPages: PageRoute[] = [{ method: 'GET', path: '/sources', answer: list }];
