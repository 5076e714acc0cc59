import type { Database } from '@jobcache/database';
import { listDevices } from '@jobcache/devices';
import { listLiveDevices } from '@jobcache/devices/internal';
import {
  AGE_BANDS,
  COUNTS,
  PERIODS,
  type Period,
  readActivity,
  readVitals,
  type Step,
  usualPeriod,
  type Vitals,
} from '@jobcache/monitoring';
import { DAY, parseOrRefuse, type Source } from '@jobcache/observation-schema';
import { listSources, readHolds } from '@jobcache/sources';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { Chart, Meter } from '../ui/chart.js';
import { type Beginnings, FirstSteps } from '../ui/first-steps.js';
import { formatCompact, formatCount, formatFigure, formatNumber, formatShare, labelOf } from '../ui/format.js';
import { Trouble } from '../ui/health.js';
import { Card, type Column, Heading, Table, Tabs } from '../ui/parts.js';

const querySchema = v.object({ period: v.optional(v.picklist(Object.keys(PERIODS) as Period[])) });

const AGE_COLORS = ['verified', 'verified', 'changed', 'changed', 'conflict'];

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const observationsIn = (steps: readonly Step[]): number =>
  sum(steps.flatMap((step) => COUNTS.map((name) => step[name])));

/** Of the accepted Observations, those that left the payload untouched. */
function confirmedShare(steps: readonly Step[]): number | null {
  const accepted = observationsIn(steps) - sum(steps.map((step) => step.refused));
  return accepted > 0 ? sum(steps.map((step) => step.confirmed)) / accepted : null;
}

function labelOfStep({ starts_at }: Step, period: Period): string {
  const { steps, step_ms } = PERIODS[period];
  return new Date(starts_at).toLocaleString('en-GB', {
    timeZone: 'UTC',
    ...(steps * step_ms > DAY && { day: 'numeric', month: 'short' }),
    ...(step_ms < DAY && { hour: '2-digit', minute: '2-digit' }),
  });
}

function Tile({ name, value, note, path }: { name: string; value: string; note: string; path: string }): VNode {
  return (
    <a class="card tile" href={path}>
      <span class="muted">{name}</span>
      <strong>{value}</strong>
      <small class="muted">{note}</small>
    </a>
  );
}

function Tiles({ vitals }: { vitals: Vitals }): VNode {
  const { ads, backlog, open_disputes, parked_tasks } = vitals;
  const sampled = ads.precision === 'exact' ? 'in the cache' : 'estimated from a sample';
  return (
    <div class="tiles">
      <Tile name="Ads" value={formatFigure(ads)} note={sampled} path={href('/search')} />
      <Tile name="Backlog" value={formatFigure(backlog)} note="tasks due now" path={href('/sources')} />
      <Tile name="Open disputes" value={formatFigure(open_disputes)} note="await a verifier" path={href('/disputes')} />
      <Tile name="Parked tasks" value={formatFigure(parked_tasks)} note="could not be done" path={href('/tasks')} />
    </div>
  );
}

function Ages({ vitals: { ages, ads } }: { vitals: Vitals }): VNode {
  const total = sum(ages);
  const basis = `${ads.precision === 'exact' ? '' : 'sample of '}${formatCount(total, 'unclosed ad')}`;
  return (
    <Card title="Last observed" aside={basis}>
      <dl class="shares">
        {AGE_BANDS.map(({ label }, index) => {
          const share = total > 0 ? (ages[index] ?? 0) / total : null;
          return (
            <div>
              <dt>{label}</dt>
              <dd>
                <Meter share={share ?? 0} color={AGE_COLORS[index] ?? ''} />
                {formatShare(share)}
              </dd>
            </div>
          );
        })}
      </dl>
    </Card>
  );
}

