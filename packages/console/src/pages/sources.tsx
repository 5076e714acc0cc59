import { HOUR, parseOrRefuse, type Source } from '@jobcache/observation-schema';
import { listSources, pauseSource, resumeSource } from '@jobcache/sources';
import type { VNode } from 'preact';
import type { PageRoute, View, Visit } from '../page.js';
import { offsetQuery, sliceOf } from '../queries/lists.js';
import { formatCount, formatDuration, formatNumber, shortUrl } from '../ui/format.js';
import { Badge, Card, Empty, Form, Heading, NextPage, Table, Time, type Tone } from '../ui/parts.js';

/** A listing that has been due this long has found no device. */
const OVERDUE_MS = HOUR;

/** Worst first. */
const CONDITIONS = {
  Failing: 'bad',
  Overdue: 'warn',
  Incomplete: 'warn',
  'Not listed yet': 'info',
  Healthy: 'good',
  Paused: 'plain',
  'Policy only': 'plain',
} satisfies Record<string, Tone>;
type Judged = Source & { condition: keyof typeof CONDITIONS };

function conditionOf({ health, paused_at }: Source, now: number): Judged['condition'] {
  if (paused_at) return 'Paused';
  if (!health) return 'Policy only';
  if (health.last_error) return 'Failing';
  if (health.next_discovery_at && now - Date.parse(health.next_discovery_at) > OVERDUE_MS) return 'Overdue';
  if (!health.discovered_at) return 'Not listed yet';
  return health.complete ? 'Healthy' : 'Incomplete';
}

function Health({ source: { condition, health } }: { source: Judged }): VNode {
  return (
    <>
      <Badge tone={CONDITIONS[condition]}>{condition}</Badge>
      {health?.last_error && <small class="muted">{health.last_error.message}</small>}
      {health?.ads_refused ? <small class="muted">{formatCount(health.ads_refused, 'URL')} left out</small> : null}
    </>
  );
}

function About({ source: { name, board, hosts, refresh_ms } }: { source: Source }): VNode {
  return (
    <>
      <b>{shortUrl(name)}</b>
      <small class="muted">
        {board?.adapter.name ?? hosts.join(', ')} · refreshed every {formatDuration(refresh_ms)}
      </small>
    </>
  );
}

function PauseButton({ source: { source_id, name, paused_at } }: { source: Source }): VNode {
  const verb = paused_at ? 'Resume' : 'Pause';
  return (
    <Form action={`/sources/${source_id}/${verb.toLowerCase()}`}>
      <button type="submit" aria-label={`${verb} ${name}`}>
        {verb}
      </button>
    </Form>
  );
}

async function list({ database, query }: Visit): Promise<View> {
  const sources = (await listSources(database)).map(
    (source): Judged => ({ ...source, condition: conditionOf(source, database.now()) }),
  );
  const ranked = Object.keys(CONDITIONS).flatMap((name) => sources.filter(({ condition }) => condition === name));
  const { items, next } = sliceOf(ranked, parseOrRefuse(offsetQuery, query).after);
  const content = (
    <>
      <Heading title="Sources" lead={`${formatCount(sources.length, 'source')}, those that need attention first.`} />
      {items.length === 0 ? (
        <Empty title="No sources">
          Add a job board or a sitemap with <code>jobcache source add URL</code>.
        </Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              { name: 'Source', cell: (source) => <About source={source} /> },
              { name: 'Health', cell: (source) => <Health source={source} /> },
              {
                name: 'Ads listed',
                kind: 'number',
                cell: ({ health }) => (health ? formatNumber(health.ads_listed) : '–'),
              },
              { name: 'Last listing', cell: ({ health }) => (health ? <Time at={health.discovered_at} /> : '–') },
              {
                name: 'Next due',
                cell: ({ health, paused_at }) =>
                  health?.next_discovery_at && !paused_at ? <Time at={health.next_discovery_at} /> : '–',
              },
              { name: 'Action', kind: 'action', cell: (source) => <PauseButton source={source} /> },
            ]}
          />
        </Card>
      )}
      <NextPage path="/sources" query={{ after: next }} />
    </>
  );
  return { title: 'Sources', section: 'sources', content };
}

function switchOf(verb: 'pause' | 'resume', act: typeof pauseSource): PageRoute {
  return {
    method: 'POST',
    path: `/sources/:id/${verb}`,
    answer: ({ database, params }) =>
      act(database, params.id ?? '').then(() => ({ redirect: '/sources', notice: `${verb}d` })),
  };
}

export const sourcePages: PageRoute[] = [
  { method: 'GET', path: '/sources', answer: list },
  switchOf('pause', pauseSource),
  switchOf('resume', resumeSource),
];
