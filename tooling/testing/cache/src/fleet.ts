import type { Database } from '@jobcache/database';
import { getDevice, type Holder, openSession, registerDevice } from '@jobcache/devices';
import { type ObjectStore, objectKey } from '@jobcache/object-store';
import {
  type AdapterId,
  DEFAULT_ADAPTER,
  type Device,
  type Lease,
  type Observation,
  type SubmitResult,
} from '@jobcache/observation-schema';
import type { PayloadKey, PayloadValues } from '@jobcache/payload-vocabulary';
import { submitObservation } from '@jobcache/submit';
import { enqueueTasks, leaseTasks } from '@jobcache/tasks';

/** `null` stands for a cleared cell. */
export type Values = { [Key in PayloadKey]?: PayloadValues[Key] | null };

export function observationOf(url: string, values: Values, rest: Partial<Observation> = {}): Observation {
  const cells = Object.entries(values).map(([key, value]) => [
    key,
    { cell: value === null ? { cleared: true } : { value } },
  ]);
  return { schema_version: 1, url, language: 'de', fields: Object.fromEntries(cells), ...rest };
}

/** An Observation in which every field cites an excerpt of a stored page. */
export async function withEvidence(
  objects: ObjectStore,
  url: string,
  values: Values,
  page: string,
  excerpt = page,
): Promise<Observation> {
  const bytes = Buffer.from(page);
  const sha256 = objectKey(bytes);
  await objects.put({ sha256, size: bytes.length }, bytes);
  const observation = observationOf(url, values, {
    object_refs: [{ id: 'page', kind: 'raw_page', sha256, size_bytes: bytes.length, content_type: 'text/html' }],
    evidence_refs: [{ id: 'quote', kind: 'page_text', locator: 'main > section', excerpt, object_ref_id: 'page' }],
  });
  for (const field of Object.values(observation.fields)) field.evidence_ref_ids = ['quote'];
  return observation;
}

/** A registered device with a session, working through the library. */
export interface TestDevice extends Holder {
  token: string;
  lease(max?: number): Promise<Lease[]>;
  /** Leases one task, and throws if there is none. */
  leaseOne(): Promise<Lease>;
  submit(lease: Pick<Lease, 'lease_id'>, observation: unknown): Promise<SubmitResult>;
  /** Enqueues the URL, leases the next task, which may be a verification, and submits these values under it. */
  observe(url: string, values: Values, rest?: Partial<Observation>): Promise<SubmitResult>;
  trust(): Promise<Device>;
}

export async function addDevice(
  database: Database,
  name: string,
  adapters: AdapterId[] = [DEFAULT_ADAPTER],
): Promise<TestDevice> {
  const { device_id, token } = await registerDevice(database, { name });
  const holder = await openSession(database, { device_id, adapters });
  const device: TestDevice = {
    ...holder,
    token,
    lease: (max = 1) => leaseTasks(database, { ...holder, max }),
    async leaseOne() {
      const [lease] = await device.lease();
      if (!lease) throw new Error(`There is no task for ${name}`);
      return lease;
    },
    submit: ({ lease_id }, observation) =>
      submitObservation(database, { provenance: { kind: 'lease', ...holder, lease_id }, observation }),
    async observe(url, values, rest) {
      await enqueueTasks(database, { urls: [url], adapter: adapters[0] });
      return device.submit(await device.leaseOne(), observationOf(url, values, rest));
    },
    trust: () => getDevice(database, device_id),
  };
  return device;
}

/** Submits an Observation as the drainer does. */
export function importObservation(
  database: Database,
  sequence: number,
  observation: unknown,
  created_at: number = database.now(),
): Promise<SubmitResult> {
  return submitObservation(database, {
    provenance: { kind: 'command', queue: 'test', sequence, created_at },
    observation,
  });
}
