import type { Database, DisputeRecord } from '@jobcache/database';
import { getDevice } from '@jobcache/devices';
import { idSchema, parseOrRefuse } from '@jobcache/observation-schema';
import { partiesOf } from '@jobcache/trust';
import type { ComponentChildren, VNode } from 'preact';
import * as v from 'valibot';
import type { PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { titlesOf } from '../queries/ad-records.js';
import { cursorQuery, listDisputes } from '../queries/lists.js';
import { labelOf, shortUrl } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Card, Empty, Heading, Link, Table, Tabs, Time } from '../ui/parts.js';
import { Outcome, readWho, wasAsked, winnersOf } from '../ui/provenance.js';

const listQuery = v.object({ state: v.optional(v.picklist(['open', 'closed']), 'open'), device: v.optional(idSchema) });

const fieldsOf = ({ detail }: DisputeRecord): string => detail.fields.map(({ field }) => labelOf(field)).join(', ');

export async function disputeTable(database: Database, disputes: DisputeRecord[]): Promise<VNode> {
  const [titles, who] = await Promise.all([
    titlesOf(
      database,
      disputes.map(({ ad_id }) => ad_id),
    ),
    readWho(
      database,
      disputes.flatMap(({ detail }) => partiesOf(detail)),
    ),
  ]);
  const names = (ids: (string | null)[]): ComponentChildren => ids.map((id, index) => [index > 0 && ' and ', who(id)]);
  const parties = (dispute: DisputeRecord): ComponentChildren =>
    wasAsked(dispute) ? (
      <span class="muted">Asked by an operator</span>
    ) : (
      names([...new Set(dispute.detail.fields.flatMap(({ claims }) => claims.map(({ device_id }) => device_id)))])
    );
  const state = (dispute: DisputeRecord): VNode => (
    <>
      <Outcome dispute={dispute} />
      {!wasAsked(dispute) && winnersOf(dispute).length > 0 && (
        <small class="muted">Won by {names(winnersOf(dispute))}</small>
      )}
    </>
  );
  return (
    <Table
      items={disputes}
      columns={[
        {
          name: 'Ad',
          cell: ({ dispute_id, ad_id, url }) => (
            <>
              <Link to={`/disputes/${dispute_id}`}>{titles.get(ad_id)}</Link>
              <small class="muted">{shortUrl(url)}</small>
            </>
          ),
        },
        { name: 'Fields', cell: fieldsOf },
        { name: 'Between', cell: parties },
        { name: 'State', cell: state },
        { name: 'Since', cell: (row) => <Time at={row.closed_at ?? row.opened_at} /> },
      ]}
    />
  );
}

async function list({ database, query }: Visit): Promise<View> {
  const { state, device } = parseOrRefuse(listQuery, query);
  const party = device ? await getDevice(database, device) : undefined;
  const { items, next } = await listDisputes(database, { state, device }, parseOrRefuse(cursorQuery, query).after);
  const title = party ? `Disputes of ${party.name}` : 'Disputes';
  const none =
    state === 'open' ? 'Nothing is waiting for a verifier.' : 'Disputes are listed here once they have closed.';
  const content = (
    <>
      <Heading
        title={title}
        lead="Fresh Observations that disagree. The last value stands until a third device has looked."
        up={party && [party.name, `/devices/${device}`]}
      >
        <Tabs
          label="State"
          tabs={['open', 'closed'].map((tab) => [
            labelOf(tab),
            href('/disputes', { state: tab, device }),
            tab === state,
          ])}
        />
      </Heading>
      {items.length > 0 ? (
        <Card>{await disputeTable(database, items)}</Card>
      ) : next ? (
        <Empty title="None among these">There are older disputes to look through.</Empty>
      ) : (
        <Empty title={`No ${state} disputes`}>{none}</Empty>
      )}
      <Pager next={next} />
    </>
  );
  return { title, section: 'disputes', content };
}

export const disputeListPages: PageRoute[] = [{ method: 'GET', path: '/disputes', answer: list }];
