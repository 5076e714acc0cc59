import type { Database } from '@jobcache/database';
import { listDevices, registerDevice } from '@jobcache/devices';
import { listLiveDevices } from '@jobcache/devices/internal';
import { type Device, parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { INITIAL_SCORE, isOperator, leaseAllowance } from '@jobcache/trust';
import type { VNode } from 'preact';
import { filledIn, orAgain } from '../forms.js';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { offsetQuery, sliceOf } from '../queries/lists.js';
import { Meter } from '../ui/chart.js';
import { formatCount, formatNumber, quote } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Badge, Card, Empty, Heading, Link, NameForm, Table, Time } from '../ui/parts.js';
import { Secret } from '../ui/secret.js';

export function allowanceOf({ trust_score, suspended_until }: Device, now: number): number {
  return leaseAllowance({ trust_score, suspended_until: suspended_until ? Date.parse(suspended_until) : null }, now);
}

/** The ids of the devices that are connected and have asked for work of late. */
export async function readLive(database: Database): Promise<Set<string>> {
  return new Set((await listLiveDevices(database, database.now())).map(({ device_id }) => device_id));
}

export function Standing({ device, now, live }: { device: Device; now: number; live: Set<string> }): VNode {
  if (device.revoked_at) return <Badge>Revoked</Badge>;
  if (isOperator(device.device_id)) return <Badge tone="info">Corrections</Badge>;
  const allowance = allowanceOf(device, now);
  if (allowance === 0) return <Badge tone="bad">Stopped</Badge>;
  if (allowance === 1) return <Badge tone="warn">One lease at a time</Badge>;
  return live.has(device.device_id) ? <Badge tone="good">Running</Badge> : <Badge>Not running</Badge>;
}

/** An operator reads no page. */
export function LastObserved({ device: { device_id, last_observed_at } }: { device: Device }): VNode {
  return <Time at={isOperator(device_id) ? null : last_observed_at} />;
}

export function Trust({ device: { device_id, trust_score } }: { device: Device }): VNode {
  if (isOperator(device_id)) return <span class="muted">Not scored</span>;
  return (
    <span class="score">
      <Meter share={trust_score} color={trust_score < INITIAL_SCORE ? 'conflict' : 'verified'} />
      {trust_score.toFixed(2)}
    </span>
  );
}

async function list({ database, query }: Visit, draft: { name?: string; problem?: string } = {}): Promise<View> {
  const [devices, live] = await Promise.all([listDevices(database), readLive(database)]);
  const rank = (device: Device): number => (device.revoked_at ? 1 : 0) + device.trust_score;
  const { items, next } = sliceOf(
    devices.sort((a, b) => rank(a) - rank(b)),
    parseOrRefuse(offsetQuery, query).after,
  );
  const content = (
    <>
      <Heading
        title="Devices"
        lead={`${formatCount(devices.length, 'device')}, least trusted first. Trust decides who gets leases, never which value wins.`}
      />
      <NameForm action="/devices" hint="of the machine" button="Add device" {...draft} />
      {items.length === 0 ? (
        <Empty title="No devices">A device fetches pages for the broker. Add one, and start it with its token.</Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              { name: 'Device', cell: ({ device_id, name }) => <Link to={`/devices/${device_id}`}>{name}</Link> },
              { name: 'Standing', cell: (device) => <Standing device={device} now={database.now()} live={live} /> },
              { name: 'Trust', cell: (device) => <Trust device={device} /> },
              { name: 'Agreements', kind: 'number', cell: (device) => formatNumber(device.success_count) },
              { name: 'Conflicts', kind: 'number', cell: (device) => formatNumber(device.conflict_count) },
              { name: 'Won', kind: 'number', cell: (device) => formatNumber(device.verification_win_count) },
              { name: 'Lost', kind: 'number', cell: (device) => formatNumber(device.verification_loss_count) },
              { name: 'Last observed', cell: (device) => <LastObserved device={device} /> },
            ]}
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
  return { title: 'Devices', section: 'devices', content };
}

function add(visit: Visit): Promise<Answer> {
  const { database, origin } = visit;
  const { name = '' } = filledIn(visit.form);
  return orAgain(
    { name: 'Name' },
    (problem) => list(visit, { name, problem }),
    async () => {
      // Also keeps a reload of the answer from adding another.
      if ((await listDevices(database)).some((device) => device.name === name && !device.revoked_at)) {
        throw new RefusedError(
          'invalid_request',
          `A device is named ${quote(name)} already. Revoke it, or choose another name.`,
        );
      }
      const { token } = await registerDevice(database, { name });
      const command = `jobcache-device run --broker ${origin} --token ${token}`;
      const content = (
        <>
          <Heading title={name} up={['Devices', '/devices']} />
          <Secret token={token} use="Start it on the machine that is to fetch the pages:" command={command}>
            The device {quote(name)} was added.
          </Secret>
        </>
      );
      return { title: 'New device', section: 'devices', content };
    },
  );
}

export const deviceListPages: PageRoute[] = [
  { method: 'GET', path: '/devices', answer: list },
  { method: 'POST', path: '/devices', answer: add },
];
