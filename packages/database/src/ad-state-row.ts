import { PAYLOAD_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import type { AdState, Contention, FieldState, Provenance } from '@jobcache/trust';
import type { SelectQueryBuilder } from 'kysely';
import type { Queries } from './queries.js';
import type { Row, Tables } from './tables.js';

const HASH_LENGTH = 64;

/** `fields` has one bit for each payload key. `confirmed_after` counts from `written_at`, which keeps it short. */
type Group = [
  fields: number,
  writer: string,
  adapter: string,
  written_at: number,
  confirmer: string | null,
  confirmed_after: number,
  corroborated: 0 | 1,
  contention?: Contention | null,
  older?: FieldState['older'],
];

/** All of the row that a confirmation can change, and its key. */
export type LightState = Omit<Row<'ad_state'>, 'hashes'>;

/** A confirmation rewrites this and CockroachDB bills it by the byte, so fields that share a provenance are one group. */
export function encodeLightState(ad_id: string, state: AdState): LightState {
  const groups: { sample: FieldState; bits: number }[] = [];
  for (let index = 0; index < PAYLOAD_KEYS.length; index++) {
    const field = state.fields.get(PAYLOAD_KEYS[index] as PayloadKey);
    if (!field) continue;
    const group = groups.find(
      ({ sample }) =>
        sample.provenance === field.provenance &&
        sample.contention === field.contention &&
        sample.older === field.older,
    );
    if (group) group.bits |= 1 << index;
    else groups.push({ sample: field, bits: 1 << index });
  }
  const packed = groups.map(({ bits, sample: { provenance, contention, older } }) => {
    const { writer, adapter, written_at, confirmer, confirmed_at, corroborated } = provenance;
    const group: Group = [
      bits,
      writer,
      adapter,
      written_at,
      confirmer,
      confirmed_at - written_at,
      corroborated ? 1 : 0,
    ];
    if (older) group.push(contention ?? null, older);
    else if (contention) group.push(contention);
    return group;
  });
  return {
    ad_id,
    provenance: JSON.stringify(packed),
    churn: state.churn,
    last_observed_at: state.last_observed_at,
    last_observer: state.last_observer,
    commands: state.commands && JSON.stringify(state.commands),
    taken_down: state.taken_down ? 1 : 0,
    superseded_by: state.superseded_by,
    lapsed: state.lapsed ? 1 : 0,
  };
}

/** The hashes stand back to back, in the vocabulary's order. */
export function encodeAdState(ad_id: string, state: AdState): Row<'ad_state'> {
  const hashes = PAYLOAD_KEYS.map((key) => state.fields.get(key)?.hash).join('');
  return Object.assign(encodeLightState(ad_id, state), { hashes });
}

export function decodeFields(row: Pick<Row<'ad_state'>, 'hashes' | 'provenance'>): AdState['fields'] {
  const groups = (JSON.parse(row.provenance) as Group[]).map(
    ([bits, writer, adapter, written_at, confirmer, confirmed_after, corroborated, contention, older]) => {
      const confirmed_at = written_at + confirmed_after;
      const provenance: Provenance = {
        writer,
        adapter,
        written_at,
        confirmer,
        confirmed_at,
        corroborated: corroborated === 1,
      };
      return { bits, provenance, contention: contention ?? undefined, older };
    },
  );
  const fields = new Map<PayloadKey, FieldState>();
  PAYLOAD_KEYS.forEach((key, index) => {
    const group = groups.find(({ bits }) => bits & (1 << index));
    if (!group) return;
    const start = fields.size * HASH_LENGTH;
    fields.set(key, {
      hash: row.hashes.slice(start, start + HASH_LENGTH),
      provenance: group.provenance,
      contention: group.contention,
      older: group.older,
    });
  });
  return fields;
}

export function decodeAdState(row: Row<'ad_state'>): AdState {
  return {
    fields: decodeFields(row),
    churn: row.churn,
    last_observed_at: row.last_observed_at,
    last_observer: row.last_observer,
    commands: row.commands === null ? null : JSON.parse(row.commands),
    taken_down: row.taken_down === 1,
    superseded_by: row.superseded_by,
    lapsed: row.lapsed === 1,
  };
}

export function selectAdState(
  { kysely, seam }: Queries,
  adIds: readonly string[],
): SelectQueryBuilder<Tables, 'ad_state', Row<'ad_state'>> {
  return kysely
    .selectFrom('ad_state')
    .select([
      'ad_id',
      seam.hex('hashes').as('hashes'),
      'provenance',
      'churn',
      'last_observed_at',
      'last_observer',
      'commands',
      'taken_down',
      'superseded_by',
      'lapsed',
    ])
    .where(seam.anyOf('ad_id', adIds))
    .orderBy('ad_id');
}
