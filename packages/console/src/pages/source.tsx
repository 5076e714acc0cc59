import type { Database } from '@jobcache/database';
import { countBacklog } from '@jobcache/monitoring';
import type { Source } from '@jobcache/observation-schema';
import { searchAds } from '@jobcache/reads';
import {
  getSource,
  listSourceNow,
  pauseSource,
  type RecentListing,
  readListings,
  resumeSource,
} from '@jobcache/sources';
import { discoverMsOf, hostOf } from '@jobcache/tasks/internal';
import type { ComponentChildren, VNode } from 'preact';
import type { Notice, PageRoute, View, Visit } from '../page.js';
import { UNTITLED } from '../queries/ad-records.js';
import { failuresOfSource } from '../queries/failures.js';
import { formatCount, formatDuration, formatFigure, formatList, formatNumber, quote, shortUrl } from '../ui/format.js';
import { Cause, FailureTable, STATE_TONES, State } from '../ui/health.js';
import { Badge, Card, Due, Facts, Form, Heading, Link, Outside, Status, Table, Time } from '../ui/parts.js';
import { readWho, type Who } from '../ui/provenance.js';

const ADS_SHOWN = 10;

export const nameOf = ({ name }: Pick<Source, 'name'>): string => quote(shortUrl(name));

export const liftedText = ({ health }: Source): string =>
  `The hold on ${formatList(health.holds.map(({ host }) => host))} was lifted.`;

export function PauseButton({ source: { source_id, name, paused_at } }: { source: Source }): VNode {
  const verb = paused_at ? 'Resume' : 'Pause';
  return (
    <Form action={`/sources/${source_id}/${verb.toLowerCase()}`}>
      <button type="submit" aria-label={`${verb} ${name}`}>
        {verb}
      </button>
    </Form>
  );
}

function Actions({ source }: { source: Source }): VNode {
  const path = `/sources/${source.source_id}`;
  return (
    <>
      {source.board && !source.paused_at && (
        <Form action={`${path}/list-now`}>
          <button type="submit">List now</button>
        </Form>
      )}
      {source.health.state === 'held' && (
        <Form action={`${path}/resume`}>
          <button type="submit">Lift the hold</button>
        </Form>
      )}
      <PauseButton source={source} />
      <Link look="button" to={`${path}/change`}>
        Change
      </Link>
      <Link look="button danger" to={`${path}/remove`}>
        Remove
      </Link>
    </>
  );
}

function nextListing({ board, paused_at, health: { next_discovery_at: due, holds } }: Source): ComponentChildren {
  if (paused_at) return 'Once it is resumed';
  if (!due) return 'Under way';
  const hold = holds.find(({ host, until }) => board && host === hostOf(board.url) && until > due);
  return hold ? ['When the hold ends, ', <Time at={hold.until} />] : <Due at={due} />;
}

function Listings({ listings, who }: { listings: RecentListing[]; who: Who }): VNode {
  return (
    <Table
      items={listings}
      columns={[
        {
          name: 'When',
          cell: ({ first_at, last_at, times }) => (
            <>
              <Time at={last_at} />
              {times > 1 && (
                <small class="muted">
                  {formatNumber(times)} alike, the first <Time at={first_at} />
                </small>
              )}
            </>
          ),
        },
        { name: 'By', cell: ({ device_id }) => who(device_id) },
        {
          name: 'Result',
          cell: ({ error }) =>
            error ? (
              [<Badge tone="bad">{error.code}</Badge>, <small class="muted">{error.message}</small>]
            ) : (
              <Badge tone="good">Complete</Badge>
            ),
        },
        { name: 'Listed', kind: 'number', cell: ({ ads_listed }) => formatNumber(ads_listed) },
        { name: 'New', kind: 'number', cell: ({ ads_added }) => formatNumber(ads_added) },
        { name: 'Left out', kind: 'number', cell: ({ ads_refused }) => formatNumber(ads_refused) },
      ]}
    />
  );
}

async function adsCard(database: Database, source: string): Promise<VNode> {
  const query = { source, status: 'any', fold: 'false' } as const;
  const { results, total, estimated, behind } = await searchAds(database, { ...query, limit: ADS_SHOWN });
  const all = (
    <Link to="/search" query={query}>
      Search {estimated ? 'about ' : ''}
      {formatCount(total, 'ad')}
    </Link>
  );
  return (
    <Card title="Newest ads" aside={total > 0 && all}>
      {results.length === 0 ? (
        <p class="muted">{behind ? 'The search index is catching up.' : 'None has been read yet.'}</p>
      ) : (
        <Table
          items={results}
          columns={[
            {
              name: 'Ad',
              cell: ({ ad_id, url, payload }) => [
                <Link to={`/ads/${ad_id}`}>{payload.title ?? UNTITLED}</Link>,
                <small class="muted">{shortUrl(url)}</small>,
              ],
            },
            { name: 'Status', cell: ({ status }) => <Status status={status} /> },
            { name: 'Last observed', cell: ({ last_observed_at }) => <Time at={last_observed_at} /> },
          ]}
        />
      )}
    </Card>
  );
}

