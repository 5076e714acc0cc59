import type { DisputeRecord, Queries } from '@jobcache/database';
import { IMPORT } from '@jobcache/trust';
import type { VNode } from 'preact';
import { href } from '../paths.js';
import type { EvidenceRecord, ObjectRecord } from '../queries/evidence.js';
import { formatBytes, labelOf } from './format.js';
import { Badge, Time, type Tone } from './parts.js';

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

export function Evidence({ records, who }: { records: EvidenceRecord[]; who: Who }): VNode {
  if (records.length === 0) return <p class="muted small">No evidence was kept for this value.</p>;
  return (
    <ul class="evidence">
      {records.map(({ kind, sender, created_at, locator, excerpt, object }) => (
        <li>
          <span class="muted">
            <bdi>{labelOf(kind)}</bdi> from {who(sender)}, <Time at={created_at} />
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
  ad_closed: ['plain', 'Ad closed'],
  expired: ['plain', 'Expired'],
};

export function Outcome({ dispute: { outcome } }: { dispute: DisputeRecord }): VNode {
  const [tone, label] = outcome === null ? (['warn', 'Open'] as const) : (OUTCOMES[outcome] ?? ['plain', outcome]);
  return <Badge tone={tone}>{label}</Badge>;
}
