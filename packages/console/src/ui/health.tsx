import type { Hold, Source, SourceHealth } from '@jobcache/observation-schema';
import type { VNode } from 'preact';
import type { Failures } from '../queries/failures.js';
import { formatCount, formatFigure, formatNumber, labelOf, shortUrl } from './format.js';
import { Badge, Card, type Column, Link, Outside, Table, type Tone } from './parts.js';
import { HoldText } from './provenance.js';

export const STATE_TONES: Record<SourceHealth['state'], Tone> = {
  failing: 'bad',
  held: 'warn',
  waiting: 'info',
  paused: 'plain',
  healthy: 'good',
};

export function State({ health: { state } }: { health: SourceHealth }): VNode {
  return <Badge tone={STATE_TONES[state]}>{labelOf(state)}</Badge>;
}

/** A hold is told in parts, so that its device is a link. */
export function Cause({ health: { state, cause, holds } }: { health: SourceHealth }): VNode {
  return state === 'held' && holds[0] ? <HoldText hold={holds[0]} /> : <bdi>{cause}</bdi>;
}

function Health({ health }: { health: SourceHealth }): VNode {
  const { state, ads_failing, ads_refused } = health;
  return (
    <>
      <State health={health} />
      <small class="muted">
        {state === 'healthy' ? (
          ads_failing > 0 && `${formatCount(ads_failing, 'ad')} failing`
        ) : (
          <Cause health={health} />
        )}
      </small>
      {ads_refused > 0 && <small class="muted">{formatCount(ads_refused, 'URL')} left out</small>}
    </>
  );
}

export const SOURCE_COLUMNS: Column<Source>[] = [
  {
    name: 'Source',
    cell: ({ source_id, name, board }) => (
      <>
        <Link to={`/sources/${source_id}`}>{shortUrl(name)}</Link>
        <small class="muted">{board?.adapter.name ?? 'No board, only a pace for its hosts'}</small>
      </>
    ),
  },
  { name: 'Health', cell: ({ health }) => <Health health={health} /> },
];

/** With a source, its parked tasks are a link. */
export function FailureTable({ failures, source }: { failures: Failures[]; source?: string }): VNode {
  return (
    <Table
      items={failures}
      columns={[
        { name: 'Code', cell: ({ code }) => <Badge tone="bad">{code}</Badge> },
        {
          name: 'Examples',
          cell: ({ examples }) => [
            examples.map(({ url }) => (
              <div>
                <Outside url={url} />
              </div>
            )),
            <small class="muted" dir="auto">
              {examples[0]?.message}
            </small>,
          ],
        },
        { name: 'Failing', kind: 'number', cell: ({ count }) => formatFigure(count) },
        {
          name: 'Parked',
          kind: 'number',
          cell: ({ code, count, parked: value }) =>
            value === 0 || !source ? (
              formatNumber(value)
            ) : (
              <Link to="/tasks" query={{ source, code }}>
                {formatFigure({ ...count, value })} parked
              </Link>
            ),
        },
      ]}
    />
  );
}

const TROUBLES_SHOWN = 5;

/** The sources that are failing, those that no device can read, and the hosts that are held. Nothing if all is well. */
export function Trouble({ sources, holds }: { sources: Source[]; holds: Hold[] }): VNode | null {
  const among = (state: SourceHealth['state']): Source[] => sources.filter(({ health }) => health.state === state);
  const [failing, held, waiting] = [among('failing'), among('held'), among('waiting')];
  const stranded = waiting.filter(({ health }) => health.cause_code === 'no_device' || health.cause_code === 'overdue');
  const shown = [...failing, ...held, ...stranded].slice(0, TROUBLES_SHOWN);
  const claimed = new Set(sources.flatMap(({ health }) => health.holds.map(({ host }) => host)));
  const others = holds.filter(({ host }) => !claimed.has(host));
  if (shown.length + others.length === 0) return null;
  const counts = Object.entries({ failing, held, waiting }).filter(([, { length }]) => length > 0);
  const aside = counts.map(([state, { length }], index) => [
    index > 0 && ' · ',
    <Link to="/sources" query={{ state }}>
      {formatNumber(length)} {state}
    </Link>,
  ]);
  return (
    <Card title="Needs attention" aside={aside}>
      <ul class="troubles">
        {shown.map(({ source_id, name, health }) => (
          <li>
            <State health={health} /> <Link to={`/sources/${source_id}`}>{shortUrl(name)}</Link>{' '}
            <span class="muted">
              <Cause health={health} />
            </span>
          </li>
        ))}
        {others.slice(0, TROUBLES_SHOWN).map((hold) => (
          <li>
            <Badge tone="warn">Held</Badge> <HoldText hold={hold} />
          </li>
        ))}
        {others.length > TROUBLES_SHOWN && (
          <li class="muted">And {formatCount(others.length - TROUBLES_SHOWN, 'more host')}.</li>
        )}
      </ul>
    </Card>
  );
}
