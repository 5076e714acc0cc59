import { getDevice, revokeDevice } from '@jobcache/devices';
import { countAdsOfDevice } from '@jobcache/monitoring';
import { type Device, parseOrRefuse } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { isOperator, spotCheckChance } from '@jobcache/trust';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { titlesOf } from '../queries/ad-records.js';
import { ADS_SEARCHED, listAdsOfDevice } from '../queries/device-ads.js';
import { keyQuery, listDisputes, PAGE_LENGTH } from '../queries/lists.js';
import { formatCount, formatFigure, formatNumber, formatShare, labelOf, quote } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Card, Empty, Facts, Form, Heading, Link, Table, Time } from '../ui/parts.js';
import { Standing, Trust } from './devices.js';
import { disputeTable } from './disputes.js';

const DISPUTES_SHOWN = 5;

function TrustCard({ device, now }: { device: Device; now: number }): VNode {
  return (
    <Card title="Trust">
      <Facts
        facts={{
          Standing: <Standing device={device} now={now} />,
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
  );
}

async function show({ database, params: { id = '' } }: Visit): Promise<View> {
  const device = await getDevice(database, id);
  const [backed, open, closed] = await Promise.all([
    countAdsOfDevice(database, id),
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
      </Heading>
      <TrustCard device={device} now={database.now()} />
      <Card title="Disputes" aside={[allDisputes('open'), ' · ', allDisputes('closed')]}>
        {disputes.length > 0 ? (
          await disputeTable(database, disputes)
        ) : (
          <p class="muted">It has had no part in a recent one.</p>
        )}
      </Card>
      {!device.revoked_at && !isOperator(id) && (
        <Card title="Revoke this device">
          <Form action={`/devices/${id}/revoke`} layout="stack">
            <p class="muted">Its token stops working at once. {formatFigure(backed)} ads</p>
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
  return { redirect, notice: { tone: 'good', text: `${quote(name)} was revoked.` } };
}

export const devicePages: PageRoute[] = [
  { method: 'GET', path: '/devices/:id', answer: show },
  { method: 'GET', path: '/devices/:id/ads', answer: ads },
  { method: 'POST', path: '/devices/:id/revoke', answer: revoke },
];
