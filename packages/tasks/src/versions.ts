/* A task names the oldest version of its adapter that may read it. Its lease names the version that the device has. */
import { adapterKey, isNewerAdapter, parseAdapterKey, type SourcePolicy } from '@jobcache/observation-schema';
import { checkAdapter } from './source-policy.js';
import type { TaskRow } from './task.js';

/** Keeps the list short for an adapter whose versions are dates or build numbers. */
const MAX_OLDER_VERSIONS = 50;

/** The adapters whose tasks a device with these can take. */
export function withOlderVersions(adapters: readonly string[]): string[] {
  return adapters.flatMap((key) => {
    const { name, version } = parseAdapterKey(key);
    const length = /^\d+$/.test(version) ? Math.min(Number(version), MAX_OLDER_VERSIONS) : 0;
    return [key, ...Array.from({ length }, (_, older) => adapterKey({ name, version: String(older) }))];
  });
}

/** Whether one of these adapters is the one that a task names, or a newer version of it. */
export const canTake = (adapters: readonly string[], wanted: string): boolean =>
  adapters.some((key) => key === wanted || isNewerAdapter(key, wanted));

/** The newest of a device's adapters that may read a task of this adapter under this policy. */
export function adapterFor(wanted: string, adapters: readonly string[], policy: SourcePolicy): string | undefined {
  const able = adapters.filter((key) => key === wanted || (isNewerAdapter(key, wanted) && !checkAdapter(policy, key)));
  return able.find((key) => !able.some((other) => isNewerAdapter(other, key)));
}

/** The adapter of the task's latest lease. */
export function leasedAdapterOf({ adapter, lease_version }: Pick<TaskRow, 'adapter' | 'lease_version'>): string {
  return lease_version === null ? adapter : adapterKey({ ...parseAdapterKey(adapter), version: lease_version });
}
