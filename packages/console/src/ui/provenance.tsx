import type { DisputeRecord, Queries } from '@jobcache/database';
import type { Hold } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { IMPORT } from '@jobcache/trust';
import type { VNode } from 'preact';
import { href } from '../paths.js';
import type { EvidenceRecord, ObjectRecord } from '../queries/evidence.js';
import { hasThirdValue } from '../queries/verification.js';
import { formatBytes, formatTime, labelOf } from './format.js';
import { Badge, Link, Time, type Tone } from './parts.js';

/** Shows who an observer is: a device by its name, or an import. */
export type Who = (id: string | null) => VNode;

export async function readWho({ kysely, seam }: Queries, ids: readonly (string | null)[]): Promise<Who> {
  const wanted = ids.filter((id) => id !== null);
  const rows = await kysely
    .selectFrom('devices')
    .select(['device_id', 'name'])
    .where(seam.anyOf('device_id', wanted))
    .execute();
  const names = new Map(rows.map(({ device_id, name }) => [device_id, name]));
  return (id) => {
    if (id === null || id === IMPORT)
      return <span>{id ? 'a CareerVector import' : 'an import, replay or correction'}</span>;
    return (
      <a href={href(`/devices/${id}`)}>
        <bdi>{names.get(id) ?? id}</bdi>
      </a>
    );
  };
}

export function ObjectLink({ object }: { object: ObjectRecord }): VNode {
  return (
    <a href={href(`/ads/${object.ad_id}/objects/${object.record_key}`)}>
      {labelOf(object.kind)}, {formatBytes(object.size_bytes)}
    </a>
  );
}

const EVIDENCE_KINDS = new Map(['JSON-LD', 'API', 'HTML', 'HTTP'].map((name) => [name.toLowerCase(), name]));

export function Evidence({ records, who }: { records: EvidenceRecord[]; who: Who }): VNode {
  if (records.length === 0) return <p class="muted small">No evidence was kept for this value.</p>;
  return (
    <ul class="evidence">
      {records.map(({ kind, sender, created_at, locator, excerpt, object }) => (
        <li>
          <span class="muted">
            <bdi>{EVIDENCE_KINDS.get(kind) ?? labelOf(kind)}</bdi> from {who(sender)}, <Time at={created_at} />
          </span>
          {locator && <code>{locator}</code>}
          {excerpt && <blockquote dir="auto">{excerpt}</blockquote>}
          {object && <ObjectLink object={object} />}
        </li>
      ))}
    </ul>
  );
}

const OUTCOMES: Record<string, [Tone, string]> = {
  settled: ['good', 'Settled'],
  third_value: ['info', 'Another value'],
  open: ['warn', 'Open'],
};

export const wasAsked = ({ detail }: DisputeRecord): boolean =>
  detail.fields.every(({ claims }) => claims.length === 1);

/** Those whose value the verifier read too, in any field. */
export function winnersOf({ detail }: DisputeRecord): (string | null)[] {
  const won = detail.fields.flatMap(({ claims, verified_hash }) => claims.filter(({ hash }) => hash === verified_hash));
  return [...new Set(won.map(({ device_id }) => device_id))];
}

function outcomeOf({ outcome, verifier, detail }: DisputeRecord, field?: PayloadKey): string {
  if (!verifier || !outcome) return outcome ?? 'open';
  const fields = detail.fields.filter((disputed) => !field || disputed.field === field);
  if (fields.some(hasThirdValue)) return 'third_value';
  if (fields.every(({ verified_hash }) => verified_hash)) return 'settled';
  return field ? 'no_answer' : 'partly_settled';
}

/** What became of a dispute, or of one of its fields. */
export function Outcome({ dispute, field }: { dispute: DisputeRecord; field?: PayloadKey }): VNode {
  const outcome = outcomeOf(dispute, field);
  const [tone, label] = OUTCOMES[outcome] ?? ['plain', labelOf(outcome)];
  return <Badge tone={tone}>{label}</Badge>;
}

export function HoldText({ hold: { host, until, device_id, device_name } }: { hold: Hold }): VNode {
  return (
    <>
      {host} is held until {formatTime(Date.parse(until))} (<Time at={until} />
      ), by a 429 or Retry-After that{' '}
      {device_id ? (
        <Link to={`/devices/${device_id}`}>
          <bdi>{device_name ?? device_id}</bdi>
        </Link>
      ) : (
        'a device'
      )}{' '}
      reported.
    </>
  );
}
