import { type Database, keyRange, randomId } from '@jobcache/database';
import { openSession } from '@jobcache/devices';
import { closeSession, insertDevice } from '@jobcache/devices/internal';
import {
  adapterKey,
  MAX_EXCERPT_LENGTH,
  parseObservation,
  parseOrRefuse,
  RefusedError,
  type SubmitResult,
  textSchema,
} from '@jobcache/observation-schema';
import { PAYLOAD_KEYS } from '@jobcache/payload-vocabulary';
import { submitObservation } from '@jobcache/submit';
import { releaseLeases } from '@jobcache/tasks';
import { grantLeases, insertTasks, newTask } from '@jobcache/tasks/internal';
import { OPERATOR_PREFIX } from '@jobcache/trust';
import * as v from 'valibot';
import { digestOfAd, getAdRow } from './ad-records.js';
import { checkPlausible } from './plausible.js';

const ADAPTER = { name: 'operator', version: '1' };

export const correctionSchema = v.object({
  field: v.picklist(PAYLOAD_KEYS),
  /** As in an Observation: `{value}` or `{cleared: true}`. */
  cell: v.strictObject({ value: v.optional(v.unknown()), cleared: v.optional(v.literal(true)) }),
  /** Kept as the value's evidence. */
  note: v.optional(v.pipe(textSchema(MAX_EXCERPT_LENGTH), v.trim())),
});

/** The device that stands for operators. It has no token. If it is revoked, the next correction makes another. */
async function operatorDevice(database: Database): Promise<string> {
  const devices = await database.kysely
    .selectFrom('devices')
    .select(['device_id', 'revoked_at'])
    .where(keyRange('device_id', OPERATOR_PREFIX))
    .execute();
  const working = devices.find((device) => device.revoked_at === null);
  if (working) return working.device_id;
  const device_id = OPERATOR_PREFIX + (devices.length + 1);
  await insertDevice(database, { device_id, name: 'Operator', created_at: database.now() });
  return device_id;
}

/**
 * Submits an Observation of one field as the operator device, under a lease held for it. So the value is validated,
 * propagated and indexed like any other, scores nobody, and stands until a device reads another.
 */
export async function correctValue(
  database: Database,
  adId: string,
  request: v.InferInput<typeof correctionSchema>,
): Promise<SubmitResult> {
  const { field, cell, note } = parseOrRefuse(correctionSchema, request);
  const { url, language } = await getAdRow(database, adId);
  const evidence_refs = [{ id: 'note', kind: 'operator_note', excerpt: note }];
  const observation = note
    ? { schema_version: 1, url, language, fields: { [field]: { cell, evidence_ref_ids: ['note'] } }, evidence_refs }
    : { schema_version: 1, url, language, fields: { [field]: { cell } } };
  const parsed = parseObservation(observation);
  if (!parsed.ok) {
    const inRequest = (text = ''): string => text.replace(`fields.${field}.`, '');
    throw new RefusedError(parsed.error.code, inRequest(parsed.error.message), inRequest(parsed.error.path));
  }
  checkPlausible(field, cell.value);

  const holder = await openSession(database, { device_id: await operatorDevice(database), adapters: [ADAPTER] });
  try {
    // A task of its own that is never due, so that two operators cannot take each other's lease.
    const spec = { adapter: adapterKey(ADAPTER), url, language, digest: digestOfAd(adId), occasion: randomId('', 8) };
    const task = newTask({ ...spec, kind: 'observe', held_for: holder.device_id }, null);
    const [lease] = await database.transaction(async (tx) => {
      await insertTasks(tx, [task]);
      return grantLeases(tx, holder, [{ task, turn: null, refreshes: false }], database.now());
    });
    const lease_id = lease?.lease_id ?? '';
    const result = await submitObservation(database, {
      provenance: { kind: 'lease', ...holder, lease_id },
      observation,
    });
    if (result.status === 'accepted') return result;
    await releaseLeases(database, { ...holder, lease_ids: [lease_id], drop: true });
    throw new RefusedError(result.error.code, result.error.message, result.error.path);
  } finally {
    // With a session, the operator would pass for a live device that can check the work of others.
    await closeSession(database, holder);
  }
}