async function show({ database, params: { id = '' } }: Visit): Promise<View> {
  const source = await getSource(database, id);
  const { board, health } = source;
  const [backlog, failures, listings, ads] = await Promise.all([
    countBacklog(database, id),
    failuresOfSource(database, id),
    readListings(database, id),
    adsCard(database, id),
  ]);
  const who = await readWho(
    database,
    listings.map(({ device_id }) => device_id),
  );
  const title = shortUrl(source.name);
  const content = (
    <>
      <Heading title={title} lead={board && <Outside url={board.url} />} up={['Sources', '/sources']}>
        <Actions source={source} />
      </Heading>
      {health.cause && (
        <p class={`notice ${STATE_TONES[health.state]}`}>
          <Cause health={health} />
        </p>
      )}
      <Card>
        <Facts
          facts={{
            Health: <State health={health} />,
            'Ads listed': board && formatNumber(health.ads_listed),
            Backlog: `${formatFigure(backlog)} due now`,
            'Last listing': board && <Time at={health.discovered_at} />,
            'Next listing': board && nextListing(source),
          }}
        />
      </Card>
      {failures.length > 0 && (
        <Card title="Errors" aside="of the ads whose last read failed">
          <FailureTable failures={failures} source={id} />
        </Card>
      )}
      {ads}
      {listings.length > 0 && (
        <Card title="Recent listings">
          <Listings listings={listings} who={who} />
        </Card>
      )}
      <Card title="Settings" aside={<code>{id}</code>}>
        <Facts
          facts={{
            Adapter: board?.adapter.name,
            Company: source.company,
            Hosts: source.hosts.join(', '),
            'Between requests': formatDuration(source.fetch_interval_ms ?? 0),
            'Ads refreshed every': formatDuration(source.refresh_ms),
            'Listed every': board && formatDuration(discoverMsOf(source)),
          }}
        />
      </Card>
    </>
  );
  return { title, section: 'sources', content };
}

/** What keeps a listing that is due from being made. */
function dueNotice(done: string, { health }: Source): Notice {
  const blocked = health.state === 'paused' || health.state === 'held' || health.cause_code === 'no_device';
  return blocked ? { tone: 'warn', text: `${done} It has to wait: ${health.cause}.` } : { tone: 'good', text: done };
}

const ACTS: Record<string, (database: Database, before: Source) => Promise<Notice>> = {
  async pause(database, before) {
    if (before.paused_at) return { tone: 'info', text: `${nameOf(before)} was paused already.` };
    await pauseSource(database, before.source_id);
    return { tone: 'good', text: `${nameOf(before)} was paused.` };
  },
  async resume(database, before) {
    const held = before.health.holds.length > 0;
    if (!before.paused_at && !held) return { tone: 'info', text: `${nameOf(before)} was not paused. Nothing changed.` };
    const source = await resumeSource(database, before.source_id);
    const done = [
      before.paused_at && `${nameOf(source)} was resumed.`,
      held && liftedText(before),
      source.board && source.health.next_discovery_at && 'The listing is due now.',
    ];
    return dueNotice(done.filter(Boolean).join(' '), source);
  },
  async 'list-now'(database, before) {
    const source = await listSourceNow(database, before.source_id);
    if (!source.health.next_discovery_at)
      return { tone: 'info', text: `A device is listing ${nameOf(source)} already.` };
    return dueNotice(`The listing of ${nameOf(source)} is due now.`, source);
  },
};

export const sourcePages: PageRoute[] = [
  { method: 'GET', path: '/sources/:id', answer: show },
  ...Object.entries(ACTS).map(
    ([verb, act]): PageRoute => ({
      method: 'POST',
      path: `/sources/:id/${verb}`,
      // To the source's own page: in the list its row would move, and another take its place under the pointer.
      answer: async ({ database, params: { id = '' } }) => ({
        redirect: `/sources/${id}`,
        notice: await act(database, await getSource(database, id)),
      }),
    }),
  ),
];
