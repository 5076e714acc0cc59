import type { Database } from '@jobcache/database';
import { getDevice } from '@jobcache/devices';
import { countAdsOfDevice } from '@jobcache/monitoring';
import { type Device, parseOrRefuse } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { reinstateDevice, revokeDevice } from '@jobcache/review';
import { readHolds } from '@jobcache/sources';
import { isOperator, spotCheckChance } from '@jobcache/trust';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { titlesOf } from '../queries/ad-records.js';
import { ADS_SEARCHED, listAdsOfDevice } from '../queries/device-ads.js';
import { countParkedBy, failuresOfDevice } from '../queries/failures.js';
import { keyQuery, listDisputes, PAGE_LENGTH } from '../queries/lists.js';
import { formatCount, formatFigure, formatList, formatNumber, formatShare, labelOf, quote } from '../ui/format.js';
import { FailureTable } from '../ui/health.js';
import { Pager } from '../ui/pager.js';
import { Card, Empty, Facts, Form, Heading, Link, Table, Time } from '../ui/parts.js';
import { allowanceOf, LastObserved, readLive, Standing, Trust } from './devices.js';
import { disputeTable } from './disputes.js';

const DISPUTES_SHOWN = 5;

function TrustCard({ device, now, live }: { device: Device; now: number; live: Set<string> }): VNode {
  return (
    <Card title="Trust">
      <Facts
        facts={{
          Standing: <Standing device={device} now={now} live={live} />,
          Score: <Trust device={device} />,
          'Spot checks': `${formatShare(spotCheckChance(device))} of writes`,
          Agreements: formatNumber(device.success_count),
          Conflicts: formatNumber(device.conflict_count),
          'Verifications won': formatNumber(device.verification_win_count),
          'Verifications lost': formatNumber(device.verification_loss_count),
          'Last observed': <LastObserved device={device} />,
          'Last conflict': <Time at={device.last_conflict_at} />,
          Registered: <Time at={device.created_at} />,
          'Stopped until': allowanceOf(device, now) === 0 ? <Time at={device.suspended_until} /> : undefined,
          Revoked: device.revoked_at ? <Time at={device.revoked_at} /> : undefined,
        }}
      />
    </Card>
  );
}

async function revokeCard(database: Database, id: string): Promise<VNode> {
  const [backed, parked, holds] = await Promise.all([
    countAdsOfDevice(database, id),
    countParkedBy(database, id),
    readHolds(database, database.now()),
  ]);
  const held = holds.filter(({ device_id }) => device_id === id).map(({ host }) => host);
  return (
    <Card title="Revoke this device">
      <Form action={`/devices/${id}/revoke`} layout="stack">
        <p>
          Its token stops working at once. In the background its leases end, the evidence and other support records that
          it sent are deleted, and this is undone:
        </p>
        <Facts
          facts={{
            'Ads to read again': [formatFigure(backed), <small class="muted"> that it wrote or last confirmed</small>],
            'Parked tasks to retry': formatFigure(parked),
            'Holds to lift': held.length > 0 ? formatList(held) : '0',
          }}
        />
        <label class="check">
          <input type="checkbox" name="confirmed" required /> I understand that it is out for good
        </label>
        <div class="actions">
          <button type="submit" class="danger">
            Revoke device
          </button>
        </div>
      </Form>
    </Card>
  );
}

/** Whether it gets fewer leases than a new device would. */
const isCurbed = (device: Device, now: number): boolean => !device.revoked_at && allowanceOf(device, now) < Infinity;

