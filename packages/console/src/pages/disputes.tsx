import type { DisputeRecord } from '@jobcache/database';
import { parseOrRefuse } from '@jobcache/observation-schema';
import { getAdRow, getDispute } from '@jobcache/review/internal';
import { DISPUTE_LIFETIME_MS, type DisputedField, MAX_DISPUTE_ROUNDS, partiesOf } from '@jobcache/trust';
import type { ComponentChildren, VNode } from 'preact';
import * as v from 'valibot';
import type { PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { titleOf, titlesOf } from '../queries/ad-records.js';
import { type AdEvidence, readEvidence } from '../queries/evidence.js';
import { cursorQuery, listDisputes } from '../queries/lists.js';
import { markDifferences } from '../ui/diff.js';
import { formatCell, labelOf, shortUrl } from '../ui/format.js';
import { Badge, Card, Empty, Facts, Heading, NextPage, Outside, Table, Tabs, Time } from '../ui/parts.js';
import { Evidence, Outcome, readWho, type Who } from '../ui/provenance.js';

const stateQuery = v.object({ state: v.optional(v.picklist(['open', 'closed']), 'open') });

const CLAIM_NAMES = ['Earlier value', 'Later value', 'Third value'];

const fieldsOf = ({ detail }: DisputeRecord): string => detail.fields.map(({ field }) => labelOf(field)).join(', ');

const wasAsked = ({ detail }: DisputeRecord): boolean => detail.fields.every(({ claims }) => claims.length === 1);

async function list({ database, query }: Visit): Promise<View> {
  const { state } = parseOrRefuse(stateQuery, query);
  const { items, next } = await listDisputes(database, state, parseOrRefuse(cursorQuery, query).after);
  const [titles, who] = await Promise.all([
    titlesOf(
      database,
      items.map(({ ad_id }) => ad_id),
    ),
    readWho(
      database,
      items.flatMap(({ detail }) => partiesOf(detail)),
    ),
  ]);
  const parties = (dispute: DisputeRecord): ComponentChildren =>
    wasAsked(dispute) ? (
      <span class="muted">Asked by an operator</span>
    ) : (
      dispute.detail.fields[0]?.claims.map((claim, index) => [index > 0 && ' and ', who(claim.device_id)])
    );
  const content = (
    <>
      <Heading
        title="Disputes"
        lead="Fresh Observations that disagree. The last value stands until a third device has looked."
      >
        <Tabs
          label="State"
          tabs={['open', 'closed'].map((tab) => [labelOf(tab), href('/disputes', { state: tab }), tab === state])}
        />
      </Heading>
      {items.length === 0 ? (
        <Empty title={`No ${state} disputes`}>
          {state === 'open' ? 'Nothing is waiting for a verifier.' : 'Disputes are listed here once they have closed.'}
        </Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              {
                name: 'Ad',
                cell: ({ dispute_id, ad_id, url }) => (
                  <>
                    <a href={href(`/disputes/${dispute_id}`)}>{titles.get(ad_id)}</a>
                    <small class="muted">{shortUrl(url)}</small>
                  </>
                ),
              },
              { name: 'Fields', cell: fieldsOf },
              { name: 'Between', cell: parties },
              { name: 'State', cell: (dispute) => <Outcome dispute={dispute} /> },
              {
                name: state === 'open' ? 'Opened' : 'Closed',
                cell: (row) => <Time at={row.closed_at ?? row.opened_at} />,
              },
            ]}
          />
        </Card>
      )}
      <NextPage path="/disputes" query={{ state, after: next }} />
    </>
  );
  return { title: 'Disputes', section: 'disputes', content };
}

interface SidesProps {
  disputed: DisputedField;
  current: string | null;
  evidence: AdEvidence;
  who: Who;
}

/** Each claim is compared with the one before it, and the first with the second. */
function Sides({ disputed: { field, claims, verified_hash }, current, evidence, who }: SidesProps): VNode {
  const readable = claims.map(({ cell }) => cell && formatCell(field, cell));
  // Values can differ and read the same, as a place does in parts and as text.
  const alike = readable.some((text, index) => text && readable.indexOf(text) < index);
  const texts = alike ? claims.map(({ cell }) => cell) : readable;
  const pairs = texts.slice(1).map((text, index) => markDifferences(texts[index] ?? '', text ?? ''));
  const marked = [pairs[0]?.[0] ?? texts[0], ...pairs.map(([, after]) => after)];
  return (
    <div class="sides">
      {claims.map(({ cell, hash, device_id, observed_at }, index) => (
        <article>
          <header>
            <h3>{claims.length === 1 ? 'Value to verify' : CLAIM_NAMES[index]}</h3>
            {cell === current && <Badge tone="info">Current</Badge>}
            {hash === verified_hash && <Badge tone="good">Verified</Badge>}
          </header>
          <p class="muted small">
            Seen by {who(device_id)}, <Time at={observed_at} />
          </p>
          <div class="value" dir="auto">
            {texts[index] === undefined ? <i class="muted">{cell ? 'Cleared' : 'Not kept'}</i> : marked[index]}
          </div>
          <Evidence records={evidence.citedFor(field, hash)} who={who} />
        </article>
      ))}
    </div>
  );
}

async function show({ database, params }: Visit): Promise<View> {
  const dispute = await getDispute(database, params.id ?? '');
  const { ad_id, detail, opened_at, closed_at, verifier } = dispute;
  const [ad, evidence] = await Promise.all([getAdRow(database, ad_id), readEvidence(database, ad_id)]);
  const who = await readWho(database, [...partiesOf(detail), verifier, ...evidence.senders]);
  const title = titleOf(ad);
  const content = (
    <>
      <Heading title={title} lead={<Outside url={dispute.url} />} up={['Disputes', href('/disputes')]}>
        <a class="button" href={href(`/ads/${ad_id}`)}>
          Open the ad
        </a>
      </Heading>
      <Card>
        <Facts
          facts={{
            State: <Outcome dispute={dispute} />,
            Cause: wasAsked(dispute) ? 'An operator asked' : 'Fresh conflict',
            Round: `${detail.round} of at most ${MAX_DISPUTE_ROUNDS}`,
            Opened: <Time at={opened_at} />,
            [closed_at === null ? 'Expires' : 'Closed']: <Time at={closed_at ?? opened_at + DISPUTE_LIFETIME_MS} />,
            Verifier: verifier ? who(verifier) : closed_at === null ? 'Any other device' : 'None',
          }}
        />
      </Card>
      {dispute.outcome === 'third_value' && (
        <p class="notice info">The verifier saw another value, which was written. The ad shows where it stands now.</p>
      )}
      {detail.fields.map((disputed) => (
        <Card
          title={labelOf(disputed.field)}
          aside={<a href={href(`/ads/${ad_id}/correct/${disputed.field}`)}>Correct this value</a>}
        >
          <Sides disputed={disputed} current={ad[disputed.field]} evidence={evidence} who={who} />
        </Card>
      ))}
    </>
  );
  return { title: `Dispute: ${title}`, section: 'disputes', content };
}

export const disputePages: PageRoute[] = [
  { method: 'GET', path: '/disputes', answer: list },
  { method: 'GET', path: '/disputes/:id', answer: show },
];
