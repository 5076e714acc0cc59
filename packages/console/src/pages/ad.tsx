import { parseAdId } from '@jobcache/identity';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { type AdIdentity, readRole } from '@jobcache/reads';
import { requestVerification } from '@jobcache/review';
import { digestOfAd, disputesOfAd, findTakedown, getAdRow, tasksOfAd, unknownAd } from '@jobcache/review/internal';
import type { VNode } from 'preact';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { takedownsAt, titleOf, UNTITLED } from '../queries/ad-records.js';
import { findObjectRecord, readEvidence } from '../queries/evidence.js';
import { CellRow } from '../ui/cell.js';
import { formatList, nounOf, quote, shortUrl } from '../ui/format.js';
import { lookFacts } from '../ui/next-look.js';
import { Badge, Card, Facts, Form, Heading, Link, Outside, Status, Table, Time } from '../ui/parts.js';
import { ObjectLink, readWho } from '../ui/provenance.js';
import { takenDownView } from './takedowns.js';

function Relatives({ ads, role_id }: { ads: AdIdentity[]; role_id: string }): VNode {
  return (
    <Card title="The same job" id="same-job">
      <Table
        items={ads}
        columns={[
          { name: 'Ad', cell: ({ ad_id, url }) => <Link to={`/ads/${ad_id}`}>{shortUrl(url)}</Link> },
          { name: 'Language', cell: ({ language }) => <Badge>{language}</Badge> },
          { name: 'Relation', cell: (ad) => (ad.role_id === role_id ? 'Same role' : 'Linked by the reducer') },
        ]}
      />
    </Card>
  );
}

async function show({ database, params: { id = '' } }: Visit): Promise<View> {
  const takedown = await findTakedown(database, id);
  if (takedown) return takenDownView(database, takedown);
  const [role, evidence, disputes, tasks, takedowns] = await Promise.all([
    readRole(database, (await getAdRow(database, id)).role_id),
    readEvidence(database, id),
    disputesOfAd(database, id),
    tasksOfAd(database, id),
    takedownsAt(database, digestOfAd(id)),
  ]);
  const ad = role?.ads.find(({ ad_id }) => ad_id === id);
  if (!role || !ad) throw unknownAd();
  const observers = Object.values(ad.cells).flatMap(({ writer, confirmer }) => [writer, confirmer]);
  const who = await readWho(database, [...observers, ...evidence.senders]);
  const relatives = [...role.ads.filter((other) => other !== ad), ...role.linked];
  const title = ad.payload.title ?? UNTITLED;
  const content = (
    <>
      <Heading title={title} lead={<Outside url={ad.url} />} up={['Search', '/search']}>
        <Form action={`/ads/${id}/verify`} layout="actions">
          <Link look="button" to={`/ads/${id}/history`}>
            History
          </Link>
          <button type="submit">Verify all values</button>
          <Link look="button danger" to={`/ads/${id}/take-down`}>
            Take down
          </Link>
        </Form>
      </Heading>
      {ad.superseded_by && (
        <p class="notice info">
          Its page now answers in another language, so readers get <Link to={`/ads/${ad.superseded_by}`}>that ad</Link>{' '}
          instead.
        </p>
      )}
      {takedowns.map(({ ad_id }) => (
        <p class="notice warn">
          <Link to={`/ads/${ad_id}`}>The {parseAdId(ad_id)?.language} ad of this job</Link> was taken down.
        </p>
      ))}
      <Card>
        <Facts
          facts={{
            Status: ad.superseded_by ? <Badge>Superseded</Badge> : <Status status={ad.status} />,
            Language: ad.language,
            'First seen': <Time at={ad.created_at} />,
            'Last changed': <Time at={ad.updated_at} />,
            'Last observed': <Time at={ad.last_observed_at} />,
            ...(await lookFacts(database, tasks)),
          }}
        />
      </Card>
      <Card title="Values" aside={<code>{id}</code>}>
        {PAYLOAD_KEYS.map((field) => (
          <CellRow field={field} ad={ad} evidence={evidence} disputes={disputes} who={who} />
        ))}
      </Card>
      {evidence.objects.length > 0 && (
        <Card title="Stored evidence" aside="opens as plain text">
          <Table
            items={evidence.objects}
            columns={[
              { name: 'Object', cell: (object) => <ObjectLink object={object} /> },
              { name: 'Type', cell: ({ content_type }) => content_type },
              { name: 'From', cell: ({ sender }) => who(sender) },
              { name: 'Stored', cell: ({ created_at }) => <Time at={created_at} /> },
            ]}
          />
        </Card>
      )}
      {relatives.length > 0 && <Relatives ads={relatives} role_id={ad.role_id} />}
    </>
  );
  return { title, section: 'search', content };
}

async function verify({ database, params, form }: Visit): Promise<Answer> {
  const { field } = parseOrRefuse(v.object({ field: v.optional(v.picklist(PAYLOAD_KEYS)) }), form);
  const { dispute_id, fields } = await requestVerification(database, params.id ?? '', { fields: field && [field] });
  const title = titleOf(await getAdRow(database, params.id ?? ''));
  const text = `Verification was asked for the ${formatList(fields.map(nounOf))} of ${quote(title)}.`;
  return { redirect: `/disputes/${dispute_id}`, notice: { tone: 'good', text } };
}

async function storedObject({ database, objects, params: { id = '', key = '' } }: Visit): Promise<Answer> {
  const record = await findObjectRecord(database, id, key);
  const text = record && (await objects?.get(record.sha256));
  if (!text) throw new RefusedError('unknown_object', 'The object was never uploaded, or is no longer kept');
  return { text };
}

export const adPages: PageRoute[] = [
  { method: 'GET', path: '/ads/:id', answer: show },
  { method: 'POST', path: '/ads/:id/verify', answer: verify },
  { method: 'GET', path: '/ads/:id/objects/:key', answer: storedObject },
];