async function show({ database, params: { id = '' } }: Visit): Promise<View> {
  const device = await getDevice(database, id);
  const [failures, open, closed] = await Promise.all([
    failuresOfDevice(database, id),
    listDisputes(database, { state: 'open', device: id }),
    listDisputes(database, { state: 'closed', device: id }),
  ]);
  const disputes = [...open.items, ...closed.items].slice(0, DISPUTES_SHOWN);
  const allDisputes = (state: string): VNode => (
    <Link to="/disputes" query={{ state, device: id }}>
      All {state} ones
    </Link>
  );
  const content = (
    <>
      <Heading title={device.name} lead={<code>{id}</code>} up={['Devices', '/devices']}>
        <Link look="button" to={`/devices/${id}/ads`}>
          Ads it wrote
        </Link>
        {isCurbed(device, database.now()) && (
          <Form action={`/devices/${id}/reinstate`}>
            <button type="submit" class="primary">
              Reinstate
            </button>
          </Form>
        )}
      </Heading>
      {isOperator(id) ? (
        <p class="notice info">This stands for the operators' corrections. It reads no page, and is not scored.</p>
      ) : (
        <TrustCard device={device} now={database.now()} live={await readLive(database)} />
      )}
      <Card title="Disputes" aside={[allDisputes('open'), ' · ', allDisputes('closed')]}>
        {disputes.length > 0 ? (
          await disputeTable(database, disputes)
        ) : (
          <p class="muted">It has had no part in a recent one.</p>
        )}
      </Card>
      <Card title="Failures" aside="that it reported, and that still stand">
        {failures.length > 0 ? <FailureTable failures={failures} /> : <p class="muted">None.</p>}
      </Card>
      {!device.revoked_at && !isOperator(id) && (await revokeCard(database, id))}
    </>
  );
  return { title: device.name, section: 'devices', content };
}

async function ads({ database, params: { id = '' }, query }: Visit): Promise<View> {
  const { name } = await getDevice(database, id);
  const { items, next } = await listAdsOfDevice(database, id, parseOrRefuse(keyQuery, query).after);
  const titles = await titlesOf(
    database,
    items.map(({ ad_id }) => ad_id),
  );
  const title = `Ads written by ${name}`;
  const partial = next !== undefined && items.length < PAGE_LENGTH;
  const content = (
    <>
      <Heading title={title} lead="Those in which a value that it wrote still stands." up={[name, `/devices/${id}`]} />
      {partial && (
        <p class="notice info">This page looked through {formatCount(ADS_SEARCHED, 'ad')}, and there are more.</p>
      )}
      {items.length === 0 ? (
        !partial && (
          <Empty title={query.after ? 'No more ads' : 'No ads'}>
            What it wrote before others overwrote it is in each ad's history.
          </Empty>
        )
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              { name: 'Ad', cell: ({ ad_id }) => <Link to={`/ads/${ad_id}`}>{titles.get(ad_id)}</Link> },
              {
                name: 'Its values',
                cell: ({ fields }) => (fields.length === PAYLOAD_KEYS.length ? 'All' : fields.map(labelOf).join(', ')),
              },
              { name: 'Written', cell: ({ written_at }) => <Time at={written_at} /> },
            ]}
          />
        </Card>
      )}
      <Pager next={next} onward={partial ? 'Look further' : undefined} />
    </>
  );
  return { title, section: 'devices', content };
}

async function revoke({ database, params: { id = '' }, form }: Visit): Promise<Answer> {
  parseOrRefuse(v.object({ confirmed: v.string() }), form);
  const { name, revoked_at } = await getDevice(database, id);
  const redirect = `/devices/${id}`;
  if (revoked_at) return { redirect, notice: { tone: 'info', text: `${quote(name)} was revoked already.` } };
  await revokeDevice(database, id);
  return {
    redirect,
    notice: { tone: 'good', text: `${quote(name)} was revoked. Its work is undone in the background.` },
  };
}

async function reinstate({ database, params: { id = '' } }: Visit): Promise<Answer> {
  const device = await getDevice(database, id);
  const redirect = `/devices/${id}`;
  if (!device.revoked_at && !isCurbed(device, database.now())) {
    return { redirect, notice: { tone: 'info', text: `${quote(device.name)} was not stopped. Nothing changed.` } };
  }
  await reinstateDevice(database, id);
  return { redirect, notice: { tone: 'good', text: `${quote(device.name)} was reinstated, and gets leases again.` } };
}

export const devicePages: PageRoute[] = [
  { method: 'GET', path: '/devices/:id', answer: show },
  { method: 'GET', path: '/devices/:id/ads', answer: ads },
  { method: 'POST', path: '/devices/:id/revoke', answer: revoke },
  { method: 'POST', path: '/devices/:id/reinstate', answer: reinstate },
];
