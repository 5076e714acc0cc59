import { getDevice, listDevices, revokeDevice } from '@jobcache/devices';
import { type Device, parseOrRefuse } from '@jobcache/observation-schema';
import { INITIAL_SCORE, isOperator, leaseAllowance, spotCheckChance } from '@jobcache/trust';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { offsetQuery, sliceOf } from '../queries/lists.js';
import { Meter } from '../ui/chart.js';
import { formatCount, formatNumber, formatShare } from '../ui/format.js';
import { Badge, Card, Empty, Facts, Form, Heading, NextPage, Table, Time } from '../ui/parts.js';

function Standing({ device, now }: { device: Device; now: number }): VNode {
  if (device.revoked_at) return <Badge>Revoked</Badge>;
  if (isOperator(device.device_id)) return <Badge tone="info">Corrections</Badge>;
  const suspended_until = device.suspended_until === null ? null : Date.parse(device.suspended_until);
  const allowance = leaseAllowance({ ...device, suspended_until }, now);
  if (allowance === 0) return <Badge tone="bad">Suspended</Badge>;
  return allowance === 1 ? <Badge tone="warn">One lease at a time</Badge> : <Badge tone="good">Gets leases</Badge>;
}

function Trust({ device: { trust_score } }: { device: Device }): VNode {
  return (
    <span class="score">
      <Meter share={trust_score} color={trust_score < INITIAL_SCORE ? 'conflict' : 'verified'} />
      {trust_score.toFixed(2)}
    </span>
  );
}

async function list({ database, query }: Visit): Promise<View> {
  const devices = await listDevices(database);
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
      {items.length === 0 ? (
        <Empty title="No devices">
          Register one with <code>jobcache device add NAME</code>.
        </Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              { name: 'Device', cell: ({ device_id, name }) => <a href={href(`/devices/${device_id}`)}>{name}</a> },
              { name: 'Standing', cell: (device) => <Standing device={device} now={database.now()} /> },
              { name: 'Trust', cell: (device) => <Trust device={device} /> },
              { name: 'Agreements', kind: 'number', cell: (device) => formatNumber(device.success_count) },
              { name: 'Conflicts', kind: 'number', cell: (device) => formatNumber(device.conflict_count) },
              { name: 'Won', kind: 'number', cell: (device) => formatNumber(device.verification_win_count) },
              { name: 'Lost', kind: 'number', cell: (device) => formatNumber(device.verification_loss_count) },
              { name: 'Last observed', cell: (device) => <Time at={device.last_observed_at} /> },
            ]}
          />
        </Card>
      )}
      <NextPage path="/devices" query={{ after: next }} />
    </>
  );
  return { title: 'Devices', section: 'devices', content };
}

async function show({ database, params }: Visit): Promise<View> {
  const device = await getDevice(database, params.id ?? '');
  const content = (
    <>
      <Heading title={device.name} lead={<code>{device.device_id}</code>} up={['Devices', href('/devices')]} />
      <Card title="Trust">
        <Facts
          facts={{
            Standing: <Standing device={device} now={database.now()} />,
            Score: <Trust device={device} />,
            'Writes spot-checked': formatShare(spotCheckChance(device)),
            Agreements: formatNumber(device.success_count),
            Conflicts: formatNumber(device.conflict_count),
            'Verifications won': formatNumber(device.verification_win_count),
            'Verifications lost': formatNumber(device.verification_loss_count),
            'Last observed': <Time at={device.last_observed_at} />,
            'Last conflict': <Time at={device.last_conflict_at} />,
            Registered: <Time at={device.created_at} />,
            'Suspension ends': device.suspended_until ? <Time at={device.suspended_until} /> : undefined,
            Revoked: device.revoked_at ? <Time at={device.revoked_at} /> : undefined,
          }}
        />
      </Card>
      {!device.revoked_at && !isOperator(device.device_id) && (
        <Card title="Revoke this device">
          <Form action={`/devices/${device.device_id}/revoke`} layout="stack">
            <p class="muted">Its token stops working at once and its leases run out. The values that it wrote stay.</p>
            <label class="check">
              <input type="checkbox" name="confirmed" required /> I understand that this cannot be undone
            </label>
            <div class="actions">
              <button type="submit" class="danger">
                Revoke device
              </button>
            </div>
          </Form>
        </Card>
      )}
    </>
  );
  return { title: device.name, section: 'devices', content };
}

async function revoke({ database, params, form }: Visit): Promise<Answer> {
  parseOrRefuse(v.object({ confirmed: v.string() }), form);
  const { device_id } = await revokeDevice(database, params.id ?? '');
  return { redirect: `/devices/${device_id}`, notice: 'revoked' };
}

export const devicePages: PageRoute[] = [
  { method: 'GET', path: '/devices', answer: list },
  { method: 'GET', path: '/devices/:id', answer: show },
  { method: 'POST', path: '/devices/:id/revoke', answer: revoke },
];