function Charts({ steps, period, vitals }: { steps: Step[]; period: Period; vitals: Vitals }): VNode {
  const labels = steps.map((step) => labelOfStep(step, period));
  const counts = COUNTS.map((name) => ({ name, color: name, values: steps.map((step) => step[name]) }));
  const single = (name: string, color: string, read: (step: Step) => number | null | undefined) => ({
    name,
    labels,
    series: [{ name, color, values: steps.map((step) => read(step) ?? null) }],
  });
  const asShare = { kind: 'line', top: 1, format: formatShare } as const;
  const columns: Column<Step>[] = [
    { name: 'From (UTC)', cell: (step) => labelOfStep(step, period) },
    ...[...COUNTS, 'backlog' as const].map(
      (name): Column<Step> => ({ name: labelOf(name), kind: 'number', cell: (step) => formatNumber(step[name] ?? 0) }),
    ),
    { name: 'Fresh', kind: 'number', cell: (step) => formatShare(step.fresh_share ?? null) },
  ];
  return (
    <>
      <div class="charts">
        <Card title="Observations" aside={`${formatNumber(observationsIn(steps))} in the last ${period}`}>
          <Chart name="Observations by outcome" kind="bars" labels={labels} series={counts} format={formatCompact} />
          <ul class="legend">
            {counts.map(({ name, values }) => (
              <li class={name}>
                {labelOf(name)} <b>{formatNumber(sum(values))}</b>
              </li>
            ))}
          </ul>
        </Card>
        <Ages vitals={vitals} />
        <Card title="Confirmations" aside={formatShare(confirmedShare(steps))}>
          <Chart {...single('Share of confirmations', 'confirmed', (step) => confirmedShare([step]))} {...asShare} />
        </Card>
        <Card title="Conflicts" aside={formatNumber(sum(steps.map((step) => step.conflict)))}>
          <Chart {...single('Conflicts', 'conflict', (step) => step.conflict)} kind="bars" format={formatCompact} />
        </Card>
        <Card title="Backlog" aside={`${formatFigure(vitals.backlog)} now`}>
          <Chart {...single('Tasks due', 'changed', (step) => step.backlog)} kind="line" format={formatCompact} />
        </Card>
        <Card title="Freshness" aside={`${formatShare(vitals.fresh_share)} now`}>
          <Chart {...single('Observed within 12 hours', 'verified', (step) => step.fresh_share)} {...asShare} />
        </Card>
      </div>
      <details class="card">
        <summary>The charts as a table</summary>
        <Table
          items={steps.filter((step) => step.backlog !== undefined || observationsIn([step]) > 0)}
          columns={columns}
        />
      </details>
    </>
  );
}

async function readBeginnings(database: Database, sources: Source[], { backlog }: Vitals): Promise<Beginnings> {
  const [devices, live] = await Promise.all([listDevices(database), listLiveDevices(database, database.now())]);
  return {
    has_source: sources.length + backlog.value > 0,
    has_device: devices.some(({ revoked_at }) => !revoked_at),
    has_live_device: live.length > 0,
  };
}

async function overview({ database, counters, query }: Visit): Promise<View> {
  const period = parseOrRefuse(querySchema, query).period ?? (await usualPeriod(database));
  await counters.flush();
  const [steps, vitals, sources, holds] = await Promise.all([
    readActivity(database, period),
    readVitals(database),
    listSources(database),
    readHolds(database, database.now()),
  ]);
  Object.assign(steps.at(-1) ?? {}, { backlog: vitals.backlog.value, fresh_share: vitals.fresh_share ?? undefined });
  const unused = vitals.ads.value + observationsIn(steps) === 0;
  return {
    title: 'Overview',
    section: 'overview',
    content: (
      <>
        <Heading title="Overview" lead="What the fleet has seen, and what is waiting. Times are UTC.">
          <Tabs
            label="Period"
            tabs={Object.entries(PERIODS).map(([key, { label }]) => [label, href('', { period: key }), key === period])}
          />
        </Heading>
        <Tiles vitals={vitals} />
        <Trouble sources={sources} holds={holds} />
        {unused ? (
          <FirstSteps {...(await readBeginnings(database, sources, vitals))} />
        ) : (
          <Charts steps={steps} period={period} vitals={vitals} />
        )}
      </>
    ),
  };
}

export const overviewPages: PageRoute[] = [{ method: 'GET', path: '/', answer: overview }];
